package io.github.dualjit.runtime;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs numbered tasks on an executor's threads, and waits for all of them. */
final class Tasks implements Runnable {
  /** What is done for each number. */
  interface Job {
    void run(int task);
  }

  private static final int MOST_SUBMITTED = 64;

  /** After this long the caller does the work itself: it may be the executor's only thread. */
  private static final long PATIENCE_MILLIS = 50;

  private final int count;
  private final Job job;
  private final AtomicInteger taken = new AtomicInteger();
  private final CountDownLatch finished;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  private Tasks(int count, Job job) {
    this.count = count;
    this.job = job;
    finished = new CountDownLatch(count);
  }

  /** Returns when every task is done, so that no thread touches the caller's arrays later. */
  static void run(Executor executor, int count, Job job) {
    new Tasks(count, job).runOn(executor);
  }

  private void runOn(Executor executor) {
    try {
      for (int task = 0; task < Math.min(count, MOST_SUBMITTED) && taken.get() < count; task++) {
        executor.execute(this);
      }
    } catch (RejectedExecutionException e) {
      run();
    } finally {
      await();
    }
    Throwable thrown = failure.get();
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      // A user's function can throw a checked exception through a method handle.
      throw thrown instanceof RuntimeException unchecked
          ? unchecked
          : new UndeclaredThrowableException(thrown);
    }
  }

  private void await() {
    boolean interrupted = false;
    while (finished.getCount() > 0) {
      try {
        if (!finished.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS) && taken.get() == 0) {
          run();
        }
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void run() {
    for (int task = taken.getAndIncrement(); task < count; task = taken.getAndIncrement()) {
      try {
        if (failure.get() == null) {
          job.run(task);
        }
      } catch (Throwable e) {
        failure.compareAndSet(null, e);
      } finally {
        finished.countDown();
      }
    }
  }
}
