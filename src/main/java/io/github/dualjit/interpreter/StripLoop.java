package io.github.dualjit.interpreter;

import static io.github.dualjit.graph.Graph.NONE;
import static io.github.dualjit.interpreter.Elements.array;

import java.util.Arrays;

/**
 * Runs an independent loop a strip of indices at a time, so that each line is decoded once for them
 * all. A strip's writes come after all its loads, which none of them may feed.
 *
 * @param from the register with the first index
 * @param to the register with the end
 * @param indices the whole strip for the loop's index, or none if only addresses use it
 * @param values in order, each {@link StripOperation}, loading {@link StripAccess} and {@link
 *     Positions}
 * @param writes those to each array, in the order of their lines
 * @param isMove whether all that it does is to store the reals that it loads
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record StripLoop(
    int from,
    int to,
    int indices,
    Broadcast[] broadcasts,
    Object[] values,
    StripAccess[][] writes,
    Total[] totals,
    boolean isMove,
    boolean single) {
  static final int WIDTH = 256;

  /** Fewer indices than this are quicker run one at a time. */
  private static final int SHORTEST = 5;

  /** A value from outside the loop, which fills a strip. */
  record Broadcast(boolean whole, int register, int strip) {}

  /** The strips that are added to a variable, in the order of their lines. */
  record Total(int register, int[] strips) {}

  /**
   * Fills a strip of positions with {@code scale * first + stride * second}, of two whole strips.
   */
  record Positions(int strip, int scale, int first, int stride, int second) {
    void run(Registers registers, int n) {
      int[] positions = registers.positionStrips[strip];
      long[] a = registers.wholeStrips[first];
      long[] b = registers.wholeStrips[second];
      for (int k = 0; k < n; k++) {
        positions[k] = scale * (int) a[k] + stride * (int) b[k];
      }
    }
  }

  /** Returns false, having done nothing, if the loop is too short. */
  boolean run(
      Registers registers, Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
    long start = registers.wholes[from];
    long end = registers.wholes[to];
    if (end - start < SHORTEST) {
      return false;
    }
    broadcast(registers, (int) Math.min(WIDTH, end - start));
    for (long index = start; index < end; index += WIDTH) {
      int first = (int) index;
      int n = (int) Math.min(WIDTH, end - index);
      if (isMove) {
        StripAccess load = (StripAccess) values[0];
        Object source = array(load.array(), x, v, a, b, p, arrays);
        Object target = array(writes[0][0].array(), x, v, a, b, p, arrays);
        writes[0][0].moveFrom(load, source, target, registers, arrays, first, n);
        continue;
      }
      for (int k = 0; indices != NONE && k < n; k++) {
        registers.wholeStrips[indices][k] = index + k;
      }
      for (Object value : values) {
        if (value instanceof StripAccess load) {
          load.load(array(load.array(), x, v, a, b, p, arrays), registers, arrays, first, n);
        } else if (value instanceof StripOperation operation) {
          operation.run(registers, n);
        } else {
          ((Positions) value).run(registers, n);
        }
      }
      for (StripAccess[] some : writes) {
        write(some, array(some[0].array(), x, v, a, b, p, arrays), registers, arrays, first, n);
      }
      for (Total total : totals) {
        accumulate(total, registers, n);
      }
    }
    return true;
  }

  private void broadcast(Registers registers, int n) {
    for (Broadcast value : broadcasts) {
      if (value.whole()) {
        Arrays.fill(registers.wholeStrips[value.strip()], 0, n, registers.wholes[value.register()]);
      } else {
        Arrays.fill(registers.realStrips[value.strip()], 0, n, registers.reals[value.register()]);
      }
    }
  }

  /** Lines that might meet at an element take turns, lane by lane. */
  private static void write(
      StripAccess[] lines, Object array, Registers registers, Object[] arrays, int first, int n) {
    if (areApart(lines, registers, n)) {
      for (StripAccess line : lines) {
        line.writeAll(array, registers, arrays, first, n);
      }
      return;
    }
    for (int lane = 0; lane < n; lane++) {
      for (StripAccess line : lines) {
        line.writeLane(array, registers, arrays, first, lane);
      }
    }
  }

  private static boolean areApart(StripAccess[] lines, Registers registers, int n) {
    // With more lines than lanes, comparing them all would cost more than it could save.
    boolean apart = lines.length <= n;
    for (int i = 1; apart && i < lines.length; i++) {
      for (int j = 0; apart && j < i; j++) {
        apart = lines[i].at().misses(lines[j].at(), registers, n);
      }
    }
    return apart;
  }

  private void accumulate(Total total, Registers registers, int n) {
    double sum = registers.reals[total.register()];
    int[] strips = total.strips();
    if (strips.length == 1 && !single) {
      double[] terms = registers.realStrips[strips[0]];
      for (int k = 0; k < n; k++) {
        sum += terms[k];
      }
    } else {
      for (int k = 0; k < n; k++) {
        for (int strip : strips) {
          sum += registers.realStrips[strip][k];
          sum = single ? (float) sum : sum;
        }
      }
    }
    registers.reals[total.register()] = sum;
  }
}
