package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import io.github.dualjit.compile.Jet.Partial;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Sparsity;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** Holds what any kind of kernel wrote to the definition. */
final class Expectation {
  private static final double TOLERANCE = 1e-11;

  /** In place of a second direction. */
  private static final int FIRST = -1;

  /** Counts the entries of many outcomes, and those that differ but are forgiven as doubtful. */
  static final class Tally {
    private static final double LARGEST_FORGIVEN_SHARE = 1e-4;

    private long compared;
    private long forgiven;

    void assertFewForgiven() {
      assertTrue(forgiven <= LARGEST_FORGIVEN_SHARE * compared, this::toString);
    }

    @Override
    public String toString() {
      return forgiven + " of " + compared + " entries were forgiven";
    }
  }

  private final Tally tally;
  private final Kind kind;
  private final boolean masked;
  private final Point point;
  private final List<Jet> outputs;
  private final List<Jet> rows;
  private final Supplier<List<List<Jet>>> shaken;
  private final int n;
  private final Supplier<String> what;

  Expectation(
      Kind kind, Variant variant, Model model, Point point, Tally tally, Supplier<String> what) {
    this(
        kind,
        variant,
        point,
        Jet.of(model, point, variant.settings().isMasked()),
        List::of,
        tally,
        what);
  }

  /**
   * A number is also doubtful where the {@code shaken} outputs, with other rounding, are as far
   * off.
   */
  Expectation(
      Kind kind,
      Variant variant,
      Point point,
      List<Jet> outputs,
      Supplier<List<List<Jet>>> shaken,
      Tally tally,
      Supplier<String> what) {
    this.tally = tally;
    this.kind = kind;
    this.point = point;
    this.outputs = outputs;
    this.shaken = shaken;
    this.what = what;
    masked = variant.settings().isMasked();
    n = point.x().length;
    rows = rowsOf(outputs);
  }

  private List<Jet> rowsOf(List<Jet> jets) {
    boolean weighted = kind == Kind.LAGRANGIAN || kind == Kind.VECTOR_TIMES_JACOBIAN;
    return weighted ? List.of(Jet.weighted(jets, point.weights())) : jets;
  }

  void check(Outcome actual) {
    if (kind != Kind.LAGRANGIAN) {
      checkValues(actual.values());
    }
    switch (kind) {
      case VALUE -> {}
      case JACOBIAN, SPARSE_JACOBIAN -> {
        double[][] jacobian = dense(actual.layout(), actual.first());
        for (int row = 0; row < rows.size(); row++) {
          checkGradient(row, jacobian[row]);
        }
      }
      case JACOBIAN_TIMES_VECTOR, SEEDED_DUAL -> {
        for (int row = 0; row < rows.size(); row++) {
          compare(row, n, FIRST, actual.first()[row]);
        }
      }
      default -> checkGradient(0, actual.first());
    }
    if (kind == Kind.HESSIAN_TIMES_VECTOR) {
      for (int i = 0; i < n; i++) {
        compareSecond(n, i, actual.second()[i]);
      }
    } else if (kind == Kind.HESSIAN || kind == Kind.SPARSE_HESSIAN || kind == Kind.LAGRANGIAN) {
      checkHessian(dense(actual.layout(), actual.second()));
    }
  }

  private void checkValues(double[] values) {
    assertEquals(outputs.size(), values.length, what);
    for (int i = 0; i < values.length; i++) {
      int row = i;
      double expected = outputs.get(i).value;
      boolean agrees =
          (Double.isFinite(expected) && (expected != 0 || values[i] != 0))
              ? Math.abs(expected - values[i]) <= TOLERANCE * Math.max(1, Math.abs(expected))
              : Double.compare(expected, values[i]) == 0;
      if (!agrees && isShaky(expected, values[i], jets -> jets.get(row).value)) {
        tally.forgiven++;
      } else if (!agrees) {
        fail("value " + i + " is " + values[i] + ", not " + expected + ": " + what.get());
      }
    }
  }

  private void checkGradient(int row, double[] gradient) {
    for (int i = 0; i < n; i++) {
      compare(row, i, FIRST, gradient[i]);
    }
  }

  private void checkHessian(double[][] hessian) {
    for (int i = 0; i < n; i++) {
      for (int j = 0; j <= i; j++) {
        compareSecond(i, j, hessian[i][j]);
        if (j < i) {
          assertEquals(kind == Kind.HESSIAN ? hessian[i][j] : 0, hessian[j][i], what);
        }
      }
    }
  }

  // Without masks, strategies may differ where the definition's gradient is not finite.
  private void compareSecond(int i, int j, double actual) {
    Jet expected = rows.get(0);
    if (masked || Double.isFinite(expected.first(i).value() + expected.first(j).value())) {
      compare(0, i, j, actual);
    }
  }

  static double[][] dense(Sparsity layout, double[] entries) {
    double[][] matrix = new double[layout.rowCount()][layout.columnCount()];
    for (int entry = 0; entry < entries.length; entry++) {
      matrix[layout.row(entry)][layout.column(entry)] = entries[entry];
    }
    return matrix;
  }

  private static Partial partial(Jet jet, int i, int j) {
    return j == FIRST ? jet.first(i) : jet.second(i, j);
  }

  private void compare(int row, int i, int j, double actual) {
    Partial expected = partial(rows.get(row), i, j);
    boolean agrees =
        Double.isFinite(expected.value())
            ? Math.abs(expected.value() - actual) <= TOLERANCE * expected.size() + 1e-300
            : !masked || !Double.isFinite(actual);
    tally.compared++;
    if (agrees) {
      return;
    }
    if (expected.doubtful()
        || isShaky(
            expected.value(), actual, jets -> partial(rowsOf(jets).get(row), i, j).value())) {
      tally.forgiven++;
    } else {
      String place = "partial " + i + (j == FIRST ? "" : ", " + j) + " of row " + row;
      fail(place + " is " + actual + ", not " + expected.value() + ": " + what.get());
    }
  }

  private boolean isShaky(double expected, double actual, ToDoubleFunction<List<Jet>> number) {
    return shaken.get().stream()
        .mapToDouble(number)
        .anyMatch(
            other ->
                (Double.isFinite(expected) && Double.isFinite(actual))
                    ? Math.abs(expected - actual) <= 16 * Math.abs(expected - other)
                    : Double.isFinite(other) != Double.isFinite(expected));
  }
}
