package io.github.dualjit.math;

import java.util.Arrays;

/** Reaches into an array that is a {@code double[]} or a {@code float[]}. */
public final class Reals {
  private Reals() {}

  public static Object newArray(boolean single, int length) {
    return single ? new float[length] : new double[length];
  }

  /** A new array with these values. */
  public static Object copyOf(boolean single, double[] values) {
    Object array = newArray(single, values.length);
    copy(values, 0, array, 0, values.length);
    return array;
  }

  public static int length(Object array) {
    return array instanceof double[] doubles ? doubles.length : ((float[]) array).length;
  }

  public static double get(Object array, int index) {
    return array instanceof double[] doubles ? doubles[index] : ((float[]) array)[index];
  }

  public static void set(Object array, int index, double value) {
    if (array instanceof double[] doubles) {
      doubles[index] = value;
    } else {
      ((float[]) array)[index] = (float) value;
    }
  }

  public static void clear(Object array) {
    if (array instanceof double[] doubles) {
      Arrays.fill(doubles, 0);
    } else {
      Arrays.fill((float[]) array, 0);
    }
  }

  /** Copies, narrowing or widening if the arrays differ in type. */
  public static void copy(Object source, int from, Object target, int to, int count) {
    if (source instanceof double[] doubles && target instanceof float[] floats) {
      for (int i = 0; i < count; i++) {
        floats[to + i] = (float) doubles[from + i];
      }
    } else if (source instanceof float[] floats && target instanceof double[] doubles) {
      for (int i = 0; i < count; i++) {
        doubles[to + i] = floats[from + i];
      }
    } else {
      System.arraycopy(source, from, target, to, count);
    }
  }
}
