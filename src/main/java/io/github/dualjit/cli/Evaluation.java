package io.github.dualjit.cli;

import io.github.dualjit.Jit;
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
    double[] values = new double[model.outputs().size()];
    Entries jacobian;
    if (values.length == 1) {
      double[] gradient = new double[problem.x.length];
      values[0] =
          jit.gradient(model).withParameters(problem.parameters).evaluate(problem.x, gradient);
      jacobian = Entries.ofRow(gradient);
    } else {
      JacobianKernel kernel = jit.sparseJacobian(model).withParameters(problem.parameters);
      double[] entries = new double[kernel.layout().size()];
      kernel.evaluate(problem.x, values, entries);
      jacobian = Entries.of(kernel.layout(), entries, false);
    }
    List<Entries> hessians = new ArrayList<>();
    for (int output = 0; withHessians && output < values.length; output++) {
      HessianKernel kernel =
          jit.sparseHessian(Problem.output(model, output)).withParameters(problem.parameters);
      double[] entries = new double[kernel.layout().size()];
      kernel.evaluate(problem.x, new double[problem.x.length], entries);
      hessians.add(Entries.of(kernel.layout(), entries, true));
    }
    return new Evaluation(values, jacobian, hessians);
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

  /** Says what is not finite and why, if anything is. */
  Optional<String> fault(Problem problem, Jit jit) {
    if (!Arrays.stream(values).allMatch(Double::isFinite) || jacobian.firstNotFinite() >= 0) {
      return problem
          .diagnose(jit)
          .or(() -> Optional.of("a derivative is not finite; --strategy forward may avoid that"));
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
