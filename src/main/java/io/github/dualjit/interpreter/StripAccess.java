package io.github.dualjit.interpreter;

import io.github.dualjit.math.Reals;

/**
 * A load, a store or an addition on each of the first n lanes of a strip.
 *
 * @param strip what is loaded into or written from
 */
record StripAccess(Kind kind, int array, StripAddress at, int strip) {
  enum Kind {
    REAL,
    WHOLE,
    ADDITION
  }

  void load(Object source, Registers registers, Object[] arrays, int firstIndex, int n) {
    int element = at.start(registers, firstIndex);
    if (kind == Kind.REAL && at.isContiguous()) {
      Reals.copy(source, element, registers.realStrips[strip], 0, n);
      return;
    }
    int[] positions = at.positions(registers, arrays);
    int first = at.firstPosition(firstIndex);
    int stride = at.stride();
    if (kind == Kind.WHOLE) {
      long[] values = registers.wholeStrips[strip];
      for (int k = 0; k < n; k++, element += stride) {
        values[k] = Elements.whole(source, element + positions[first + k]);
      }
    } else if (stride == 0 && source instanceof double[] doubles) {
      gather(doubles, element, positions, first, registers.realStrips[strip], 0, n);
    } else {
      double[] values = registers.realStrips[strip];
      for (int k = 0; k < n; k++, element += stride) {
        values[k] = Reals.get(source, element + positions[first + k]);
      }
    }
  }

  void writeAll(Object target, Registers registers, Object[] arrays, int firstIndex, int n) {
    int element = at.start(registers, firstIndex);
    if (kind == Kind.REAL && at.isContiguous()) {
      Reals.copy(registers.realStrips[strip], 0, target, element, n);
      return;
    }
    int[] positions = at.positions(registers, arrays);
    int first = at.firstPosition(firstIndex);
    int stride = at.stride();
    if (kind == Kind.REAL) {
      double[] values = registers.realStrips[strip];
      for (int k = 0; k < n; k++, element += stride) {
        Reals.set(target, element + positions[first + k], values[k]);
      }
    } else {
      for (int k = 0; k < n; k++, element += stride) {
        write(target, element + positions[first + k], registers, k);
      }
    }
  }

  void writeLane(Object target, Registers registers, Object[] arrays, int firstIndex, int lane) {
    int position = at.positions(registers, arrays)[at.firstPosition(firstIndex) + lane];
    write(target, at.start(registers, firstIndex + lane) + position, registers, lane);
  }

  private void write(Object target, int index, Registers registers, int lane) {
    if (kind == Kind.WHOLE) {
      Elements.setWhole(target, index, registers.wholeStrips[strip][lane]);
    } else {
      double value = registers.realStrips[strip][lane];
      Reals.set(target, index, kind == Kind.ADDITION ? Reals.get(target, index) + value : value);
    }
  }

  /** Stores the reals that another access would load, without passing them through a strip. */
  void moveFrom(
      StripAccess load,
      Object source,
      Object target,
      Registers registers,
      Object[] arrays,
      int firstIndex,
      int n) {
    int from = load.at.start(registers, firstIndex);
    int fromStride = load.at.stride();
    int[] fromPositions = load.at.positions(registers, arrays);
    int fromFirst = load.at.firstPosition(firstIndex);
    int to = at.start(registers, firstIndex);
    int stride = at.stride();
    int[] positions = at.positions(registers, arrays);
    int first = at.firstPosition(firstIndex);
    if (fromStride == 0 && source instanceof double[] in && target instanceof double[] out) {
      if (at.isContiguous()) {
        gather(in, from, fromPositions, fromFirst, out, to, n);
        return;
      }
      if (stride == 0) {
        for (int k = 0; k < n; k++) {
          out[to + positions[first + k]] = in[from + fromPositions[fromFirst + k]];
        }
        return;
      }
    }
    for (int k = 0; k < n; k++, from += fromStride, to += stride) {
      Reals.set(
          target,
          to + positions[first + k],
          Reals.get(source, from + fromPositions[fromFirst + k]));
    }
  }

  private static void gather(
      double[] source, int base, int[] positions, int first, double[] target, int to, int n) {
    for (int k = 0; k < n; k++) {
      target[to + k] = source[base + positions[first + k]];
    }
  }
}
