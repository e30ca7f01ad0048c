package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.code.Code;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.rounding.Rounder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every path through the compiler gives a Java method the derivatives that a plain sweep does. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class CodeKernelsTest {
  private static final int N = 12;
  private static final double[] DATA = new Random(1).doubles(150, 0.2, 1.2).toArray();
  private static final int[] LINKS = new Random(2).ints(150, 0, N).toArray();

  private static final List<Code.Outputs> METHODS =
      List.of(
          CodeKernelsTest::stencil,
          CodeKernelsTest::reusedScratch,
          CodeKernelsTest::scatters,
          CodeKernelsTest::iterations,
          CodeKernelsTest::lookUps,
          CodeKernelsTest::recurrence,
          CodeKernelsTest::layer,
          CodeKernelsTest::deadEntries);

  private static void stencil(double[] x, double[] out) {
    for (int i = 0; i < N; i++) {
      out[i] =
          (i > 0 ? Math.sin(x[i - 1]) : 1) * x[i]
              + (i + 1 < N && DATA[i] > 0.5 ? x[i + 1] * x[i + 1] : 0);
    }
  }

  private static void reusedScratch(double[] x, double[] out) {
    double[] work = new double[N];
    double total = 0;
    for (double v : DATA) {
      for (int j = 0; j < N; j++) {
        work[j] = Math.exp(-v * x[j] * x[j]);
      }
      for (int j = 1; j < N; j++) {
        work[j] = work[j] * work[j - 1] + v;
        work[0] += 0.1 * work[j];
      }
      total += Math.log(1 + work[0] * work[N - 1]);
    }
    out[0] = total;
    out[3] = total * x[1];
  }

  private static void scatters(double[] x, double[] out) {
    for (int k = 1; k < LINKS.length; k++) {
      double flow = DATA[k] * Math.tanh(x[LINKS[k]] - 2 * x[LINKS[k - 1]]);
      out[LINKS[k]] += flow;
      if (DATA[k] < 1) {
        out[LINKS[k - 1]] -= flow * flow;
      }
    }
  }

  private static void iterations(double[] x, double[] out) {
    for (int i = 0; i < N; i++) {
      double[] powers = new double[10];
      double term = 1;
      while (term > 0.01) {
        for (int k = 0; k <= i % 10; k++) {
          powers[k] = Math.cos(powers[k] + term * x[k]);
        }
        term *= 0.8 / (1 + x[i] * x[i]);
      }
      out[i] = powers[0] * powers[i % 10];
    }
  }

  private static void lookUps(double[] x, double[] out) {
    for (int k = 0; k < DATA.length; k++) {
      double t = Math.abs(x[k % N]) * DATA[k];
      int cell = (int) (7.3 * t) % N;
      if (t > 0.3) {
        for (int j = 0; j < 10; j++) {
          out[cell] += Math.exp(-t * j) * x[cell];
        }
      }
    }
  }

  private static void recurrence(double[] x, double[] out) {
    double level = x[0] * x[1];
    double trend = x[2];
    for (int t = 0; t < N; t++) {
      double error = DATA[t] - level;
      level += trend + Math.sin(x[t]) * error;
      trend *= Math.cos(error);
      out[t] = error * level;
    }
  }

  /** Inner loops read each step's own array again and again. */
  private static void layer(double[] x, double[] out) {
    double state = x[0];
    for (int t = 0; t < N; t++) {
      double[] inputs = new double[N];
      for (int j = 0; j < N; j++) {
        inputs[j] = Math.sin(state * DATA[t + j]) + x[j];
      }
      double total = 0;
      for (int i = 0; i < N; i++) {
        double dot = 0;
        for (int j = 0; j <= i; j++) {
          dot += x[i - j] * inputs[j];
        }
        total += Math.cos(0.1 * dot);
      }
      state = 0.1 * total;
      out[t] = state;
    }
  }

  /** Entries that are overwritten have slopes that are not finite, and must not count. */
  private static void deadEntries(double[] x, double[] out) {
    double[] work = new double[N];
    for (int step = 0; step < 10; step++) {
      for (int i = 0; i < N; i += 2) {
        out[i] += work[i] * x[i + 1];
        work[i] = Math.sqrt(x[i] - 100);
      }
      for (int i = N - 2; i >= 0; i -= 2) {
        work[i] = Math.sin(x[i] + out[i]);
      }
    }
  }

  private static Model modelOf(Code.Outputs method, boolean isScalar) {
    return isScalar
        ? Code.of(
            N,
            x -> {
              double[] out = new double[N];
              method.apply(x, out);
              return Math.sin(0.01 * Arrays.stream(out).map(v -> v * v).sum());
            })
        : Code.of(N, N, method);
  }

  @Property(seed = "131", tries = 150)
  void everyKindOfKernelAgreesOnEveryPath(@ForAll long seed) {
    Random random = new Random(seed);
    int which = random.nextInt(METHODS.size());
    Model model = modelOf(METHODS.get(which), random.nextBoolean());
    List<Kind> kinds = Kind.possibleFor(model);
    Kind kind = kinds.get(random.nextInt(kinds.size()));
    Variant variant = StructuredDefinitionTest.anyPath(random).with(NanMode.MASKED);
    variant = random.nextInt(5) == 0 ? variant.with(Tuning.SlowPath.BACKWARD) : variant;
    boolean isNarrow = which != 3 && which != 4 && random.nextInt(5) == 0;
    if (isNarrow) {
      Rounder single = FloatFormat.BINARY32.rounder(RoundMode.TIES_TO_EVEN, false);
      variant =
          variant.with(random.nextBoolean() ? Precision.FLOAT32 : Precision.emulating(single));
    }
    Point point = Point.of(model, () -> random.nextDouble() - 0.4);
    Variant plain =
        Variant.STANDARD
            .with(Strategy.FORWARD)
            .with(Backend.INTERPRETER)
            .coloured()
            .with(Tuning.SlowPath.ALWAYS);
    Outcome expected = kind.evaluate(plain, model, point);
    Outcome actual = kind.evaluate(variant, model, point);
    String what = "method " + which + ", " + kind + ", " + variant;
    for (Function<Outcome, double[]> part :
        List.<Function<Outcome, double[]>>of(Outcome::values, Outcome::first, Outcome::second)) {
      double size = Arrays.stream(part.apply(expected)).map(Math::abs).max().orElse(0);
      assertTrue(Double.isFinite(size), what);
      assertArrayEquals(
          part.apply(expected), part.apply(actual), (isNarrow ? 1e-2 : 1e-10) * (1 + size), what);
    }
    Backend other =
        variant.settings().backend() == Backend.BYTECODE ? Backend.INTERPRETER : Backend.BYTECODE;
    actual.assertSameBits(kind.evaluate(variant.with(other), model, point), () -> what);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
  void aSparseJacobianHoldsTheDenseOne(int which) {
    Model model = modelOf(METHODS.get(which), false);
    Point point = Point.ordinary(model, new Random(which));
    double[] values = new double[N];
    METHODS.get(which).apply(point.x().clone(), values);
    Outcome sparse = Kind.SPARSE_JACOBIAN.evaluate(Variant.STANDARD, model, point);
    double[] dense = new double[N * N];
    for (int entry = 0; entry < sparse.first().length; entry++) {
      dense[sparse.layout().row(entry) * N + sparse.layout().column(entry)] = sparse.first()[entry];
    }
    assertArrayEquals(values, sparse.values(), 1e-10);
    assertArrayEquals(Kind.JACOBIAN.evaluate(Variant.STANDARD, model, point).first(), dense, 1e-9);
  }
}
