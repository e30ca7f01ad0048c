package io.github.dualjit.cli.fit;

import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.linear.SingularValueDecomposition;

/**
 * What the data say about the parameters near one point. It comes from the singular values of the
 * Jacobian with its columns scaled to length 1, so the parameters' units play no part.
 */
final class Sensitivity {
  /** A singular value this far below the largest is rounding error. */
  private static final double NEGLIGIBLE = 1e-13;

  private static final double CLEAR = 1e-8;

  /** A parameter with this share in a direction that changes nothing is not determined. */
  private static final double INVOLVED = 1e-6;

  private final double[] lengths;
  private final double[] singular;
  private final RealMatrix directions;
  private final RealVector components;
  private final int rank;

  Sensitivity(RealMatrix jacobian, RealVector shortfall) {
    RealMatrix scaled = jacobian.copy();
    lengths = new double[jacobian.getColumnDimension()];
    for (int j = 0; j < lengths.length; j++) {
      RealVector column = jacobian.getColumnVector(j);
      lengths[j] = column.getNorm();
      scaled.setColumnVector(j, column.mapMultiply(lengths[j] == 0 ? 0 : 1 / lengths[j]));
    }
    SingularValueDecomposition svd = new SingularValueDecomposition(scaled);
    singular = svd.getSingularValues();
    directions = svd.getV();
    components = svd.getUT().operate(shortfall);
    int count = 0;
    while (count < singular.length && singular[count] > NEGLIGIBLE * singular[0]) {
      count++;
    }
    rank = count;
  }

  /** How many combinations of the parameters the data determine. */
  int rank() {
    return rank;
  }

  /** Whether the rank is above this one by far more than rounding could explain. */
  boolean clearlyExceeds(int otherRank) {
    return otherRank < rank && singular[otherRank] > CLEAR * singular[0];
  }

  /** The length of the part of the residuals that a step could remove: 0 at a minimum. */
  double removable() {
    return components.getSubVector(0, rank).getNorm();
  }

  /** How much the residuals move with one parameter. */
  double effect(int parameter) {
    return lengths[parameter];
  }

  /** Where the Gauss-Newton step from this point ends. */
  double[] stepFrom(double[] point) {
    double[] next = point.clone();
    for (int j = 0; j < next.length; j++) {
      double step = 0;
      for (int k = 0; k < rank; k++) {
        step += directions.getEntry(j, k) * components.getEntry(k) / singular[k];
      }
      next[j] += lengths[j] == 0 ? 0 : step / lengths[j];
    }
    return next;
  }

  boolean determines(int parameter) {
    return directions.getRowVector(parameter).getSubVector(rank, lengths.length - rank).getNorm()
        < INVOLVED;
  }

  /** A parameter's standard error if that of each residual is 1. */
  double unitError(int parameter) {
    double sum = 0;
    for (int k = 0; k < rank; k++) {
      double share = directions.getEntry(parameter, k) / singular[k];
      sum += share * share;
    }
    return Math.sqrt(sum) / lengths[parameter];
  }
}
