package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.CalculusFieldElement;

/** The squared elements of a constant matrix times the point. */
final class SquaredProduct extends PointProgram {
  private static final int N = 30;

  private final double[] matrix = new double[N * N];

  SquaredProduct(double target) {
    super("axsq-jac-" + N, Shape.JACOBIAN, N, target);
    Arrays.setAll(matrix, k -> Math.sin(1.0 + k));
  }

  @Override
  Model model() {
    List<Variable> x = Inputs.variables(N);
    Expr[] outputs = new Expr[N];
    for (int i = 0; i < N; i++) {
      List<Expr> terms = new ArrayList<>();
      for (int j = 0; j < N; j++) {
        terms.add(x.get(j).times(matrix[N * i + j]));
      }
      outputs[i] = Functions.sum(terms).pow(2);
    }
    return Model.of(outputs);
  }

  @Override
  double byHand(double[] x, double[] values, double[] jacobian) {
    double[] a = matrix;
    for (int i = 0; i < N; i++) {
      int row = N * i;
      double dot = 0;
      for (int j = 0; j < N; j++) {
        dot += a[row + j] * x[j];
      }
      values[i] = dot * dot;
      double twice = 2 * dot;
      for (int j = 0; j < N; j++) {
        jacobian[row + j] = twice * a[row + j];
      }
    }
    return values[0];
  }

  @Override
  <T extends CalculusFieldElement<T>> void onFields(T[] x, T[] outputs) {
    for (int i = 0; i < N; i++) {
      T dot = x[0].multiply(matrix[N * i]);
      for (int j = 1; j < N; j++) {
        dot = HipparchusCalls.accumulate(dot, x[j].multiply(matrix[N * i + j]));
      }
      outputs[i] = dot.square();
    }
  }
}
