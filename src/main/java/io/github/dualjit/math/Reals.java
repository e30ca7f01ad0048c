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
    fill(array, 0);
  }

  /** A {@code double[][]} or a {@code float[][]}. */
  public static Object[] newRows(boolean single, int count, int length) {
    return single ? new float[count][length] : new double[count][length];
  }

  public static void clearRows(Object[] rows) {
    for (Object row : rows) {
      clear(row);
    }
  }

  public static void fill(Object array, double value) {
    fill(array, 0, length(array), value);
  }

  public static void fill(Object array, int from, int to, double value) {
    if (array instanceof double[] doubles) {
      Arrays.fill(doubles, from, to, value);
    } else {
      Arrays.fill((float[]) array, from, to, (float) value);
    }
  }

  /** Whether the first elements are all finite. If their sum overflows, it may wrongly say no. */
  public static boolean areFinite(Object array, int count) {
    return Double.isFinite(Reduction.SUM.apply(array, 0, count));
  }

  public static int countNotFinite(Object array, int from, int length) {
    int count = 0;
    for (int i = from; i < from + length; i++) {
      count += Double.isFinite(get(array, i)) ? 0 : 1;
    }
    return count;
  }

  public static void makeZerosPositive(Object array) {
    if (array instanceof double[] doubles) {
      for (int i = 0; i < doubles.length; i++) {
        doubles[i] += 0.0;
      }
    } else {
      float[] floats = (float[]) array;
      for (int i = 0; i < floats.length; i++) {
        floats[i] += 0f;
      }
    }
  }

  /** Adds each element to that of an array of the same type and length. */
  public static void addTo(Object source, Object target) {
    if (source instanceof double[] doubles && target instanceof double[] sums) {
      for (int i = 0; i < sums.length; i++) {
        sums[i] += doubles[i];
      }
    } else {
      float[] floats = (float[]) source;
      float[] sums = (float[]) target;
      for (int i = 0; i < sums.length; i++) {
        sums[i] += floats[i];
      }
    }
  }

  /** Fills an array from every {@code stride}-th element of another. */
  public static void gather(Object source, int from, int stride, Object target) {
    for (int i = 0; i < length(target); i++) {
      set(target, i, get(source, from + i * stride));
    }
  }

  /** Copies the first elements of an array to every {@code stride}-th place of another. */
  public static void scatter(Object source, int count, Object target, int to, int stride) {
    for (int i = 0; i < count; i++) {
      set(target, to + i * stride, get(source, i));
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
