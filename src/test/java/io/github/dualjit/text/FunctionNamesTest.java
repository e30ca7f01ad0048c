package io.github.dualjit.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Backend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the name of a function means, or is taken to be a slip for. */
class FunctionNamesTest {
  private static String refusal(String name) {
    return assertThrows(FormulaException.class, () -> Formula.parse(name + "(x)")).getMessage();
  }

  private static double value(Model model, double... x) {
    return Jit.standard().with(Backend.INTERPRETER).value(model).evaluate(x);
  }

  @ParameterizedTest
  @CsvSource({
    "sqr, square",
    "sqtr, sqrt",
    "logistc, logistic",
    "gammma, gamma",
    "lngamma, lgamma",
    "qnorm, norminv",
    "besselj0, j0",
    "psi, digamma",
    "fzero, root",
    "arctanh, atanh"
  })
  void offersAMisspellingOrASynonym(String given, String meant) {
    assertTrue(refusal(given).contains("did you mean '" + meant + "'?"), () -> refusal(given));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "erfcinv",
        "erfi",
        "beta",
        "cot",
        "sec",
        "i0",
        "j2",
        "y0",
        "trigamma",
        "gammaincinv",
        "log3",
        "sind",
        "expi",
        "lognorm",
        "normpdf"
      })
  void neverOffersAnotherFunction(String given) {
    assertFalse(refusal(given).contains("did you mean"), () -> refusal(given));
  }

  @ParameterizedTest
  @CsvSource({
    "expit(x), logistic(x)",
    "gammaln(x), lgamma(x)",
    "'betaln(x, 2)', 'lbeta(x, 2)'",
    "ndtr(x), normcdf(x)",
    "ndtri(x), norminv(x)",
    "log_ndtr(x), lognormcdf(x)",
    "'voigt_profile(x, 1, 2)', 'voigt(x, 1, 2)'"
  })
  void scipysNamesAreAliases(String alias, String own) {
    assertEquals(Formula.parse(own), Formula.parse(alias));
  }

  @ParameterizedTest
  @ValueSource(strings = {"logit", "j0", "erfinv", "voigt", "expit", "gammaln", "root"})
  void aUsersOwnNameKeepsItsMeaning(String name) {
    UserFunction own = UserFunction.of(name, x -> x + 100, x -> 1);
    Model called = Formula.parser().with(own).parse(name + "(x)");
    assertEquals(100.25, value(called, 0.25));
    assertEquals(name + "(x)", called.outputs().get(0).toString());
    assertEquals(called, Formula.parser().with(own).parse(called.outputs().get(0).toString()));
    assertEquals(100.25, value(Formula.parse(name + "(t) = t + 100; " + name + "(x)"), 0.25));
    assertEquals(0.5, value(Formula.parse("2*" + name), 0.25));
    assertEquals(0.75, value(Formula.parse(name + " = 3*x; " + name), 0.25));
  }

  @Test
  void aHiddenBuiltInFunctionIsPrintedSoThatItParsesBack() {
    UserFunction own = UserFunction.of("logit", x -> x + 100, x -> 1);
    Variable a = Functions.variable("a");
    Expr both = own.apply(a).plus(Functions.logit(a));
    assertEquals("logit(a) + Math.LOGIT(a)", both.toString());
    assertEquals(Model.of(both), Formula.parser().with(own).parse(both.toString()));
  }
}
