package io.github.dualjit.examples.ipopt;

import com.sun.jna.Pointer;
import io.github.dualjit.Jit;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.LagrangianKernel;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.kernel.ValueKernel;
import java.util.List;

/** All that Ipopt asks of a model, moved between native memory and kernels. For one thread. */
final class Derivatives {
  private final ValueKernel objective;
  private final GradientKernel objectiveGradient;
  private final ValueKernel constraints;
  private final JacobianKernel jacobian;
  private final LagrangianKernel lagrangian;

  private final double[] point;
  private final double[] gradient;
  private final double[] values;
  private final double[] weights;
  private final double[] jacobianEntries;
  private final double[] hessianEntries;

  /** The first output is the objective, and the others are the constraints. */
  Derivatives(Jit jit, Model model) {
    List<Expr> outputs = model.outputs();
    Model first = Model.of(outputs.subList(0, 1), model.variables(), model.parameters());
    Model rest =
        Model.of(outputs.subList(1, outputs.size()), model.variables(), model.parameters());
    objective = jit.value(first);
    objectiveGradient = jit.gradient(first);
    constraints = jit.value(rest);
    jacobian = jit.sparseJacobian(rest);
    lagrangian = jit.sparseLagrangian(model);

    point = new double[model.variables().size()];
    gradient = new double[point.length];
    values = new double[outputs.size() - 1];
    weights = new double[outputs.size()];
    jacobianEntries = new double[jacobian.layout().size()];
    hessianEntries = new double[lagrangian.layout().size()];
  }

  Sparsity jacobianLayout() {
    return jacobian.layout();
  }

  Sparsity hessianLayout() {
    return lagrangian.layout();
  }

  void objective(Pointer x, Pointer result) {
    result.setDouble(0, objective.evaluate(read(x)));
  }

  void gradient(Pointer x, Pointer result) {
    objectiveGradient.evaluate(read(x), gradient);
    result.write(0, gradient, 0, gradient.length);
  }

  void constraints(Pointer x, Pointer result) {
    constraints.evaluate(read(x), values);
    result.write(0, values, 0, values.length);
  }

  void jacobian(Pointer x, Pointer result) {
    jacobian.evaluate(read(x), values, jacobianEntries);
    result.write(0, jacobianEntries, 0, jacobianEntries.length);
  }

  void hessian(Pointer x, double objectiveWeight, Pointer multipliers, Pointer result) {
    weights[0] = objectiveWeight;
    multipliers.read(0, weights, 1, values.length);
    lagrangian.evaluate(read(x), weights, gradient, hessianEntries);
    result.write(0, hessianEntries, 0, hessianEntries.length);
  }

  static void pattern(Sparsity layout, Pointer rows, Pointer columns) {
    rows.write(0, layout.rowIndices(), 0, layout.size());
    columns.write(0, layout.columnIndices(), 0, layout.size());
  }

  private double[] read(Pointer x) {
    x.read(0, point, 0, point.length);
    return point;
  }
}
