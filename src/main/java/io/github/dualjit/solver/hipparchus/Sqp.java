package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.solver.hipparchus.LinearRows.Row;
import io.github.dualjit.solver.shared.BoundModel;
import io.github.dualjit.solver.shared.Outputs;
import java.util.ArrayList;
import java.util.List;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.BlockRealMatrix;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.OptimizationData;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.vector.constrained.Constraint;
import org.hipparchus.optim.nonlinear.vector.constrained.EqualityConstraint;
import org.hipparchus.optim.nonlinear.vector.constrained.InequalityConstraint;
import org.jspecify.annotations.Nullable;

/** Stacks a model's constraints by kind, because the optimizers keep only the last of each. */
final class Sqp {
  private Sqp() {}

  static OptimizationData[] arguments(
      BoundModel model, int equalities, double[] start, OptimizationData[] options) {
    List<OptimizationData> arguments = new ArrayList<>(List.of(options));
    arguments.forEach(Sqp::requireUsable);
    LinearRows linear = new LinearRows(arguments, start.length);
    int constraints = model.outputCount() - 1;
    if (constraints < (linear.equalities.isEmpty() && linear.inequalities.isEmpty() ? 1 : 0)) {
      throw new IllegalArgumentException(
          "SQP needs an objective and at least 1 constraint, but was given a model with "
              + (constraints == 0 ? "1 output" : "none"));
    }
    if (equalities < 0 || equalities > constraints) {
      throw new IllegalArgumentException(
          "expected 0 to " + constraints + " equalities, but was given " + equalities);
    }
    arguments.add(new InitialGuess(model.checkedStart(start)));
    arguments.add(Objective.of(model.firstOutput()));
    Stack zero = new Stack(model, 1, equalities, linear.equalities, start.length);
    if (zero.size() > 0) {
      arguments.add(new Equalities(zero));
    }
    Stack nonNegative =
        new Stack(
            model, 1 + equalities, constraints - equalities, linear.inequalities, start.length);
    if (nonNegative.size() > 0) {
      arguments.add(new Inequalities(nonNegative));
    }
    return arguments.toArray(new OptimizationData[0]);
  }

  private static void requireUsable(OptimizationData option) {
    if (option instanceof Constraint || option instanceof ObjectiveFunction) {
      throw new IllegalArgumentException(
          "SQP keeps one objective and one constraint of each kind: expected them all as outputs"
              + " of the model, but was also given a "
              + option.getClass().getName());
    }
    // Negating here would have the optimizer report the maximum with the wrong sign.
    if (option == GoalType.MAXIMIZE) {
      throw new IllegalArgumentException(
          "SQP only minimizes: in place of GoalType.MAXIMIZE, negate the model's first output");
    }
  }

  /** Some outputs of the model, and below them some linear rows. */
  private static final class Stack {
    private final @Nullable LeastSquares outputs;
    private final int outputCount;
    private final List<Row> rows;
    private final int dimension;

    Stack(BoundModel model, int first, int outputCount, List<Row> rows, int dimension) {
      outputs =
          outputCount == 0
              ? null
              : new LeastSquares(Outputs.between(model, first, first + outputCount));
      this.outputCount = outputCount;
      this.rows = rows;
      this.dimension = dimension;
    }

    int size() {
      return outputCount + rows.size();
    }

    RealVector value(RealVector x) {
      RealVector values = new ArrayRealVector(size());
      if (outputs != null) {
        values.setSubVector(0, outputs.computeValue(x.toArray()));
      }
      for (int i = 0; i < rows.size(); i++) {
        values.setEntry(outputCount + i, rows.get(i).slopes().dotProduct(x) - rows.get(i).level());
      }
      return values;
    }

    RealMatrix jacobian(RealVector x) {
      if (outputs != null && rows.isEmpty()) {
        return outputs.computeJacobian(x.toArray());
      }
      RealMatrix matrix = new BlockRealMatrix(size(), dimension);
      if (outputs != null) {
        matrix.setSubMatrix(outputs.computeJacobian(x.toArray()).getData(), 0, 0);
      }
      for (int i = 0; i < rows.size(); i++) {
        matrix.setRowVector(outputCount + i, rows.get(i).slopes());
      }
      return matrix;
    }
  }

  private static final class Equalities extends EqualityConstraint {
    private final Stack rows;

    Equalities(Stack rows) {
      super(new ArrayRealVector(rows.size()));
      this.rows = rows;
    }

    @Override
    public int dim() {
      return rows.dimension;
    }

    @Override
    public RealVector value(RealVector x) {
      return rows.value(x);
    }

    @Override
    public RealMatrix jacobian(RealVector x) {
      return rows.jacobian(x);
    }
  }

  private static final class Inequalities extends InequalityConstraint {
    private final Stack rows;

    Inequalities(Stack rows) {
      super(new ArrayRealVector(rows.size()));
      this.rows = rows;
    }

    @Override
    public int dim() {
      return rows.dimension;
    }

    @Override
    public RealVector value(RealVector x) {
      return rows.value(x);
    }

    @Override
    public RealMatrix jacobian(RealVector x) {
      return rows.jacobian(x);
    }
  }
}
