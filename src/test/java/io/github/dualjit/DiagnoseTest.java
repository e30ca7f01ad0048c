package io.github.dualjit;

import static io.github.dualjit.ArgumentErrorsTest.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Diagnosis;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnoseTest {
  private static final Jit JIT = Jit.standard();

  private static Model parse(String text) {
    return Formula.parse(text, List.of("x", "y"), List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2*log(x - y) + 1                  | 1   | 3 | log(x - y) |
          sin(exp(1000*x)) + y              | 1   | 3 | exp(1000*x)|
          x*y + 1                           | NaN | 3 | x          |
          where(x > 0, log(-y), sqrt(-y))   | 0   | 3 | sqrt(-y)   |
          atan(1/x) + log(-y)               | 0   | 3 | log(-y)    |
          minnum(log(x), y) + acos(y)       | -1  | 3 | acos(y)    |
          clamp(1/x, 0, log(-y))            | 0   | 3 | log(-y)    |
          x + y; y/x                        | 0   | 3 | y/x        |
          x + 3*sqrt(y - 3)                 | 1   | 3 | sqrt(y - 3)| y
          sqrt(x)^2 + y                     | 0   | 3 | sqrt(x)    | x
          floor(sqrt(x)) + cbrt(x)          | 0   | 3 | cbrt(x)    | x
          where(y > 5, sqrt(x), cbrt(x))    | 0   | 3 | cbrt(x)    | x
          x^y                               | -2  | 3 | x^y        | y
          atan(1/x) + y                     | 0   | 3 | 1/x        |
          atan(x/(y - 3))                   | 1   | 3 | x/(y - 3)  |
          y/sqrt(x^2)                       | 1e200 | 3 | x^2      |
          sqrt(x*x) + sqrt(y*y)             | 1e-200 | 1e-250 | x*x |
          """)
  void findsTheOriginThatReachedTheResult(
      String formula, double x, double y, String origin, String variable) {
    Diagnosis found = JIT.diagnose(parse(formula), new double[] {x, y}).orElseThrow();
    assertEquals(origin, found.subexpression().toString());
    assertEquals(Optional.ofNullable(variable), found.variable().map(Variable::name));
  }

  @Test
  void givesTheArgumentsAndASentence() {
    Model model = Formula.parse("1 + x^p").parameterize("p");
    Diagnosis found = JIT.diagnose(model, new double[] {-2}, 0.3).orElseThrow();
    assertArrayEquals(new double[] {-2, 0.3}, found.arguments());
    assertEquals(Double.NaN, found.value());
    assertEquals("x^p is NaN; its arguments are -2.0, 0.3", found.toString());
  }

  @Test
  void followsTheModeAndThePrecision() {
    Model norm = parse("sqrt(x^2 + y^2) + where(x > 1, log(-1), 0)");
    assertEquals(Optional.empty(), JIT.diagnose(norm, new double[2]));
    assertTrue(JIT.with(NanMode.UNMASKED).diagnose(norm, new double[2]).isPresent());
    double[] large = {100, 1};
    assertEquals(Optional.empty(), JIT.diagnose(parse("exp(x)*y"), large));
    assertEquals(
        "exp(x)",
        JIT.with(Precision.FLOAT32)
            .diagnose(parse("exp(x)*y"), large)
            .orElseThrow()
            .subexpression()
            .toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          log(exp(x) + exp(y))   | 800    | 801 | to overflow, and precision wide gives 801.31326
          log(normcdf(x)) + y    | -40    | 0   | to underflow in normcdf(x), and precision wide gives -804.6084
          gamma(x)/gamma(y)      | 171    | 172 | to overflow, and precision wide gives 0.0058479
          var x, y; 1e300*(x*y)  | 1e-200 | 1e-200 | to underflow, and precision wide gives
          """)
  void saysWhereAValueIsLostAndNamesWide(String formula, double x, double y, String cause) {
    Model model = formula.startsWith("var") ? Formula.parse(formula) : parse(formula);
    String found = JIT.diagnose(model, new double[] {x, y}).orElseThrow().toString();
    assertTrue(found.contains("the value is lost " + cause), found);
    assertEquals(Optional.empty(), JIT.with(Precision.WIDE).diagnose(model, new double[] {x, y}));
  }

  @Test
  void doesNotBlameTheRangeForOtherFaults() {
    assertEquals(
        Optional.empty(), JIT.diagnose(parse("exp(-x) + atan(exp(y))"), new double[] {800, 800}));
    assertEquals(
        Optional.empty(),
        JIT.with(Precision.FLOAT32).diagnose(parse("(x + y) - x"), new double[] {1e9, 1}));
    String tooLarge =
        JIT.diagnose(parse("exp(x) + y"), new double[] {800, 0}).orElseThrow().toString();
    assertEquals("exp(x) is Infinity; its argument is 800.0", tooLarge);
  }

  @Test
  void findsOneTermAmongThousands() {
    Model model = Formula.parse("sum(i = 0..4999, sqrt(x[i]))");
    Diagnosis found = JIT.diagnose(model, Models.array(5000, i -> i == 4321 ? 0 : 1)).orElseThrow();
    assertEquals("sqrt(x[4321])", found.subexpression().toString());
  }

  @Test
  void needsNoPartialsOfAFunctionInACondition() {
    Model model =
        Formula.parser()
            .with(UserFunction.of("bare", x -> x))
            .parse("where(bare(x) < 1, sqrt(x), 0)");
    assertEquals(
        "sqrt(x)", JIT.diagnose(model, new double[1]).orElseThrow().subexpression().toString());
  }

  @Test
  void refusesWrongLengths() {
    Class<IllegalArgumentException> bad = IllegalArgumentException.class;
    assertRefused(bad, () -> JIT.diagnose(parse("x"), new double[1]), "length 2", "has 1");
    assertRefused(bad, () -> JIT.diagnose(parse("x"), new double[2], 1), "expected 0", "given 1");
  }
}
