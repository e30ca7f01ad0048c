package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;
import io.github.dualjit.math.Sums;

/**
 * Runs a wide batch. Each result is stored or totalled as soon as it is known, since a block of
 * them all would not stay in cache. They are collected only for products, and for the slow path.
 */
public final class StreamWorkers extends RowWorkers {
  /** Takes one result for a strip of rows, in an array that is then used again. */
  public interface Sink {
    void accept(int result, Object strip);
  }

  /** Computes each result of a strip, and as one more its check if it has one. */
  public interface Source {
    void run(Object[] columns, int start, int count, Object[] arrays, Sink sink);
  }

  /**
   * The row's code and arrays.
   *
   * @param once does what depends on no row
   * @param stripRows a whole number of blocks
   */
  public record Code(Part once, Source source, Frames frames, int stripRows, int results) {}

  private enum Use {
    STORE,
    TOTAL,
    COLLECT
  }

  private static final Object[] NO_TARGETS = {};

  private final Code code;
  private final Definition definition;
  private final int sharedCount;
  private final int columnCount;

  public StreamWorkers(
      Code code,
      Definition definition,
      int sharedCount,
      int columnCount,
      int blockRows,
      int outputs,
      boolean single) {
    super(blockRows, outputs, code.results / outputs - 1, single);
    this.code = code;
    this.definition = definition;
    this.sharedCount = sharedCount;
    this.columnCount = columnCount;
  }

  @Override
  protected RowWorker create() {
    return new Worker();
  }

  private final class Worker extends RowWorker implements Sink {
    private final Object[] arrays = code.frames.create();
    private final RowMender mender =
        new RowMender(StreamWorkers.this, definition, sharedCount, columnCount);
    private final Object[] collected = new Object[code.results + 1];
    private final double[][] ofBlocks = new double[code.stripRows / blockRows][code.results];
    private final double[] widened = new double[single ? code.stripRows : 0];

    // Of the strip that is under way.
    private Use use = Use.COLLECT;
    private Object values = KernelBase.UNUSED;
    private Object[] targets = NO_TARGETS;
    private int first;
    private int rows;
    private boolean isFinite;

    Worker() {
      super(StreamWorkers.this);
      for (int k = 0; k < collected.length; k++) {
        collected[k] = Reals.newArray(single, blockRows);
      }
    }

    @Override
    void begin(Object shared, Object parameters) {
      mender.begin(shared, parameters);
      mender.run(code.once, arrays);
    }

    /** Returns whether the results stand, with no need of the definition. */
    private boolean run(Use wanted, Object[] columns, int start, int count) {
      use = wanted;
      first = start;
      rows = count;
      isFinite = true;
      code.source.run(columns, start, count, arrays, this);
      return isFinite;
    }

    @Override
    public void accept(int result, Object strip) {
      if (use == Use.COLLECT) {
        Reals.copy(strip, 0, collected[result], 0, rows);
      }
      if (result == code.results) {
        isFinite = Reals.areFinite(strip, rows);
      } else if (use == Use.STORE) {
        int i = result % (1 + partials);
        place(strip, i == 0 ? values : targets[i - 1], first, rows, result / (1 + partials));
      } else if (use == Use.TOTAL) {
        if (single) {
          Reals.copy(strip, 0, widened, 0, rows);
        }
        double[] terms = single ? widened : (double[]) strip;
        for (int block = 0, at = 0; at < rows; block++, at += blockRows) {
          ofBlocks[block][result] = Sums.unordered(terms, at, Math.min(blockRows, rows - at));
        }
      }
    }

    @Override
    void compute(Object[] columns, int start, int count) {
      if (!run(Use.COLLECT, columns, start, count)) {
        mender.mend(columns, start, count, collected[code.results], collected);
      }
    }

    @Override
    Object result(int k) {
      return collected[k];
    }

    @Override
    void store(Object[] columns, Object valueColumn, Object[] partialColumns, int from, int to) {
      values = valueColumn;
      targets = partialColumns;
      try {
        for (int start = from, count; start < to; start += count) {
          count = Math.min(code.stripRows, to - start);
          if (!run(Use.STORE, columns, start, count)) {
            super.store(columns, valueColumn, partialColumns, start, start + count);
          }
        }
      } finally {
        values = KernelBase.UNUSED;
        targets = NO_TARGETS;
      }
    }

    @Override
    void addBlocks(Object[] columns, RowTotals.Kind kind, int from, int to) {
      for (int start = from, count; start < to; start += count) {
        count = Math.min(code.stripRows, to - start);
        if (kind != RowTotals.Kind.SUM || !run(Use.TOTAL, columns, start, count)) {
          super.addBlocks(columns, kind, start, start + count);
          continue;
        }
        for (int block = 0; block * blockRows < count; block++) {
          for (int output = 0; output < outputs; output++) {
            System.arraycopy(
                ofBlocks[block], output * (1 + partials), totals.next(), 0, 1 + partials);
            totals.addToBlock(output == 0);
          }
          totals.endBlock();
        }
      }
    }
  }
}
