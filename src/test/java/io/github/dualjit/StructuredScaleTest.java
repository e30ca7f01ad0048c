package io.github.dualjit;

import static io.github.dualjit.Models.array;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.github.dualjit.compile.Compiler;
import io.github.dualjit.compile.Goal;
import io.github.dualjit.compile.Report;
import io.github.dualjit.compile.Settings;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.Formula;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The work that a model with loops takes is in its calls, and not in its compilation. */
class StructuredScaleTest {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  @Test
  void aGarchGradientOverTenMillionStepsFitsInAGigabyte() throws Exception {
    assertEquals("", ChildJvm.run(Garch.class, "-Xmx1g"));
  }

  static final class Garch {
    private static final String TEXT =
        """
        var omega, alpha, beta
        param r[n]
        h[0] = omega/(1 - alpha - beta)
        for t = 1..n-1
          h[t] = omega + alpha*r[t-1]^2 + beta*h[t-1]
        end
        sum(t = 0..n-1, log(h[t]) + r[t]^2/h[t])
        """;

    public static void main(String[] arguments) {
      double[] r = new SplittableRandom(1).doubles(10_000_000, -2, 2).toArray();
      double[] x = {0.2, 0.15, 0.6};
      double[] expected = byHand(x[0], x[1], x[2], r);
      for (Strategy strategy : Strategy.values()) {
        GradientKernel f = Jit.standard().with(strategy).gradient(Formula.parse(TEXT));
        double[] gradient = new double[3];
        double value = f.withData(Map.of("r", r)).evaluate(x, gradient);
        assertEquals(expected[3], value, 1e-11 * expected[3]);
        for (int i = 0; i < 3; i++) {
          assertEquals(expected[i], gradient[i], 1e-11 * Math.abs(expected[i]));
        }
      }
    }

    /** The three partials, and then the value. */
    private static double[] byHand(double omega, double alpha, double beta, double[] r) {
      double rest = 1 - alpha - beta;
      double h = omega / rest;
      double[] slopes = {1 / rest, h / rest, h / rest};
      double[] totals = new double[4];
      for (double latest : r) {
        double square = latest * latest;
        totals[3] += Math.log(h) + square / h;
        for (int i = 0; i < 3; i++) {
          totals[i] += (1 - square / h) / h * slopes[i];
          slopes[i] = beta * slopes[i] + (i == 0 ? 1 : i == 1 ? square : h);
        }
        h = omega + alpha * square + beta * h;
      }
      return totals;
    }
  }

  private static Model rosenbrock(int n) {
    return Formula.parse("sum(i = 0.." + (n - 2) + ", 100*(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)");
  }

  private static Report gradientReport(Model model) {
    return Compiler.report(Settings.STANDARD, model, Goal.GRADIENT);
  }

  private static int codeBytes(Model model) {
    return gradientReport(model).classFiles().stream().mapToInt(bytes -> bytes.length).sum();
  }

  @Test
  void aRangeInAMillionVariablesCompilesLikeOneInTenThousand() {
    int n = 1_000_000;
    int small = codeBytes(rosenbrock(10_000));
    assertEquals(small, codeBytes(rosenbrock(n)), 0.05 * small);

    long before = THREADS.getCurrentThreadAllocatedBytes();
    GradientKernel kernel = Jit.standard().gradient(rosenbrock(n));
    long allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
    assertTrue(allocated < 4L * n, "parsing and compiling allocated " + allocated + " bytes");

    double[] gradient = new double[n];
    assertEquals(401.0 * (n - 1), kernel.evaluate(array(n, i -> 2), gradient));
    assertArrayEquals(array(n, i -> i == 0 ? 1602 : i == n - 1 ? -400 : 1202), gradient);
  }

  @Test
  void aLongMaximumEvaluatesEachTermAboutOnce() {
    AtomicInteger values = new AtomicInteger();
    AtomicInteger slopes = new AtomicInteger();
    UserFunction counted =
        UserFunction.of(
            "counted",
            x -> {
              values.incrementAndGet();
              return x * x;
            },
            x -> {
              slopes.incrementAndGet();
              return 2 * x;
            });
    Model model = Formula.parser().with(counted).parse("max(i = 0..2499, counted(x[i]))");
    long operations = gradientReport(model).operations();
    assertTrue(operations < 50, operations + " operations");

    double[] gradient = new double[2500];
    double[] x = array(2500, i -> i == 1234 ? -3 : Math.sin(i));
    assertEquals(9, Jit.standard().gradient(model).evaluate(x, gradient));
    assertArrayEquals(array(2500, i -> i == 1234 ? -6 : 0), gradient);
    assertEquals(2501, values.get());
    assertEquals(1, slopes.get());
  }
}
