package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;
import io.github.dualjit.math.Sums;
import io.github.dualjit.program.Program;

/** One thread's scratch memory for a batch. It computes a block of rows at a time. */
final class RowWorker {
  private final RowProgram program;
  private final Object[] arrays;
  private final Object shared;
  private final Object row;
  private final Object rowPartials;
  // Outputs can share an array, or be filled once for all blocks, so they are mended in copies.
  private final Object[] mended;
  private final double[][] widened;
  private final double[][] wide;
  private Object parameters = Kernel.UNUSED;
  private boolean isMended;
  private final RowTotals totals = new RowTotals();

  RowWorker(RowProgram program) {
    this.program = program;
    boolean single = program.scratch.single();
    arrays = Scratch.allocate(program.scratch);
    shared = Reals.newArray(single, program.sharedCount);
    row = Reals.newArray(single, program.columns.length);
    rowPartials = Reals.newArray(single, program.outputs.length - 1);
    mended = new Object[program.outputs.length];
    for (int k = 0; k < mended.length; k++) {
      mended[k] = Reals.newArray(single, program.check < 0 ? 0 : program.scratch.blockRows());
    }
    widened = new double[mended.length][single ? program.scratch.blockRows() : 0];
    wide = new double[mended.length][];
  }

  /** Does the work that depends on no row. */
  void begin(Object sharedValues, Object boundParameters) {
    Reals.copy(sharedValues, 0, shared, 0, program.sharedCount);
    parameters = boundParameters;
    program.once.steps(shared, row, row, row, parameters, arrays);
  }

  /** Writes the values of some rows, and their partials if the program has any. */
  void store(Object[] columns, Object values, Object[] partials, int from, int to) {
    for (int start = from, count; start < to; start += count) {
      count = Math.min(program.scratch.blockRows(), to - start);
      compute(columns, start, count);
      Reals.copy(output(0), 0, values, start, count);
      for (int k = 1; k < program.outputs.length; k++) {
        Reals.copy(output(k), 0, partials[k - 1], start, count);
      }
    }
  }

  /** The totals over some rows, in an array that the next call overwrites. */
  double[] total(Object[] columns, RowTotals.Kind kind, int from, int to) {
    totals.begin(kind.width(wide.length - 1));
    for (int start = from, count; start < to; start += count) {
      count = Math.min(program.scratch.blockRows(), to - start);
      compute(columns, start, count);
      for (int k = 0; k < wide.length; k++) {
        widen(k, count);
      }
      kind.ofBlock(wide, count, totals.next());
      totals.add();
    }
    return totals.finish();
  }

  private void widen(int k, int count) {
    double[] doubles = output(k) instanceof double[] own ? own : widened[k];
    if (doubles == widened[k]) {
      Reals.copy(output(k), 0, doubles, 0, count);
    }
    if (wide[k] != doubles) {
      wide[k] = doubles;
    }
  }

  private Object output(int k) {
    return isMended ? mended[k] : arrays[program.outputs[k]];
  }

  private void compute(Object[] columns, int start, int count) {
    for (int c = 0; c < columns.length; c++) {
      if (program.columns[c] >= 0) {
        Reals.copy(columns[c], start, arrays[program.columns[c]], 0, count);
      }
    }
    ((long[]) arrays[Program.WHOLES])[Program.ROW_COUNT] = count;
    program.rows.steps(shared, row, row, row, parameters, arrays);
    isMended = program.check >= 0 && !isFinite(arrays[program.check], count);
    if (isMended) {
      redoRows(columns, start, count);
    }
  }

  private static boolean isFinite(Object checks, int count) {
    return checks instanceof double[] doubles
        ? Double.isFinite(Sums.unordered(doubles, 0, count))
        : Float.isFinite(Sums.unordered((float[]) checks, 0, count));
  }

  private void redoRows(Object[] columns, int start, int count) {
    for (int k = 0; k < mended.length; k++) {
      Reals.copy(arrays[program.outputs[k]], 0, mended[k], 0, count);
    }
    for (int lane = 0; lane < count; lane++) {
      if (!Double.isFinite(Reals.get(arrays[program.check], lane))) {
        for (int c = 0; c < columns.length; c++) {
          Reals.set(row, c, Reals.get(columns[c], start + lane));
        }
        program.definition.redo(shared, row, rowPartials, row, parameters);
        for (int k = 1; k < program.outputs.length; k++) {
          Reals.set(output(k), lane, Reals.get(rowPartials, k - 1));
        }
      }
    }
  }
}
