package io.github.dualjit.solver.algebra;

import java.util.Arrays;

/**
 * The singular value decomposition, by Jacobi's rotations of the columns until they are orthogonal.
 * Its arrays are in no particular order.
 */
public final class SingularValues {
  private static final int MOST_SWEEPS = 60;
  private static final double ORTHOGONAL = 4 * Math.ulp(1.0);

  public final double[] values;

  /** The left singular vectors, each times its value. */
  public final double[][] images;

  /** The right singular vectors. */
  public final double[][] directions;

  /** Takes over the columns, whose lengths should be 1 at most. */
  public SingularValues(double[][] columns) {
    images = columns;
    directions = Vectors.identity(columns.length);
    boolean turned = true;
    for (int sweep = 0; turned && sweep < MOST_SWEEPS; sweep++) {
      turned = false;
      for (int i = 0; i < columns.length; i++) {
        for (int j = i + 1; j < columns.length; j++) {
          turned |= orthogonalize(i, j);
        }
      }
    }
    values = Arrays.stream(images).mapToDouble(Vectors::norm).toArray();
  }

  private boolean orthogonalize(int i, int j) {
    double first = Vectors.dot(images[i], images[i]);
    double second = Vectors.dot(images[j], images[j]);
    double shared = Vectors.dot(images[i], images[j]);
    if (!(Math.abs(shared) > ORTHOGONAL * Math.sqrt(first) * Math.sqrt(second))
        || Math.min(first, second) < 1e-200) {
      return false;
    }
    double cotangentOfTwice = (second - first) / (2 * shared);
    double tan =
        Math.copySign(1, cotangentOfTwice)
            / (Math.abs(cotangentOfTwice) + Math.hypot(1, cotangentOfTwice));
    double cos = 1 / Math.sqrt(1 + tan * tan);
    Vectors.rotate(images[i], images[j], cos, cos * tan);
    Vectors.rotate(directions[i], directions[j], cos, cos * tan);
    return true;
  }
}
