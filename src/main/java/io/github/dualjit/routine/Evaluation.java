package io.github.dualjit.routine;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.WholeFunction;

/** Computes an operation on numbers: {@link Double}s, and {@link Long}s for whole ones. */
final class Evaluation {
  private static final Double TRUE = 1.0;
  private static final Double FALSE = 0.0;

  private Evaluation() {}

  static Object of(Op op, Object[] operands) {
    Number first = (Number) operands[0];
    long a = first.longValue();
    long b = ((Number) operands[operands.length - 1]).longValue();
    return switch (op.instruction()) {
      case WHOLE_ADD -> a + b;
      case WHOLE_SUBTRACT -> a - b;
      case WHOLE_MULTIPLY -> a * b;
      case WHOLE_LESS -> a < b ? TRUE : FALSE;
      case WHOLE_EQUAL -> a == b ? TRUE : FALSE;
      case WHOLE_SELECT -> operands[first.doubleValue() != 0 ? 1 : 2];
      case WHOLE_FROM_REAL -> a;
      case WHOLE_CALL -> WholeFunction.of(op).apply(a, b, 0);
      case TO_REAL -> first.doubleValue();
      default -> real(op, operands);
    };
  }

  private static double real(Op op, Object[] operands) {
    double[] arguments = new double[operands.length];
    for (int k = 0; k < arguments.length; k++) {
      arguments[k] = (Double) operands[k];
    }
    return op.evaluate(arguments);
  }
}
