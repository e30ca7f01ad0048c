package io.github.dualjit.solver.descent;

import io.github.dualjit.solver.algebra.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Looks around a point, at distances that go by the sizes of its variables. */
public final class Surroundings {
  /** The relative error that rounding is taken to leave in a value or a slope. */
  public static final double ROUNDING = 8 * Math.ulp(1.0);

  private static final double[] PROBE_LENGTHS = {1e-2, -1e-2, 1e-4, -1e-4, 1e-6, -1e-6};
  private static final int ARBITRARY_PROBES = 8;

  final Landscape landscape;
  final Box box;
  final Monitor monitor;
  private final double[] start;

  public Surroundings(Landscape landscape, Box box, Monitor monitor, double[] start) {
    this.landscape = landscape;
    this.box = box;
    this.monitor = monitor;
    this.start = start;
  }

  /** Each variable's magnitude. Near zero it is that of its start, or 1 if that is less. */
  public static double[] sizes(double[] x, double[] start) {
    double[] sizes = new double[x.length];
    Arrays.setAll(
        sizes, i -> Math.max(Math.abs(x[i]), start[i] == 0 ? 1 : Math.min(Math.abs(start[i]), 1)));
    return sizes;
  }

  public double[] sizes(double[] x) {
    return sizes(x, start);
  }

  /**
   * Finds a point nearby whose value is below a level, which two derivatives cannot rule out: think
   * of x^3 at 0. It tries the softest direction, that many axes, and a few others.
   */
  public double @Nullable [] lowerNeighbour(double[] x, double level, double[] softest, int axes) {
    double[] sizes = sizes(x);
    double[] best = null;
    double lowest = level;
    for (int probe = -1; probe < axes + ARBITRARY_PROBES; probe++) {
      monitor.check();
      double[] direction =
          probe < 0
              ? Vectors.unit(Vectors.over(softest, sizes))
              : probe < axes
                  ? Vectors.axis(x.length, probe, 1)
                  : Vectors.arbitrary(x.length, probe - axes + 1);
      for (int k = 0; k < PROBE_LENGTHS.length && Vectors.areFinite(direction); k++) {
        double[] near =
            box.clamp(Vectors.along(x, PROBE_LENGTHS[k], Vectors.times(direction, sizes)));
        double value = landscape.value(near);
        if (value < lowest) {
          lowest = value;
          best = near;
        }
      }
    }
    return best;
  }

  /** Whether a variable can move a little either way without changing the value at all. */
  public boolean isFlat(double[] x, double value, int variable) {
    double[] move = Vectors.axis(x.length, variable, PROBE_LENGTHS[0] * sizes(x)[variable]);
    return landscape.value(box.clamp(Vectors.along(x, 1, move))) == value
        && landscape.value(box.clamp(Vectors.along(x, -1, move))) == value;
  }
}
