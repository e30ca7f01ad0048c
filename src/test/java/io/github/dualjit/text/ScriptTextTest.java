package io.github.dualjit.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.TreeEvaluator;
import io.github.dualjit.expr.UserFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, a backslash and an n stand for a line end. */
class ScriptTextTest {
  private static String outputs(Model model) {
    return model.outputs().stream().map(Object::toString).collect(Collectors.joining("; "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          var W[2, 2]; W[1, 0]*W[0, 1] => W[1, 0]*W[0, 1]
          n = 2; var x[2*n - 1]; x[n] => x[2]
          var a,\\n b\\n-a*b => -a*b
          var e, pi; e*pi*π => e*pi*3.141592653589793
          for i = 0..2\\n-x[i]\\nend\\n-y => -x[0]; -x[1]; -x[2]; -y
          for i = 0..1; for j = 0..i; x[2*i + j]; end; y; end => x[0]; y; x[2]; x[3]; y
          for k = 0..1; i = 1 - k; v = x[i]^2; v; end => x[1]^2; x[0]^2
          for i = 1..0; x; end; y => y
          h[0] = a; for t = 1..2; h[t] = b*h[t-1]; end; h[2] => b*(b*a)
          for t = 0..1; v = where(t > 0, h[t-1], 1); h[t] = v*x[t]; end; h[1] => 1*x[0]*x[1]
          for i = 0..1; L[i, 0] = x[i]; end; L[1, 0] => x[1]
          P[0] = a; for k = 0..1; P[0] += x[k]; end; P[0] += b; P[0] => sum(a, x[0], x[1], b)
          P[0] = a; f(k) = P[k]; for k = 0..0; P[0] += b; end; f(0) => sum(a, b)
          max(i = 0..2, x[i]) + min(i = 1..1, x[i]) => max(max(x[0], x[1]), x[2]) + x[1]
          logsumexp(i = 0..1, x[i]) - LogSumExp(a, b) => logsumexp(x[0], x[1]) - logsumexp(a, b)
          max(i = 1..0, x); min(i = 1..0, x); logsumexp(i = 1..0, x) => -Infinity; Infinity; -Infinity
          f(a, b) = a*exp(-b); f(b, a) => b*exp(-a)
          f(k) = x[k + 1]; sum(i = 0..1, f(2*i)) => sum(x[1], x[3])
          f(a) = sum(i = 0..1, a*x[i]); sum(i = 5..5, f(i)) => sum(sum(5*x[0], 5*x[1]))
          i = y; f(a) = a*i; sum(i = 0..0, f(i)) => sum(0*y)
          f() = x; f() => x
          exp(a) = 2*Math.exp(a); exp(x) => 2*exp(x)
          c = 2; function f(a); c = c*a; c; end; f(x) + c => 2*x + 2
          c = 2; function f(a); g(b) = c*b; c = 3; g(a) + c; end; f(x) => 2*x + 3
          function f(a, b)\\n-b\\na\\nend\\nu, h[0] = f(x, y); u/h[0] => -y/x
          function f(a); h[0] = a; h[0]^2; end; h[0] = z; f(x) + f(y) + h[0] => x^2 + y^2 + z
          for i = 0..1; c = i > 0; where(c, x[i-1], 0); end => 0; x[0]
          for i = 0..0; c = y > 0; c ? x[i] : 0; end => where(y > 0, x[0], 0)
          var = 1; for = 2; index = var*for; end = index; f(a) = a*end; f(function) => function*(1*2)
          var\\nx => var; x
          sum(i = 0..1, where(i > 0, x[i-1], 0)) => sum(0, where(1 > 0, x[0], 0))
          """)
  void aScriptMeansItsWrittenOutFormula(String text, String meaning) {
    Model model = Formula.parse(text.replace("\\n", "\n"));
    assertEquals(meaning, outputs(model));
    assertEquals(model.outputs().size(), model.outputCount());
    assertEquals(model, Formula.parse(text.replace("\\n", "  # why\r\n")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          var omega\\nomgea^2 => 2 => did you mean 'omega'
          var rate[3]\\nrates[0] => 2 => did you mean 'rate'
          y = x\\nvar x\\ny => 1 => above this line
          var x[3]\\nx => 2 => is an array
          var x\\nx[0] => 2 => takes no subscript
          var x[2, 2]\\nx[0] => 2 => 2 subscripts on line 1, but 1 here
          for i = 0..1\\nA[i, i]\\nend => 2 => declare it
          var x\\nparam x\\nx => 2 => already declared on line 1
          var x[n]\\nn = 3\\nx[0] => 2 => define it above
          var x[n]\\nparam n\\nx[0] => 2 => taken for a size
          x = 1\\nvar x\\nx => 2 => defined above
          param a = 3\\na => 1 => withData
          for i = 0..1\\nvar x\\nend => 2 => move it above
          var x\\ny = x => 2 => needs a bare expression
          var x[3]\\nx[0] = 1\\nx[1] => 2 => declared as an input
          var x[3]\\nx[0] += 1\\nx[1] => 2 => cannot be added into
          a = x[0]\\nfor i = 0..1\\nx[i] = 1\\nend\\na => 3 => used before it is defined
          s = 0\\nfor i = 0..1\\ns = s + x[i]\\nend\\ns => 3 => a loop cannot change it
          s = 0\\nfor i = 0..1\\ns += x[i]\\nend\\ns => 3 => one entry
          var x\\nfor i = 0..1\\nv = x\\nend\\nv => 5 => on line 3
          P[0] = 0\\nfor i = 0..1\\nP[0] += x\\nP[0]\\nend => 4 => line 3 adds into it
          P[0] = 0\\na = P[0]\\nfor i = 0..1\\nP[0] += a\\nend\\n1 => 2 => line 4 adds into it
          P[0] = 0; f(k) = P[k]; g(k) = f(k)\\ng(0)\\nP[0] += x => 2 => line 3 adds into it
          P[0] = 0\\nfunction f(a)\\nP[0] += a\\na\\nend\\nf(x) => 3 => from outside
          for i = 0..1\\nP[0] += x\\nend\\n1 => 2 => define its entries first
          for i = 0..1\\nx[i] => 2 => 'end' for the block that starts on line 1
          var x\\nend => 2 => closes nothing
          for i in 0..1\\nx\\nend => 1 => for i = 0..9
          for i = 0..4..2\\nx\\nend => 1 => counts up by one
          for i = 0..n\\nx\\nend => 1 => n = 10
          var x[3], k\\nx[k] => 2 => k
          var x[3]; param k\\nf(i) = x[i]\\nf(k) => 2 => k
          f(a) = f(a - 1)\\nf(x) => 1 => cannot call itself
          f(a) = a\\nf(x, y) => 2 => takes 1 argument, but was given 2
          f(a, a) = a\\nf(x, y) => 1 => a parameter twice
          f(a) = a\\nf(b) = b\\nf(x) => 2 => already defined on line 1
          speed(a) = a\\nsped(x) => 2 => did you mean 'speed'
          f(a) = a\\n- x => 2 => end that line with ';'
          f(a) = a > 0\\nf(x) => 1 => found a condition
          function f(a)\\nb = a\\nend\\nx => 1 => has no result
          function f(a)\\nfor i = 0..1\\na\\nend\\nend\\nf(x) => 3 => cannot stand in a loop
          function f(a); a; a; end\\n1 + f(x) => 2 => has 2 results
          function f(a); a; a; end\\nu, v = f(f(x))\\nu => 2 => has 2 results
          function f(a); a; a; end\\nu, v, w = f(x)\\nu => 2 => there are 3 targets
          f(a) = a\\nu, v = x\\nu => 2 => one name at a time
          var x[3]\\nsum(i = 0..3, x[i]) => 2 => x[3]
          for i = 0..1\\nh[0] = x\\nend\\nh[0] => 2 => h[0]
          for i = 0..1\\nh[i] = h[i + 1]\\nend\\nh[0] => 2 => h[1]
          for i = 0..1\\nv = x[i - 1]\\nwhere(i > 0, v, 0)\\nend => 2 => -1
          for i = 0..1\\nunused = x[i - 1]\\ny\\nend => 2 => -1
          var x[1/2]\\n1 => 1 => 0.5
          var x[-1]\\n1 => 1 => is -1
          """)
  void refusalsGiveTheLineAndTheMend(String text, int line, String mend) {
    FormulaException refusal =
        assertThrows(FormulaException.class, () -> Formula.parse(text.replace("\\n", "\n")));
    assertTrue(refusal.getMessage().lines().findFirst().get().contains(mend), refusal.getMessage());
    assertEquals(line, refusal.line(), refusal.getMessage());
  }

  @Test
  void freeVariablesAreThoseThatOutputsReach() {
    List<String> warnings = new ArrayList<>();
    Model model =
        Formula.parser()
            .withWarnings(warnings::add)
            .parse("a = u\ng(k) = w[k]\nfor i = 0..2\n h[i] = v[i]\n b*x[5*i]\nend");
    assertEquals("[b, x[0], x[5], x[10]]", model.variables().toString());
    assertEquals(
        List.of(
            "line 1: 'a' is defined, but no output uses it",
            "line 2: 'g' is defined, but no output uses it",
            "line 4: 'h' is defined, but no output uses it"),
        warnings);
  }

  @Test
  void givenNamesOrderTheInputsOfAScriptWithoutDeclarations() {
    String text = "for i = 0..1; e*a*x[i]; end";
    assertEquals(
        "[x[1], e, a, x[0]]",
        Formula.parser().parse(text, List.of("x[1]", "z", "e")).variables().toString());
    Model model = Formula.parse(text, List.of("x[1]", "x[0]", "z"), List.of("a"));
    assertEquals("[x[1], x[0], z][a]", model.variables() + "" + model.parameters());
    FormulaException refusal =
        assertThrows(
            FormulaException.class, () -> Formula.parse(text, List.of("x[0]"), List.of("a")));
    assertTrue(refusal.getMessage().contains("'x[1]' is not declared"), refusal.getMessage());
  }

  @Test
  void givenNamesMustAgreeWithDeclarations() {
    String text = "var x[2]; param a; a*x[0]";
    Model model = Formula.parse(text);
    assertEquals(model, Formula.parser().parse(text, List.of("z")));
    assertEquals(model, Formula.parse(text, List.of("x[0]", "x[1]"), List.of("a")));
    assertThrows(FormulaException.class, () -> Formula.parse(text, List.of("a"), List.of()));
  }

  @Test
  void aUsersFunctionHidesLogsumexp() {
    UserFunction own = UserFunction.of("logsumexp", x -> 7 * x);
    Model model = Formula.parser().with(own).parse("logsumexp(x) + LOGSUMEXP(x, x)");
    assertEquals(7 + 1 + Math.log(2), TreeEvaluator.at(model.outputs().get(0), 1), 1e-15);
    assertEquals(model, Formula.parser().with(own).parse(outputs(model)));
    assertEquals(
        1000 + Math.log(2),
        TreeEvaluator.at(Formula.parse("logsumexp(x, x)").outputs().get(0), 1000));
  }

  @Test
  void modelsAreEqualIfTheirStatementsAre() {
    Model model = Formula.parse("var x[n], y\nsum(i = 0..n-1, x[i]*y)");
    Model same = Formula.parse("var x[n]; var y; sum(i=0..n - 1, (x[i])*y)");
    assertEquals(model, same);
    assertEquals(model.hashCode(), same.hashCode());
    assertEquals(model, Formula.parse(model.toString()));
    assertNotEquals(model, Formula.parse("var y, x[n]; sum(i = 0..n-1, x[i]*y)"));
    assertNotEquals(model, Formula.parse("var x[n], y; index n; sum(i = 0..n-1, x[i]*y)"));
    assertNotEquals(model, model.withData(Map.of("n", 2)));
  }

  @Test
  void limitsGuardScripts() {
    FormulaParser strict = Formula.parser().with(Limits.standard().withRangeTerms(1000));
    for (String text : List.of("for i = 0..99; for j = 0..99; x; end; end", "var x[2000]; x[0]")) {
      String message = assertThrows(FormulaException.class, () -> strict.parse(text)).getMessage();
      assertTrue(message.contains("rangeTerms limit is 1000"), message);
    }
    String deep = "for i = 0..0;".repeat(100_000) + "x" + ";end".repeat(100_000);
    assertThrows(FormulaException.class, () -> Formula.parse(deep));
    Model huge = Formula.parse("var x; index n; sum(i = 1..n, x*i)").withData(Map.of("n", 1e9));
    String message = assertThrows(IllegalArgumentException.class, huge::outputs).getMessage();
    assertTrue(message.contains("nodes limit"), message);
  }

  @Test
  void deepExpressionsInAScriptNeedNoStack() throws Exception {
    String text = "var x; " + "(1 + ".repeat(20_000) + "x" + ")".repeat(20_000);
    assertEquals(
        20_002,
        TreeEvaluator.at(
            TreeEvaluator.onSmallStack(() -> Formula.parse(text).outputs().get(0)), 2));
  }
}
