package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.Jit;
import io.github.dualjit.code.Code;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A wide body loads its entries late, but never after it has changed them. */
class LateLoadsTest {
  private static final int ROWS = 200;

  /** Each step reads a gathered row twice, and uses an entry that it has overwritten by then. */
  private static double swapping(double[] x, int[] rows) {
    double[] held = x.clone();
    double total = 0;
    for (int row : rows) {
      double old = held[row];
      double first =
          x[row] + 2 * x[row + 1] + 3 * x[row + 2] + 4 * x[row + 3] + 5 * x[row + 4] + x[row + 5];
      double second =
          x[row + 6] - x[row + 7] * x[row + 8] + x[row + 9] * x[row + 10] - 7 * x[row + 11];
      held[row] = first + second;
      total += old * x[row] + x[row + 1] * second;
    }
    return total;
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void valuesAndSlopesAreThoseOfTheMethod(Backend backend) {
    SplittableRandom random = new SplittableRandom(8);
    int[] rows = random.ints(ROWS, 0, 30).toArray();
    double[] x = random.ints(41, -9, 10).asDoubleStream().toArray();
    GradientKernel f =
        Jit.standard().with(backend).gradient(Code.of(x.length, at -> swapping(at, rows)));
    double[] gradient = new double[x.length];
    assertEquals(swapping(x, rows), f.evaluate(x, gradient));
    for (int i = 0; i < x.length; i++) {
      // It is at most quadratic in each variable, so a central difference is exact.
      double[] ahead = x.clone();
      double[] behind = x.clone();
      ahead[i]++;
      behind[i]--;
      assertEquals((swapping(ahead, rows) - swapping(behind, rows)) / 2, gradient[i], 0.0);
    }
  }
}
