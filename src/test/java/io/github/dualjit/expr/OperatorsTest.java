package io.github.dualjit.expr;

import static io.github.dualjit.expr.Functions.variable;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.Jit;
import io.github.dualjit.kernel.GradientKernel;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperatorsTest {
  private static final Variable X = variable("x");
  private static final Variable Y = variable("y");

  @Test
  void otherLanguagesNamesBuildTheSameTrees() {
    assertEquals(X.times(Y).times(2), X.multiply(Y).multiply(2));
    assertEquals(X.pow(Y).pow(2), X.power(Y).power(2));
    assertEquals(X.rem(Y).rem(2), X.remainder(Y).remainder(2));
    assertEquals(X.negate(), X.unaryMinus());
    assertEquals(X.negate(), X.negative());
    assertEquals(X, X.unaryPlus());
    assertEquals(X, X.positive());
  }

  @Test
  void remIsJavasRemainderBitForBit() {
    GradientKernel rem = Jit.standard().gradient(Model.of(X.rem(Y)));
    double[] sizes = {0, 4.9e-324, 1e-20, 0.1, 1, 3, 6, 7.5, 1e300, 1 / 0.0, Double.NaN};
    for (double a : sizes) {
      for (double b : sizes) {
        for (double[] p : new double[][] {{a, b}, {-a, b}, {a, -b}, {-a, -b}}) {
          assertEquals(p[0] % p[1], rem.evaluate(p, new double[2]), p[0] + " % " + p[1]);
        }
      }
    }
  }

  @Test
  void remHasSlopesOfOneAndMinusTheTruncatedQuotient() {
    Expr rem = X.rem(Y);
    GradientKernel kernel = Jit.standard().gradient(Model.of(rem));
    double[][] rows = {
      {7, 3, -2}, {-7, 3, 2}, {7, -3, 2}, {-7, -3, -2}, {0, 3, 0}, {-0.0, -3, 0}, {-6, 3, 2}
    };
    for (double[] row : rows) {
      double[] point = {row[0], row[1]};
      double[] gradient = new double[2];
      kernel.evaluate(point, gradient);
      assertArrayEquals(new double[] {1, row[2]}, gradient, 0);
      Variable[] by = {X, Y};
      for (int i = 0; i < 2; i++) {
        Model slope = Model.of(List.of(rem.derivative(by[i])), List.of(by), List.of());
        assertEquals(gradient[i], Jit.standard().gradient(slope).evaluate(point, new double[2]), 0);
      }
    }
  }
}
