package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.solver.shared.BoundModel;
import io.github.dualjit.solver.shared.Outputs;
import java.util.ArrayList;
import java.util.List;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.OptimizationData;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.vector.constrained.Constraint;
import org.hipparchus.optim.nonlinear.vector.constrained.EqualityConstraint;
import org.hipparchus.optim.nonlinear.vector.constrained.InequalityConstraint;

/** Stacks a model's constraints by kind, because the optimizers keep only the last of each. */
final class Sqp {
  private Sqp() {}

  static OptimizationData[] arguments(
      BoundModel model, int equalities, double[] start, OptimizationData[] options) {
    int constraints = model.outputCount() - 1;
    if (constraints < 1) {
      throw new IllegalArgumentException(
          "SQP needs an objective and at least 1 constraint, but was given a model with "
              + (constraints == 0 ? "1 output" : "none"));
    }
    if (equalities < 0 || equalities > constraints) {
      throw new IllegalArgumentException(
          "expected 0 to " + constraints + " equalities, but was given " + equalities);
    }
    List<OptimizationData> arguments = new ArrayList<>(List.of(options));
    for (OptimizationData option : arguments) {
      if (option instanceof Constraint || option instanceof ObjectiveFunction) {
        throw new IllegalArgumentException(
            "SQP keeps one objective and one constraint of each kind: expected them all as outputs"
                + " of the model, but was also given a "
                + option.getClass().getName());
      }
    }
    arguments.add(new InitialGuess(model.checkedStart(start)));
    arguments.add(Objective.of(model.firstOutput()));
    if (equalities > 0) {
      arguments.add(new Equalities(Outputs.between(model, 1, 1 + equalities), start.length));
    }
    if (equalities < constraints) {
      arguments.add(
          new Inequalities(Outputs.between(model, 1 + equalities, 1 + constraints), start.length));
    }
    return arguments.toArray(new OptimizationData[0]);
  }

  private static final class Equalities extends EqualityConstraint {
    private final int dimension;
    private final LeastSquares rows;

    Equalities(Outputs outputs, int dimension) {
      super(new ArrayRealVector(outputs.size()));
      this.dimension = dimension;
      rows = new LeastSquares(outputs);
    }

    @Override
    public int dim() {
      return dimension;
    }

    @Override
    public RealVector value(RealVector x) {
      return rows.computeValue(x.toArray());
    }

    @Override
    public RealMatrix jacobian(RealVector x) {
      return rows.computeJacobian(x.toArray());
    }
  }

  private static final class Inequalities extends InequalityConstraint {
    private final int dimension;
    private final LeastSquares rows;

    Inequalities(Outputs outputs, int dimension) {
      super(new ArrayRealVector(outputs.size()));
      this.dimension = dimension;
      rows = new LeastSquares(outputs);
    }

    @Override
    public int dim() {
      return dimension;
    }

    @Override
    public RealVector value(RealVector x) {
      return rows.computeValue(x.toArray());
    }

    @Override
    public RealMatrix jacobian(RealVector x) {
      return rows.computeJacobian(x.toArray());
    }
  }
}
