package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.internal;

/** The built-in operations on whole numbers. None has a derivative. */
public final class WholeOps {
  public static final Op CONSTANT = internal("whole", 0).is(Instruction.WHOLE_CONSTANT).define();
  public static final Op ADD = internal("+", 2).is(Instruction.WHOLE_ADD).define();
  public static final Op SUBTRACT = internal("-", 2).is(Instruction.WHOLE_SUBTRACT).define();
  public static final Op MULTIPLY = internal("*", 2).is(Instruction.WHOLE_MULTIPLY).define();
  public static final Op LESS = internal("<", 2).is(Instruction.WHOLE_LESS).define();
  public static final Op EQUAL = internal("==", 2).is(Instruction.WHOLE_EQUAL).define();
  public static final Op SELECT = internal("where", 3).is(Instruction.WHOLE_SELECT).define();
  public static final Op TO_REAL = internal("real", 1).is(Instruction.TO_REAL).define();

  public static final Op FROM_REAL = internal("long", 1).is(Instruction.WHOLE_FROM_REAL).define();

  private WholeOps() {}
}
