package io.github.dualjit.jmh.workload;

import io.github.dualjit.Jit;
import io.github.dualjit.code.Code;
import io.github.dualjit.expr.Model;
import io.github.dualjit.jmh.model.Example;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.LagrangianKernel;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.text.Formula;
import java.util.List;

/** A structured model from text, from its Java method, and by hand. */
public record Structured(Example example) implements Workload {
  /** Computes a derivative. */
  private interface Derivative {
    double at(double[] x, double[] vector, double[] entries);
  }

  @Override
  public String id() {
    return example.id();
  }

  @Override
  public int size() {
    return example.point().length;
  }

  @Override
  public double tolerance(Contestant contestant) {
    return 1e-8;
  }

  @Override
  public List<Contestant> contestants() {
    return List.of(Contestant.MASKED, Contestant.FROM_CODE, Contestant.VECTOR, Contestant.HAND);
  }

  @Override
  public Call prepare(Contestant contestant) {
    if (example instanceof Example.Sparse sparse) {
      return contestant == Contestant.HAND
          ? call(sparse::byHand, sparse.places())
          : matrix(sparse, contestant);
    }
    Example.Objective objective = (Example.Objective) example;
    if (contestant == Contestant.HAND) {
      return call((x, gradient, none) -> objective.byHand(x, gradient), new int[2][0]);
    }
    Model model =
        contestant == Contestant.FROM_CODE ? Code.of(size(), objective::value) : fromText();
    GradientKernel kernel = contestant.jit().gradient(model);
    return call((x, gradient, none) -> kernel.evaluate(x, gradient), new int[2][0]);
  }

  private Model fromText() {
    return Formula.parse(example.text()).withData(example.data());
  }

  private Call matrix(Example.Sparse sparse, Contestant contestant) {
    Model model =
        contestant == Contestant.FROM_CODE
            ? Code.of(size(), sparse.outputs(), sparse::values)
            : fromText();
    Jit jit = contestant.jit();
    double[] weights = sparse.weights();
    if (weights.length > 0) {
      LagrangianKernel kernel = jit.sparseLagrangian(model);
      return call(
          (x, gradient, entries) -> kernel.evaluate(x, weights, gradient, entries),
          places(kernel.layout()));
    }
    JacobianKernel kernel = jit.sparseJacobian(model);
    Derivative derivative =
        (x, outputs, entries) -> {
          kernel.evaluate(x, outputs, entries);
          return 0;
        };
    return call(derivative, places(kernel.layout()));
  }

  private static int[][] places(Sparsity layout) {
    return new int[][] {layout.rowIndices(), layout.columnIndices()};
  }

  /** Contestants order a matrix as they like, so it is compared as its product with the point. */
  private Call call(Derivative derivative, int[][] places) {
    double[] point = example.point();
    boolean isSymmetric =
        !(example instanceof Example.Sparse sparse && sparse.weights().length == 0);
    double[] vector = new double[isSymmetric ? point.length : ((Example.Sparse) example).outputs()];
    double[] entries = new double[places[0].length];
    return new Call(point) {
      @Override
      double at(double[] x) {
        return derivative.at(x, vector, entries);
      }

      @Override
      List<double[]> outputs() {
        double[] product = new double[entries.length == 0 ? 0 : vector.length];
        for (int k = 0; k < entries.length; k++) {
          int row = places[0][k];
          int column = places[1][k];
          product[row] += entries[k] * point[column];
          if (isSymmetric && row != column) {
            product[column] += entries[k] * point[row];
          }
        }
        return List.of(vector, product);
      }
    };
  }
}
