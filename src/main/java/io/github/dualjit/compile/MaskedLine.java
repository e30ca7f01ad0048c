package io.github.dualjit.compile;

import io.github.dualjit.derive.BadFactors;
import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.math.Reals;

/**
 * Computes again the entries that are not finite in one line of derivatives: the gradient of the
 * weighted rows, or of a tangent. That takes at most four sweeps back and two forward, however many
 * they are. An entry is then finite exactly where the definition's is; one of many that are not may
 * be NaN in place of an infinity, or the other way round. It serves one call at a time.
 */
final class MaskedLine {
  static final int MOST_SWEEPS = 4;

  /** If a sweep for each entry takes no more operations than this in all, each gets one. */
  static final long TRIFLING_WORK = 1 << 17;

  /** Up to this many entries get a forward sweep each. */
  private static final int FEW_ENTRIES = 2;

  /** What rounding leaves of marks that cancel does not grow in this proportion with them. */
  private static final double OTHER_SCALE = 1.2345678901234567;

  private static final double TOLERANCE = 1e-4;

  /** In doubles, a mark this large is taken to be no remainder of others that cancel. */
  private static final double SURE_MARK = 1e-3;

  final Object vector;

  /** A number for each variable, and one for each row. */
  final Object line;

  final Object tangents;

  final RowGroups groups = new RowGroups();

  /** Whether every entry is to have a forward sweep, which tells NaN from infinity. */
  boolean isExact;

  private final MaskedSweeps sweeps;
  private final SweepVector layout;
  private final Arithmetic arithmetic;
  private final int fewEntries;
  private final Object spare;

  private boolean goesBack;

  // Empty until a sweep back needs them.
  private Object adjoints;
  private Object marks;

  MaskedLine(MaskedSweeps sweeps, SweepVector layout, Backends backends) {
    this.sweeps = sweeps;
    this.layout = layout;
    arithmetic = backends.settings().arithmetic();
    fewEntries = backends.tuning().slowPath() == Tuning.SlowPath.BACKWARD ? 0 : FEW_ENTRIES;
    goesBack = sweeps.goesBack();
    boolean single = arithmetic.single();
    vector = Reals.newArray(single, layout.length());
    line = Reals.newArray(single, layout.variables());
    tangents = Reals.newArray(single, Math.max(1, layout.rows()));
    spare = Reals.newArray(single, 1);
    adjoints = Reals.newArray(single, 0);
    marks = adjoints;
  }

  boolean goesBack() {
    return goesBack && !isExact;
  }

  /** Fills the {@link #tangents} along the direction. */
  void sweepForward(Object x, Object parameters) {
    sweeps.run(Sweep.MASKED_TANGENT, x, vector, spare, tangents, parameters);
  }

  /** Redoes the gradient of the weighted rows, or if {@code twice} that of their tangent. */
  void redo(boolean twice, Object x, Object parameters) {
    if (goesBack() && countBad() > fewEntries) {
      try {
        if (redoBackward(twice, x, parameters)) {
          return;
        }
      } catch (OutOfMemoryError e) {
        // Forward sweeps are many, but keep no tape.
        goesBack = false;
      }
    }
    for (int i = 0; i < layout.variables(); i++) {
      if (!Double.isFinite(Reals.get(line, i))) {
        Reals.set(line, i, entry(twice, i, x, parameters));
      }
    }
  }

  private int countBad() {
    return Reals.countNotFinite(line, 0, layout.variables());
  }

  /** Returns false if it leaves a few entries to forward sweeps. */
  private boolean redoBackward(boolean twice, Object x, Object parameters) {
    Sweep sweep = twice ? Sweep.MASKED_TANGENT_ADJOINT : Sweep.MASKED_ADJOINT;
    if (Reals.length(marks) < layout.variables()) {
      adjoints = Reals.newArray(arithmetic.single(), layout.variables());
      marks = Reals.newArray(arithmetic.single(), layout.variables());
    }
    // A Hessian has many lines, so it does without the sweep that keeps infinities from being NaN.
    if (!twice) {
      choose(0, 1, 1);
      sweepBack(sweep, x, adjoints, parameters);
      for (int i = 0; i < layout.variables(); i++) {
        if (!Double.isFinite(Reals.get(line, i))) {
          Reals.set(line, i, adjoint(i));
        }
      }
      if (countBad() <= fewEntries) {
        return false;
      }
    }
    if (findUnmarked(sweep, x, parameters)) {
      choose(0, 1, 0);
      sweepBack(sweep, x, adjoints, parameters);
      for (int i = 0; i < layout.variables(); i++) {
        if (Reals.get(marks, i) == 0) {
          Reals.set(line, i, adjoint(i));
        }
      }
    }
    return true;
  }

  /** For the sake of the marks, a sweep back gives the least number in place of an underflow. */
  private double adjoint(int variable) {
    double adjoint = Reals.get(adjoints, variable);
    return Math.abs(adjoint) <= (arithmetic.single() ? Float.MIN_VALUE : Double.MIN_VALUE)
        ? 0
        : adjoint;
  }

  /**
   * Leaves a zero among the marks for each entry that is not finite although the mask would have
   * held, and returns whether there is one.
   */
  private boolean findUnmarked(Sweep sweep, Object x, Object parameters) {
    choose(1, 0, 0);
    sweepBack(sweep, x, marks, parameters);
    boolean isDoubtful = hasDoubtfulMarks();
    if (isDoubtful) {
      choose(OTHER_SCALE, 0, 0);
      sweepBack(sweep, x, adjoints, parameters);
    }
    boolean found = false;
    // Whether such a partial cancels exactly depends on rounding, which only its own sweep shows.
    long ownSweeps = Math.max(FEW_ENTRIES, TRIFLING_WORK / sweeps.work());
    for (int i = 0; i < layout.variables(); i++) {
      double mark = Reals.get(marks, i);
      double other = isDoubtful ? Reals.get(adjoints, i) : OTHER_SCALE * mark;
      boolean isBad = !Double.isFinite(Reals.get(line, i));
      boolean isUnmarked = isBad && mark == 0 && other == 0;
      if (isBad && Math.abs(other / mark - OTHER_SCALE) > TOLERANCE) {
        if (ownSweeps-- > 0) {
          Reals.set(line, i, entry(sweep == Sweep.MASKED_TANGENT_ADJOINT, i, x, parameters));
        } else {
          isUnmarked = !isSubnormal(Math.abs(mark) + Math.abs(other));
        }
      }
      Reals.set(marks, i, isUnmarked ? 0 : 1);
      found |= isUnmarked;
    }
    return found;
  }

  /** A mark that has decayed so far has lost its proportion without cancelling. */
  private boolean isSubnormal(double mark) {
    return mark < (arithmetic.single() ? Float.MIN_NORMAL : Double.MIN_NORMAL);
  }

  private boolean hasDoubtfulMarks() {
    double sure = arithmetic.single() ? Double.POSITIVE_INFINITY : SURE_MARK;
    for (int i = 0; i < layout.variables(); i++) {
      double mark = Math.abs(Reals.get(marks, i));
      if (mark != 0 && mark < sure && !Double.isFinite(Reals.get(line, i))) {
        return true;
      }
    }
    return false;
  }

  private void choose(double markScale, double weightScale, double multiplies) {
    Reals.set(vector, layout.choices() + BadFactors.MARK_SCALE, markScale);
    Reals.set(vector, layout.choices() + BadFactors.WEIGHT_SCALE, weightScale);
    Reals.set(vector, layout.choices() + BadFactors.MULTIPLIES, multiplies);
  }

  private void sweepBack(Sweep sweep, Object x, Object result, Object parameters) {
    Reals.clear(result);
    sweeps.run(sweep, x, vector, spare, result, parameters);
  }

  /** One entry, by a forward sweep. Of the rows that have a weight, at most one has it. */
  private double entry(boolean twice, int variable, Object x, Object parameters) {
    int seed = variable + (twice ? layout.probe() : layout.direction());
    Reals.set(vector, seed, 1);
    Sweep sweep = twice ? Sweep.MASKED_CURVATURE : Sweep.MASKED_TANGENT;
    sweeps.run(sweep, x, vector, spare, tangents, parameters);
    Reals.set(vector, seed, 0);
    double total = 0;
    for (int row = 0; row < layout.rows(); row++) {
      total += Reals.get(vector, layout.weights() + row) != 0 ? Reals.get(tangents, row) : 0;
    }
    return total;
  }
}
