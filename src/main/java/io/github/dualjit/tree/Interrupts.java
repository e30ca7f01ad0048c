package io.github.dualjit.tree;

import java.util.concurrent.CancellationException;

/** Lets long work be interrupted. */
public final class Interrupts {
  private Interrupts() {}

  /** On every 4,096th step, throws if the thread is interrupted. Its flag stays set. */
  public static void poll(long step) {
    if ((step & 0xFFF) == 0xFFF) {
      check();
    }
  }

  /** Throws if the thread is interrupted. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the thread was interrupted");
    }
  }
}
