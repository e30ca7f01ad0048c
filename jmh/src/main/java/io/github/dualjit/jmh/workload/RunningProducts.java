package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.CalculusFieldElement;

/** Outputs that each build on the one before. */
final class RunningProducts extends PointProgram {
  private static final int N = 10;

  RunningProducts(double target) {
    super("cumprod-jac-" + N, Shape.JACOBIAN, N, target);
  }

  @Override
  Model model() {
    List<Variable> x = Inputs.variables(N);
    Expr[] products = new Expr[N];
    products[0] = x.get(0);
    for (int i = 1; i < N; i++) {
      products[i] = products[i - 1].times(x.get(i));
    }
    return Model.of(products);
  }

  @Override
  double byHand(double[] x, double[] values, double[] jacobian) {
    Arrays.fill(jacobian, 0);
    double product = 1;
    for (int i = 0; i < N; i++) {
      double factor = x[i];
      int row = N * i;
      for (int j = 0; j < i; j++) {
        jacobian[row + j] = jacobian[row - N + j] * factor;
      }
      jacobian[row + i] = product;
      product *= factor;
      values[i] = product;
    }
    return values[0];
  }

  @Override
  <T extends CalculusFieldElement<T>> void onFields(T[] x, T[] outputs) {
    outputs[0] = x[0];
    for (int i = 1; i < N; i++) {
      outputs[i] = outputs[i - 1].multiply(x[i]);
    }
  }
}
