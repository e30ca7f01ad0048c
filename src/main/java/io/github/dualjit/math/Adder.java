package io.github.dualjit.math;

/** Adds up part of an array in the order of {@link Sums}. A subclass may do that in vectors. */
public class Adder {
  public static final Adder SCALAR = new Adder();

  protected Adder() {}

  public final double sum(double[] terms, int from, int count) {
    if (count <= Sums.LONGEST_FOLD) {
      return Sums.ordered(terms, from, count);
    }
    if (count > Sums.LONGEST_BLOCK) {
      int half = Sums.firstHalf(count);
      return sum(terms, from, half) + sum(terms, from + half, count - half);
    }
    int end = from + count - count % Sums.STRANDS;
    double total = strands(terms, from, end);
    for (int i = end; i < from + count; i++) {
      total += terms[i];
    }
    return total;
  }

  public final float sum(float[] terms, int from, int count) {
    if (count <= Sums.LONGEST_FOLD) {
      return Sums.ordered(terms, from, count);
    }
    if (count > Sums.LONGEST_BLOCK) {
      int half = Sums.firstHalf(count);
      return sum(terms, from, half) + sum(terms, from + half, count - half);
    }
    int end = from + count - count % Sums.STRANDS;
    float total = strands(terms, from, end);
    for (int i = end; i < from + count; i++) {
      total += terms[i];
    }
    return total;
  }

  /** Adds whole rounds of the strands, and then those in pairs. */
  protected double strands(double[] terms, int from, int to) {
    return Sums.strands(terms, from, to);
  }

  protected float strands(float[] terms, int from, int to) {
    return Sums.strands(terms, from, to);
  }
}
