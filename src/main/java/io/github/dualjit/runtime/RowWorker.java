package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;

/** One thread's scratch memory for a batch. It computes a block of rows at a time. */
public abstract class RowWorker {
  private final RowWorkers shape;
  private final double[][] widened;
  private final double[][] wide;
  final RowTotals totals = new RowTotals();

  RowWorker(RowWorkers shape) {
    this.shape = shape;
    widened = new double[1 + shape.partials][shape.single ? shape.blockRows : 0];
    wide = new double[widened.length][];
  }

  /** Does the work that depends on no row. */
  abstract void begin(Object shared, Object parameters);

  abstract void compute(Object[] columns, int start, int count);

  /** One of the last block's results, numbered as in {@link RowWorkers#results}. */
  abstract Object result(int k);

  /** Writes the values of some rows, and their partials if the program has any. */
  void store(Object[] columns, Object values, Object[] partials, int from, int to) {
    for (int start = from, count; start < to; start += count) {
      count = Math.min(shape.blockRows, to - start);
      compute(columns, start, count);
      for (int output = 0, k = 0; output < shape.outputs; output++) {
        for (int i = 0; i <= shape.partials; i++) {
          place(result(k++), i == 0 ? values : partials[i - 1], start, count, output);
        }
      }
    }
  }

  final void place(Object block, Object target, int start, int count, int output) {
    if (shape.outputs == 1) {
      Reals.copy(block, 0, target, start, count);
      return;
    }
    for (int row = 0; row < count; row++) {
      Reals.set(target, (start + row) * shape.outputs + output, Reals.get(block, row));
    }
  }

  /** The totals over some rows and all outputs, in an array that the next call overwrites. */
  final double[] total(Object[] columns, RowTotals.Kind kind, int from, int to) {
    totals.begin(kind.width(shape.partials));
    addBlocks(columns, kind, from, to);
    return totals.finish();
  }

  void addBlocks(Object[] columns, RowTotals.Kind kind, int from, int to) {
    for (int start = from, count; start < to && shape.outputs > 0; start += count) {
      count = Math.min(shape.blockRows, to - start);
      compute(columns, start, count);
      for (int output = 0; output < shape.outputs; output++) {
        for (int i = 0; i < wide.length; i++) {
          widen(result(output * wide.length + i), i, count);
        }
        kind.ofBlock(wide, count, totals.next());
        totals.addToBlock(output == 0);
      }
      totals.endBlock();
    }
  }

  private void widen(Object block, int i, int count) {
    double[] doubles = block instanceof double[] own ? own : widened[i];
    if (doubles == widened[i]) {
      Reals.copy(block, 0, doubles, 0, count);
    }
    if (wide[i] != doubles) {
      wide[i] = doubles;
    }
  }
}
