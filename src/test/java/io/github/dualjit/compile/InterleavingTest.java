package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;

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
