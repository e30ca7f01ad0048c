package io.github.dualjit.interpreter;

import io.github.dualjit.math.Reals;
import io.github.dualjit.program.Address;

/**
 * A load, a store or an addition on each lane of a strip. Where the loop's index is i, the element
 * is {@code invariant + stride * i + scale * positions[lane]}.
 *
 * @param strip what is loaded into or written from
 * @param invariant names registers
 * @param positions a whole strip, which is any if the scale is zero
 */
record StripAccess(
    Kind kind, int array, int strip, Address invariant, int stride, int scale, int positions) {
  enum Kind {
    REAL,
    WHOLE,
    ADDITION
  }

  /** The element of lane 0, without what the positions add. */
  private int start(Registers registers, int firstIndex) {
    return registers.index(invariant) + stride * firstIndex;
  }

  private boolean isContiguous() {
    return stride == 1 && scale == 0;
  }

  void load(Object source, Registers registers, int firstIndex, int n) {
    int start = start(registers, firstIndex);
    long[] at = registers.wholeStrips[positions];
    if (kind == Kind.WHOLE) {
      loadWholes(source, start, at, registers.wholeStrips[strip], n);
    } else if (isContiguous()) {
      Reals.copy(source, start, registers.realStrips[strip], 0, n);
    } else {
      double[] values = registers.realStrips[strip];
      for (int k = 0, element = start; k < n; k++, element += stride) {
        values[k] = Reals.get(source, element + scale * (int) at[k]);
      }
    }
  }

  private void loadWholes(Object source, int start, long[] at, long[] values, int n) {
    if (isContiguous() && source instanceof int[] ints) {
      for (int k = 0; k < n; k++) {
        values[k] = ints[start + k];
      }
      return;
    }
    for (int k = 0, element = start; k < n; k++, element += stride) {
      values[k] = Elements.whole(source, element + scale * (int) at[k]);
    }
  }

  /** Writes the first n lanes, in order. */
  void writeAll(Object target, Registers registers, int firstIndex, int n) {
    int element = start(registers, firstIndex);
    long[] at = registers.wholeStrips[positions];
    if (kind == Kind.WHOLE) {
      long[] values = registers.wholeStrips[strip];
      for (int k = 0; k < n; k++, element += stride) {
        Elements.setWhole(target, element + scale * (int) at[k], values[k]);
      }
      return;
    }
    double[] values = registers.realStrips[strip];
    if (kind == Kind.ADDITION) {
      for (int k = 0; k < n; k++, element += stride) {
        int index = element + scale * (int) at[k];
        Reals.set(target, index, Reals.get(target, index) + values[k]);
      }
    } else if (isContiguous()) {
      Reals.copy(values, 0, target, element, n);
    } else {
      for (int k = 0; k < n; k++, element += stride) {
        Reals.set(target, element + scale * (int) at[k], values[k]);
      }
    }
  }

  void writeLane(Object target, Registers registers, int firstIndex, int lane) {
    int index =
        start(registers, firstIndex + lane) + scale * (int) registers.wholeStrips[positions][lane];
    if (kind == Kind.WHOLE) {
      Elements.setWhole(target, index, registers.wholeStrips[strip][lane]);
    } else {
      double value = registers.realStrips[strip][lane];
      Reals.set(target, index, kind == Kind.ADDITION ? Reals.get(target, index) + value : value);
    }
  }

  /** Whether it is clear that no element is written by both in the first n lanes of a strip. */
  boolean misses(StripAccess other, Registers registers, int n) {
    if (scale != 0 || other.scale != 0 || stride != other.stride) {
      return false;
    }
    long gap = Math.abs((long) registers.index(invariant) - registers.index(other.invariant));
    return gap > Math.abs((long) stride) * (n - 1) || (stride != 0 && gap % stride != 0);
  }
}
