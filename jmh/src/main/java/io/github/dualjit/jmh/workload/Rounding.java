package io.github.dualjit.jmh.workload;

import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.rounding.Rounder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A million doubles rounded to a small format, beside the processor's own narrowing. */
public record Rounding(FloatFormat format) implements Workload {
  private static final int LENGTH = 1_000_000;

  @Override
  public String id() {
    return "round-" + format.name();
  }

  @Override
  public List<Contestant> contestants() {
    return List.of(Contestant.ROUNDER, Contestant.CAST_TO_DOUBLES, Contestant.CAST_TO_FLOATS);
  }

  @Override
  public int size() {
    return LENGTH;
  }

  @Override
  public int items() {
    return LENGTH;
  }

  /** The formats differ, by at most half a unit in the coarser one's last place. */
  @Override
  public double tolerance(Contestant contestant) {
    return Math.scalb(1.0, -format.precision());
  }

  @Override
  public Call prepare(Contestant contestant) {
    double[] in = new double[LENGTH];
    Random random = new Random(1);
    Arrays.setAll(in, i -> 10 * random.nextGaussian());
    if (contestant == Contestant.CAST_TO_FLOATS) {
      return new IntoFloats(in);
    }
    if (contestant == Contestant.CAST_TO_DOUBLES) {
      return new IntoDoubles(in) {
        @Override
        void round(double[] from, double[] out) {
          for (int i = 0; i < from.length; i++) {
            out[i] = (float) from[i];
          }
        }
      };
    }
    Rounder rounder = format.rounder(RoundMode.TIES_TO_EVEN, false);
    return new IntoDoubles(in) {
      @Override
      void round(double[] from, double[] out) {
        rounder.round(from, out);
      }
    };
  }

  private abstract static class IntoDoubles extends Call {
    private final double[] in;
    private final double[] rounded = new double[LENGTH];

    IntoDoubles(double[] in) {
      super(Inputs.wave(1));
      this.in = in;
    }

    abstract void round(double[] from, double[] out);

    @Override
    final double at(double[] x) {
      in[0] = x[0];
      round(in, rounded);
      return rounded[0];
    }

    @Override
    final List<double[]> outputs() {
      return List.of(rounded);
    }
  }

  private static final class IntoFloats extends Call {
    private final double[] in;
    private final float[] out = new float[LENGTH];

    IntoFloats(double[] in) {
      super(Inputs.wave(1));
      this.in = in;
    }

    @Override
    double at(double[] x) {
      in[0] = x[0];
      for (int i = 0; i < in.length; i++) {
        out[i] = (float) in[i];
      }
      return out[0];
    }

    @Override
    List<double[]> outputs() {
      return List.of(Inputs.widen(out));
    }
  }
}
