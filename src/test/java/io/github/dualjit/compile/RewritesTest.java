package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.Formula;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cases where a shortcut of the compiler's is easy to get wrong. */
class RewritesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x^(y^0)            | 3   | 1 | 3        | 1
          x^(3*detach(y^0))  | 2   | 1 | 8        | 12
          x/1                | NaN | 1 | NaN      | NaN
          Infinity*x         | 1   | 0 | Infinity | 0
          sqrt(-1)*x         | 1   | 0 | NaN      | 0
          """)
  void weightedPartial(String formula, double x, double weight, double value, double partial) {
    Model model = Formula.parse(formula, List.of("x", "y"), List.of());
    Point point = new Point(new double[] {x, 5}, new double[0], null, new double[] {weight});
    for (Strategy strategy : Strategy.values()) {
      Outcome outcome =
          Kind.VECTOR_TIMES_JACOBIAN.evaluate(Variant.STANDARD.with(strategy), model, point);
      assertArrayEquals(new double[] {value}, outcome.values());
      assertArrayEquals(new double[] {partial, 0}, outcome.first());
    }
  }
}
