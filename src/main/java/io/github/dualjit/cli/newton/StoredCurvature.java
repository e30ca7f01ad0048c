package io.github.dualjit.cli.newton;

import java.util.function.UnaryOperator;

/** A Hessian that is held as the entries of its lower triangle. */
final class StoredCurvature implements Curvature {
  private final int[] rows;
  private final int[] columns;
  private final double[] entries;
  private final double[] diagonal;
  private final boolean isFinite;

  /** Keeps the arrays. */
  StoredCurvature(int size, int[] rows, int[] columns, double[] entries) {
    this.rows = rows;
    this.columns = columns;
    this.entries = entries;
    isFinite = Vectors.zeroWhatIsNotFinite(entries);
    diagonal = new double[size];
    for (int entry = 0; entry < entries.length; entry++) {
      if (rows[entry] == columns[entry]) {
        diagonal[rows[entry]] = entries[entry];
      }
    }
  }

  /** From the products with each unit vector. */
  static StoredCurvature ofProducts(int size, UnaryOperator<double[]> hessianTimes) {
    int count = size * (size + 1) / 2;
    int[] rows = new int[count];
    int[] columns = new int[count];
    double[] entries = new double[count];
    for (int row = 0, entry = 0; row < size; row++) {
      double[] product = hessianTimes.apply(Vectors.axis(size, row, 1));
      for (int column = 0; column <= row; column++, entry++) {
        rows[entry] = row;
        columns[entry] = column;
        entries[entry] = product[column];
      }
    }
    return new StoredCurvature(size, rows, columns, entries);
  }

  @Override
  public double[] diagonal() {
    return diagonal;
  }

  @Override
  public double[] times(double[] vector) {
    return multiply(vector, false);
  }

  @Override
  public double[] absoluteTimes(double[] vector) {
    return multiply(vector, true);
  }

  private double[] multiply(double[] vector, boolean absolute) {
    double[] product = new double[vector.length];
    for (int entry = 0; entry < entries.length; entry++) {
      int row = rows[entry];
      int column = columns[entry];
      double below = entries[entry] * vector[column];
      double above = row == column ? 0 : entries[entry] * vector[row];
      product[row] += absolute ? Math.abs(below) : below;
      product[column] += absolute ? Math.abs(above) : above;
    }
    return product;
  }

  @Override
  public double[][] matrix() {
    double[][] matrix = new double[diagonal.length][diagonal.length];
    for (int entry = 0; entry < entries.length; entry++) {
      matrix[rows[entry]][columns[entry]] = entries[entry];
      matrix[columns[entry]][rows[entry]] = entries[entry];
    }
    return matrix;
  }

  @Override
  public boolean isFinite() {
    return isFinite;
  }
}
