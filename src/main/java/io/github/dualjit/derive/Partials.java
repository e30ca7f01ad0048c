package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;

/**
 * Arithmetic on derivatives. The sign of their zeros is free, so signs move outward until a
 * subtraction absorbs them. No rewrite here changes how a normal number is rounded.
 */
final class Partials {
  private static final int LARGEST_MERGED_EXPONENT = 20;

  private final Builder builder;
  private final Graph graph;

  Partials(Builder builder) {
    this.builder = builder;
    graph = builder.graph();
  }

  int negate(int a) {
    return isNegated(a) ? unsigned(a) : builder.apply(Ops.NEGATE, a);
  }

  boolean isNegated(int a) {
    return graph.instruction(a) == Instruction.NEGATE;
  }

  int unsigned(int a) {
    return isNegated(a) ? graph.operand(a, 0) : a;
  }

  /** Gives {@code magnitude} the sign that has been taken off {@code signed}. */
  int withSignOf(int signed, int magnitude) {
    return isNegated(signed) ? negate(magnitude) : magnitude;
  }

  int times(int a, int b) {
    int left = unsigned(a);
    int right = unsigned(b);
    int product =
        graph.isConstant(left)
            ? scale(left, right)
            : graph.isConstant(right)
                ? scale(right, left)
                : builder.apply(Ops.MULTIPLY, left, right);
    return isNegated(a) == isNegated(b) ? product : negate(product);
  }

  private int scale(int constant, int a) {
    double outer = graph.value(constant);
    if (outer == -1) {
      return negate(a);
    }
    if (outer != 1
        && graph.instruction(a) == Instruction.MULTIPLY
        && graph.isConstant(graph.operand(a, 0))) {
      double inner = graph.value(graph.operand(a, 0));
      double both = outer * inner;
      if ((isPowerOfTwo(outer) || isPowerOfTwo(inner))
          && isModerate(outer)
          && isModerate(inner)
          && builder.arithmetic().round(both) == both) {
        return builder.apply(Ops.MULTIPLY, builder.constant(both), graph.operand(a, 1));
      }
    }
    return builder.apply(Ops.MULTIPLY, constant, a);
  }

  private static boolean isPowerOfTwo(double value) {
    return Math.abs(value) == Math.scalb(1.0, Math.getExponent(value));
  }

  private static boolean isModerate(double value) {
    return Math.abs(Math.getExponent(value)) <= LARGEST_MERGED_EXPONENT;
  }

  int valueOf(Scaled a) {
    int size = Math.abs(a.scale());
    int magnitude = size == 1 ? a.node() : times(builder.constant(size), a.node());
    return a.scale() < 0 ? negate(magnitude) : magnitude;
  }

  /** Moves a node's sign into its scale. */
  Scaled scaled(int scale, int a) {
    return new Scaled(isNegated(a) ? -scale : scale, unsigned(a));
  }

  Scaled plus(Scaled a, Scaled b) {
    int common = Math.min(Math.abs(a.scale()), Math.abs(b.scale()));
    int left = valueOf(new Scaled(Math.abs(a.scale()) / common, a.node()));
    int right = valueOf(new Scaled(Math.abs(b.scale()) / common, b.node()));
    if (a.scale() < 0 == b.scale() < 0) {
      return scaled(a.scale() < 0 ? -common : common, plus(left, right));
    }
    return scaled(
        common,
        a.scale() < 0
            ? builder.apply(Ops.SUBTRACT, right, left)
            : builder.apply(Ops.SUBTRACT, left, right));
  }

  /** Adds two partials, either of which may be structurally zero. */
  int plus(int a, int b) {
    if (a == NONE || b == NONE) {
      return Math.max(a, b);
    }
    if (isZero(a) || isZero(b)) {
      return isZero(a) ? b : a;
    }
    if (areAlternatives(a, b) || areAlternatives(b, a)) {
      int taken = areAlternatives(a, b) ? a : b;
      return builder.apply(
          Ops.WHERE, graph.operand(a, 0), graph.operand(taken, 1), graph.operand(a + b - taken, 2));
    }
    if (isNegated(a) == isNegated(b)) {
      return withSignOf(a, builder.apply(Ops.ADD, unsigned(a), unsigned(b)));
    }
    return isNegated(b)
        ? builder.apply(Ops.SUBTRACT, a, unsigned(b))
        : builder.apply(Ops.SUBTRACT, b, unsigned(a));
  }

  /** Whether they are {@code c ? p : 0} and {@code c ? 0 : q}. */
  private boolean areAlternatives(int a, int b) {
    return graph.instruction(a) == Instruction.SELECT
        && graph.instruction(b) == Instruction.SELECT
        && graph.operand(a, 0) == graph.operand(b, 0)
        && isZero(graph.operand(a, 2))
        && isZero(graph.operand(b, 1));
  }

  /** Adds any number of partials with the given kind of sum. */
  int sum(Op sum, IntList terms) {
    if (terms.size() > 2) {
      return graph.add(sum, terms.toArray());
    }
    return terms.isEmpty() ? NONE : plus(terms.get(0), terms.size() == 2 ? terms.get(1) : NONE);
  }

  /** The partial where the condition holds, and zero elsewhere. */
  int onlyIf(int condition, int a) {
    return condition == NONE ? a : builder.apply(Ops.WHERE, condition, a, builder.zero());
  }

  boolean isZero(int a) {
    return graph.isConstant(a) && graph.value(a) == 0;
  }
}
