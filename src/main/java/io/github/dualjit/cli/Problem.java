package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.binding.Models;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.inputs.InputOptions;
import io.github.dualjit.cli.inputs.Inputs;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Diagnosis;
import java.util.List;
import java.util.Optional;

/** A model with a value for each of its inputs. */
final class Problem {
  /** A diagnosis writes the model out, which is not worth minutes and gigabytes. */
  private static final int NODES_FOR_A_DIAGNOSIS = 2_000_000;

  final Model model;
  final List<String> variables;
  final double[] x;
  final double[] parameters;

  /** Reads the formula, with the values of its variables from {@code option}. */
  Problem(
      FormulaSource formula,
      String option,
      List<String> point,
      InputOptions options,
      Terminal terminal) {
    Inputs inputs = Inputs.atPoint(formula, option, point, options, terminal);
    model = inputs.model;
    variables = Models.binding(model).variableNames();
    x = inputs.x;
    parameters = inputs.parameters;
    if (model.outputCount() == 0) {
      throw new IllegalArgumentException("the model has no output, since its loops take no step");
    }
  }

  /** Whether it has declarations, loops or functions, and so is not to be written out. */
  static boolean isStructured(Model model) {
    return !Models.binding(model).isPlain();
  }

  static List<String> names(List<Variable> inputs) {
    return inputs.stream().map(Variable::name).toList();
  }

  void requireOneOutput(String user) {
    requireOneOutput(model, user);
  }

  static void requireOneOutput(Model model, String user) {
    if (model.outputCount() != 1) {
      throw new IllegalArgumentException(
          user + " needs a formula with 1 output, but this one has " + model.outputCount());
    }
  }

  /** Where a value or a first derivative stops being finite. Ask only if one does. */
  Optional<String> diagnose(Jit jit) {
    if (!isStructured(model)) {
      return jit.diagnose(model, x, parameters).map(Diagnosis::toString);
    }
    try {
      return jit.with(jit.limits().withNodes(NODES_FOR_A_DIAGNOSIS))
          .diagnose(model, x, parameters)
          .map(Diagnosis::toString);
    } catch (IllegalArgumentException pastTheLimit) {
      return Optional.of(
          "a value or a derivative is not finite; with less data, this would say where that began");
    }
  }
}
