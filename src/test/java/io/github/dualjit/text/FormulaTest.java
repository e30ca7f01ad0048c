package io.github.dualjit.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.TreeEvaluator;
import io.github.dualjit.expr.Variable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaTest {
  @ParameterizedTest
  @ValueSource(strings = {"en-US", "de-DE", "tr-TR", "ar-EG"})
  void referenceRowsAreReadAlikeInEveryLocale(String tag) throws IOException {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(tag));
    try (InputStream in = getClass().getResourceAsStream("/reference/edges.tsv")) {
      List<String> rows =
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .filter(r -> r.matches("(syntax|text)-.*"))
              .toList();
      assertEquals(29, rows.size());
      rows.forEach(row -> checkRow(row.split("\t", -1)));
      String text = "quantize(1234.5*x[1000], binary16, ties_to_away)";
      assertEquals(text, outputs("QUANTIZE(1234.5*x[1000], BINARY16, TIES_TO_AWAY)"));
      String message = assertThrows(FormulaException.class, () -> outputs("1 + @")).getMessage();
      assertTrue(message.startsWith("line 1, column 5: unexpected character '@' (U+0040)"));
    } finally {
      Locale.setDefault(before);
    }
  }

  private static void checkRow(String[] row) {
    Map<String, Double> point = bindings(row[2]);
    List<String> variables = List.copyOf(point.keySet());
    List<String> parameters = List.copyOf(bindings(row[3]).keySet());
    point.putAll(bindings(row[3]));
    if (row[6].equals("error")) {
      assertThrows(
          FormulaException.class, () -> Formula.parse(row[1], variables, parameters), row[0]);
      return;
    }
    Model model = Formula.parse(row[1], variables, parameters);
    double expected = Double.parseDouble(row[6]);
    double tolerance = row[9].equals("exact") ? 0 : 4 * Math.ulp(expected);
    assertEquals(
        expected, TreeEvaluator.evaluate(model.outputs().get(0), point), tolerance, row[0]);
  }

  private static Map<String, Double> bindings(String cell) {
    Map<String, Double> values = new LinkedHashMap<>();
    for (String binding : cell.equals("-") ? new String[0] : cell.split(",", -1)) {
      String[] parts = binding.split("=", -1);
      values.put(parts[0], Double.valueOf(parts[1]));
    }
    return values;
  }

  private static String outputs(String text) {
    return Formula.parse(text).outputs().stream()
        .map(Object::toString)
        .collect(Collectors.joining("; "));
  }

  /** A backslash and an n stand for a line end. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          2^-x^2*3 => 2^(-x^2)*3
          x²^3 + 2^x² + x⁻¹ => (x^2)^3 + 2^(x^2) + x^(-1)
          1e−3 + 0x10 + 0x.8p1 + 1.d1 + 2.e0 => 0.001 + 16 + 1 + 10 + 2
          PI() - Math.E*np.inf => 3.141592653589793 - 2.718281828459045*Infinity
          gamma*gamma(x) => gamma*gamma(x)
          power(x, 2) + fabs(clip(x, 0, 1)) => x^2 + abs(clamp(x, 0, 1))
          minimum(a, b, c, d) => min(min(min(a, b), c), d)
          isfinite(x) && !isnan(y) ? 1 : 0 => where(abs(x) < Infinity && !(y != y), 1, 0)
          a < 0 ? b < 0 ? 1 : 2 : 3 => where(a < 0, where(b < 0, 1, 2), 3)
          c = x > 0; if(c, 1, 2) => where(x > 0, 1, 2)
          e = 2*x; e + 1 => 2*x + 1
          r[1] = x; sum(i = 0..1, r[i]) => sum(r[0], x)
          a + # why\\n b\\n\\n(c\\n- d);\\n-f => a + b; c - d; -f
          y =\\n a\\n(b) => b
          sum(i = 1..0, x) + prod(i = 5..-5, x[i]) => 0 + 1
          sum(i = -1..1, i*x[i + 1]) => sum(-1*x[0], 0*x[1], 1*x[2])
          n = 3; m = n - 1; sum(i = 1..m, x[mod(i + 1, n)]/n) => sum(x[2]/3, x[0]/3)
          sum(i = 0..1, prod(j = 1..i, x[2*i + j])) => sum(1, prod(x[3]))
          sum(i = 2..2, sum(i = i..3, i) + i) + i => sum(sum(2, 3) + 2) + i
          sum(e = 1..2, max(e, x, 0)) => sum(max(max(1, x), 0), max(max(2, x), 0))
          sum(i = 0..0, isnan(x[i] + 1) ? 0 : 1) => sum(where(x[0] + 1 != x[0] + 1, 0, 1))
          x[6/2] + x[03] + x[2^31 - 1] => x[3] + x[3] + x[2147483647]
          quantize(e4m3, e4m3, saturate) => quantize(e4m3, e4m3, saturate)
          """)
  void textMeansWhatItsAuthorMeant(String text, String meaning) {
    assertEquals(meaning, outputs(text.replace("\\n", "\n")));
    assertEquals(meaning, outputs(text.replace("\\n", "\r\n")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          "" => 1 => 1 => expected a formula
          1 + 2x => 1 => 6 => write 2*x
          𝛼 𝛽 => 1 => 3 => write 𝛼*𝛽
          (a)(b) => 1 => 4 => to multiply
          a\\n  - b => 2 => 3 => end that line with ';'
          y = a # note\\n\\n+ b => 3 => 1 => move the operator
          a +\\n => 1 => 4 => the end of the text
          sin((x) => 1 => 8 => opens at line 1, column 1
          x) => 1 => 2 => closes nothing
          a < b == c ? 1 : 0 => 1 => 7 => do not chain
          where(x, 1, 2) => 1 => 7 => (x != 0)
          c = x < 1 => 1 => 5 => where(x < 1, 1, 0)
          x > 0 ? 1 => 1 => 10 => ':'
          sin(0,5) => 1 => 1 => 0.5
          (1,25)*x => 1 => 3 => 1.25
          if(x > 0; 1; 2) => 1 => 9 => with commas
          max(x) => 1 => 1 => 2 or more
          2*np.sinc(x) => 1 => 3 => sinc(pi*x)
          arcsinh(x) => 1 => 1 => did you mean
          k(x + 1) => 1 => 1 => k*(...)
          f(x) = x^2 => 1 => 1 => f = ...
          sin²(x) => 1 => 4 => sin(x)^2
          x % 2 => 1 => 3 => mod(a, b)
          y <- x => 1 => 1 => not <-
          a = 1\\na = 2 => 2 => 1 => already defined on line 1
          x = x + 1 => 1 => 1 => used before it is defined
          inf = 1 => 1 => 1 => cannot be defined
          sum(i = 1:3, i) => 1 => 10 => '..'
          sum(i = 0..n, x[i]) => 1 => 12 => n = 10
          sum(i = 0..1, x[i - 1]) => 1 => 17 => but this is -1
          x[1/2] => 1 => 3 => 0.5
          x[2^32] => 1 => 3 => 4294967296
          x[2^53 + 1 - 2^53] => 1 => 3 => below 2^53
          x[y[0]] => 1 => 3 => another subscript
          a[1, 2] => 1 => 4 => one subscript
          quantize(x, fp8) => 1 => 13 => bfloat16
          quantize(x, e4m3, up) => 1 => 19 => toward_zero
          quantize(x, e4m3, stochastic) => 1 => 29 => stochastic(r, 8)
          quantize(x, e4m3, stochastic(r, 33)) => 1 => 33 => from 1 to 32
          """)
  void refusalsGiveThePlaceAndTheMend(String text, int line, int column, String mend) {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      String whole = "\uFEFF" + text.replace("\\n", lineEnd);
      FormulaException refusal = assertThrows(FormulaException.class, () -> Formula.parse(whole));
      assertTrue(refusal.getMessage().contains(mend), refusal.getMessage());
      assertEquals(List.of(line, column), List.of(refusal.line(), refusal.column()));
    }
  }

  @Test
  void theCaretStandsUnderTheFaultOfALongLine() {
    String text = "a;\n" + "x + ".repeat(1000) + "\u001b" + " + x".repeat(1000);
    List<String> lines =
        assertThrows(FormulaException.class, () -> Formula.parse(text))
            .getMessage()
            .lines()
            .toList();
    assertEquals("line 2, column 4001: unexpected character (U+001B)", lines.get(0));
    assertEquals("  ..." + "x + ".repeat(15), lines.get(1).substring(0, lines.get(2).indexOf('^')));
    assertTrue(lines.get(1).length() < 140 && lines.get(1).indexOf('\u001b') < 0);
  }

  @Test
  void declaredNamesAreChecked() {
    List<String> x = List.of("x");
    assertThrows(IllegalArgumentException.class, () -> Formula.parse("x", x, x));
    assertThrows(IllegalArgumentException.class, () -> Formula.parse("1", List.of("a b"), x));
    assertThrows(FormulaException.class, () -> Formula.parse("x = 1; x", x, List.of()));
    List<String> names = List.of("x[0]", "x[1]", "x[2]");
    String message =
        assertThrows(FormulaException.class, () -> Formula.parse("x[3]", names, x)).getMessage();
    assertTrue(message.contains("did you mean 'x[2]'"), message);
  }

  @Test
  void knownNamesComeFirstAndWinOverConstants() {
    Model model = Formula.parser().parse("b10*e + b2*t*pi", List.of("t", "unused", "e"));
    assertEquals(
        List.of("t", "e", "b2", "b10"), model.variables().stream().map(Variable::name).toList());
  }

  @Test
  void definitionsThatReachNoOutputAreReported() {
    List<String> warnings = new ArrayList<>();
    Formula.parser().withWarnings(warnings::add).parse("a = x; b = a\nc = 1\nd = c; n = 1; b*x[n]");
    assertEquals(
        List.of(
            "line 2: 'c' is defined, but no output uses it",
            "line 3: 'd' is defined, but no output uses it"),
        warnings);
  }
}
