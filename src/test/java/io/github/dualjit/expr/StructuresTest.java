package io.github.dualjit.expr;

import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.log;
import static io.github.dualjit.expr.Functions.sin;
import static io.github.dualjit.expr.Functions.variable;
import static io.github.dualjit.expr.Functions.where;
import static io.github.dualjit.expr.ModelTest.assertRefused;
import static io.github.dualjit.expr.StructuredPropertiesTest.assertSameValues;
import static io.github.dualjit.expr.Structures.addTo;
import static io.github.dualjit.expr.Structures.call;
import static io.github.dualjit.expr.Structures.define;
import static io.github.dualjit.expr.Structures.entry;
import static io.github.dualjit.expr.Structures.function;
import static io.github.dualjit.expr.Structures.indices;
import static io.github.dualjit.expr.Structures.logsumexp;
import static io.github.dualjit.expr.Structures.loop;
import static io.github.dualjit.expr.Structures.output;
import static io.github.dualjit.expr.Structures.parameters;
import static io.github.dualjit.expr.Structures.range;
import static io.github.dualjit.expr.Structures.variables;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StructuresTest {
  private static final Variable A = variable("a");
  private static final Variable I = variable("i");
  private static final Variable J = variable("j");
  private static final Variable N = variable("n");
  private static final Expr X_I = entry("x", I);

  @Test
  void statementsBuildWhatTheirTextMeans() {
    Variable u = variable("u");
    Model model =
        Model.of(
            List.of(
                variables(A, entry("W", 2, 3)),
                parameters(entry("r", N)),
                indices(entry("to", N)),
                function("step", List.of(u), output(u.times(A)), output(u.negate())),
                define(entry("P", 0), entry("W", 1, 2)),
                loop(
                    range(I, 0, N.minus(1)),
                    define(List.of(u, entry("h", I)), call("step", entry("r", I))),
                    addTo(entry("P", entry("to", I)), u)),
                output(range(I, 1, N).max(entry("h", I.minus(1)))),
                output(logsumexp(List.of(entry("P", 0), A)))));
    String text =
        """
        var a
        var W[2, 3]
        param r[n]
        index to[n]
        function step(u)
          u*a;
          -u
        end
        P[0] = W[1, 2]
        for i = 0..n - 1
          u, h[i] = step(r[i])
          P[to[i]] += u
        end
        max(i = 1..n, h[i - 1])
        logsumexp(P[0], a)\
        """;
    assertEquals(text, model.toString());
    assertEquals(Formula.parse(text), model);
  }

  @Test
  void aRangeInATreeIsARangeInText() {
    Expr sum = range(I, 0, 999).sum(X_I.times(variable("e")).plus(A));
    assertEquals("sum(i = 0..999, x[i]*e + a)", sum.toString());
    Model model = Model.of(sum);
    assertEquals("[a, e, x[0]]", model.variables().subList(0, 3).toString());
    assertEquals(model.outputs(), Formula.parser().parse(sum.toString(), List.of("e")).outputs());
    assertEquals(
        Formula.parse("prod(i = 0..0, x[i])", List.of("a"), List.of("x[0]")),
        Model.of(List.of(range(I, 0, 0).prod(X_I)), List.of(A), List.of(entry("x", 0))));
    assertEquals("sum over", sum.operation());
    assertEquals(List.of(I, constant(0), constant(999)), sum.operands().subList(0, 3));
    assertEquals("entry[x, i]", X_I.operation() + X_I.operands());
  }

  @Test
  void statementsAndRangesAreEqualByValue() {
    assertEquals(loop(range(I, 0, 1), output(A)), loop(range(I, 0, constant(1)), output(A)));
    assertEquals(range(I, 0, N).hashCode(), range(I, constant(0), N).hashCode());
    assertNotEquals(loop(range(I, 0, 1), output(A)), loop(range(J, 0, 1), output(A)));
    assertEquals(
        "for i = 0..1\n  (end)\nend", loop(range(I, 0, 1), output(variable("end"))).toString());
  }

  @Test
  void aMisspeltEntryIsShownItsSpelling() {
    for (String name : List.of("W[1,2]", "W[ 1 , 2 ]", "W[01,  2]")) {
      assertRefused("which is 'W[1, 2]'", () -> variable(name));
    }
  }

  @Test
  void faultsShowThePrintedLine() {
    assertRefused("'i' is not declared", () -> Model.of(List.of(variables(A), output(I))));
    assertRefused("\n  sum(i = 0..n, x[i])", () -> Model.of(range(I, 0, N).sum(X_I)));
    assertRefused("expected a name or an entry", () -> define(A.plus(1), A));
    assertRefused("without a subscript", () -> range(entry("x", 1), 0, 1));
    assertRefused("needs a subscript", () -> entry("x"));
    assertRefused("use Model.derivative", () -> call("f", A).derivative(A));
    assertRefused(
        "one real number", () -> Formula.parse("var x[2]; x[0]").derivative(entry("x", 2)));
  }

  @Test
  void sharedSubtreesInRangesAndBranchesDoNotBlowUp() {
    Expr term = entry("x", I.minus(1));
    double expected = 0.5;
    for (int step = 0; step < 100; step++) {
      term = sin(term).times(0.1).plus(term);
      expected = Math.sin(expected) * 0.1 + expected;
    }
    Expr total = range(I, 0, 1).sum(where(I.greaterThan(0), term, 0));
    for (int step = 0; step < 100; step++) {
      total = range(I, 0, 0).sum(total.times(X_I)).plus(range(J, 0, 0).sum(total.times(0.5)));
    }
    Model model = Model.of(total);
    assertTrue(model.toString().length() < 20_000);
    assertEquals(expected, TreeEvaluator.evaluate(model.outputs().get(0), Map.of("x[0]", 0.5)));
  }

  @Test
  void aDeepTermNeedsNoStack() throws Exception {
    Expr term = X_I;
    for (int step = 0; step < 50_000; step++) {
      term = constant(1).plus(term);
    }
    Expr sum = range(I, 0, 1).sum(term);
    Model model =
        TreeEvaluator.onSmallStack(() -> Model.of(sum.times(sum.derivative(entry("x", 1)))));
    assertEquals(
        100_003, TreeEvaluator.evaluate(model.outputs().get(0), Map.of("x[0]", 1.0, "x[1]", 2.0)));
  }

  @Test
  void aDerivativeGoesThroughRangesAndEntries() {
    IndexRange all = range(I, 0, 3);
    assertEquals("sum(i = 0..3, x[i]/a)", all.sum(X_I.times(log(A))).derivative(A).toString());
    assertEquals(constant(0), all.sum(X_I.times(I)).derivative(I));
    Map<String, Double> point =
        Map.of("a", 2.0, "x[0]", 1.0, "x[1]", 0.0, "x[2]", 1.0, "x[3]", 1.0);
    Expr term = sin(X_I.times(A));
    for (Expr f :
        List.of(
            all.prod(term),
            all.max(term),
            all.min(term.negate()),
            all.logsumexp(term),
            all.sum(range(I, I, constant(3)).prod(term.plus(I))))) {
      for (Variable by : List.of(A, entry("x", 0), entry("x", 1), entry("x", 3))) {
        Model written = Model.of(f).derivative(by);
        assertSameValues(written, Model.of(f.derivative(by)), point);
        assertSameValues(written.derivative(A), Model.of(f.derivative(by).derivative(A)), point);
      }
    }
  }

  @Test
  void aModelsDerivativeKeepsItsLoopsAndFunctions() {
    Model model =
        Formula.parse(
            """
            var a; param r[n]
            f(u, k) = u^k
            h[0] = 1
            for t = 1..n
              h[t] = f(h[t-1], r[t-1])*a
            end
            h[n]
            """);
    assertEquals(
        """
        var a
        param r[n]
        f(u, k) = u^k
        has_d_f(u, k, has_d_u) = has_d_u
        d_f(u, k, has_d_u, d_u) = where(k == 0 && u == 0, 0, where(has_d_u > 0, d_u*(k*u^(k - 1)), 0))
        d_h[0] = 0
        has_d_h[0] = 0
        h[0] = 1
        for t = 1..n
          has_d_h[t] = 1
          d_h[t] = where(has_d_f(h[t - 1], r[t - 1], has_d_h[t - 1]) > 0, \
        d_f(h[t - 1], r[t - 1], has_d_h[t - 1], d_h[t - 1])*a, 0) + f(h[t - 1], r[t - 1])
          h[t] = f(h[t - 1], r[t - 1])*a
        end
        d_h[n]\
        """,
        model.derivative(A).toString());
  }

  @Test
  void aDerivativeKeepsTheInputsOfAScriptWithoutDeclarations() {
    Model model =
        Formula.parse("for i = 0..1; k*x[i]^2 + sum(j = 1..0, y[j]); end").parameterize("k");
    Model derivative = model.withData(Map.of("k", 3)).derivative(entry("x", 1));
    assertEquals(model.variables(), derivative.variables());
    assertSameValues(Formula.parse("0; 6*x[1]"), derivative, Map.of("x[0]", 2.0, "x[1]", 5.0));
  }
}
