package io.github.dualjit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.kernel.LagrangianKernel;
import io.github.dualjit.text.Formula;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The slow path in a heap that has no room for its colours, or for itself. */
class TightHeapTest {
  @ParameterizedTest
  @CsvSource({"1000000, true", "1500000, false"})
  void aTightHeapNeitherStopsNorStallsACall(int size, boolean isMended) throws Exception {
    assertEquals("", ChildJvm.run(Chain.class, "-Xmx128m", "-Dn=" + size, "-Dmended=" + isMended));
  }

  static final class Chain {
    public static void main(String[] arguments) {
      int n = Integer.getInteger("n");
      AtomicLong calls = new AtomicLong();
      LagrangianKernel kernel =
          Jit.standard()
              .sparseLagrangian(
                  Formula.parser()
                      .with(Models.counted(calls))
                      .parse("var x[n]; for i = 0..n-2; same(sqrt(x[i]^2 + x[i+1]^2)); end"))
              .withData(Map.of("n", n));
      double[] weights = Models.array(n - 1, i -> 1);
      double[] gradient = new double[n];
      double[] entries = new double[kernel.layout().size()];
      kernel.evaluate(new double[n], weights, gradient, entries);
      assertTrue(calls.get() < 40L * n, calls + " calls");
      for (int i = 0; i < n && Boolean.getBoolean("mended"); i++) {
        assertEquals(0.0, gradient[i]);
        assertEquals(0.0, entries[Math.max(1, 2 * i - 1)]);
      }
    }
  }
}
