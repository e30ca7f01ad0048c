package io.github.dualjit.routine;

import io.github.dualjit.op.WholeFunction;

/** Ends a run whose dynamic loop has taken more steps than its tapes have room for. */
public final class TapeFull extends RuntimeException {
  public static final int FIRST_CAPACITY = 64;

  private static final long serialVersionUID = 1;

  // Unlike other whole functions it throws. Its first operand is new in each step that runs.
  private static final WholeFunction WITHIN =
      new WholeFunction("within", 3) {
        @Override
        public long apply(long needed, long capacity, long size) {
          if (needed > capacity) {
            throw new TapeFull((int) size, needed);
          }
          return needed;
        }
      };

  /** The position of the capacity among the sizes. */
  public final int size;

  public final long needed;

  private TapeFull(int size, long needed) {
    super(null, null, false, false);
    this.size = size;
    this.needed = needed;
  }

  /** A node that is the needed length, and checks that it is within a {@link Size.Capacity}. */
  public static int within(Values values, int needed, int capacity) {
    int size = values.wholes.of(values.graph.position(capacity));
    return values.graph.add(WITHIN.op(), needed, capacity, size);
  }
}
