package io.github.dualjit.runtime;

import io.github.dualjit.program.Program;
import io.github.dualjit.program.ScratchLayout;

/** One of a batch's programs, and the pool of workers that run it. */
public final class RowProgram extends Pool<RowWorker> {
  final Part once;
  final Part rows;
  final Definition definition;
  final ScratchLayout scratch;
  final int[] columns;
  final int[] outputs;
  final int check;
  final int sharedCount;

  /**
   * Joins a program to its code.
   *
   * @param definition computes the partials of one row, given as the vector port
   */
  public RowProgram(Program program, Part once, Part rows, Definition definition, int sharedCount) {
    this.once = once;
    this.rows = rows;
    this.definition = definition;
    this.sharedCount = sharedCount;
    scratch = program.scratch();
    columns = program.columns();
    outputs = program.rowOutputs();
    check = program.rowCheck();
  }

  @Override
  protected RowWorker create() {
    return new RowWorker(this);
  }
}
