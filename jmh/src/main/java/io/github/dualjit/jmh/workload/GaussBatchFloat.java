package io.github.dualjit.jmh.workload;

import io.github.dualjit.Jit;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Precision;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/** {@link GaussBatch} in single precision. */
final class GaussBatchFloat implements Program {
  private static final int ROWS = GaussBatch.ROWS;

  private final double target;

  GaussBatchFloat(double target) {
    this.target = target;
  }

  @Override
  public String id() {
    return "gauss-batch-float";
  }

  @Override
  public int size() {
    return ROWS;
  }

  @Override
  public int items() {
    return ROWS;
  }

  @Override
  public OptionalDouble target() {
    return OptionalDouble.of(target);
  }

  @Override
  public double tolerance(Contestant contestant) {
    return 1e-4; // a residual is the difference of floats near 100
  }

  @Override
  public List<Contestant> contestants() {
    return List.of(Contestant.MASKED, Contestant.UNMASKED, Contestant.INTERPRETER, Contestant.HAND);
  }

  @Override
  public BatchKernel compile(Jit jit) {
    return Peaks.compile(jit.with(Precision.FLOAT32));
  }

  @Override
  public Call prepare(Contestant contestant) {
    if (contestant == Contestant.HAND) {
      return new ByHand();
    }
    BatchKernel kernel = compile(contestant.jit());
    return new Rows() {
      @Override
      void fill(float[] b) {
        kernel.evaluate(b, columns, values, partials);
      }
    };
  }

  private abstract static class Rows extends Call {
    final float[][] columns =
        Arrays.stream(GaussBatch.columns()).map(Inputs::narrow).toArray(float[][]::new);
    final float[] values = new float[ROWS];
    final float[][] partials = new float[Peaks.UNKNOWNS][ROWS];
    private final float[] shared = new float[Peaks.UNKNOWNS];

    Rows() {
      super(Peaks.coefficients());
    }

    abstract void fill(float[] b);

    @Override
    final double at(double[] b) {
      for (int i = 0; i < b.length; i++) {
        shared[i] = (float) b[i];
      }
      fill(shared);
      return values[0];
    }

    @Override
    final List<double[]> outputs() {
      List<float[]> all = new ArrayList<>(List.of(partials));
      all.add(values);
      return all.stream().map(Inputs::widen).toList();
    }
  }

  private static final class ByHand extends Rows {
    @Override
    void fill(float[] b) {
      float[] t = columns[0];
      float[] y = columns[1];
      float[] by1 = partials[0];
      float[] by2 = partials[1];
      float[] by3 = partials[2];
      float[] by4 = partials[3];
      float[] by5 = partials[4];
      float[] by6 = partials[5];
      float[] by7 = partials[6];
      float[] by8 = partials[7];
      float b1 = b[0];
      float b2 = b[1];
      float b3 = b[2];
      float b4 = b[3];
      float over5 = 1 / b[4];
      float b6 = b[5];
      float b7 = b[6];
      float over8 = 1 / b[7];
      for (int i = 0; i < ROWS; i++) {
        float z1 = (t[i] - b4) * over5;
        float z2 = (t[i] - b7) * over8;
        float decay = (float) Math.exp(-b2 * t[i]);
        float peak1 = (float) Math.exp(-z1 * z1);
        float peak2 = (float) Math.exp(-z2 * z2);
        float slope1 = 2 * over5 * (b3 * peak1) * z1;
        float slope2 = 2 * over8 * (b6 * peak2) * z2;
        values[i] = b1 * decay + b3 * peak1 + b6 * peak2 - y[i];
        by1[i] = decay;
        by2[i] = -t[i] * (b1 * decay);
        by3[i] = peak1;
        by4[i] = slope1;
        by5[i] = slope1 * z1;
        by6[i] = peak2;
        by7[i] = slope2;
        by8[i] = slope2 * z2;
      }
    }
  }
}
