package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.github.dualjit.ChildJvm;
import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.text.Formula;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** What needs a JVM of its own: one with the Vector API, and one without. */
class VectorBackendTest {
  private static final String FLAG = "--add-modules jdk.incubator.vector";
  private static final int STEPS = 300;

  @Test
  void withoutTheModuleItWarnsOnceAndNamesTheFlag() throws Exception {
    String output = ChildJvm.run(EachBackEnd.class);
    assertTrue(output.startsWith("BYTECODE 6.0"), output);
    assertEquals(1, output.lines().filter(line -> line.contains(FLAG)).count(), output);
    assertEquals(2, output.lines().filter(line -> line.equals("VECTOR 6.0")).count(), output);
  }

  @Test
  void itKeepsItsBitsAndStopsAllocatingOnceHot() throws Exception {
    // With -Xbatch a call waits for the compiler, so the count of calls decides, not the time.
    String output = ChildJvm.run(UntilHot.class, FLAG.replace(' ', '='), "-Xbatch");
    assertTrue(output.strip().endsWith("hot") && !output.contains(FLAG), output);
  }

  static final class EachBackEnd {
    private EachBackEnd() {}

    public static void main(String[] args) {
      for (Backend backend : List.of(Backend.BYTECODE, Backend.VECTOR, Backend.VECTOR)) {
        double[] slope = new double[1];
        Jit.standard()
            .with(backend)
            .gradient(Formula.parse("x^2"))
            .evaluate(new double[] {3}, slope);
        System.out.println(backend + " " + slope[0]);
      }
    }
  }

  static final class UntilHot {
    private static final double[] SPECIAL = {
      Double.NaN, 0.0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -1, 1e-310
    };

    private UntilHot() {}

    public static void main(String[] args) {
      for (String shape : List.of(LoopShapesTest.SHAPES.get(0), LoopShapesTest.SHAPES.get(6))) {
        check(shape, Precision.FLOAT64);
      }
      String choices = LoopShapesTest.SHAPES.get(LoopShapesTest.SHAPES.size() - 1);
      check(choices, Precision.FLOAT64);
      check(choices, Precision.FLOAT32);
      System.out.println("hot");
    }

    private static void check(String shape, Precision precision) {
      SplittableRandom random = new SplittableRandom(16);
      Model model = LoopShapesTest.model(shape).withData(LoopShapesTest.data(shape, STEPS, random));
      // Unmasked, so that no slow path mends what the vectors make of special numbers.
      Jit jit = Jit.standard().with(precision).with(NanMode.UNMASKED);
      GradientKernel plain = jit.gradient(model);
      GradientKernel vector = jit.with(Backend.VECTOR).gradient(model);
      double[] x = random.doubles(plain.variableCount(), 0.5, 1.5).toArray();
      double[] odd = x.clone();
      for (int i = 0; i < odd.length; i += 3) {
        odd[i] = SPECIAL[i / 3 % SPECIAL.length];
      }
      assertSameBits(plain, vector, x);
      assertSameBits(plain, vector, odd);
      assertTrue(allocated(vector, x, 2) > 0, "it does not call the Vector API");
      allocated(vector, x, 8000);
      assertEquals(0, Math.min(allocated(vector, x, 100), allocated(vector, x, 100)), shape);
      assertSameBits(plain, vector, x);
      assertSameBits(plain, vector, odd);
    }

    private static void assertSameBits(GradientKernel plain, GradientKernel vector, double[] x) {
      double[] expected = new double[x.length];
      double[] actual = new double[x.length];
      assertEquals(plain.evaluate(x, expected), vector.evaluate(x, actual));
      assertArrayEquals(expected, actual);
    }

    private static long allocated(GradientKernel kernel, double[] x, int calls) {
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      double[] gradient = new double[x.length];
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int call = 0; call < calls; call++) {
        kernel.evaluate(x, gradient);
      }
      return threads.getCurrentThreadAllocatedBytes() - before;
    }
  }
}
