package io.github.dualjit.code;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.kernel.ValueKernel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A random method is refused, or has its own value and the derivatives of an independent oracle.
 * For a longer search, set {@code dualjit.methods.count} and {@code dualjit.methods.seed}.
 */
class RandomMethodsTest {
  private static final int COUNT = Integer.getInteger("dualjit.methods.count", 120);
  private static final long FIRST_SEED = Long.getLong("dualjit.methods.seed", 0);
  private static final int BATCH = 200;
  private static final int POINTS = 5;
  private static final double TOLERANCE = 1e-9;

  private static final class Sample {
    final double[] x;
    final Jet expected;

    Sample(double[] x, Jet expected) {
      this.x = x;
      this.expected = expected;
    }

    double tolerance() {
      return Double.isNaN(expected.value) ? 0 : TOLERANCE * (1 + expected.magnitude());
    }

    void check(double value, double[] gradient, String kernel) {
      checkValue(value, kernel);
      assertArrayEquals(expected.gradient, gradient, tolerance(), "gradient" + where(kernel));
    }

    void checkValue(double value, String kernel) {
      assertEquals(expected.value, value, tolerance(), "value" + where(kernel));
    }

    String where(String kernel) {
      return " of " + kernel + " at " + Arrays.toString(x);
    }
  }

  private int read;
  private int finitePoints;

  @Test
  void eachIsRefusedOrRight(@TempDir Path folder) throws Exception {
    for (int done = 0; done < COUNT; done += BATCH) {
      List<RandomMethod> methods =
          LongStream.range(done, Math.min(done + BATCH, COUNT))
              .mapToObj(i -> RandomStatements.method(FIRST_SEED + i))
              .toList();
      try (CompiledMethods compiled = new CompiledMethods(methods, folder)) {
        for (RandomMethod method : methods) {
          try {
            check(method, compiled.objective(method));
          } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("seed " + method.seed() + ":\n" + method.source(), e);
          }
        }
      }
    }
    System.out.println("read " + read + " of " + COUNT + " random methods");
    assertTrue(read >= 0.85 * COUNT, "only " + read + " of " + COUNT + " were read");
    assertTrue(finitePoints >= 0.7 * POINTS * read, "only " + finitePoints + " finite points");
  }

  /** Each has an array that a loop makes anew, and hands out through an exit that depends on x. */
  @Test
  void soAreSomeRareOnes(@TempDir Path folder) throws Exception {
    List<RandomMethod> methods =
        LongStream.of(2402, 2546).mapToObj(RandomStatements::method).toList();
    try (CompiledMethods compiled = new CompiledMethods(methods, folder)) {
      for (RandomMethod method : methods) {
        check(method, compiled.objective(method));
      }
    }
    assertEquals(methods.size(), read);
  }

  void check(RandomMethod method, Code.Objective f) {
    Model model;
    try {
      model = Code.of(method.variables(), f);
    } catch (CodeException refused) {
      if (refused.getMessage().contains("whatever x is")) {
        for (Sample sample : samples(method, f)) {
          sample.checkValue(Double.NaN, "a method said to throw always");
        }
      }
      return;
    }
    read++;
    List<Sample> samples = samples(method, f);
    ValueKernel value = Jit.standard().value(model);
    samples.forEach(sample -> sample.checkValue(value.evaluate(sample.x), "the value kernel"));
    int turn = Math.floorMod(method.seed(), 8);
    for (Strategy strategy : List.of(Strategy.REVERSE, Strategy.FORWARD)) {
      for (Backend backend : Backend.values()) {
        Jit jit = Jit.standard().with(strategy).with(backend);
        String name = strategy + " " + backend;
        checkGradient(jit.gradient(model), samples, name);
        // Hessians take longest to compile, so each method has them under one setting at most.
        if (turn-- == 0) {
          checkHessian(jit.hessian(model), samples, "dense " + name);
          checkHessian(jit.sparseHessian(model), samples, "sparse " + name);
        }
      }
    }
  }

  private List<Sample> samples(RandomMethod method, Code.Objective f) {
    SplittableRandom random = new SplittableRandom(~method.seed());
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < POINTS; i++) {
      double[] x = random.doubles(method.variables(), -1.5, 1.5).toArray();
      JetOracle.at(method, x).ifPresent(expected -> samples.add(new Sample(x, expected)));
    }
    for (Sample sample : samples) {
      sample.checkValue(Methods.valueOf(f, sample.x), "the method itself");
      finitePoints += Double.isNaN(sample.expected.value) ? 0 : 1;
    }
    return samples;
  }

  private static void checkGradient(GradientKernel kernel, List<Sample> samples, String name) {
    for (Sample sample : samples) {
      double[] gradient = new double[sample.x.length];
      sample.check(kernel.evaluate(sample.x, gradient), gradient, name);
    }
  }

  private static void checkHessian(HessianKernel kernel, List<Sample> samples, String name) {
    for (Sample sample : samples) {
      int n = sample.x.length;
      double[] gradient = new double[n];
      double[] entries = new double[kernel.layout().size()];
      sample.check(kernel.evaluate(sample.x, gradient, entries), gradient, name);
      double[] dense = new double[n * n];
      Arrays.fill(dense, Double.isNaN(sample.expected.value) ? Double.NaN : 0);
      for (int entry = 0; entry < entries.length; entry++) {
        int row = kernel.layout().row(entry);
        int column = kernel.layout().column(entry);
        dense[column * n + row] = entries[entry];
        dense[row * n + column] = entries[entry];
      }
      assertArrayEquals(
          sample.expected.hessian, dense, sample.tolerance(), "Hessian" + sample.where(name));
    }
  }
}
