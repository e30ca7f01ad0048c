package io.github.dualjit.tree;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;

/** How tightly operators bind, loosest first. The parser and the printer share it. */
public final class Precedence {
  public static final int CHOICE = 1;
  public static final int OR = 2;
  public static final int AND = 3;
  public static final int COMPARISON = 4;
  public static final int SUM = 5;
  public static final int PRODUCT = 6;
  public static final int PREFIX = 7;
  public static final int POWER = 8;

  /** Leaves and calls. */
  public static final int ATOM = 9;

  private Precedence() {}

  public static int of(Op op) {
    return switch (op.instruction()) {
      case OR -> OR;
      case AND -> AND;
      case LESS, AT_MOST, GREATER, AT_LEAST, EQUAL, NOT_EQUAL -> COMPARISON;
      case ADD, SUBTRACT -> SUM;
      case MULTIPLY, DIVIDE -> PRODUCT;
      case NEGATE, NOT -> PREFIX;
      default -> op.equals(Ops.POW) ? POWER : ATOM;
    };
  }

  /** Whether this operand of the operation is a condition rather than a number. */
  public static boolean takesCondition(Op op, int operand) {
    return switch (op.instruction()) {
      case AND, OR, NOT -> true;
      case SELECT -> operand == 0;
      default -> false;
    };
  }
}
