package io.github.dualjit.op;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An operation on one to three whole numbers that is not built in. It never throws, since it may be
 * computed for a step that does not run.
 */
public abstract class WholeFunction {
  private final Op op;

  protected WholeFunction(String name, int arity) {
    op = Entry.internal(name, arity).is(Instruction.WHOLE_CALL).keyedBy(this).define();
  }

  /** The function of an {@link Instruction#WHOLE_CALL}. */
  public static WholeFunction of(Op op) {
    return (WholeFunction) Objects.requireNonNull(op.key());
  }

  public final Op op() {
    return op;
  }

  /** Operands beyond the arity are ignored. */
  public abstract long apply(long a, long b, long c);

  /** What is wrong with using its result for these operands, or null if nothing is. */
  public @Nullable String fault(long a, long b, long c) {
    return null;
  }
}
