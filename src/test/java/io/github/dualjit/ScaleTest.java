package io.github.dualjit;

import static io.github.dualjit.Models.array;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.text.Formula;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A million variables and a hundred million rows, each in a capped heap. */
class ScaleTest {
  @Test
  void rosenbrockWithAMillionVariables() throws Exception {
    assertEquals("", ChildJvm.run(Variables.class, "-Xmx2g"));
  }

  @Test
  void leastSquaresNeedsNoMemoryBeyondItsColumns() throws Exception {
    // The column takes 763 MB.
    assertEquals("", ChildJvm.run(Rows.class, "-Xmx800m", "-XX:+UseSerialGC", "-Xmn8m"));
  }

  static final class Variables {
    public static void main(String[] arguments) {
      sparseHessian(100_000);
      long smaller = gradient(100_000);
      long larger = gradient(1_000_000);
      assertTrue(larger <= 12 * smaller, "compiling allocated " + smaller + ", then " + larger);
    }

    /** Returns how many bytes compiling allocated. */
    private static long gradient(int n) {
      Model model = Models.rosenbrock(n);
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      long before = threads.getCurrentThreadAllocatedBytes();
      GradientKernel kernel = Jit.standard().gradient(model);
      long allocated = threads.getCurrentThreadAllocatedBytes() - before;
      double[] gradient = new double[n];
      assertEquals(401.0 * (n - 1), kernel.evaluate(array(n, i -> 2), gradient));
      assertArrayEquals(array(n, i -> i == 0 ? 1602 : i == n - 1 ? -400 : 1202), gradient);
      return allocated;
    }

    private static void sparseHessian(int n) {
      HessianKernel kernel = Jit.standard().sparseHessian(Models.rosenbrock(n));
      assertEquals(199_999, kernel.layout().size());
      double[] entries = new double[2 * n - 1];
      kernel.evaluate(array(n, i -> 2), new double[n], entries);
      assertArrayEquals(
          array(2 * n - 1, k -> k % 2 == 1 ? -800 : k == 0 ? 4002 : k == 2 * n - 2 ? 200 : 4202),
          entries);
    }
  }

  static final class Rows {
    public static void main(String[] arguments) {
      double[][] columns = {array(100_000_000, i -> i & 1)};
      BatchKernel line = Jit.standard().batch(Formula.parse("a*t + b"), List.of("t"));
      double[] jtr = new double[2];
      double[] jtj = new double[4];
      assertEquals(5e8, line.leastSquares(new double[] {2, 1}, columns, jtr, jtj));
      assertArrayEquals(new double[] {1.5e8, 2e8}, jtr);
      assertArrayEquals(new double[] {5e7, 5e7, 5e7, 1e8}, jtj);
    }
  }
}
