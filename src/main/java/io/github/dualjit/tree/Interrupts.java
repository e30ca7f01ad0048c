package io.github.dualjit.tree;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Lets long work be interrupted. */
public final class Interrupts {
  private Interrupts() {}

  /**
   * Does work for a kernel's call, which may not fail: an interrupt starts it again, and the
   * thread's flag is set once more at the end.
   */
  public static <T> T uninterruptibly(Supplier<T> work) {
    boolean wasInterrupted = Thread.interrupted();
    try {
      while (true) {
        try {
          return work.get();
        } catch (CancellationException e) {
          if (!Thread.interrupted()) {
            throw e;
          }
          wasInterrupted = true;
        }
      }
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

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
