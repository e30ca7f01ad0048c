package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.solver.shared.BoundModel;
import io.github.dualjit.solver.shared.Scalar;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunctionGradient;
import org.hipparchus.optim.nonlinear.vector.constrained.TwiceDifferentiableFunction;

/** An objective of the class to which the constrained optimizers cast theirs. */
final class Objective extends TwiceDifferentiableFunction {
  private final Scalar function;

  private Objective(Scalar function) {
    this.function = function;
  }

  static ObjectiveFunction of(BoundModel model) {
    return new ObjectiveFunction(new Objective(new Scalar(model, "an objective")));
  }

  static ObjectiveFunctionGradient gradientOf(BoundModel model) {
    return new ObjectiveFunctionGradient(new Scalar(model, "a gradient")::gradient);
  }

  @Override
  public int dim() {
    return function.dimension();
  }

  @Override
  public double value(double[] x) {
    return function.value(x);
  }

  @Override
  public double value(RealVector x) {
    return function.value(x.toArray());
  }

  @Override
  public RealVector gradient(RealVector x) {
    return new ArrayRealVector(function.gradient(x.toArray()), false);
  }

  @Override
  public RealMatrix hessian(RealVector x) {
    return new Array2DRowRealMatrix(function.hessian(x.toArray()), false);
  }
}
