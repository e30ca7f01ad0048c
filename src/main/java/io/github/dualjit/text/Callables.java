package io.github.dualjit.text;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds the function that a call names, and applies it to its arguments. */
final class Callables {
  private static final Set<String> FOLDED = Set.of("min", "max", "minnum", "maxnum");

  private final Source source;
  private final Scope scope;
  private final Builder builder;
  private final Map<String, Op> userFunctions;

  Callables(Source source, Scope scope, Builder builder, Map<String, Op> userFunctions) {
    this.source = source;
    this.scope = scope;
    this.builder = builder;
    this.userFunctions = userFunctions;
  }

  /** The operation that a call ends in. For a test such as isnan, that is a comparison. */
  Op find(String name, int offset) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.equals("sinc") && source.text.charAt(offset) == 'n') {
      throw source.error(offset, "NumPy's sinc has a factor of pi; write sinc(pi*x) for it");
    }
    Op op =
        switch (lower) {
          case "isnan" -> Ops.NOT_EQUAL;
          case "isfinite" -> Ops.LESS;
          default -> userFunctions.getOrDefault(name, Ops.findFunction(lower));
        };
    if (op == null) {
      throw unknown(name, offset);
    }
    return op;
  }

  /** Called after each argument, so that min and max fold from the left. */
  void endArgument(Frame call, int end) {
    call.arguments++;
    if (call.arguments >= 2 && FOLDED.contains(call.op().name())) {
      builder.call(call.op(), 2, call.start, end);
    }
  }

  void apply(Frame call, int end) {
    Op op = call.op();
    int given = call.arguments;
    if (FOLDED.contains(op.name())) {
      if (given < 2) {
        throw wrongCount(call, "2 or more arguments");
      }
    } else if (op.arity() == Op.VARIADIC && given == 0) {
      builder.node(Expander.empty(op), call.start, end);
    } else if (op.instruction().isCondition()) {
      requireCount(call, 1);
      builder.requireNumber();
      if (op.equals(Ops.NOT_EQUAL)) {
        builder.duplicate();
      } else {
        builder.call(Ops.named("abs"), 1, call.start, end);
        builder.literal(Double.POSITIVE_INFINITY, call.start, end);
      }
      builder.call(op, 2, call.start, end);
    } else {
      requireCount(call, op.arity() == Op.VARIADIC ? given : op.arity());
      builder.call(op, given, call.start, end);
    }
  }

  private void requireCount(Frame call, int expected) {
    if (call.arguments != expected) {
      throw wrongCount(call, expected + (expected == 1 ? " argument" : " arguments"));
    }
  }

  private FormulaException wrongCount(Frame call, String expected) {
    String name = call.op().name();
    String mend = "";
    if (name.equals("log") && call.arguments == 2) {
      mend = "; tools disagree on which is the base, so write log(x)/log(b), log2(x) or log10(x)";
    } else if (name.equals("atan") && call.arguments == 2) {
      mend = "; for the angle of a point write atan2(y, x)";
    }
    if (call.decimalComma >= 0 && call.arguments > call.op().arity()) {
      mend += Mends.decimalPoint(source.text, call.decimalComma);
    }
    return source.error(
        call.start,
        Names.shorten(call.name)
            + " takes "
            + expected
            + ", but was given "
            + call.arguments
            + mend);
  }

  private FormulaException unknown(String name, int offset) {
    List<String> known = new ArrayList<>(new TreeSet<>(userFunctions.keySet()));
    for (Op op : Ops.all()) {
      if (op.isNamedFunction()) {
        known.add(op.name());
        known.addAll(op.aliases());
      }
    }
    known.addAll(List.of("isnan", "isfinite", "quantize"));
    boolean value = name.length() == 1 || scope.knows(name) || Scope.constant(name) != null;
    String nearest = Names.nearest(name, known);
    String shown = Names.shorten(name);
    String mend =
        nearest != null && (!value || nearest.equalsIgnoreCase(name))
            ? "; did you mean " + Names.quote(nearest) + "?"
            : "; to multiply write " + shown + "*(...), and for a subscript " + shown + "[...]";
    if (source.text.substring(offset).matches("(?s)[^()\\n]*+\\([^()\\n]*+\\) *+=[^=].*+")) {
      mend = "; a definition has no arguments, so write " + shown + " = ...";
    }
    return source.error(offset, "unknown function " + Names.quote(name) + mend);
  }
}
