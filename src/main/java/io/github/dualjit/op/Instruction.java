package io.github.dualjit.op;

/**
 * How a back end computes an operation. All but {@link #CALL} are built in. A condition is the
 * number 1 or 0.
 */
public enum Instruction {
  CONSTANT,
  INPUT,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  NEGATE,
  /** A fused multiply-add, for use only where the processor has one. */
  FUSED,
  SQUARE,
  SQRT,
  ABS,
  /** Adds any number of operands in an order of the compiler's choice. */
  SUM,
  /** Adds any number of operands from left to right. */
  ORDERED_SUM,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  EQUAL,
  NOT_EQUAL,
  WHOLE_LESS,
  WHOLE_EQUAL,
  AND,
  OR,
  NOT,
  SELECT,
  /** Its second operand, or NaN if the first is NaN. */
  NAN_WITH,
  /** Adds {@code +0.0}, which changes only {@code -0.0}. */
  PLUS_ZERO,
  /** Runs the Java code of {@link Op#code()}. */
  CALL,
  /** Replaced by other operations before a back end sees it. */
  REWRITTEN,
  /** A whole number as the nearest real one. */
  TO_REAL,
  WHOLE_CONSTANT,
  WHOLE_ADD,
  WHOLE_SUBTRACT,
  WHOLE_MULTIPLY,
  /** Chooses between two whole numbers by a condition. */
  WHOLE_SELECT,
  /** A real number as Java casts it to a {@code long}. */
  WHOLE_FROM_REAL,

  /** Runs the {@link WholeFunction} that is the operation's key. */
  WHOLE_CALL;

  /** Computes a built-in instruction of fixed arity. Operands beyond its arity are ignored. */
  public double apply(double a, double b, double c) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case NEGATE -> -a;
      case FUSED -> Math.fma(a, b, c);
      case SQUARE -> a * a;
      case SQRT -> Math.sqrt(a);
      case ABS -> Math.abs(a);
      case LESS -> a < b ? 1 : 0;
      case AT_MOST -> a <= b ? 1 : 0;
      case GREATER -> a > b ? 1 : 0;
      case AT_LEAST -> a >= b ? 1 : 0;
      case EQUAL -> a == b ? 1 : 0;
      case NOT_EQUAL -> a != b ? 1 : 0;
      case AND -> a != 0 && b != 0 ? 1 : 0;
      case OR -> a != 0 || b != 0 ? 1 : 0;
      case NOT -> a == 0 ? 1 : 0;
      case SELECT -> a != 0 ? b : c;
      case NAN_WITH -> Double.isNaN(a) ? Double.NaN : b;
      case PLUS_ZERO -> a + 0.0;
      default -> throw new IllegalStateException(this + " is not computed from fixed operands");
    };
  }

  /** Whether the result is a whole number: a {@code long}, with Java's arithmetic. */
  public boolean isWhole() {
    return compareTo(WHOLE_CONSTANT) >= 0;
  }

  /** Whether this operand is a whole number. */
  public boolean takesWhole(int operand) {
    return this == WHOLE_SELECT
        ? operand > 0
        : (isWhole() && this != WHOLE_FROM_REAL)
            || this == WHOLE_LESS
            || this == WHOLE_EQUAL
            || this == TO_REAL;
  }

  /** Whether the result is a condition rather than a number. */
  public boolean isCondition() {
    return compareTo(LESS) >= 0 && compareTo(NOT) <= 0;
  }
}
