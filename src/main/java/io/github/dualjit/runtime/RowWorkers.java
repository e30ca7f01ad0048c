package io.github.dualjit.runtime;

/** Lends the workers for one of a batch's programs. */
public abstract class RowWorkers extends Pool<RowWorker> {
  /** The most rows in one block. */
  final int blockRows;

  final int outputs;

  /** How many partials each output has. */
  final int partials;

  final boolean single;

  protected RowWorkers(int blockRows, int outputs, int partials, boolean single) {
    this.blockRows = blockRows;
    this.outputs = outputs;
    this.partials = partials;
    this.single = single;
  }

  /** How many numbers a row has: for each output, its value and then its partials. */
  final int results() {
    return outputs * (1 + partials);
  }
}
