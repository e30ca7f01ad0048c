package io.github.dualjit.text;

import io.github.dualjit.expr.Exercise;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Any text gives a model that prints, parses back, takes data and runs, or a located refusal. */
public final class FormulaFuzzer {
  private static final FormulaParser PARSER =
      Formula.parser()
          .with(Limits.standard().withRangeTerms(200).withNodes(5_000))
          .withWarnings(warning -> {});

  private static final List<Map.Entry<String, Object>> DATA =
      List.of(
          Map.entry("X", new double[][] {{1, 2}, {3, -4}, {0, 6}}),
          Map.entry("y", new double[] {0.5, 2, -1}),
          Map.entry("to", new int[] {1, 0, 1}),
          Map.entry("start", new int[] {0, 1, 1, 3}),
          Map.entry("n", 3),
          Map.entry("d", 2),
          Map.entry("k", 0.5));
  private static final List<Object> ODD_VALUES =
      List.of(
          0,
          -1,
          2.5,
          Double.NaN,
          Integer.MAX_VALUE,
          Long.MIN_VALUE,
          "3",
          new double[0],
          new double[0][],
          new double[3][0],
          new double[][] {{1}, {2, 3}},
          new double[2][],
          new int[] {-1, 9, Integer.MAX_VALUE},
          new double[] {0.5, 1e300, 1},
          new long[] {1L << 40},
          new float[3],
          new int[3][2][1],
          List.of(1, 0, 1),
          new Object[] {1, new int[1]});

  private FormulaFuzzer() {}

  public static void check(byte[] data) {
    String text = new String(data, StandardCharsets.UTF_8);
    Model model;
    try {
      model =
          data.length % 4 == 0
              ? PARSER.parse(text, List.of("x", "e", "x[0]", "x[1]"), List.of("y"))
              : PARSER.parse(text);
    } catch (FormulaException refusal) {
      if (refusal.line() < 1 || refusal.column() < 1 || refusal.column() > text.length() + 1) {
        throw new AssertionError("the position is outside the text", refusal);
      }
      return;
    }
    Exercise.differentiate(bind(model, new Random(Arrays.hashCode(data))));
    Expr output;
    try {
      if (model.outputs().isEmpty()) {
        return;
      }
      output = model.outputs().get(0);
    } catch (IllegalStateException | IllegalArgumentException notWrittenOut) {
      // It lacks data, or passes a limit, so it is structured and prints as its text.
      if (!PARSER.parse(model.toString()).toString().equals(model.toString())) {
        throw new AssertionError(model + " does not parse back", notWrittenOut);
      }
      return;
    }
    requireParsesBack(output);
    if (!model.variables().isEmpty()) {
      requireParsesBack(output.derivative(model.variables().get(0)));
    }
  }

  /** Binds what the model takes of the names that the seeds use, now and then to an odd value. */
  public static Model bind(Model model, Random random) {
    Model bound = model;
    for (Map.Entry<String, Object> entry : DATA) {
      int odd = random.nextInt(8 * ODD_VALUES.size());
      Object value = odd < ODD_VALUES.size() ? ODD_VALUES.get(odd) : entry.getValue();
      try {
        bound = bound.withData(Map.of(entry.getKey(), value));
      } catch (IllegalArgumentException refusal) {
        Exercise.requireOurs(refusal);
      }
    }
    return bound;
  }

  /** An unknown that hides another gets a suffix. */
  private static boolean renamesUnknowns(Model parsed, Expr expression) {
    String before = expression.toString();
    String after = parsed.outputs().get(0).toString();
    return before.contains("root(")
        && !after.equals(before)
        && after.replaceAll("_\\d+", "").equals(before.replaceAll("_\\d+", ""));
  }

  private static void requireParsesBack(Expr expression) {
    List<String> names = Model.of(expression).variables().stream().map(Variable::name).toList();
    Model parsed = Formula.parse(expression.toString(), names, List.of());
    if (!parsed.outputs().equals(List.of(expression)) && !renamesUnknowns(parsed, expression)) {
      throw new AssertionError(expression + " parses back as " + parsed);
    }
  }
}
