package io.github.dualjit.jmh.model;

import java.util.List;
import java.util.Map;

/** One structured model with its data. Its hand-written derivative allocates nothing. */
public interface Example {
  String id();

  /** Returns the model as text. */
  String text();

  /**
   * Returns what the text needs: numbers, {@code int[]}, {@code double[]} and {@code double[][]}.
   */
  Map<String, Object> data();

  /** Returns a point away from the optimum. */
  double[] point();

  /** An objective, whose gradient is timed. */
  interface Objective extends Example {
    /** Computes it as someone would who had no thought of derivatives. */
    double value(double[] x);

    double byHand(double[] x, double[] gradient);
  }

  /** A function with many outputs, whose sparse matrix is timed. */
  interface Sparse extends Example {
    int outputs();

    /** Computes them as someone would who had no thought of derivatives. */
    void values(double[] x, double[] outputs);

    /** Returns the weights of a Lagrangian, or none for a Jacobian. */
    double[] weights();

    /** Returns the row of each hand-written entry, and then the column of each. */
    int[][] places();

    /** Fills a Jacobian's outputs or a Lagrangian's gradient, and returns 0 or the Lagrangian. */
    double byHand(double[] x, double[] vector, double[] entries);
  }

  static List<String> ids() {
    return List.of(
        "regression",
        "mixture",
        "groups",
        "springs",
        "all-pairs",
        "garch",
        "cart-pole",
        "heat",
        "cholesky",
        "bundle",
        "power-flow");
  }

  static Example named(String id) {
    return switch (id) {
      case "regression" -> new Regression();
      case "mixture" -> new Mixture();
      case "groups" -> new Groups();
      case "springs" -> new Springs();
      case "all-pairs" -> new AllPairs();
      case "garch" -> new Garch();
      case "cart-pole" -> new CartPole();
      case "heat" -> new Heat();
      case "cholesky" -> new Cholesky();
      case "bundle" -> new Bundle();
      case "power-flow" -> new PowerFlow();
      default -> throw new IllegalArgumentException("no model is called " + id);
    };
  }
}
