package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;
import io.github.dualjit.program.Program;

/** Runs a batch as a loop over its columns, with a block of rows as one strip. */
public final class StripWorkers extends RowWorkers {
  /**
   * The loop's code and arrays.
   *
   * @param once the section that does what depends on no row
   * @param rowCount where among the whole scalars the rows of a block are counted
   * @param columns the array in which each column is expected, or none if it is not read
   * @param results the array in which each result is left
   * @param check the array that is not finite at each row needing the definition, or none
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Code(
      Part once,
      Part strip,
      Frames frames,
      int rowCount,
      int[] columns,
      int[] results,
      int check) {}

  private final Code code;
  private final Definition definition;
  private final int sharedCount;

  /** The definition computes the partials of one row, which it is given as the vector port. */
  public StripWorkers(
      Code code,
      Definition definition,
      int sharedCount,
      int blockRows,
      int outputs,
      boolean single) {
    super(blockRows, outputs, code.results.length / outputs - 1, single);
    this.code = code;
    this.definition = definition;
    this.sharedCount = sharedCount;
  }

  @Override
  protected RowWorker create() {
    return new Worker();
  }

  private final class Worker extends RowWorker {
    private final Object[] arrays = code.frames.create();
    private final Object shared = Reals.newArray(single, sharedCount);
    private final Object row = Reals.newArray(single, code.columns.length);
    private final Object rowPartials = Reals.newArray(single, outputs * partials);
    // Results can share an array, or be filled once for all blocks, so they are mended in copies.
    private final Object[] mended = new Object[results()];
    private Object parameters = KernelBase.UNUSED;
    private boolean isMended;

    Worker() {
      super(StripWorkers.this);
      for (int k = 0; k < mended.length; k++) {
        mended[k] = Reals.newArray(single, code.check < 0 ? 0 : blockRows);
      }
    }

    @Override
    void begin(Object sharedValues, Object boundParameters) {
      Reals.copy(sharedValues, 0, shared, 0, sharedCount);
      parameters = boundParameters;
      code.once.steps(shared, row, row, row, parameters, arrays);
    }

    @Override
    Object result(int k) {
      return isMended ? mended[k] : arrays[code.results[k]];
    }

    @Override
    void compute(Object[] columns, int start, int count) {
      for (int c = 0; c < columns.length; c++) {
        if (code.columns[c] >= 0) {
          Reals.copy(columns[c], start, arrays[code.columns[c]], 0, count);
        }
      }
      ((long[]) arrays[Program.WHOLES])[code.rowCount] = count;
      code.strip.steps(shared, row, row, row, parameters, arrays);
      isMended = code.check >= 0 && !Reals.areFinite(arrays[code.check], count);
      if (isMended) {
        redoRows(columns, start, count);
      }
    }

    private void redoRows(Object[] columns, int start, int count) {
      for (int k = 0; k < mended.length; k++) {
        Reals.copy(arrays[code.results[k]], 0, mended[k], 0, count);
      }
      for (int lane = 0; lane < count; lane++) {
        if (!Double.isFinite(Reals.get(arrays[code.check], lane))) {
          for (int c = 0; c < columns.length; c++) {
            Reals.set(row, c, Reals.get(columns[c], start + lane));
          }
          // A gradient goes to the first port, and a Jacobian to the second.
          definition.redo(
              shared,
              row,
              outputs == 1 ? rowPartials : row,
              outputs == 1 ? row : rowPartials,
              parameters);
          for (int entry = 0; entry < outputs * partials; entry++) {
            Reals.set(mended[entry + entry / partials + 1], lane, Reals.get(rowPartials, entry));
          }
        }
      }
    }
  }
}
