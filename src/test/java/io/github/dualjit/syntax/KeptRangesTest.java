package io.github.dualjit.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.binding.Models;
import io.github.dualjit.routine.FreeInputs;
import io.github.dualjit.text.Formula;
import io.github.dualjit.tree.Caps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Long ranges of plain text stay loops, and nothing that a user can see shows it. */
class KeptRangesTest {
  private Random random = new Random(0);

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }

  private String whole(List<String> indices) {
    String index = indices.isEmpty() ? "n" : indices.get(random.nextInt(indices.size()));
    return pick(
        index, index, "2", "2*" + index, "mod(" + index + ", n)", index + " - 1", "c ? 1 : 2");
  }

  private String expression(List<String> indices, int depth) {
    return switch (random.nextInt(depth == 0 ? 2 : 7)) {
      case 0 -> pick("a", "x", "x1", "n", "e", indices.isEmpty() ? "0.5" : indices.get(0), "s");
      case 1 -> pick("x", "x", "y", "x1", "x01") + "[" + whole(indices) + "]";
      case 2, 3 ->
          expression(indices, depth - 1) + pick("*", " - ") + expression(indices, depth - 1);
      case 4 -> {
        String test = pick("isnan(" + expression(indices, 0) + ")", "(" + whole(indices) + ") > 0");
        yield "where(" + test + ", " + expression(indices, depth - 1) + ", 1)";
      }
      default -> {
        List<String> inner = new ArrayList<>(indices);
        inner.add(pick("i", "j", "a"));
        String bounds =
            indices.isEmpty() ? pick("0..2050", "1..2050", "1..2") : pick("0..1", "1..0");
        yield (pick("sum", "prod", "max", "logsumexp") + "(" + inner.get(indices.size()) + " = ")
            + (bounds + ", " + expression(inner, depth - 1) + ")");
      }
    };
  }

  @Test
  void keptRangesMeanWhatWrittenOutOnesDo() {
    int kept = 0;
    for (int seed = 0; seed < 400; seed++) {
      random = new Random(31L * seed);
      String text =
          ("n = 3; c = n > 2; s = " + expression(List.of(), 2).replaceAll("\\bs\\b", "b"))
              + (pick("; ", "; ", "; z[2] = a; ") + expression(List.of(), 3) + pick("", " + s"));
      List<String> known = seed % 3 == 0 ? List.of("x[5]", "e") : List.of();
      ModelSource source = new ModelSource(text, known, List.of(), false, Map.of(), Caps.STANDARD);
      List<String> expectedWarnings = new ArrayList<>();
      Binding eager;
      try {
        eager = ModelText.read(source, expectedWarnings::add, false);
      } catch (SyntaxError refusal) {
        assertThrows(SyntaxError.class, () -> ModelText.read(source, null), text);
        continue;
      }
      List<String> warnings = new ArrayList<>();
      Binding lazy = ModelText.read(source, warnings::add);
      assertEquals(eager, lazy, text);
      assertEquals(Models.model(eager).hashCode(), Models.model(lazy).hashCode(), text);
      assertEquals(expectedWarnings, warnings, text);
      kept += lazy.script() == null ? 0 : 1;
      assertLocatesEachVariable(lazy);
    }
    assertTrue(kept > 60, "kept " + kept);
  }

  private static void assertLocatesEachVariable(Binding model) {
    FreeInputs inputs = model.freeInputs();
    for (int i = 0; inputs != null && i < model.variableCount(); i++) {
      assertEquals(i, inputs.ofName(model.variableNames().get(i)).position());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sum(i = 1..2048, x[i]) | false | 2048
          sum(i = 1..2049, x[i]) + x[0] + x[2^31 - 1] | true | 2051
          max(i = 0..16, x[i]) | true | 17
          sum(i = 0..2999, where(i > 0, x[i-1], 0)) | false | 2999
          x[1] = a*b; sum(i = 0..2999, x[i]) | false | 3001
          n = sum(i = 1..3000, 1); x[n] | false | 1
          unused = sum(i = 0..2999, x[i]); y | false | 1
          sum(i = 0..2999, x[i] + sum(j = 1..0, y)) | false | 3000
          """)
  void onlyLongAndRegularRangesAreKept(String text, boolean isKept, int variables) {
    Binding model = Models.binding(Formula.parse(text));
    assertEquals(isKept, model.script() != null);
    assertEquals(variables, model.variableCount());
  }

  @Test
  void aMillionVariablesAreNotBuilt() {
    String text = "sum(i = 0..999998, a*(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)";
    Binding model = Models.binding(Formula.parse(text));
    assertEquals("x[999999]", model.variableNames().get(1_000_000));
    FreeInputs.Location x = model.freeInputs().ofArray("x");
    assertEquals(List.of(0, 1), List.of(x.first(), x.position()));
    assertNull(x.positions());
  }

  @Test
  void anArrayThatIsPartlyParametersHasNoLocation() {
    String text = "sum(i = 0..2999, a*x[i])";
    assertNotNull(Models.binding(Formula.parse(text).parameterize("a")).freeInputs());
    assertNull(Models.binding(Formula.parse(text).parameterize("x[3]")).freeInputs());
  }
}
