package io.github.dualjit.solver.algebra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The point nearest to the origin in the hull of a growing set of vectors, by Wolfe's method. */
public final class ConvexHull {
  private static final double LEAST_PIVOT = 1e-15;

  /** The corners of the face that holds the nearest point. The others are forgotten. */
  private final List<double[]> corners = new ArrayList<>();

  private double[] weights = {};

  /**
   * Adds a vector of about unit length at most. Returns false if it lies in the face's own plane.
   */
  public boolean add(double[] vector) {
    corners.add(vector);
    weights = Arrays.copyOf(weights, corners.size());
    while (true) {
      double[] wanted = nearestInPlane();
      if (wanted == null) {
        return false;
      }
      int blocking = -1;
      double share = 1;
      for (int k = 0; k < wanted.length; k++) {
        if (wanted[k] < 0 && weights[k] / (weights[k] - wanted[k]) <= share) {
          share = weights[k] / (weights[k] - wanted[k]);
          blocking = k;
        }
      }
      weights = Vectors.along(Vectors.scaled(1 - share, weights), share, wanted);
      if (blocking < 0) {
        return true;
      }
      corners.remove(blocking);
      System.arraycopy(weights, blocking + 1, weights, blocking, corners.size() - blocking);
      weights = Arrays.copyOf(weights, corners.size());
    }
  }

  private double @Nullable [] nearestInPlane() {
    double[][] products = new double[corners.size()][];
    for (int i = 0; i < products.length; i++) {
      double[] corner = corners.get(i);
      products[i] = new double[i + 1];
      Arrays.setAll(products[i], j -> 1 + Vectors.dot(corner, corners.get(j)));
    }
    Cholesky factor = Cholesky.of(products, LEAST_PIVOT);
    if (factor == null) {
      return null;
    }
    double[] solution = factor.solve(Vectors.filled(products.length, 1));
    return Vectors.scaled(1 / Arrays.stream(solution).sum(), solution);
  }

  public double[] nearest() {
    return Vectors.combination(corners.toArray(double[][]::new), weights, corners.get(0).length);
  }
}
