package io.github.dualjit.solver.hipparchus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.OptimizationData;
import org.hipparchus.optim.SimpleBounds;
import org.hipparchus.optim.linear.LinearConstraint;
import org.hipparchus.optim.linear.LinearConstraintSet;
import org.hipparchus.optim.linear.NonNegativeConstraint;
import org.hipparchus.optim.linear.Relationship;

/** The bounds and linear constraints among some options, which the SQP optimizers never read. */
final class LinearRows {
  /** Stands for {@code slopes . x - level}. */
  record Row(RealVector slopes, double level) {}

  final List<Row> equalities = new ArrayList<>();
  final List<Row> inequalities = new ArrayList<>();
  private final int dimension;

  LinearRows(List<OptimizationData> options, int dimension) {
    this.dimension = dimension;
    for (OptimizationData option : options) {
      if (option instanceof SimpleBounds bounds) {
        addBounds(bounds.getLower(), 1);
        addBounds(bounds.getUpper(), -1);
      } else if (option instanceof NonNegativeConstraint sign && sign.isRestrictedToNonNegative()) {
        addBounds(new double[dimension], 1);
      } else if (option instanceof LinearConstraintSet set) {
        set.getConstraints().forEach(this::add);
      }
    }
  }

  private void addBounds(double[] bounds, double sign) {
    requireLength(bounds.length, "bounds on each side");
    for (int i = 0; i < dimension; i++) {
      double level = sign * bounds[i];
      if (Double.isNaN(level)) {
        throw new IllegalArgumentException("a bound is NaN in " + Arrays.toString(bounds));
      }
      // The largest double is a common way to write "no bound", and its square overflows.
      if (level > -Double.MAX_VALUE) {
        RealVector slopes = new ArrayRealVector(dimension);
        slopes.setEntry(i, sign);
        inequalities.add(new Row(slopes, level));
      }
    }
  }

  private void add(LinearConstraint constraint) {
    RealVector slopes = constraint.getCoefficients();
    requireLength(slopes.getDimension(), "coefficients in a linear constraint");
    double sign = constraint.getRelationship() == Relationship.LEQ ? -1 : 1;
    List<Row> rows = constraint.getRelationship() == Relationship.EQ ? equalities : inequalities;
    rows.add(new Row(slopes.mapMultiply(sign), sign * constraint.getValue()));
  }

  private void requireLength(int length, String what) {
    if (length != dimension) {
      throw new IllegalArgumentException(
          "expected "
              + dimension
              + " "
              + what
              + ", one for each variable, but was given "
              + length);
    }
  }
}
