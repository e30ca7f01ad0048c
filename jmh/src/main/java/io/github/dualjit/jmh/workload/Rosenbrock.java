package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.CalculusFieldElement;

/** The chained Rosenbrock function, from text. Each derivative of it is a subclass. */
abstract class Rosenbrock extends PointProgram {
  private Rosenbrock(String kind, Shape shape, int n, double target) {
    super("rosenbrock-" + kind + "-" + n, shape, n, target);
  }

  @Override
  Model model() {
    return Formula.parse(
        "sum(i = 0.." + (size() - 2) + ", 100*(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)");
  }

  @Override
  final <T extends CalculusFieldElement<T>> void onFields(T[] x, T[] outputs) {
    T sum = term(x[0], x[1]);
    for (int i = 1; i < x.length - 1; i++) {
      sum = HipparchusCalls.accumulate(sum, term(x[i], x[i + 1]));
    }
    outputs[0] = sum;
  }

  private static <T extends CalculusFieldElement<T>> T term(T x, T next) {
    return next.subtract(x.square()).square().multiply(100).add(x.subtract(1).square());
  }

  static class WithGradient extends Rosenbrock {
    WithGradient(int n, double target) {
      this("grad", n, target);
    }

    private WithGradient(String kind, int n, double target) {
      super(kind, Shape.GRADIENT, n, target);
    }

    @Override
    final double byHand(double[] x, double[] gradient, double[] unused) {
      int last = x.length - 1;
      double sum = 0;
      double carried = 0;
      for (int i = 0; i < last; i++) {
        double a = x[i];
        double t = x[i + 1] - a * a;
        double u = 1 - a;
        sum += 100 * t * t + u * u;
        gradient[i] = carried - 400 * a * t - 2 * u;
        carried = 200 * t;
      }
      gradient[last] = carried;
      return sum;
    }
  }

  /** The same gradient, of a model that is built one addition at a time. */
  static final class Accumulated extends WithGradient {
    Accumulated(int n, double target) {
      super("plus", n, target);
    }

    @Override
    Model model() {
      List<Variable> x = Inputs.variables(size());
      Expr acc = Functions.constant(0);
      for (int i = 0; i < size() - 1; i++) {
        Expr valley = x.get(i + 1).minus(x.get(i).pow(2)).pow(2).times(100);
        acc = acc.plus(valley.plus(Functions.constant(1).minus(x.get(i)).pow(2)));
      }
      return Model.of(acc);
    }
  }

  static final class WithHessian extends Rosenbrock {
    WithHessian(int n, double target) {
      super("hess", Shape.HESSIAN, n, target);
    }

    @Override
    double byHand(double[] x, double[] gradient, double[] hessian) {
      int n = x.length;
      Arrays.fill(hessian, 0);
      double sum = 0;
      double slope = 0;
      double curvature = 0;
      for (int i = 0; i < n - 1; i++) {
        double a = x[i];
        double t = x[i + 1] - a * a;
        double u = 1 - a;
        double mixed = -400 * a;
        sum += 100 * t * t + u * u;
        gradient[i] = slope + mixed * t - 2 * u;
        int diagonal = i * (n + 1);
        hessian[diagonal] = curvature + 800 * a * a - 400 * t + 2;
        hessian[diagonal + 1] = mixed;
        hessian[diagonal + n] = mixed;
        slope = 200 * t;
        curvature = 200;
      }
      gradient[n - 1] = slope;
      hessian[n * n - 1] = curvature;
      return sum;
    }
  }

  static final class WithSparseHessian extends Rosenbrock {
    WithSparseHessian(int n, double target) {
      super("sparsehess", Shape.SPARSE_HESSIAN, n, target);
    }

    @Override
    int entryCount() {
      return 2 * size() - 1;
    }

    @Override
    double byHand(double[] x, double[] gradient, double[] lower) {
      int last = x.length - 1;
      double sum = 0;
      double slope = 0;
      double curvature = 0;
      for (int i = 0; i < last; i++) {
        double a = x[i];
        double t = x[i + 1] - a * a;
        double u = 1 - a;
        double mixed = -400 * a;
        sum += 100 * t * t + u * u;
        gradient[i] = slope + mixed * t - 2 * u;
        lower[2 * i] = curvature + 800 * a * a - 400 * t + 2;
        lower[2 * i + 1] = mixed;
        slope = 200 * t;
        curvature = 200;
      }
      gradient[last] = slope;
      lower[2 * last] = curvature;
      return sum;
    }
  }
}
