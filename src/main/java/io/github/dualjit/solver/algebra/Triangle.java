package io.github.dualjit.solver.algebra;

/**
 * The triangle of the QR factorization of any number of rows, which it takes in a block at a time.
 * Normal equations would be a little cheaper, but they square the condition number.
 */
public final class Triangle {
  /** A block of this many rows stays in cache. */
  public static final int BLOCK = 512;

  private final double[][] columns;

  public Triangle(int order) {
    columns = new double[order][order];
  }

  /** Its own arrays. */
  public double[][] columns() {
    return columns;
  }

  /** Takes in the first rows of these columns by Householder reflections, which spoils them. */
  public void absorb(double[][] block, int count) {
    for (int k = 0; k < block.length; k++) {
      double[] tail = block[k];
      double squares = Vectors.dot(tail, tail, count);
      if (squares == 0) {
        continue;
      }
      double old = columns[k][k];
      double diagonal = -Math.copySign(Math.sqrt(old * old + squares), old);
      double head = old - diagonal;
      columns[k][k] = diagonal;
      for (int j = k + 1; j < block.length; j++) {
        double factor = (columns[j][k] + Vectors.dot(tail, block[j], count) / head) / diagonal;
        columns[j][k] += factor * head;
        Vectors.addMultiple(block[j], factor, tail, count);
      }
    }
  }
}
