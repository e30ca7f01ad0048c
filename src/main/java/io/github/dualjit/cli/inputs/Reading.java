package io.github.dualjit.cli.inputs;

import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.expr.Model;
import io.github.dualjit.text.FormulaParser;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Parses one text in several ways, and keeps the warnings of the last alone. */
final class Reading {
  private final FormulaSource formula;
  private final Terminal terminal;
  private final String text;
  private final List<String> warnings = new ArrayList<>();

  Reading(FormulaSource formula, Terminal terminal) {
    this.formula = formula;
    this.terminal = terminal;
    text = formula.text(terminal);
  }

  /** With these inputs and no others. */
  Model closed(List<String> variables, List<String> parameters) {
    return parse(parser -> parser.parse(text, variables, parameters));
  }

  /** With the inputs that the text declares or uses. */
  Model survey(Assignments given, Assignments fixed) {
    List<String> known = new ArrayList<>(given.names());
    known.addAll(fixed.names());
    return parse(parser -> parser.parse(text, known));
  }

  private Model parse(Function<FormulaParser, Model> how) {
    warnings.clear();
    return formula.parse(terminal, parser -> how.apply(parser.withWarnings(warnings::add)));
  }

  void showWarnings() {
    warnings.forEach(terminal::warn);
  }
}
