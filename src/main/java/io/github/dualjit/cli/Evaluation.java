package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.JsonObject;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.JacobianKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A model's values and derivatives at one point. */
final class Evaluation {
  /** Each is compiled by itself. */
  private static final int MOST_DERIVATIVE_MODELS = 200;

  final double[] values;
  final Entries jacobian;

  /** One for each output, or none. */
  final List<Entries> hessians;

  private Evaluation(double[] values, Entries jacobian, List<Entries> hessians) {
    this.values = values;
    this.jacobian = jacobian;
    this.hessians = hessians;
  }

  static Evaluation of(Problem problem, Jit jit, boolean withHessians) {
    Model model = problem.model;
    double[] values = new double[model.outputCount()];
    Entries jacobian;
    if (values.length == 1) {
      double[] gradient = new double[problem.x.length];
      values[0] =
          jit.gradient(model).withParameters(problem.parameters).evaluate(problem.x, gradient);
      jacobian = Entries.ofRow(gradient);
    } else {
      jacobian = jacobian(problem, jit, model, values);
    }
    return new Evaluation(values, jacobian, withHessians ? hessians(problem, jit) : List.of());
  }

  private static Entries jacobian(Problem problem, Jit jit, Model model, double[] values) {
    JacobianKernel kernel = MatrixKernels.jacobian(jit, model, problem.parameters);
    double[] entries = new double[kernel.layout().size()];
    kernel.evaluate(problem.x, values, entries);
    return MatrixKernels.isDense(model, values.length)
        ? Entries.ofDense(values.length, problem.x.length, entries, false)
        : Entries.of(kernel.layout(), entries, false);
  }

  private static List<Entries> hessians(Problem problem, Jit jit) {
    Model model = problem.model;
    if (model.outputCount() == 1) {
      return List.of(hessian(problem, jit, model));
    }
    if (Problem.isStructured(model)) {
      return hessiansByRow(problem, jit);
    }
    return model.outputs().stream()
        .map(output -> Model.of(List.of(output), model.variables(), model.parameters()))
        .map(single -> hessian(problem, jit, single))
        .toList();
  }

  private static Entries hessian(Problem problem, Jit jit, Model model) {
    int count = problem.x.length;
    HessianKernel kernel = MatrixKernels.hessian(jit, model, problem.parameters);
    double[] entries = new double[kernel.layout().size()];
    kernel.evaluate(problem.x, new double[count], entries);
    return MatrixKernels.isDense(model, count)
        ? Entries.ofDense(count, count, entries, true)
        : Entries.of(kernel.layout(), entries, true);
  }

  /** Outputs in a loop cannot be taken apart, but a derivative's Jacobian has a row for each. */
  private static List<Entries> hessiansByRow(Problem problem, Jit jit) {
    int count = problem.x.length;
    if (count > MOST_DERIVATIVE_MODELS) {
      throw new IllegalArgumentException(
          "--hessian takes a structured model with several outputs only up to "
              + (MOST_DERIVATIVE_MODELS + " variables, but this one has " + Digits.grouped(count)));
    }
    double[][] matrices = new double[problem.model.outputCount()][count * count];
    for (int row = 0; row < count; row++) {
      Model slopes = problem.model.derivative(problem.model.variables().get(row));
      Entries second = jacobian(problem, jit, slopes, new double[matrices.length]);
      for (int entry = 0; entry < second.size(); entry++) {
        int output = second.row(entry);
        int column = second.column(entry);
        matrices[output][row * count + column] = second.get(output, column);
      }
    }
    return Arrays.stream(matrices).map(each -> Entries.ofDense(count, count, each, true)).toList();
  }

  Evaluation minus(Evaluation other) {
    double[] differences = new double[values.length];
    Arrays.setAll(differences, output -> Entries.difference(values[output], other.values[output]));
    List<Entries> second = new ArrayList<>();
    for (int output = 0; output < hessians.size(); output++) {
      second.add(hessians.get(output).minus(other.hessians.get(output)));
    }
    return new Evaluation(differences, jacobian.minus(other.jacobian), second);
  }

  /** Says what is not finite or is lost to the range, and why, if anything is. */
  Optional<String> fault(Problem problem, Jit jit) {
    if (!Arrays.stream(values).allMatch(Double::isFinite) || jacobian.firstNotFinite() >= 0) {
      return problem
          .diagnose(jit, values)
          .or(() -> Optional.of("a derivative is not finite; --strategy forward may avoid that"));
    }
    Optional<String> loss = problem.diagnoseLoss(jit, values);
    if (loss.isPresent()) {
      return loss;
    }
    for (int output = 0; output < hessians.size(); output++) {
      Entries hessian = hessians.get(output);
      int entry = hessian.firstNotFinite();
      if (entry >= 0) {
        int row = hessian.row(entry);
        int column = hessian.column(entry);
        return Optional.of(
            ("the first derivatives are finite, but "
                    + Labels.second(problem.model, output, row, column))
                + (" is " + hessian.get(row, column)));
      }
    }
    return Optional.empty();
  }

  JsonObject addTo(JsonObject json) {
    if (values.length == 1) {
      json.put("value", values[0]).put("gradient", jacobian.denseRows().get(0));
      return hessians.isEmpty() ? json : json.put("hessian", hessians.get(0).denseRows());
    }
    json.put("values", values).put("jacobian", jacobian.denseRows());
    return hessians.isEmpty()
        ? json
        : json.put("hessians", hessians.stream().map(Entries::denseRows).toList());
  }
}
