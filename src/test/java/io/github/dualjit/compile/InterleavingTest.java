package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.text.Formula;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Arrays that are gathered together become one. */
class InterleavingTest {
  private static final Model GATHERED =
      Formula.parse(
          """
          var a[m], b[m]; param t[n]; index g[n]
          for j = 0..m-1
            c[j] = a[j]*b[j]; s[j] = a[j]^2
          end
          for i = 0..n-1
            c[g[i]]*t[i] + s[g[i]]
          end
          """);

  @Test
  void eachArrayHoldsItsPartials() {
    String routine = Compiler.report(Settings.STANDARD, GATHERED, Goal.SPARSE_JACOBIAN).routine();
    assertEquals(2, routine.lines().filter(line -> line.startsWith("array ")).count(), routine);
  }

  @Test
  void recordsInOneDimensionAreTreatedAlike() {
    Model records =
        Formula.parse(
            """
            var a[m], b[m]; param t[n]; index g[n]
            for j = 0..m-1
              r[2*j] = a[j]*b[j]; r[2*j + 1] = a[j]^2
            end
            for i = 0..n-1
              r[2*g[i]]*t[i] + r[2*(g[i] + 1) - 1]
            end
            """);
    String routine = Compiler.report(Settings.STANDARD, records, Goal.SPARSE_JACOBIAN).routine();
    assertFalse(routine.contains("#cells"), routine);
    double[] values = new double[2];
    double[] entries = new double[4];
    Jit.standard()
        .sparseJacobian(records)
        .withData(Map.of("m", 2, "t", new double[] {10, 100}, "g", new int[] {1, 0}))
        .evaluate(new double[] {2, 3, 5, 7}, values, entries);
    assertArrayEquals(new double[] {219, 1004}, values);
    assertArrayEquals(new double[] {76, 30, 504, 200}, entries);
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void eachKeepsItsOwnEntries(Backend backend) {
    JacobianKernel f = Jit.standard().with(backend).sparseJacobian(GATHERED);
    SplittableRandom random = new SplittableRandom(3);
    for (int m : new int[] {1, 3, 1500}) {
      int n = 2 * m + 1;
      double[] x = random.ints(2L * m, 1, 99).asDoubleStream().toArray();
      double[] t = random.ints(n, 1, 99).asDoubleStream().toArray();
      int[] g = random.ints(n, 0, m).toArray();
      double[] values = new double[n];
      double[] entries = new double[2 * n];
      f.withData(Map.of("m", m, "t", t, "g", g)).evaluate(x, values, entries);
      for (int i = 0; i < n; i++) {
        double a = x[g[i]];
        double b = x[m + g[i]];
        assertEquals(a * b * t[i] + a * a, values[i]);
        assertEquals(b * t[i] + 2 * a, entries[2 * i]);
        assertEquals(a * t[i], entries[2 * i + 1]);
      }
    }
  }
}
