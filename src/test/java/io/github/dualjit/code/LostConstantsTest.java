package io.github.dualjit.code;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Precision;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a method computes without {@code x} may leave the range too. */
class LostConstantsTest {
  private static final Jit JIT = Jit.standard();

  private record Weight(double value) {}

  private static double value(Precision precision, Model model, double... x) {
    return JIT.with(precision).value(model).evaluate(x);
  }

  private static void assertKept(double right, double own, Model model, double x) {
    assertEquals(right, value(Precision.WIDE, model, x), 1e-15 * Math.abs(right));
    assertEquals(own, value(Precision.FLOAT64, model, x));
    String cause = JIT.diagnose(model, new double[] {x}).orElseThrow().toString();
    assertTrue(cause.contains("precision wide gives"), cause);
  }

  @Test
  void wideKeepsAConstantThatOverflows() {
    Model model = Code.of(1, x -> Math.log(Math.exp(800) + Math.exp(x[0])));
    assertKept(800 + Math.log(2), Double.POSITIVE_INFINITY, model, 800);
    Model chosen = Code.of(1, x -> Math.log(x[0] > 0 ? Math.exp(800) : Math.exp(900)));
    assertKept(800, Double.POSITIVE_INFINITY, chosen, 1);
    assertKept(900, Double.POSITIVE_INFINITY, chosen, -1);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 22, 5000})
  void wideKeepsTermsOfDataThatUnderflow(int n) {
    double[] y = new double[n];
    Arrays.setAll(y, i -> -800 - i);
    Model direct =
        Code.of(
            1,
            x -> {
              double total = 0;
              for (double each : y) {
                total += x[0] * Math.exp(each);
              }
              return Math.log(total);
            });
    Model staged =
        Code.of(
            1,
            x -> {
              double[] weights = new double[n];
              for (int i = 0; i < n; i++) {
                weights[i] = Math.exp(y[i]);
              }
              double total = 0;
              for (double weight : weights) {
                total += x[0] * weight;
              }
              return Math.log(total);
            });
    Model inRecords =
        Code.of(
            1,
            x -> {
              Weight[] weights = new Weight[n];
              for (int i = 0; i < n; i++) {
                weights[i] = new Weight(Math.exp(y[i]));
              }
              double total = 0;
              for (Weight weight : weights) {
                total += x[0] * weight.value();
              }
              return Math.log(total);
            });
    double right = -800 + Math.log(2 * Math.expm1(-n) / Math.expm1(-1));
    for (Model model : new Model[] {direct, staged, inRecords}) {
      assertKept(right, Double.NEGATIVE_INFINITY, model, 2);
    }
  }

  @Test
  void otherPrecisionsRoundTheMethodsOwnConstant() {
    Model model = Code.of(1, x -> x[0] * Math.log(Math.exp(-740)));
    double own = Math.log(Math.exp(-740));
    assertEquals(own, value(Precision.FLOAT64, model, 1));
    assertEquals((float) own, value(Precision.FLOAT32, model, 1));
    assertEquals(-740, value(Precision.WIDE, model, 1), 1e-12);
  }
}
