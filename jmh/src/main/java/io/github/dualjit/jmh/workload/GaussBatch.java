package io.github.dualjit.jmh.workload;

import io.github.dualjit.Jit;
import io.github.dualjit.jmh.rival.DualNumber;
import io.github.dualjit.jmh.rival.TreeWalker;
import io.github.dualjit.kernel.BatchKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.hipparchus.analysis.differentiation.Gradient;

/** The residual of {@link Peaks} and its 8 partials, for each of 100,000 rows. */
final class GaussBatch implements Program {
  static final int ROWS = 100_000;

  private final double target;

  GaussBatch(double target) {
    this.target = target;
  }

  static double[][] columns() {
    return new double[][] {
      Peaks.times(ROWS), Arrays.stream(Inputs.wave(ROWS)).map(y -> 100 * y).toArray()
    };
  }

  @Override
  public String id() {
    return "gauss-batch";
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
  public BatchKernel compile(Jit jit) {
    return Peaks.compile(jit);
  }

  @Override
  public Call prepare(Contestant contestant) {
    return switch (contestant) {
      case HAND -> new ByHand();
      case WALKER -> new Walked();
      case HIPPARCHUS -> new OnHipparchus();
      default -> {
        BatchKernel kernel = compile(contestant.jit());
        yield new Rows() {
          @Override
          double at(double[] b) {
            kernel.evaluate(b, columns, values, partials);
            return values[0];
          }
        };
      }
    };
  }

  private abstract static class Rows extends Call {
    final double[][] columns = columns();
    final double[] values = new double[ROWS];
    final double[][] partials = new double[Peaks.UNKNOWNS][ROWS];

    Rows() {
      super(Peaks.coefficients());
    }

    @Override
    final List<double[]> outputs() {
      List<double[]> all = new ArrayList<>(List.of(partials));
      all.add(values);
      return all;
    }
  }

  private static final class ByHand extends Rows {
    @Override
    double at(double[] b) {
      double[] t = columns[0];
      double[] y = columns[1];
      double[] by1 = partials[0];
      double[] by2 = partials[1];
      double[] by3 = partials[2];
      double[] by4 = partials[3];
      double[] by5 = partials[4];
      double[] by6 = partials[5];
      double[] by7 = partials[6];
      double[] by8 = partials[7];
      double b1 = b[0];
      double b2 = b[1];
      double b3 = b[2];
      double b4 = b[3];
      double over5 = 1 / b[4];
      double b6 = b[5];
      double b7 = b[6];
      double over8 = 1 / b[7];
      for (int i = 0; i < ROWS; i++) {
        double z1 = (t[i] - b4) * over5;
        double z2 = (t[i] - b7) * over8;
        double decay = Math.exp(-b2 * t[i]);
        double peak1 = Math.exp(-z1 * z1);
        double peak2 = Math.exp(-z2 * z2);
        double slope1 = 2 * over5 * (b3 * peak1) * z1;
        double slope2 = 2 * over8 * (b6 * peak2) * z2;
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
      return values[0];
    }
  }

  private static final class Walked extends Rows {
    private final TreeWalker walker = new TreeWalker(Peaks.residual(), false);

    @Override
    double at(double[] b) {
      walker.setVariables(b);
      for (int i = 0; i < ROWS; i++) {
        walker.setParameter(0, columns[0][i]);
        walker.setParameter(1, columns[1][i]);
        DualNumber residual = walker.output(0);
        values[i] = residual.value();
        for (int j = 0; j < b.length; j++) {
          partials[j][i] = residual.partial(j);
        }
      }
      return values[0];
    }
  }

  private static final class OnHipparchus extends Rows {
    @Override
    double at(double[] b) {
      Peaks.OnGradients curve = new Peaks.OnGradients(b);
      for (int i = 0; i < ROWS; i++) {
        Gradient height = curve.at(columns[0][i]);
        values[i] = height.getValue() - columns[1][i];
        for (int j = 0; j < b.length; j++) {
          partials[j][i] = height.getPartialDerivative(j);
        }
      }
      return values[0];
    }
  }
}
