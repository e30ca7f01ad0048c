package io.github.dualjit.runtime;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.math.Reals;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A batch's three programs, and the checks on its arguments.
 *
 * @param values computes values alone
 * @param partials computes them with the partials by every variable
 * @param sharedPartials computes them with the partials by the shared variables
 * @param arithmetic what a total is rounded to
 * @param arraySets where the arrays of a wide call are told apart
 */
public record BatchPlan(
    RowWorkers values,
    RowWorkers partials,
    RowWorkers sharedPartials,
    List<String> perRow,
    boolean masked,
    Arithmetic arithmetic,
    ArraySets arraySets) {
  /** Up to this many comparisons of arrays are quicker than hashing them. */
  private static final int FEW_PAIRS = 4096;

  private static final String PARTIAL = "a column of partials";

  public BatchPlan(
      RowWorkers values,
      RowWorkers partials,
      RowWorkers sharedPartials,
      List<String> perRow,
      boolean masked,
      Arithmetic arithmetic) {
    this(
        values,
        partials,
        sharedPartials,
        perRow,
        masked,
        arithmetic,
        new ArraySets(perRow.size() + partials.partials));
  }

  /** Makes a structured model's plan for each binding. */
  public interface Maker {
    /** Null until the model's arrays are bound. */
    @Nullable BatchPlan plan(Binding binding);
  }

  int sharedCount() {
    return sharedPartials.partials;
  }

  /** How long an array of values or partials has to be. */
  int resultLength(int rows) {
    long length = (long) rows * values.outputs;
    if (length > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          rows + " rows of " + values.outputs + " outputs are more than an array can hold");
    }
    return (int) length;
  }

  String resultMeaning() {
    return values.outputs == 1 ? "row" : "output of each row";
  }

  /** Checks the columns, and returns how many rows they have. */
  int rowsOf(Object[] columns) {
    if (Objects.requireNonNull(columns, "columns is null").length != perRow.size()) {
      throw Argument.wrongLength("columns", perRow.size(), "of " + perRow, columns.length);
    }
    for (int c = 0; c < columns.length; c++) {
      if (columns[c] == null) {
        throw new NullPointerException("the column for " + perRow.get(c) + " is null");
      }
      if (Reals.length(columns[c]) != Reals.length(columns[0])) {
        throw new IllegalArgumentException(
            "the columns must be equally long, but "
                + (perRow.get(0) + " has " + Reals.length(columns[0]) + " rows and ")
                + (perRow.get(c) + " has " + Reals.length(columns[c])));
      }
    }
    return Reals.length(columns[0]);
  }

  /** Checks what every call is given, and returns how many rows there are. */
  int checkInputs(Object shared, Object[] columns, int from, int to) {
    Argument.checkLength("shared", shared, sharedCount(), "variable that is not per row");
    if (shared instanceof float[]) {
      Argument.checkFloatsAllowed(values.single);
    }
    int rows = rowsOf(columns);
    if (from < 0 || from > to || to > rows) {
      throw new IllegalArgumentException(
          "rows " + from + " to " + to + " are not a range within 0 to " + rows);
    }
    return rows;
  }

  static void checkOutput(
      String name, Object output, int length, String meaning, Object shared, Object[] columns) {
    Argument.checkLength(name, output, length, meaning);
    Argument.checkDistinct(name, output, "shared", shared);
    for (Object column : columns) {
      Argument.checkDistinct(name, output, "a column", column);
    }
  }

  void checkPartials(Object[] given, Object valueColumn, Object shared, Object[] columns) {
    int variables = partials.partials;
    if (Objects.requireNonNull(given, "partials is null").length != variables) {
      throw Argument.wrongLength("partials", variables, "variable", given.length);
    }
    if ((long) variables * (variables + columns.length) <= FEW_PAIRS) {
      for (int k = 0; k < variables; k++) {
        checkPartial(given[k], valueColumn, shared);
        checkRepeats(given, k, columns);
      }
      return;
    }
    Pool.Lease<ArraySets.Seen> lease = arraySets.lease();
    ArraySets.Seen seen = lease.item();
    try {
      for (Object column : columns) {
        seen.add(column);
      }
      for (int k = 0; k < variables; k++) {
        checkPartial(given[k], valueColumn, shared);
        if (!seen.add(given[k]) && Reals.length(given[k]) > 0) {
          checkRepeats(given, k, columns);
        }
      }
    } finally {
      seen.clear();
      lease.release();
    }
  }

  private void checkPartial(Object partial, Object valueColumn, Object shared) {
    Argument.checkLength(PARTIAL, partial, Reals.length(valueColumn), resultMeaning());
    Argument.checkDistinct(PARTIAL, partial, "shared", shared);
    Argument.checkDistinct(PARTIAL, partial, "values", valueColumn);
  }

  private static void checkRepeats(Object[] given, int k, Object[] columns) {
    for (Object column : columns) {
      Argument.checkDistinct(PARTIAL, given[k], "a column", column);
    }
    for (int j = 0; j < k; j++) {
      Argument.checkDistinct(PARTIAL, given[k], "another", given[j]);
    }
  }
}
