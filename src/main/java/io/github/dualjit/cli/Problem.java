package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Diagnosis;
import io.github.dualjit.text.FormulaException;
import io.github.dualjit.text.FormulaParser;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** A model with a value for each of its inputs. */
final class Problem {
  final Model model;
  final List<String> variables;
  final double[] x;
  final double[] parameters;

  /** Reads the formula, with the names that {@code option} gave as its variables. */
  Problem(
      FormulaSource formula,
      String option,
      List<String> point,
      ParameterOption fixed,
      Terminal terminal) {
    String text = formula.text(terminal);
    Assignments given = Assignments.parse(option, point);
    Assignments bound = fixed.assignments();
    variables = given.names();
    x = given.values();
    parameters = bound.values();
    model =
        formula.parse(
            terminal, parser -> parse(parser, text, option, given.names(), bound.names()));
  }

  private static Model parse(
      FormulaParser parser,
      String text,
      String option,
      List<String> variables,
      List<String> parameters) {
    if (!variables.isEmpty()) {
      return parser.parse(text, variables, parameters);
    }
    try {
      return parser.parse(text, variables, parameters);
    } catch (FormulaException e) {
      // A malformed formula fails here again, with the message that fits it.
      List<String> free = new ArrayList<>(names(parser.parse(text, parameters).variables()));
      free.removeAll(new HashSet<>(parameters));
      if (free.isEmpty()) {
        throw e;
      }
      throw new IllegalArgumentException(
          "expected a value for "
              + Names.list(free)
              + ", as in "
              + option
              + " "
              + Names.shorten(free.get(0))
              + "=1",
          e);
    }
  }

  static List<String> names(List<Variable> inputs) {
    return inputs.stream().map(Variable::name).toList();
  }

  /** The model of one output, over the same inputs. */
  static Model output(Model model, int index) {
    return Model.of(List.of(model.outputs().get(index)), model.variables(), model.parameters());
  }

  void requireOneOutput(String user) {
    if (model.outputs().size() != 1) {
      throw new IllegalArgumentException(
          user + " needs a formula with 1 output, but this one has " + model.outputs().size());
    }
  }

  /** Where a value or a first derivative stops being finite, if one does. */
  Optional<String> diagnose(Jit jit) {
    return jit.diagnose(model, x, parameters).map(Diagnosis::toString);
  }
}
