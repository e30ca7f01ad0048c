package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.CalculusFieldElement;

/** Two species that react and diffuse on 500 cells of a line, interleaved, with fixed ends. */
final class Brusselator extends PointProgram {
  private static final int N = 1000;
  private static final double DIFFUSION = 50;
  private static final double U_END = 1;
  private static final double V_END = 3;

  Brusselator(double target) {
    super("brusselator-sparsejac-" + N, Shape.SPARSE_JACOBIAN, N, target);
  }

  @Override
  int entryCount() {
    return 4 * N - 4;
  }

  @Override
  int[] columnsOf(int row) {
    return IntStream.of(row - 2, row & ~1, row | 1, row + 2).filter(j -> j >= 0 && j < N).toArray();
  }

  @Override
  Model model() {
    List<Expr> ends = List.of(Functions.constant(U_END), Functions.constant(V_END));
    List<Expr> x = new ArrayList<>(ends);
    x.addAll(Inputs.variables(N));
    x.addAll(ends);
    List<Expr> rates = new ArrayList<>();
    for (int i = 2; i < N + 2; i += 2) {
      Expr u = x.get(i);
      Expr reaction = u.pow(2).times(x.get(i + 1));
      rates.add(reaction.plus(1).minus(u.times(4)).plus(diffusion(x, i)));
      rates.add(u.times(3).minus(reaction).plus(diffusion(x, i + 1)));
    }
    return Model.of(rates.toArray(Expr[]::new));
  }

  private static Expr diffusion(List<Expr> x, int i) {
    return x.get(i - 2).minus(x.get(i).times(2)).plus(x.get(i + 2)).times(DIFFUSION);
  }

  @Override
  double byHand(double[] x, double[] rates, double[] jacobian) {
    double uLeft = U_END;
    double vLeft = V_END;
    double u = x[0];
    double v = x[1];
    int entry = 0;
    for (int i = 0; i < N; i += 2) {
      boolean first = i == 0;
      boolean last = i == N - 2;
      double uRight = last ? U_END : x[i + 2];
      double vRight = last ? V_END : x[i + 3];
      double byV = u * u;
      double byU = 2 * u * v;
      double reaction = byV * v;
      rates[i] = reaction + 1 - 4 * u + DIFFUSION * (uLeft - 2 * u + uRight);
      rates[i + 1] = 3 * u - reaction + DIFFUSION * (vLeft - 2 * v + vRight);
      if (!first) {
        jacobian[entry++] = DIFFUSION;
      }
      jacobian[entry++] = byU - (4 + 2 * DIFFUSION);
      jacobian[entry++] = byV;
      if (!last) {
        jacobian[entry++] = DIFFUSION;
      }
      if (!first) {
        jacobian[entry++] = DIFFUSION;
      }
      jacobian[entry++] = 3 - byU;
      jacobian[entry++] = -2 * DIFFUSION - byV;
      if (!last) {
        jacobian[entry++] = DIFFUSION;
      }
      uLeft = u;
      vLeft = v;
      u = uRight;
      v = vRight;
    }
    return rates[0];
  }

  @Override
  <T extends CalculusFieldElement<T>> void onFields(T[] x, T[] rates) {
    for (int i = 0; i < N; i += 2) {
      T reaction = x[i].square().multiply(x[i + 1]);
      rates[i] = reaction.add(1).subtract(x[i].multiply(4)).add(spread(x, i, U_END));
      rates[i + 1] = x[i].multiply(3).subtract(reaction).add(spread(x, i + 1, V_END));
    }
  }

  private static <T extends CalculusFieldElement<T>> T spread(T[] x, int i, double end) {
    T sum = x[i].multiply(-2);
    sum = i < 2 ? sum.add(end) : sum.add(x[i - 2]);
    sum = i >= N - 2 ? sum.add(end) : sum.add(x[i + 2]);
    return sum.multiply(DIFFUSION);
  }
}
