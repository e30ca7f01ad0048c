package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.binding.Models;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.inputs.InputOptions;
import io.github.dualjit.cli.inputs.Inputs;
import io.github.dualjit.compile.RangeLoss;
import io.github.dualjit.compile.Settings;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.Diagnosis;
import io.github.dualjit.tree.Heap;
import java.util.List;
import java.util.Optional;

/** A model with a value for each of its inputs. */
final class Problem {
  /** A diagnosis writes the model out, which is worth neither minutes nor the whole heap. */
  private static final int NODES_FOR_A_DIAGNOSIS = (int) Math.min(2_000_000, Heap.bytes() / 512);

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

  /** Where one of these values, or a first derivative, stops being finite. Ask only if one does. */
  Optional<String> diagnose(Jit jit, double... values) {
    try {
      return diagnosis(jit);
    } catch (IllegalArgumentException pastTheLimit) {
      return Optional.of(
          "a value or a derivative is not finite"
              + loss(jit, values).map(lost -> ", and " + lost.advice()).orElse("")
              + "; with less data, this would say where that began");
    }
  }

  /** Where an overflow or an underflow has spoilt one of these finite values, if any has. */
  Optional<String> diagnoseLoss(Jit jit, double[] values) {
    Optional<RangeLoss> loss = loss(jit, values);
    try {
      return loss.isEmpty() ? Optional.empty() : diagnosis(jit);
    } catch (IllegalArgumentException pastTheLimit) {
      return loss.map(
          lost -> "a value may be lost to overflow or underflow, since " + lost.advice());
    }
  }

  private Optional<RangeLoss> loss(Jit jit, double[] values) {
    Backend backend = isStructured(model) ? Backend.BYTECODE : Backend.INTERPRETER;
    Settings settings =
        new Settings(jit.nanMode(), jit.precision(), jit.strategy(), backend, jit.limits());
    return RangeLoss.find(settings, model, x, parameters, values);
  }

  private Optional<String> diagnosis(Jit jit) {
    Jit limited =
        isStructured(model) ? jit.with(jit.limits().withNodes(NODES_FOR_A_DIAGNOSIS)) : jit;
    return limited.diagnose(model, x, parameters).map(Diagnosis::toString);
  }
}
