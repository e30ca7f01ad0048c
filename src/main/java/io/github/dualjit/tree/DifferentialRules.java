package io.github.dualjit.tree;

import static io.github.dualjit.tree.Algebra.ONE;
import static io.github.dualjit.tree.Algebra.ZERO;
import static io.github.dualjit.tree.Algebra.plus;
import static io.github.dualjit.tree.Algebra.times;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The chain rule for one operation of a readable derivative. */
final class DifferentialRules {
  private DifferentialRules() {}

  /** Only in a structured tree can the result have gaps. */
  static Differential apply(Op op, Differential[] operands, boolean isStructured) {
    Node value = value(op, operands);
    if (op.isMacro()) {
      Differential expanded =
          expand(Objects.requireNonNull(op.expansion()), operands, isStructured);
      return new Differential(value, expanded.partial(), expanded.presence(), expanded.isFixed());
    }
    if (op.equals(Ops.LOGSUMEXP)) {
      return ofLogSumExp(operands, value);
    }
    if (op.arity() == Op.VARIADIC) {
      return op.equals(Ops.PROD) ? ofProduct(operands, value) : ofSum(operands, value);
    }
    if (op.equals(Ops.WHERE)) {
      Node test = operands[0].value();
      return new Differential(
          value,
          Algebra.tidy(op, test, operands[1].partial(), operands[2].partial()),
          isStructured
              ? Algebra.tidy(op, test, operands[1].presence(), operands[2].presence())
              : ONE);
    }
    Node total = ZERO;
    Node presence = ZERO;
    for (int i = 0; i < operands.length; i++) {
      Differential term = term(op, i, operands, value, isStructured);
      total = plus(total, term.partial());
      presence = Presence.either(presence, term.presence());
    }
    return new Differential(value, total, presence);
  }

  static Node value(Op op, Differential[] operands) {
    return Algebra.exact(op, values(operands));
  }

  static Node[] values(Differential[] operands) {
    Node[] values = new Node[operands.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = operands[i].value();
    }
    return values;
  }

  private static Differential term(
      Op op, int argument, Differential[] operands, Node value, boolean isStructured) {
    Differential inner = operands[argument];
    Rule slope = inner.varies() ? op.slope(argument) : null;
    if (slope == null) {
      return Differential.constant(value, false);
    }
    Differential other = operands[operands.length - 1 - argument];
    boolean isBase = op.equals(Ops.POW) && argument == 0;
    boolean mayVanish =
        isStructured
            && !other.value().isConstant()
            && (isBase || op.equals(Ops.MULTIPLY) || (op.equals(Ops.DIVIDE) && argument == 1));
    Node isKept =
        mayVanish && other.isFixed() ? Algebra.exact(Ops.NOT_EQUAL, other.value(), ZERO) : ONE;
    Rule scaling = argument == 0 ? op.scaling() : null;
    Node term = build(scaling == null ? slope : scaling, operands, value);
    if (scaling == null) {
      boolean isTame =
          term.isConstant()
              || (op.equals(Ops.MULTIPLY) && other.isFixed() && inner.partial().isConstant());
      Node factor = isTame ? inner.partial() : Presence.unguarded(inner);
      // The factors of a product keep their order.
      term = op.equals(Ops.MULTIPLY) && argument == 1 ? times(term, factor) : times(factor, term);
      if (!isTame) {
        // Two branches, since the inner one may excuse a subscript only if whole numbers decide it.
        term = Algebra.tidy(Ops.WHERE, isKept, Presence.guard(inner.presence(), term), ZERO);
      }
    }
    if (mayVanish && isBase && !other.isFixed()) {
      // Away from a zero base, the slope still has a derivative by a real exponent at 0.
      Node atOrigin = Algebra.exact(Ops.AND, isZero(other.value()), isZero(inner.value()));
      term = Algebra.tidy(Ops.WHERE, atOrigin, ZERO, term);
    }
    Rule taken = op.taken(argument);
    if (taken != null) {
      term = Algebra.tidy(Ops.WHERE, build(taken, operands, value), term, ZERO);
    }
    return new Differential(value, term, Presence.and(inner.presence(), isKept));
  }

  private static Node isZero(Node number) {
    return Algebra.exact(Ops.EQUAL, number, ZERO);
  }

  private static Differential ofSum(Differential[] terms, Node value) {
    List<Node> partials = new ArrayList<>();
    Node presence = ZERO;
    for (Differential term : terms) {
      if (term.varies()) {
        partials.add(term.partial());
        presence = Presence.either(presence, term.presence());
      }
    }
    Node total =
        switch (partials.size()) {
          case 0 -> ZERO;
          case 1 -> partials.get(0);
          case 2 -> plus(partials.get(0), partials.get(1));
          default -> Algebra.exact(Ops.SUM, partials.toArray(new Node[0]));
        };
    return new Differential(value, total, presence);
  }

  private static Differential ofLogSumExp(Differential[] terms, Node value) {
    Differential[] shares = new Differential[terms.length];
    for (int i = 0; i < terms.length; i++) {
      shares[i] = new Differential(value, share(terms[i], value), terms[i].presence());
    }
    return ofSum(shares, value);
  }

  /** What one term adds to the derivative of a logsumexp. */
  static Node share(Differential term, Node total) {
    Node slope = Algebra.exact(Ops.named("exp"), Algebra.exact(Ops.SUBTRACT, term.value(), total));
    return Presence.guard(term.presence(), times(Presence.unguarded(term), slope));
  }

  // Running products keep the size linear, and nothing is divided by a factor that may be zero.
  private static Differential ofProduct(Differential[] factors, Node value) {
    Node product = ONE;
    Node partial = ZERO;
    Node presence = ZERO;
    for (Differential factor : factors) {
      partial =
          plus(
              Presence.guard(presence, times(partial, factor.value())),
              Presence.guard(factor.presence(), times(product, Presence.unguarded(factor))));
      presence = Presence.either(presence, factor.presence());
      product = Algebra.exact(Ops.MULTIPLY, product, factor.value());
    }
    return new Differential(value, partial, presence);
  }

  private static Differential expand(Rule rule, Differential[] arguments, boolean isStructured) {
    if (rule.kind() != Rule.Kind.CALL) {
      return rule.kind() == Rule.Kind.ARGUMENT
          ? arguments[rule.index()]
          : Differential.constant(Node.constant(rule.value()), true);
    }
    Differential[] operands = new Differential[rule.operands().size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = expand(rule.operands().get(i), arguments, isStructured);
    }
    return apply(rule.op(), operands, isStructured);
  }

  private static Node build(Rule rule, Differential[] arguments, Node result) {
    return switch (rule.kind()) {
      case ARGUMENT -> arguments[rule.index()].value();
      case RESULT -> result;
      case PARTIAL -> arguments[0].partial();
      case NUMBER -> Node.constant(rule.value());
      case CALL -> {
        Node[] operands = new Node[rule.operands().size()];
        for (int i = 0; i < operands.length; i++) {
          operands[i] = build(rule.operands().get(i), arguments, result);
        }
        yield Algebra.tidy(rule.op(), operands);
      }
    };
  }
}
