package io.github.dualjit.runtime;

/** Dot products of blocks. Each adds its even and its odd rows apart, and then the two. */
final class BlockProducts {
  private BlockProducts() {}

  /** Writes the products of block i with blocks 0 to i, four at a time to save on loads. */
  static void row(double[][] blocks, int i, int count, double[] totals, int at) {
    for (int j = 0; j <= i; j += 4) {
      double[] u = blocks[i];
      double[] a = blocks[j];
      double[] b = blocks[Math.min(j + 1, i)];
      double[] c = blocks[Math.min(j + 2, i)];
      double[] d = blocks[Math.min(j + 3, i)];
      double a0 = 0;
      double a1 = 0;
      double b0 = 0;
      double b1 = 0;
      double c0 = 0;
      double c1 = 0;
      double d0 = 0;
      double d1 = 0;
      int r = 0;
      for (; r < count - 1; r += 2) {
        double even = u[r];
        double odd = u[r + 1];
        a0 += even * a[r];
        a1 += odd * a[r + 1];
        b0 += even * b[r];
        b1 += odd * b[r + 1];
        c0 += even * c[r];
        c1 += odd * c[r + 1];
        d0 += even * d[r];
        d1 += odd * d[r + 1];
      }
      if (r < count) {
        a0 += u[r] * a[r];
        b0 += u[r] * b[r];
        c0 += u[r] * c[r];
        d0 += u[r] * d[r];
      }
      totals[at + Math.min(j + 3, i)] = d0 + d1;
      totals[at + Math.min(j + 2, i)] = c0 + c1;
      totals[at + Math.min(j + 1, i)] = b0 + b1;
      totals[at + j] = a0 + a1;
    }
  }

  /** One product, skipping the rows in which a partial is zero. */
  static double masked(double[] partial, double[] other, boolean otherIsPartial, int count) {
    double even = 0;
    double odd = 0;
    for (int r = 0; r < count; r++) {
      boolean skipped = partial[r] == 0 || (otherIsPartial && other[r] == 0);
      double product = skipped ? 0 : partial[r] * other[r];
      even += r % 2 == 0 ? product : 0;
      odd += r % 2 == 0 ? 0 : product;
    }
    return even + odd;
  }
}
