package io.github.dualjit.reader;

import java.lang.reflect.Array;
import java.util.function.IntUnaryOperator;

/** Known numbers that are gathered to become data. */
final class Constants {
  final boolean isWhole;
  final double[] reals;
  final long[] wholes;

  Constants(Class<?> type, int length) {
    isWhole = !Val.isReal(type);
    reals = new double[isWhole ? 0 : length];
    wholes = new long[isWhole ? length : 0];
  }

  static Constants of(int length, IntUnaryOperator entries) {
    Constants all = new Constants(int.class, length);
    for (int i = 0; i < length; i++) {
      all.wholes[i] = entries.applyAsInt(i);
    }
    return all;
  }

  int length() {
    return reals.length + wholes.length;
  }

  void put(int position, Val constant) {
    if (constant instanceof Val.Whole whole) {
      wholes[position] = whole.value();
    } else {
      reals[position] = ((Val.Real) constant).value();
    }
  }

  /** Takes entries of an array of any primitive type. */
  void copy(Object array, int from, int position, int count) {
    if (array instanceof double[]) {
      System.arraycopy(array, from, reals, position, count);
    } else if (array instanceof int[] ints) {
      for (int i = 0; i < count; i++) {
        wholes[position + i] = ints[from + i];
      }
    } else {
      for (int i = 0; i < count; i++) {
        put(position + i, Val.unboxed(Array.get(array, from + i)));
      }
    }
  }

  boolean areAll(Val constant) {
    for (double real : reals) {
      if (Double.compare(real, ((Val.Real) constant).value()) != 0) {
        return false;
      }
    }
    for (long whole : wholes) {
      if (whole != ((Val.Whole) constant).value()) {
        return false;
      }
    }
    return true;
  }

  Val get(int position) {
    return isWhole ? new Val.Whole(wholes[position]) : new Val.Real(reals[position]);
  }
}
