package io.github.dualjit.solver;

import io.github.dualjit.solver.descent.Inverse;
import io.github.dualjit.tree.Heap;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The covariance of a {@link Solution}'s variables. Entries are worked out when they are asked for,
 * so a few of them are cheap even where the whole matrix would not fit the heap.
 *
 * <p>A variable on a bound counts as fixed there, and its own entries are NaN. One that the data
 * cannot determine has an infinite variance, and NaN for its other entries.
 */
public final class Covariance {
  private final Inverse inverse;
  private final int[] inner;
  private final int count;
  private final double factor;

  Covariance(Inverse inverse, int[] inner, int count, double factor) {
    this.inverse = inverse;
    this.inner = inner;
    this.count = count;
    this.factor = factor;
  }

  /**
   * Leaves out the scatter about a fit, for residuals that were divided by known uncertainties.
   *
   * @return the inverse of {@code J'J} alone; after a minimization, the same numbers as before
   */
  public Covariance unscaled() {
    return new Covariance(inverse, inner, count, 1);
  }

  /**
   * Counts what the data determine. The degrees of freedom of a fit are its residuals less this.
   *
   * @return how many combinations of the variables off their bounds are determined
   */
  public int rank() {
    return inverse.rank();
  }

  /**
   * Gives the square root of a variance.
   *
   * @param variable its position
   * @return its standard error
   * @throws IndexOutOfBoundsException if there is no such variable
   */
  public double standardError(int variable) {
    return Math.sqrt(block(variable)[0][0]);
  }

  /**
   * Gives the whole matrix.
   *
   * @return a new row for each variable
   * @throws IllegalArgumentException if the heap cannot hold it
   */
  public double[][] matrix() {
    return block(IntStream.range(0, count).toArray());
  }

  /**
   * Gives the rows and columns of some variables.
   *
   * @param variables their positions, in any order
   * @return a new square matrix in that order
   * @throws IndexOutOfBoundsException if there is no such variable
   * @throws IllegalArgumentException if the heap cannot hold it
   */
  public double[][] block(int... variables) {
    int size = variables.length;
    Heap.require(
        "a covariance of " + size + " variables", 8L * size * size, "ask for a block of it");
    int[] places =
        Arrays.stream(variables)
            .map(variable -> Arrays.binarySearch(inner, Objects.checkIndex(variable, count)))
            .toArray();
    double[][] block = new double[size][size];
    for (int i = 0; i < size; i++) {
      double[] column = places[i] < 0 ? new double[0] : column(places[i]);
      double own = places[i] < 0 ? Double.NaN : column[places[i]];
      block[i][i] = Double.isInfinite(own) ? own : factor * own;
      for (int j = 0; j < i; j++) {
        boolean isKnown = Double.isFinite(own) && Double.isFinite(block[j][j]);
        block[i][j] = isKnown ? factor * column[places[j]] : Double.NaN;
        block[j][i] = block[i][j];
      }
    }
    return block;
  }

  private double[] column(int place) {
    synchronized (inverse) {
      return inverse.column(place);
    }
  }
}
