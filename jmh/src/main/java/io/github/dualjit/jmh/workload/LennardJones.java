package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.CalculusFieldElement;

/** The energy of all pairs of 64 particles near the sites of a cubic lattice. */
final class LennardJones extends PointProgram {
  private static final int SIDE = 4;
  private static final int N = 3 * SIDE * SIDE * SIDE;

  LennardJones(double target) {
    super("lennard-jones-grad-" + N, Shape.GRADIENT, N, target);
  }

  @Override
  double[] point() {
    double[] x = Inputs.wave(N);
    for (int i = 0; i < N; i += 3) {
      int site = i / 3;
      int[] cell = {site % SIDE, site / SIDE % SIDE, site / (SIDE * SIDE)};
      for (int axis = 0; axis < 3; axis++) {
        x[i + axis] = 1.2 * cell[axis] + 0.2 * x[i + axis];
      }
    }
    return x;
  }

  @Override
  Model model() {
    List<Variable> x = Inputs.variables(N);
    List<Expr> pairs = new ArrayList<>();
    for (int i = 0; i < N; i += 3) {
      for (int j = i + 3; j < N; j += 3) {
        Expr dx = x.get(i).minus(x.get(j));
        Expr dy = x.get(i + 1).minus(x.get(j + 1));
        Expr dz = x.get(i + 2).minus(x.get(j + 2));
        Expr inverse = Functions.constant(1).div(dx.pow(2).plus(dy.pow(2)).plus(dz.pow(2)));
        Expr sixth = inverse.pow(2).times(inverse);
        pairs.add(sixth.times(sixth.minus(1)).times(4));
      }
    }
    return Model.of(Functions.sum(pairs));
  }

  @Override
  double byHand(double[] x, double[] gradient, double[] unused) {
    Arrays.fill(gradient, 0);
    double energy = 0;
    for (int i = 0; i < N; i += 3) {
      double xi = x[i];
      double yi = x[i + 1];
      double zi = x[i + 2];
      double gx = 0;
      double gy = 0;
      double gz = 0;
      for (int j = i + 3; j < N; j += 3) {
        double dx = xi - x[j];
        double dy = yi - x[j + 1];
        double dz = zi - x[j + 2];
        double inverse = 1 / (dx * dx + dy * dy + dz * dz);
        double sixth = inverse * inverse * inverse;
        energy += sixth * (sixth - 1);
        double pull = sixth * inverse * (24 - 48 * sixth);
        gx += pull * dx;
        gy += pull * dy;
        gz += pull * dz;
        gradient[j] -= pull * dx;
        gradient[j + 1] -= pull * dy;
        gradient[j + 2] -= pull * dz;
      }
      gradient[i] += gx;
      gradient[i + 1] += gy;
      gradient[i + 2] += gz;
    }
    return 4 * energy;
  }

  @Override
  <T extends CalculusFieldElement<T>> void onFields(T[] x, T[] outputs) {
    T energy = x[0].newInstance(0);
    for (int i = 0; i < N; i += 3) {
      for (int j = i + 3; j < N; j += 3) {
        T dx = x[i].subtract(x[j]);
        T dy = x[i + 1].subtract(x[j + 1]);
        T dz = x[i + 2].subtract(x[j + 2]);
        T sixth = dx.square().add(dy.square()).add(dz.square()).pow(-3);
        energy = HipparchusCalls.accumulate(energy, sixth.multiply(sixth.subtract(1)));
      }
    }
    outputs[0] = energy.multiply(4);
  }
}
