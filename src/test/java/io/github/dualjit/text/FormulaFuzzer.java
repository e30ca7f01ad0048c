package io.github.dualjit.text;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A Jazzer target: any text gives a model that prints and parses back, or a located refusal. */
public final class FormulaFuzzer {
  private static final FormulaParser PARSER =
      Formula.parser()
          .with(Limits.standard().withRangeTerms(200).withNodes(5_000))
          .withWarnings(warning -> {});

  private FormulaFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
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

  private static void requireParsesBack(Expr expression) {
    List<String> names = Model.of(expression).variables().stream().map(Variable::name).toList();
    Model parsed = Formula.parse(expression.toString(), names, List.of());
    if (!parsed.outputs().equals(List.of(expression))) {
      throw new AssertionError(expression + " parses back as " + parsed);
    }
  }
}
