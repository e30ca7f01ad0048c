package io.github.dualjit.examples.ipopt;

import com.sun.jna.Pointer;
import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.LagrangianKernel;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.kernel.ValueKernel;
import java.util.Arrays;

/** All that Ipopt asks of a model, moved between native memory and kernels. For one thread. */
final class Derivatives {
  private final ValueKernel outputs;
  private final JacobianKernel jacobian;
  private final LagrangianKernel lagrangian;

  private final double[] point;
  private final double[] gradient;
  private final double[] values;
  private final double[] weights;
  private final double[] jacobianEntries;
  private final double[] hessianEntries;

  /** How many entries of the Jacobian are the objective's. They come first. */
  private final int objectiveEntries;

  /** The first output is the objective, and the others are the constraints. */
  Derivatives(Jit jit, Model model) {
    outputs = jit.value(model);
    jacobian = jit.sparseJacobian(model);
    lagrangian = jit.sparseLagrangian(model);
    objectiveEntries = jacobian.layout().rowPointers()[1];

    point = new double[model.variableCount()];
    gradient = new double[point.length];
    values = new double[model.outputCount()];
    weights = new double[values.length];
    jacobianEntries = new double[jacobian.layout().size()];
    hessianEntries = new double[lagrangian.layout().size()];
  }

  /** Counts the entries of the constraints' Jacobian. */
  int jacobianSize() {
    return jacobianEntries.length - objectiveEntries;
  }

  int hessianSize() {
    return hessianEntries.length;
  }

  void objective(Pointer x, Pointer result) {
    outputs.evaluate(read(x), values);
    result.setDouble(0, values[0]);
  }

  void gradient(Pointer x, Pointer result) {
    jacobian.evaluate(read(x), values, jacobianEntries);
    Arrays.fill(gradient, 0);
    for (int entry = 0; entry < objectiveEntries; entry++) {
      gradient[jacobian.layout().column(entry)] = jacobianEntries[entry];
    }
    result.write(0, gradient, 0, gradient.length);
  }

  void constraints(Pointer x, Pointer result) {
    outputs.evaluate(read(x), values);
    result.write(0, values, 1, values.length - 1);
  }

  void jacobian(Pointer x, Pointer result) {
    jacobian.evaluate(read(x), values, jacobianEntries);
    result.write(0, jacobianEntries, objectiveEntries, jacobianSize());
  }

  void hessian(Pointer x, double objectiveWeight, Pointer multipliers, Pointer result) {
    weights[0] = objectiveWeight;
    multipliers.read(0, weights, 1, weights.length - 1);
    lagrangian.evaluate(read(x), weights, gradient, hessianEntries);
    result.write(0, hessianEntries, 0, hessianEntries.length);
  }

  void jacobianPattern(Pointer rows, Pointer columns) {
    Sparsity layout = jacobian.layout();
    int[] constraints = Arrays.stream(layout.rowIndices()).map(row -> row - 1).toArray();
    rows.write(0, constraints, objectiveEntries, jacobianSize());
    columns.write(0, layout.columnIndices(), objectiveEntries, jacobianSize());
  }

  void hessianPattern(Pointer rows, Pointer columns) {
    rows.write(0, lagrangian.layout().rowIndices(), 0, hessianSize());
    columns.write(0, lagrangian.layout().columnIndices(), 0, hessianSize());
  }

  private double[] read(Pointer x) {
    x.read(0, point, 0, point.length);
    return point;
  }
}
