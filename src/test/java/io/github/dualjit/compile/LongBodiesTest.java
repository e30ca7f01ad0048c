package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.text.Formula;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The adjoint of each branch needs the sum of all of them, which must not be added up in each. */
class LongBodiesTest {
  private static Model lags(int count) {
    StringBuilder text = new StringBuilder("var x; param y[n]; sum(i = 0..n-1, (0");
    for (int k = 0; k < count; k++) {
      text.append(" + where(i > " + k + ", x*y[i - " + k + "], 0)");
    }
    return Formula.parse(text + ")^2)");
  }

  private static long bytes(Model model) {
    Report report = Compiler.report(Settings.STANDARD, model, Goal.GRADIENT);
    return report.classFiles().stream().mapToLong(file -> file.length).sum();
  }

  @Test
  void codeGrowsInProportionToTheBranches() {
    // Over two doublings, since the size jumps where methods are cut once more.
    long few = bytes(lags(200));
    long many = bytes(lags(800));
    assertTrue(many < 3 * 3 * few, few + " and " + many);
  }

  @Test
  void whatBranchesShareKeepsItsValue() {
    double[] y = IntStream.range(0, 500).mapToDouble(i -> i % 7 - 2).toArray();
    double squares = 0;
    for (int i = 0; i < y.length; i++) {
      double sum = 0;
      for (int k = 0; k < Math.min(i, 200); k++) {
        sum += y[i - k];
      }
      squares += sum * sum;
    }
    Model model = lags(200).withData(Map.of("y", y));
    for (Backend backend : Backend.values()) {
      double[] gradient = new double[1];
      double value =
          Jit.standard().with(backend).gradient(model).evaluate(new double[] {3}, gradient);
      assertEquals(9 * squares, value);
      assertEquals(6 * squares, gradient[0]);
    }
  }
}
