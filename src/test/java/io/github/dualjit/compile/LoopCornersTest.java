package io.github.dualjit.compile;

import static io.github.dualjit.Models.array;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Small models, with exact results, at the places where two transforms of loops meet. */
class LoopCornersTest {
  private static final List<Precision> PRECISIONS =
      List.of(
          Precision.FLOAT64,
          Precision.FLOAT32,
          Precision.emulating(FloatFormat.BINARY32.rounder(RoundMode.TIES_TO_EVEN, false)));

  private static void check(
      String text, Map<String, ?> data, double[] x, double value, double... gradient) {
    Model model = Formula.parse(text).withData(data);
    Point point = new Point(x, new double[0], x, new double[] {1});
    for (Variant path : List.of(Variant.STANDARD, Variant.STANDARD.looped().split())) {
      for (Precision precision : PRECISIONS) {
        for (Backend backend : Backend.values()) {
          Variant variant = path.with(precision).with(backend);
          assertEquals(
              value, Kind.VALUE.evaluate(variant, model, point).values()[0], variant::toString);
          for (Strategy strategy : List.of(Strategy.FORWARD, Strategy.REVERSE)) {
            Outcome outcome = Kind.GRADIENT.evaluate(variant.with(strategy), model, point);
            assertEquals(value, outcome.values()[0], () -> strategy + " " + variant);
            assertArrayEquals(gradient, outcome.first(), () -> strategy + " " + variant);
          }
        }
      }
    }
  }

  @Test
  void aSumThatEachTermOfAMaximumRepeats() {
    check(
        "var w[d]; param y[n]; max(k = 0..d-1, w[k]*sum(i = 0..n-1, y[i]))",
        Map.of("d", 3, "y", array(300, i -> 2)),
        new double[] {1, 5, 2},
        3000,
        0,
        600,
        0);
  }

  @Test
  void anEntryThatIsReadOnlyIfItsLoopRuns() {
    String text = "var a, w[d]; index n; a + sum(i = 0..n-1, w[0]^2*i)";
    check(text, Map.of("d", 1, "n", 3), new double[] {1, 2}, 13, 1, 12);
    check(text, Map.of("d", 0, "n", 0), new double[] {1}, 1, 1);
  }

  @Test
  void aConstantSubscriptOutsideItsArrayInALoopThatNeverRuns() {
    check(
        "index n; var a, w[0]; a^2 + sum(i = 0..n-1, where(i > 0, a*w[-1], 1))",
        Map.of("n", 1),
        new double[] {3},
        10,
        6);
  }

  @Test
  void aWholePowerOfZeroIsAConstantEvenWhereItsBaseHasNoSlope() {
    check(
        "var x[n]; index p[n]; sum(i = 0..n-1, x[i] + sqrt(x[i])^p[i])",
        Map.of("p", new int[] {0, 1, 2}),
        new double[] {0, 4, 1},
        9,
        1,
        1.25,
        2);
  }

  @Test
  void aLogSumExpInAFormatWithoutInfinities() {
    Model model = Formula.parse("var x[n]; logsumexp(i = 0..n-1, x[i])").withData(Map.of("n", 2));
    Variant variant =
        Variant.STANDARD.with(
            Precision.emulating(FloatFormat.E4M3.rounder(RoundMode.TIES_TO_EVEN, false)));
    double[] x = {1, 2};
    Outcome outcome =
        Kind.GRADIENT.evaluate(variant, model, new Point(x, new double[0], x, new double[1]));
    assertEquals(2.25, outcome.values()[0]);
    assertArrayEquals(new double[] {0.28125, 0.75}, outcome.first());
  }

  @Test
  void aChosenSubscriptThatTheSweepBackNeeds() {
    check(
        "var w[d]; index at[n]; sum(i = 0..n-1, w[where(d > 1, at[0], 0)]*i)^2",
        Map.of("d", 2, "at", new int[] {1, 0, 1, 1}),
        new double[] {1, 2},
        144,
        0,
        144);
    check(
        "var w[d]; index at[n]; sum(i = 0..n-1, w[where(i > 0, at[i-1], 0)])^2",
        Map.of("d", 2, "at", new int[] {1, 0, 1, 1}),
        new double[] {1, 2},
        36,
        24,
        24);
  }
}
