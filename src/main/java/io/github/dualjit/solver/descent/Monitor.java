package io.github.dualjit.solver.descent;

import io.github.dualjit.solver.Solver;
import io.github.dualjit.solver.Stop;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts the iterations of one search, shows them to the caller, and ends it when it must end. */
public final class Monitor {
  /** Leaves a search from any depth. */
  private static final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1;

    final Stop stop;

    private Halt(Stop stop) {
      super(null, null, false, false);
      this.stop = stop;
    }
  }

  private final int mostIterations;
  private final Solver.Progress progress;
  private int iterations;
  private boolean isSearching;

  public Monitor(int mostIterations, Solver.Progress progress) {
    this.mostIterations = mostIterations;
    this.progress = progress;
  }

  public int iterations() {
    return iterations;
  }

  public boolean mayMove() {
    return iterations < mostIterations;
  }

  /** Halts if the thread is interrupted, and leaves its flag set. */
  public void check() {
    if (isSearching && Thread.currentThread().isInterrupted()) {
      throw new Halt(Stop.INTERRUPTED);
    }
  }

  /** Repeats a round until it gives a reason to stop. Only meanwhile can anything be halted. */
  public Stop run(Supplier<@Nullable Stop> round) {
    isSearching = true;
    try {
      Stop stop = null;
      while (stop == null) {
        stop = round.get();
      }
      return stop;
    } catch (Halt halt) {
      return halt.stop;
    } finally {
      isSearching = false;
    }
  }

  /** Halts unless there is an iteration left. */
  public void beforeMove() {
    check();
    if (!mayMove()) {
      throw new Halt(Stop.ITERATION_LIMIT);
    }
  }

  public void moved(double[] x, double value) {
    if (!progress.goOn(++iterations, value, x.clone())) {
      throw new Halt(Stop.INTERRUPTED);
    }
  }
}
