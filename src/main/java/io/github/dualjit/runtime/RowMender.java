package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;

/** One worker's ports, and the slow path for its rows. */
final class RowMender {
  private final RowWorkers shape;
  private final Definition definition;
  private final Object shared;
  private final Object row;
  private final Object rowPartials;
  private Object parameters = KernelBase.UNUSED;

  /** The definition computes the partials of one row, which it is given as the vector port. */
  RowMender(RowWorkers shape, Definition definition, int sharedCount, int columnCount) {
    this.shape = shape;
    this.definition = definition;
    shared = Reals.newArray(shape.single, sharedCount);
    row = Reals.newArray(shape.single, columnCount);
    rowPartials = Reals.newArray(shape.single, shape.outputs * shape.partials);
  }

  void begin(Object sharedValues, Object boundParameters) {
    Reals.copy(sharedValues, 0, shared, 0, Reals.length(shared));
    parameters = boundParameters;
  }

  void run(Part part, Object[] arrays) {
    part.steps(shared, row, row, row, parameters, arrays);
  }

  /** Redoes the partials of each row of a block whose check is not finite. */
  void mend(Object[] columns, int start, int count, Object check, Object[] results) {
    boolean isGradient = shape.outputs == 1;
    for (int lane = 0; lane < count; lane++) {
      if (!Double.isFinite(Reals.get(check, lane))) {
        for (int c = 0; c < columns.length; c++) {
          Reals.set(row, c, Reals.get(columns[c], start + lane));
        }
        // A gradient goes to the first port, and a Jacobian to the second.
        definition.redo(
            shared,
            row,
            isGradient ? rowPartials : row,
            isGradient ? row : rowPartials,
            parameters);
        for (int entry = 0; entry < shape.outputs * shape.partials; entry++) {
          Reals.set(
              results[entry + entry / shape.partials + 1], lane, Reals.get(rowPartials, entry));
        }
      }
    }
  }
}
