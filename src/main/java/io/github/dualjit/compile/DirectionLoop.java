package io.github.dualjit.compile;

import io.github.dualjit.derive.Pattern;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.ArrayPool;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.runtime.Pool;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The definition in little memory: a kernel with one direction, or one pair of them, is run for
 * each variable or each entry of a Hessian. Its vector port holds the caller's, then the seeds.
 */
final class DirectionLoop implements Definition {
  private final KernelBase probe;
  private final Signature signature;
  private final int given;
  private final int variables;
  private final ArrayPool arrays;
  // The entries that are not structurally zero, as column and row, ascending.
  private final long[] entries;

  DirectionLoop(KernelBase probe, Signature signature, int given, boolean single) {
    this.probe = probe;
    this.signature = signature;
    this.given = given;
    variables = signature.variables;
    arrays = new ArrayPool(single, given + 2 * variables, signature.first.rowCount(), 1);
    Pattern structure = signature.structure;
    int[] rows = structure.rowIndices();
    entries = new long[rows.length];
    for (int entry = 0; entry < rows.length; entry++) {
      entries[entry] = (long) structure.column(entry) << 32 | rows[entry];
    }
    Arrays.sort(entries);
  }

  @Override
  public void redo(Object x, Object v, Object a, Object b, Object parameters) {
    Pool.Lease<Object[]> lease = arrays.lease();
    try {
      Object[] scratch = lease.item();
      Reals.clear(scratch[0]);
      Reals.copy(v, 0, scratch[0], 0, given);
      if (signature.goal.second() == null) {
        redoFirst(x, signature.goal.listsValues() ? b : a, parameters, scratch);
      } else if (signature.goal.kind() != Goal.Kind.HESSIAN_TIMES_VECTOR) {
        redoGradient(x, a, null, parameters, scratch);
        redoHessian(x, b, parameters, scratch);
      } else {
        Reals.copy(v, 0, scratch[0], given + variables, variables);
        redoGradient(x, a, b, parameters, scratch);
      }
    } finally {
      lease.release();
    }
  }

  /** One entry of a gradient. */
  double partial(int variable, Object x, Object parameters) {
    Pool.Lease<Object[]> lease = arrays.lease();
    try {
      Reals.clear(lease.item()[0]);
      along(variable, x, parameters, lease.item());
      return Reals.get(lease.item()[1], 0);
    } finally {
      lease.release();
    }
  }

  private void redoFirst(Object x, Object out, Object parameters, Object[] scratch) {
    Reals.clear(out);
    for (int i = 0; i < entries.length; i++) {
      int column = (int) (entries[i] >> 32);
      int row = (int) entries[i];
      if (i == 0 || entries[i - 1] >> 32 != column) {
        along(column, x, parameters, scratch);
      }
      Reals.set(out, signature.first.entry(row, column), Reals.get(scratch[1], row));
    }
  }

  private void redoGradient(
      Object x, Object gradient, @Nullable Object product, Object parameters, Object[] scratch) {
    for (int variable = 0; variable < variables; variable++) {
      along(variable, x, parameters, scratch);
      Reals.set(gradient, variable, Reals.get(scratch[1], 0));
      if (product != null) {
        Reals.set(product, variable, Reals.get(scratch[2], 0));
      }
    }
  }

  private void redoHessian(Object x, Object out, Object parameters, Object[] scratch) {
    Reals.clear(out);
    for (long entry : entries) {
      int column = (int) (entry >> 32);
      int row = (int) entry;
      Reals.set(scratch[0], given + variables + column, 1);
      along(row, x, parameters, scratch);
      Reals.set(scratch[0], given + variables + column, 0);
      Reals.set(out, signature.second.entry(row, column), Reals.get(scratch[2], 0));
      if (signature.isMirrored()) {
        Reals.set(out, signature.second.entry(column, row), Reals.get(scratch[2], 0));
      }
    }
  }

  private void along(int variable, Object x, Object parameters, Object[] scratch) {
    Reals.set(scratch[0], given + variable, 1);
    probe.run(x, scratch[0], scratch[1], scratch[2], parameters);
    Reals.set(scratch[0], given + variable, 0);
  }
}
