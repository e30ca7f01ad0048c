package io.github.dualjit.tree;

import java.util.concurrent.CancellationException;

/** Lets long work be interrupted. */
public final class Interrupts {
  private static final ThreadLocal<Boolean> SUSPENDED = new ThreadLocal<>();

  private Interrupts() {}

  /** Lets this thread's work go on until {@link #resume}, since a kernel's call may not fail. */
  public static void suspend() {
    SUSPENDED.set(true);
  }

  public static void resume() {
    SUSPENDED.remove();
  }

  /** On every 4,096th step, throws if the thread is interrupted. Its flag stays set. */
  public static void poll(long step) {
    if ((step & 0xFFF) == 0xFFF) {
      check();
    }
  }

  /** Throws if the thread is interrupted. */
  public static void check() {
    if (Thread.currentThread().isInterrupted() && SUSPENDED.get() == null) {
      throw new CancellationException("the thread was interrupted");
    }
  }
}
