package io.github.dualjit.interpreter;

import static io.github.dualjit.graph.Graph.NONE;
import static io.github.dualjit.interpreter.Elements.array;

import io.github.dualjit.graph.Port;
import io.github.dualjit.math.Reals;
import io.github.dualjit.math.Reduction;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import org.jspecify.annotations.Nullable;

/**
 * A loop that only copies one stretch of an array for each index, or stores its sum. Stretches are
 * often so short that decoding the loop's lines would take longer than the work.
 *
 * @param sum null for a copy
 */
record BulkLoop(
    @Nullable Reduction sum, int source, Whole from, Whole count, int target, Whole to) {
  /** {@code offset + stride * i}, plus element i of a table if there is one. */
  record Whole(int offset, int stride, int table) {
    int at(int i, Object[] arrays) {
      return offset + stride * i + (table == NONE ? 0 : ((int[]) arrays[table])[i]);
    }
  }

  /** The ascending loop at this line, or null if it does anything else. */
  static @Nullable BulkLoop of(Outline outline, int loop) {
    int i = loop + 1;
    while (outline.isConstant(i) || tableOf(outline, loop, i) != NONE) {
      i++;
    }
    int left = outline.end(loop) - i;
    if (left == 1 && outline.line(i) instanceof Line.Copy copy) {
      return of(outline, loop, null, copy);
    }
    if (left == 2
        && outline.line(i) instanceof Line.Reduce reduce
        && outline.line(i + 1) instanceof Line.Store store
        && store.value() == i
        && store.element() == Element.REAL) {
      Line.Copy ends =
          new Line.Copy(reduce.array(), reduce.from(), store.array(), store.at(), reduce.count());
      return of(outline, loop, reduce.reduction(), ends);
    }
    return null;
  }

  private static @Nullable BulkLoop of(
      Outline outline, int loop, @Nullable Reduction sum, Line.Copy ends) {
    Whole from = wholeOf(outline, loop, ends.from());
    Whole to = wholeOf(outline, loop, ends.to());
    Whole count =
        outline.line(ends.count()) instanceof Line.Whole whole
            ? new Whole((int) whole.value(), 0, NONE)
            : wholeOf(outline, loop, new Address(0, ends.count(), 0, NONE));
    return from == null || to == null || count == null
        ? null
        : new BulkLoop(sum, ends.source(), from, count, ends.target(), to);
  }

  private static @Nullable Whole wholeOf(Outline outline, int loop, Address at) {
    int table = at.base() > loop ? tableOf(outline, loop, at.base()) : NONE;
    return (at.base() != NONE && table == NONE) || (at.index() != NONE && at.index() != loop)
        ? null
        : new Whole(at.offset(), at.index() == NONE ? 0 : at.stride(), table);
  }

  /** The array of ints that a line reads at the loop's index, or none. A port is no table. */
  static int tableOf(Outline outline, int loop, int line) {
    return outline.line(line) instanceof Line.Load load
            && load.element() == Element.INT
            && load.array() >= Port.ARGUMENTS
            && load.at().offset() == 0
            && load.at().base() == NONE
            && load.at().stride() == 1
            && load.at().index() == loop
        ? load.array()
        : NONE;
  }

  void run(int first, int end, Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
    Object in = array(source, x, v, a, b, p, arrays);
    Object out = array(target, x, v, a, b, p, arrays);
    for (int i = first; i < end; i++) {
      if (sum == null) {
        System.arraycopy(in, from.at(i, arrays), out, to.at(i, arrays), count.at(i, arrays));
      } else {
        Reals.set(out, to.at(i, arrays), sum.apply(in, from.at(i, arrays), count.at(i, arrays)));
      }
    }
  }
}
