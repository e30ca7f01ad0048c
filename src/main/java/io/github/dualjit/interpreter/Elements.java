package io.github.dualjit.interpreter;

import io.github.dualjit.graph.Port;

/** Reaches a program's arrays by number, and the elements of those that hold whole numbers. */
final class Elements {
  private Elements() {}

  /** Chooses among the ports rather than storing them, so that no caller's array is kept. */
  static Object array(
      int number, Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
    if (number >= Port.ARGUMENTS) {
      return arrays[number];
    }
    return number == 0 ? x : number == 1 ? v : number == 2 ? a : number == 3 ? b : p;
  }

  static long whole(Object array, int index) {
    return array instanceof int[] ints ? ints[index] : ((long[]) array)[index];
  }

  static void setWhole(Object array, int index, long value) {
    if (array instanceof int[] ints) {
      ints[index] = (int) value;
    } else {
      ((long[]) array)[index] = value;
    }
  }
}
