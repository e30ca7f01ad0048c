package io.github.dualjit.solver.algebra;

import java.util.Arrays;

/**
 * The eigenvalues of a symmetric matrix, by reflections to three diagonals and then QR steps with
 * Wilkinson's shift. Its arrays are in no particular order.
 */
public final class Eigenvalues {
  private static final int MOST_STEPS_FOR_EACH = 60;

  public final double[] values;

  /** Each has length 1. */
  public final double[][] vectors;

  /** Entry i joins i and i + 1. */
  private final double[] beside;

  /** Spoils the matrix, whose squares must not overflow. */
  public Eigenvalues(double[][] matrix) {
    int order = matrix.length;
    values = new double[order];
    beside = new double[order];
    vectors = Vectors.identity(order);
    double size = 0;
    for (int k = order - 1; k >= 0; k--) {
      values[k] = matrix[k][k];
      if (k > 0) {
        beside[k - 1] = reflect(matrix, k);
        size = Math.max(size, Math.abs(beside[k - 1]));
      }
      size = Math.max(size, Math.abs(values[k]));
    }
    double negligible = Math.ulp(size) / 4;
    int last = order - 1;
    for (int step = 0; last > 0 && step < MOST_STEPS_FOR_EACH * order; step++) {
      int first = last;
      while (first > 0 && Math.abs(beside[first - 1]) > negligible) {
        first--;
      }
      if (first == last) {
        last--;
      } else {
        chase(first, last);
      }
    }
  }

  /** Clears row k left of the entry beside its diagonal, and returns that entry. */
  private double reflect(double[][] matrix, int k) {
    double[] normal = Arrays.copyOf(matrix[k], k);
    if (Vectors.norm(Arrays.copyOf(normal, k - 1)) == 0) {
      return normal[k - 1];
    }
    double entry = -Math.copySign(Vectors.norm(normal), normal[k - 1]);
    normal[k - 1] -= entry;
    normal = Vectors.unit(normal);
    double[] image = new double[k];
    for (int i = 0; i < k; i++) {
      image[i] = Vectors.dot(matrix[i], normal, k);
    }
    Vectors.addMultiple(image, -Vectors.dot(image, normal), normal, k);
    double[] mirrored = Vectors.combination(Arrays.copyOf(vectors, k), normal, vectors.length);
    for (int i = 0; i < k; i++) {
      Vectors.addMultiple(matrix[i], -2 * normal[i], image, k);
      Vectors.addMultiple(matrix[i], -2 * image[i], normal, k);
      Vectors.addMultiple(vectors[i], -2 * normal[i], mirrored, mirrored.length);
    }
    return entry;
  }

  /** One implicit QR step, which chases a bulge down a block. */
  private void chase(int first, int last) {
    double half = (values[last - 1] - values[last]) / 2;
    double corner = beside[last - 1];
    double shift =
        values[last] - corner * (corner / (half + Math.copySign(Math.hypot(half, corner), half)));
    double kept = values[first] - shift;
    double bulge = beside[first];
    for (int k = first; k < last; k++) {
      double length = Math.hypot(kept, bulge);
      double cos = length == 0 ? 1 : kept / length;
      double sin = length == 0 ? 0 : -bulge / length;
      if (k > first) {
        beside[k - 1] = length;
      }
      double gap = values[k] - values[k + 1];
      double moved = sin * (sin * gap + 2 * cos * beside[k]);
      values[k] -= moved;
      values[k + 1] += moved;
      beside[k] = cos * sin * gap + (cos * cos - sin * sin) * beside[k];
      kept = beside[k];
      if (k + 1 < last) {
        bulge = -sin * beside[k + 1];
        beside[k + 1] *= cos;
      }
      Vectors.rotate(vectors[k], vectors[k + 1], cos, sin);
    }
  }
}
