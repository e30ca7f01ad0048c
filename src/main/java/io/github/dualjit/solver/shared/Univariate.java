package io.github.dualjit.solver.shared;

import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.List;

/** A function of one variable, with derivatives of any order. */
public final class Univariate {
  private final Scalar function;

  /** The symbolic derivatives from the first up, as far as they were needed. Guarded by this. */
  private final List<Scalar> derivatives = new ArrayList<>();

  private BoundModel highest;

  /** Refuses a model with any other number of variables or outputs. */
  public Univariate(BoundModel model) {
    if (model.variableCount() != 1) {
      throw new IllegalArgumentException(
          "a univariate function needs a model with 1 variable, but was given one with "
              + model.variableCount()
              + ": "
              + Names.list(BoundModel.names(model.model().variables())));
    }
    function = new Scalar(model, "a univariate function");
    highest = model;
  }

  /** Computes the value alone. */
  public double value(double x) {
    return function.value(new double[] {x});
  }

  /** Lists the value and then each derivative up to the order. */
  public double[] derivatives(double x, int order) {
    double[] point = {x};
    double[] result = new double[order + 1];
    result[0] = function.value(point);
    if (order >= 1) {
      result[1] = function.gradient(point)[0];
    }
    for (int k = 2; k <= order; k++) {
      result[k] = (k == 2 ? function : derivative(k - 2)).hessian(point)[0][0];
    }
    return result;
  }

  private synchronized Scalar derivative(int order) {
    while (derivatives.size() < order) {
      BoundModel next = highest.derivative();
      derivatives.add(new Scalar(next, "a derivative"));
      highest = next;
    }
    return derivatives.get(order - 1);
  }
}
