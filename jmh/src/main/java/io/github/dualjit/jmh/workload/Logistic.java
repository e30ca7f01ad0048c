package io.github.dualjit.jmh.workload;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.jmh.rival.DualNumber;
import io.github.dualjit.jmh.rival.TreeWalker;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import org.hipparchus.analysis.differentiation.Gradient;

/** The loss of a logistic regression and its gradient, summed over 10,000 rows of 4 features. */
final class Logistic implements Program {
  private static final int ROWS = 10_000;
  private static final int FEATURES = 4;
  private static final List<String> COLUMNS = List.of("x1", "x2", "x3", "x4", "y");

  private final double target;

  Logistic(double target) {
    this.target = target;
  }

  private static Model model() {
    return Formula.parse(
        "z = w1*x1 + w2*x2 + w3*x3 + w4*x4 + bias; softplus(z) - y*z",
        List.of("w1", "w2", "w3", "w4", "bias"),
        COLUMNS);
  }

  @Override
  public String id() {
    return "logistic-sum";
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
    return jit.batch(model(), COLUMNS);
  }

  @Override
  public Call prepare(Contestant contestant) {
    return switch (contestant) {
      case HAND -> new ByHand();
      case WALKER -> new Walked();
      case HIPPARCHUS -> new OnHipparchus();
      default -> {
        BatchKernel kernel = compile(contestant.jit());
        yield new Loss() {
          @Override
          double at(double[] w) {
            return kernel.sum(w, columns, gradient);
          }
        };
      }
    };
  }

  private abstract static class Loss extends Call {
    final double[][] columns = new double[FEATURES + 1][ROWS];
    final double[] labels = columns[FEATURES];
    final double[] gradient = new double[FEATURES + 1];

    Loss() {
      super(Inputs.wave(FEATURES + 1));
      Random random = new Random(1);
      for (int j = 0; j < FEATURES; j++) {
        Arrays.setAll(columns[j], i -> random.nextGaussian());
      }
      Arrays.setAll(labels, i -> columns[0][i] + random.nextGaussian() > 0 ? 1 : 0);
    }

    @Override
    final List<double[]> outputs() {
      return List.of(gradient);
    }
  }

  private static final class ByHand extends Loss {
    @Override
    double at(double[] w) {
      double[] x1 = columns[0];
      double[] x2 = columns[1];
      double[] x3 = columns[2];
      double[] x4 = columns[3];
      double loss = 0;
      double by1 = 0;
      double by2 = 0;
      double by3 = 0;
      double by4 = 0;
      double byBias = 0;
      for (int i = 0; i < ROWS; i++) {
        double z = w[0] * x1[i] + w[1] * x2[i] + w[2] * x3[i] + w[3] * x4[i] + w[4];
        // No overflow, no branch on the data, and log, which is much faster than log1p.
        double size = Math.abs(z);
        double total = 1 + Math.exp(-size);
        loss += 0.5 * (z + size) + Math.log(total) - labels[i] * z;
        double error = 0.5 + Math.copySign(1 / total - 0.5, z) - labels[i];
        by1 += error * x1[i];
        by2 += error * x2[i];
        by3 += error * x3[i];
        by4 += error * x4[i];
        byBias += error;
      }
      gradient[0] = by1;
      gradient[1] = by2;
      gradient[2] = by3;
      gradient[3] = by4;
      gradient[4] = byBias;
      return loss;
    }
  }

  private static final class Walked extends Loss {
    private final TreeWalker walker = new TreeWalker(model(), false);

    @Override
    double at(double[] w) {
      walker.setVariables(w);
      Arrays.fill(gradient, 0);
      double loss = 0;
      for (int i = 0; i < ROWS; i++) {
        for (int j = 0; j < columns.length; j++) {
          walker.setParameter(j, columns[j][i]);
        }
        DualNumber row = walker.output(0);
        loss += row.value();
        for (int j = 0; j < w.length; j++) {
          gradient[j] += row.partial(j);
        }
      }
      return loss;
    }
  }

  private static final class OnHipparchus extends Loss {
    @Override
    double at(double[] point) {
      Gradient[] w = Peaks.seed(point);
      Gradient loss = Gradient.constant(w.length, 0);
      for (int i = 0; i < ROWS; i++) {
        Gradient z = w[FEATURES];
        for (int j = 0; j < FEATURES; j++) {
          z = z.add(w[j].multiply(columns[j][i]));
        }
        loss = loss.add(z.exp().add(1).log().subtract(z.multiply(labels[i])));
      }
      Arrays.setAll(gradient, loss::getPartialDerivative);
      return loss.getValue();
    }
  }
}
