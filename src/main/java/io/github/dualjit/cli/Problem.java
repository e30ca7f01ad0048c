package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Diagnosis;
import io.github.dualjit.text.Formula;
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
    try {
      model = formula.parse(terminal, parser -> parser.parse(text, given.names(), bound.names()));
    } catch (IllegalArgumentException fault) {
      List<String> missing = withoutValues(text, given, bound);
      if (missing.isEmpty()) {
        throw fault;
      }
      throw new IllegalArgumentException(
          (fault.getMessage() + "\nThere is no value for " + Names.list(missing))
              + ("; add one as in " + option + " " + Names.shorten(missing.get(0)) + "=1"),
          fault);
    }
  }

  /** The names that the text uses and that have no value; none if something else is wrong. */
  private static List<String> withoutValues(String text, Assignments given, Assignments bound) {
    List<String> known = new ArrayList<>(given.names());
    known.addAll(bound.names());
    try {
      List<String> used = new ArrayList<>(names(Formula.parser().parse(text, known).variables()));
      used.removeAll(new HashSet<>(known));
      return used;
    } catch (IllegalArgumentException malformed) {
      return List.of();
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
