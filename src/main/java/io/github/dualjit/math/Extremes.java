package io.github.dualjit.math;

/**
 * Finds the stretch of an array that decides a fold of {@code max}: from its first greatest element
 * to its last, or all of it if one is NaN. Places count from {@code from}, and the stretch of no
 * elements runs from 0 to -1.
 */
public final class Extremes {
  private Extremes() {}

  public static int firstGreatest(double[] terms, int from, int count) {
    int first = 0;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < count; i++) {
      if (!(terms[from + i] <= greatest)) {
        greatest = terms[from + i];
        first = i;
        if (Double.isNaN(greatest)) {
          return 0;
        }
      }
    }
    return first;
  }

  public static int firstGreatest(float[] terms, int from, int count) {
    int first = 0;
    float greatest = Float.NEGATIVE_INFINITY;
    for (int i = 0; i < count; i++) {
      if (!(terms[from + i] <= greatest)) {
        greatest = terms[from + i];
        first = i;
        if (Float.isNaN(greatest)) {
          return 0;
        }
      }
    }
    return first;
  }

  public static int lastGreatest(double[] terms, int from, int count) {
    int last = -1;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < count; i++) {
      if (!(terms[from + i] < greatest)) {
        greatest = terms[from + i];
        last = i;
        if (Double.isNaN(greatest)) {
          return count - 1;
        }
      }
    }
    return last;
  }

  public static int lastGreatest(float[] terms, int from, int count) {
    int last = -1;
    float greatest = Float.NEGATIVE_INFINITY;
    for (int i = 0; i < count; i++) {
      if (!(terms[from + i] < greatest)) {
        greatest = terms[from + i];
        last = i;
        if (Float.isNaN(greatest)) {
          return count - 1;
        }
      }
    }
    return last;
  }
}
