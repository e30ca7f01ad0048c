package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds the function that a call names, and applies it to its arguments. */
final class Callables {
  private static final Set<String> FOLDED = Set.of("min", "max", "minnum", "maxnum");

  private final SourceText source;
  private final Scope scope;
  private final Operands operands;
  private final Map<String, Op> userFunctions;

  /** The user's functions that the text has called, in order. */
  final Map<String, Op> called = new LinkedHashMap<>();

  Callables(Scope scope, Operands operands, Map<String, Op> userFunctions) {
    source = scope.source;
    this.scope = scope;
    this.operands = operands;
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
          default ->
              userFunctions.containsKey(name) ? userFunctions.get(name) : Ops.findFunction(lower);
        };
    if (op == null && lower.equals("root")) {
      throw source.error(
          offset,
          "root solves an equation, as in root(z = 1, z^2 - a); for the nth root of x write x^(1/n)");
    }
    if (op == null) {
      throw unknown(name, offset);
    }
    if (op.key() != null) {
      called.put(name, op);
    }
    return op;
  }

  static boolean isBuiltIn(String name) {
    return ScriptOps.isBuiltIn(name.toLowerCase(Locale.ROOT));
  }

  /** Whether it may run over an index. */
  static boolean hasRange(Op op) {
    return op.arity() == Op.VARIADIC || op.name().equals("max") || op.name().equals("min");
  }

  /** Called after each argument, so that min and max fold from the left. */
  void endArgument(Frame call, int end) {
    call.arguments++;
    if (call.arguments >= 2 && FOLDED.contains(call.op().name())) {
      operands.call(call.op(), 2, call.start, end);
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
      operands.node(Node.constant(ScriptOps.empty(ScriptOps.rangeOf(op))), call.start, end);
    } else if (op.instruction().isCondition()) {
      requireCount(call, 1);
      operands.requireNumber();
      if (op.equals(Ops.NOT_EQUAL)) {
        operands.duplicate();
      } else {
        operands.call(Ops.named("abs"), 1, call.start, end);
        operands.literal(Double.POSITIVE_INFINITY, call.start, end);
      }
      operands.call(op, 2, call.start, end);
    } else {
      requireCount(call, op.arity() == Op.VARIADIC ? given : op.arity());
      operands.call(op, given, call.start, end);
    }
  }

  private void requireCount(Frame call, int expected) {
    if (call.arguments != expected) {
      throw wrongCount(call, expected + (expected == 1 ? " argument" : " arguments"));
    }
  }

  private SyntaxError wrongCount(Frame call, String expected) {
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

  private SyntaxError unknown(String name, int offset) {
    List<String> own = new ArrayList<>(new TreeSet<>(userFunctions.keySet()));
    own.addAll(scope.functionNames());
    boolean value = name.length() == 1 || scope.knows(name) || Scope.constant(name) != null;
    String nearest = FunctionNames.meantBy(name, own);
    String shown = Names.shorten(name);
    String mend =
        nearest != null && (!value || nearest.equalsIgnoreCase(name))
            ? "; did you mean " + Names.quote(nearest) + "?"
            : !value && FunctionNames.isMissing(name)
                ? ", which is not built in; define it in the text, or as a UserFunction"
                : "; to multiply write " + shown + "*(...), and for a subscript " + shown + "[...]";
    return source.error(offset, "unknown function " + Names.quote(name) + mend);
  }
}
