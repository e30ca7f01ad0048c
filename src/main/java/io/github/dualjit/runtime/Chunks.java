package io.github.dualjit.runtime;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Shares one call's rows among an executor's threads, in chunks of 2^k blocks. */
final class Chunks implements Runnable {
  /** What is done with each chunk. */
  interface Job {
    void run(RowWorker worker, int chunk, int from, int to);
  }

  private static final int FEWEST_BLOCKS = 16;
  private static final int MOST_CHUNKS = 128;
  private static final int MOST_TASKS = 64;

  /** After this long the caller does the work itself: it may be the executor's only thread. */
  private static final long PATIENCE_MILLIS = 50;

  private final RowProgram program;
  private final Object shared;
  private final Object parameters;
  private final int from;
  private final int to;
  private final long rowsEach;
  private final int count;
  private final AtomicInteger taken = new AtomicInteger();
  private final CountDownLatch finished;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private volatile @Nullable Job job;

  Chunks(RowProgram program, Object shared, Object parameters, int from, int to) {
    this.program = program;
    this.shared = shared;
    this.parameters = parameters;
    this.from = from;
    this.to = to;
    long rows = (long) FEWEST_BLOCKS * program.scratch.blockRows();
    while (rows * MOST_CHUNKS < to - from) {
      rows *= 2;
    }
    rowsEach = rows;
    count = (int) ((to - from + rows - 1) / rows);
    finished = new CountDownLatch(count);
  }

  /** Whether this many rows make more than one chunk. */
  static boolean areWorthwhile(RowProgram program, int rows) {
    return rows > FEWEST_BLOCKS * program.scratch.blockRows();
  }

  int count() {
    return count;
  }

  /** Returns when every chunk is done, so that no thread touches the caller's arrays later. */
  void runOn(Executor executor, Job work) {
    job = work;
    try {
      for (int task = 0; task < Math.min(count, MOST_TASKS) && taken.get() < count; task++) {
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
    Pool.Lease<RowWorker> lease = null;
    for (int chunk = taken.getAndIncrement(); chunk < count; chunk = taken.getAndIncrement()) {
      try {
        Job work = job;
        if (work != null && failure.get() == null) {
          if (lease == null) {
            lease = program.lease();
            lease.item().begin(shared, parameters);
          }
          long start = from + chunk * rowsEach;
          work.run(lease.item(), chunk, (int) start, (int) Math.min(to, start + rowsEach));
        }
      } catch (Throwable e) {
        failure.compareAndSet(null, e);
      } finally {
        finished.countDown();
      }
    }
    if (lease != null) {
      lease.release();
    }
  }
}
