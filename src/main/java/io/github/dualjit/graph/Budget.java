package io.github.dualjit.graph;

import io.github.dualjit.tree.Interrupts;

/** Bounds a compilation: in size, by interruption, and for each attempt at a strategy. */
public final class Budget {
  /** Ends an attempt that has cost more than its allowance, or outgrown its room. */
  public static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Whether it was the room, so that a larger allowance would not help. */
    public final boolean isCramped;

    Spent(boolean isCramped) {
      super(null, null, false, false);
      this.isCramped = isCramped;
    }
  }

  /** The limit on nodes has been passed. */
  public static final class TooLarge extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public TooLarge(int nodeLimit) {
      super(
          "the model and its derivatives pass the limit of "
              + nodeLimit
              + " nodes (Limits.withNodes)");
    }
  }

  private static final int POLL_INTERVAL = 1 << 14;

  private final int nodeLimit;
  private final boolean interruptible;
  private int room;
  private long work;
  private long nextPoll;
  private boolean isClosed;
  private long deadline = Long.MAX_VALUE;

  public Budget(int nodeLimit, boolean interruptible) {
    this.nodeLimit = nodeLimit;
    room = nodeLimit;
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
      throw new Spent(false);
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
    if (size > room) {
      throw deadline != Long.MAX_VALUE ? new Spent(true) : new TooLarge(nodeLimit);
    }
  }

  public long work() {
    return work;
  }

  public int nodeLimit() {
    return nodeLimit;
  }

  /** Has {@link Spent} thrown after this much more work, or past this size. */
  public void allow(long amount, int size) {
    deadline = work + amount;
    room = Math.min(size, nodeLimit);
  }

  public void allowAll() {
    room = nodeLimit;
    deadline = Long.MAX_VALUE;
  }
}
