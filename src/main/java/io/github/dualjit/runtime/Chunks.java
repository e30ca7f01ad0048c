package io.github.dualjit.runtime;

import java.util.concurrent.Executor;

/** Shares one call's rows among an executor's threads, in chunks of 2^k blocks. */
final class Chunks {
  /** What is done with each chunk. */
  interface Job {
    void run(RowWorker worker, int chunk, int from, int to);
  }

  private static final int FEWEST_BLOCKS = 16;
  private static final int MOST_CHUNKS = 128;

  private final RowWorkers workers;
  private final Object shared;
  private final Object parameters;
  private final int from;
  private final int to;
  private final long rowsEach;

  Chunks(RowWorkers workers, Object shared, Object parameters, int from, int to) {
    this.workers = workers;
    this.shared = shared;
    this.parameters = parameters;
    this.from = from;
    this.to = to;
    long rows = (long) FEWEST_BLOCKS * workers.blockRows;
    while (rows * MOST_CHUNKS < to - from) {
      rows *= 2;
    }
    rowsEach = rows;
  }

  /** Whether this many rows make more than one chunk. */
  static boolean areWorthwhile(RowWorkers workers, int rows) {
    return rows > FEWEST_BLOCKS * workers.blockRows;
  }

  int count() {
    return (int) ((to - from + rowsEach - 1) / rowsEach);
  }

  void runOn(Executor executor, Job job) {
    Tasks.run(
        executor,
        count(),
        chunk -> {
          Pool.Lease<RowWorker> lease = workers.lease();
          try {
            lease.item().begin(shared, parameters);
            long start = from + chunk * rowsEach;
            job.run(lease.item(), chunk, (int) start, (int) Math.min(to, start + rowsEach));
          } finally {
            lease.release();
          }
        });
  }
}
