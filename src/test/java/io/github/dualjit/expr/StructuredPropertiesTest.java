package io.github.dualjit.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.text.Formula;
import io.github.dualjit.tree.ScriptPrinter;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StructuredPropertiesTest {
  private static final int MODELS = 150;

  // Two entries are equal, so that max and min have ties, and one is a zero factor.
  private static final Map<String, Double> POINT =
      Map.of("a", 0.6, "x[0]", 0.8, "x[1]", 0.0, "x[2]", 0.8);

  static void assertSameValues(Model expected, Model actual, Map<String, Double> point) {
    assertEquals(expected.outputCount(), actual.outputCount());
    for (int i = 0; i < expected.outputCount(); i++) {
      double value = TreeEvaluator.evaluate(expected.outputs().get(i), point);
      assertEquals(
          value,
          TreeEvaluator.evaluate(actual.outputs().get(i), point),
          1e-11 * (1 + Math.abs(value)),
          actual::toString);
    }
  }

  @Test
  void printedAndStoredScriptsKeepTheirMeaning() throws Exception {
    for (int seed = 0; seed < MODELS; seed++) {
      Model model = Formula.parse(RandomScripts.text(seed));
      Model bound = model.withData(RandomScripts.DATA);
      assertEquals(model, Formula.parse(model.toString()));
      assertEquals(bound, Streams.read(Streams.write(bound)));
      Model printed = Formula.parse(ScriptPrinter.print(model.binding().script().statements()));
      assertEquals(bound.outputs(), printed.withData(RandomScripts.DATA).outputs());
    }
  }

  @Test
  void aStructuredDerivativeIsThatOfTheWrittenOutForm() {
    for (int seed = 0; seed < MODELS; seed++) {
      Model model = Formula.parse(RandomScripts.text(seed)).withData(RandomScripts.DATA);
      Model written = Model.of(model.outputs(), model.variables(), model.parameters());
      for (int order = 0; order < 2; order++) {
        Variable by = model.variables().get((seed + order * (seed / 4)) % 4);
        model = model.derivative(by);
        written = written.derivative(by);
        assertFalse(model.binding().isPlain());
        assertTrue(model.toString().length() < 200_000);
        assertSameValues(written, model, POINT);
      }
    }
  }
}
