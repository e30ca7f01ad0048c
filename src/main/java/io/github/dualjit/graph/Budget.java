package io.github.dualjit.graph;

import io.github.dualjit.tree.Interrupts;

/** Bounds a compilation: in size, by interruption, and for each attempt at a strategy. */
public final class Budget {
  /** Ends an attempt that has cost more than its allowance. */
  public static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1;

    Spent() {
      super(null, null, false, false);
    }
  }

  private static final int POLL_INTERVAL = 1 << 14;

  private final int nodeLimit;
  private final boolean interruptible;
  private long work;
  private long nextPoll;
  private boolean isClosed;
  private long deadline = Long.MAX_VALUE;

  public Budget(int nodeLimit, boolean interruptible) {
    this.nodeLimit = nodeLimit;
    this.interruptible = interruptible;
  }

  /** For work inside an evaluation, which may not throw. */
  public static Budget unlimited() {
    return new Budget(Integer.MAX_VALUE, false);
  }

  /** Stops counting, so that threads can share the graph to read it. */
  public void close() {
    isClosed = true;
  }

  public void spend(int amount) {
    if (isClosed) {
      return;
    }
    work += amount;
    if (work > deadline) {
      throw new Spent();
    }
    if (work >= nextPoll) {
      nextPoll = work + POLL_INTERVAL;
      if (interruptible) {
        Interrupts.poll(-1);
      }
    }
  }

  /** Refuses a graph, or a table of partials, that has grown to this size. */
  public void checkSize(long size) {
    if (size > nodeLimit) {
      if (deadline != Long.MAX_VALUE) {
        throw new Spent();
      }
      throw new IllegalArgumentException(
          "the model and its derivatives pass the limit of "
              + nodeLimit
              + " nodes (Limits.withNodes)");
    }
  }

  public long work() {
    return work;
  }

  public int nodeLimit() {
    return nodeLimit;
  }

  /** Makes {@link #spend} throw {@link Spent} after this much more work. */
  public void allow(long amount) {
    deadline = work + amount;
  }

  public void allowAll() {
    deadline = Long.MAX_VALUE;
  }
}
