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
    private final RowMender mender =
        new RowMender(StripWorkers.this, definition, sharedCount, code.columns.length);

    // Results can share an array, or be filled once for all blocks, so they are mended in copies.
    private final Object[] mended = new Object[results()];
    private boolean isMended;

    Worker() {
      super(StripWorkers.this);
      for (int k = 0; k < mended.length; k++) {
        mended[k] = Reals.newArray(single, code.check < 0 ? 0 : blockRows);
      }
    }

    @Override
    void begin(Object sharedValues, Object boundParameters) {
      mender.begin(sharedValues, boundParameters);
      mender.run(code.once, arrays);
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
      mender.run(code.strip, arrays);
      isMended = code.check >= 0 && !Reals.areFinite(arrays[code.check], count);
      if (isMended) {
        redoRows(columns, start, count);
      }
    }

    private void redoRows(Object[] columns, int start, int count) {
      for (int k = 0; k < mended.length; k++) {
        Reals.copy(arrays[code.results[k]], 0, mended[k], 0, count);
      }
      mender.mend(columns, start, count, arrays[code.check], mended);
    }
  }
}
