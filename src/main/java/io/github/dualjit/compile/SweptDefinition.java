package io.github.dualjit.compile;

import io.github.dualjit.derive.Pattern;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.runtime.Pool;
import io.github.dualjit.sparse.Colouring;
import io.github.dualjit.tree.Interrupts;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The definition in little memory: masked sweeps compute again the derivatives that are not finite.
 * One sweep serves a row or a column of a dense matrix, and a colour of a sparse one.
 */
final class SweptDefinition extends Pool<MaskedLine> implements Definition {

  /** So few rows of a sparse matrix are not worth its colouring. */
  private static final int FEW_ROWS = 2;

  private final MaskedSweeps sweeps;
  private final Backends backends;
  private final Goal goal;
  private final Pattern layout;
  private final SweepVector vector;
  private final boolean prefersBack;
  private @Nullable Colouring colouring;
  private boolean mayColour;

  SweptDefinition(MaskedSweeps sweeps, Backends backends, Signature signature, int given) {
    this.sweeps = sweeps;
    this.backends = backends;
    goal = signature.goal;
    layout = signature.layout();
    vector = new SweepVector(given, signature.variables, goal.roots(signature.outputs));
    prefersBack = backends.tuning().slowPath() == Tuning.SlowPath.BACKWARD;
    mayColour = goal.sparse();
  }

  @Override
  protected MaskedLine create() {
    return new MaskedLine(sweeps, vector, backends);
  }

  @Override
  public void redo(Object x, Object v, Object a, Object b, Object parameters) {
    Object first = goal.listsValues() ? KernelBase.UNUSED : a;
    try {
      redoLeased(x, v, first, b, parameters);
    } catch (OutOfMemoryError e) {
      // Without room for one forward sweep, what is not finite has to stay so.
    }
    Reals.makeZerosPositive(first);
    Reals.makeZerosPositive(b);
  }

  private void redoLeased(Object x, Object v, Object a, Object b, Object parameters) {
    Pool.Lease<MaskedLine> lease = lease();
    try {
      MaskedLine own = lease.item();
      long bad = (long) countBad(a) + countBad(b);
      own.isExact = !prefersBack && bad <= MaskedLine.TRIFLING_WORK / sweeps.work();
      Reals.clear(own.vector);
      Reals.copy(v, 0, own.vector, 0, vector.given());
      redo(own, x, v, a, b, parameters);
    } finally {
      lease.release();
    }
  }

  private static int countBad(Object numbers) {
    return Reals.countNotFinite(numbers, 0, Reals.length(numbers));
  }

  private void redo(MaskedLine own, Object x, Object v, Object a, Object b, Object parameters) {
    Goal.Kind kind = goal.kind();
    if (kind == Goal.Kind.JACOBIAN) {
      redoMatrix(own, x, b, parameters);
    } else if (kind == Goal.Kind.SEEDED || kind == Goal.Kind.JACOBIAN_TIMES_VECTOR) {
      redoTangents(own, x, v, kind == Goal.Kind.SEEDED ? a : b, parameters);
    } else {
      Reals.set(own.vector, vector.weights(), 1);
      redoLine(own, false, x, goal.listsValues() ? b : a, parameters);
      if (kind == Goal.Kind.HESSIAN_TIMES_VECTOR) {
        Reals.copy(v, 0, own.vector, vector.direction(), vector.variables());
        redoLine(own, true, x, b, parameters);
      } else if (goal.second() != null) {
        redoMatrix(own, x, b, parameters);
      }
    }
  }

  /** The seeds and the results have a column for each direction. */
  private void redoTangents(
      MaskedLine own, Object x, Object seeds, Object results, Object parameters) {
    int directions = Objects.requireNonNull(goal.first()).directions();
    for (int k = 0; k < directions; k++) {
      if (directions == 1 || !Double.isFinite(Reals.get(results, k))) {
        Reals.gather(seeds, k, directions, own.line);
        Reals.copy(own.line, 0, own.vector, vector.direction(), vector.variables());
        own.sweepForward(x, parameters);
        Reals.scatter(own.tangents, vector.rows(), results, k, directions);
      }
    }
  }

  private void redoLine(MaskedLine own, boolean twice, Object x, Object line, Object parameters) {
    Reals.copy(line, 0, own.line, 0, vector.variables());
    own.redo(twice, x, parameters);
    Reals.copy(own.line, 0, line, 0, vector.variables());
  }

  private void redoMatrix(MaskedLine own, Object x, Object matrix, Object parameters) {
    int badRows = 0;
    int widest = 0;
    for (int row = 0; row < layout.rowCount(); row++) {
      int count = countBad(matrix, row);
      badRows += count > 0 ? 1 : 0;
      widest = Math.max(widest, count);
    }
    Colouring colours = badRows > (prefersBack ? 1 : FEW_ROWS) ? colouring() : null;
    boolean isQuickerBack =
        own.goesBack() && (prefersBack || widest > (long) MaskedLine.MOST_SWEEPS * badRows);
    if (colours != null) {
      redoColours(own, colours, x, matrix, parameters);
    } else if (goal.second() != null || goal.sparse() || isQuickerBack) {
      redoRows(own, x, matrix, parameters);
    } else {
      redoColumns(own, x, matrix, parameters);
    }
  }

  /** Of a dense Hessian, one triangle counts. */
  private int endOf(int row) {
    return goal.second() != null && !goal.sparse()
        ? layout.start(row) + row + 1
        : layout.start(row + 1);
  }

  private int countBad(Object matrix, int row) {
    return Reals.countNotFinite(matrix, layout.start(row), endOf(row) - layout.start(row));
  }

  private synchronized @Nullable Colouring colouring() {
    if (mayColour) {
      mayColour = false;
      try {
        colouring = Interrupts.uninterruptibly(() -> new Colouring(layout, goal.second() != null));
      } catch (OutOfMemoryError e) {
        // Groups of rows take more sweeps, but no tables.
        return null;
      }
    }
    return colouring;
  }

  private void redoColours(
      MaskedLine own, Colouring colours, Object x, Object matrix, Object parameters) {
    boolean twice = goal.second() != null;
    for (int colour = 0; colour < colours.count(); colour++) {
      if (colours.areFinite(colour, matrix)) {
        continue;
      }
      boolean isBackward = colours.isBackward(colour);
      int seeds = isBackward && !twice ? vector.weights() : vector.direction();
      colours.seed(colour, own.vector, seeds, 1);
      if (twice || isBackward) {
        Reals.clear(own.line);
        colours.compress(colour, matrix, own.line);
        own.redo(twice, x, parameters);
        colours.recover(colour, own.line, matrix);
      } else {
        own.sweepForward(x, parameters);
        colours.recover(colour, own.tangents, matrix);
      }
      colours.seed(colour, own.vector, seeds, 0);
    }
  }

  private void redoRows(MaskedLine own, Object x, Object matrix, Object parameters) {
    boolean twice = goal.second() != null;
    int seeds = twice ? vector.direction() : vector.weights();
    RowGroups groups = own.groups;
    groups.begin(layout, twice && goal.sparse());
    for (int row = 0; row < layout.rowCount(); row++) {
      if (countBad(matrix, row) > 0) {
        groups.add(row);
      }
    }
    while (groups.advance()) {
      Reals.clear(own.line);
      for (int row = groups.next(0); row >= 0; row = groups.next(row + 1)) {
        Reals.set(own.vector, seeds + row, 1);
        for (int entry = layout.start(row); entry < endOf(row); entry++) {
          Reals.set(own.line, layout.column(entry), Reals.get(matrix, entry));
        }
      }
      own.redo(twice, x, parameters);
      for (int row = groups.next(0); row >= 0; row = groups.next(row + 1)) {
        Reals.set(own.vector, seeds + row, 0);
        for (int entry = layout.start(row); entry < endOf(row); entry++) {
          Reals.set(matrix, entry, Reals.get(own.line, layout.column(entry)));
        }
        if (twice && !goal.sparse()) {
          Reals.scatter(own.line, row, matrix, row, vector.variables());
        }
      }
    }
  }

  private void redoColumns(MaskedLine own, Object x, Object matrix, Object parameters) {
    int variables = vector.variables();
    for (int column = 0; column < variables; column++) {
      boolean isFinite = true;
      for (int row = 0; row < vector.rows(); row++) {
        isFinite &= Double.isFinite(Reals.get(matrix, row * variables + column));
      }
      if (!isFinite) {
        Reals.set(own.vector, vector.direction() + column, 1);
        own.sweepForward(x, parameters);
        Reals.set(own.vector, vector.direction() + column, 0);
        Reals.scatter(own.tangents, vector.rows(), matrix, column, variables);
      }
    }
  }
}
