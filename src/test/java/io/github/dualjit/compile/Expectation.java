package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import io.github.dualjit.compile.Jet.Partial;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Sparsity;
import java.util.List;
import java.util.function.Supplier;

/** Holds what any kind of kernel wrote to the definition. */
final class Expectation {
  private static final double TOLERANCE = 1e-11;

  /** Counts the entries of many outcomes, and those that differ but are forgiven as doubtful. */
  static final class Tally {
    private static final double LARGEST_FORGIVEN_SHARE = 1e-4;

    private long compared;
    private long forgiven;

    void assertFewForgiven() {
      assertTrue(
          forgiven <= LARGEST_FORGIVEN_SHARE * compared,
          forgiven + " of " + compared + " entries were forgiven");
    }
  }

  private final Tally tally;
  private final List<Jet> outputs;
  private final Kind kind;
  private final boolean masked;
  private final List<Jet> rows;
  private final int n;
  private final Supplier<String> what;

  Expectation(
      Kind kind, Variant variant, Model model, Point point, Tally tally, Supplier<String> what) {
    this.tally = tally;
    this.kind = kind;
    this.what = what;
    masked = variant.settings().isMasked();
    n = model.variables().size();
    outputs = Jet.of(model, point, masked);
    boolean weighted = kind == Kind.LAGRANGIAN || kind == Kind.VECTOR_TIMES_JACOBIAN;
    rows = weighted ? List.of(Jet.weighted(outputs, point.weights())) : outputs;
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
          checkGradient(rows.get(row), jacobian[row]);
        }
      }
      case JACOBIAN_TIMES_VECTOR, SEEDED_DUAL -> {
        for (int row = 0; row < rows.size(); row++) {
          compare(rows.get(row).first(n), actual.first()[row], "product " + row);
        }
      }
      default -> checkGradient(rows.get(0), actual.first());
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
      double expected = outputs.get(i).value;
      if (Double.isFinite(expected)) {
        assertEquals(expected, values[i], TOLERANCE * Math.max(1, Math.abs(expected)), what);
      } else {
        assertEquals(expected, values[i], what);
      }
    }
  }

  private void checkGradient(Jet expected, double[] gradient) {
    for (int i = 0; i < n; i++) {
      compare(expected.first(i), gradient[i], "partial " + i);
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
      compare(expected.second(i, j), actual, "second partial " + i + ", " + j);
    }
  }

  static double[][] dense(Sparsity layout, double[] entries) {
    double[][] matrix = new double[layout.rowCount()][layout.columnCount()];
    for (int entry = 0; entry < entries.length; entry++) {
      matrix[layout.row(entry)][layout.column(entry)] = entries[entry];
    }
    return matrix;
  }

  private void compare(Partial expected, double actual, String place) {
    boolean agrees =
        Double.isFinite(expected.value())
            ? Math.abs(expected.value() - actual) <= TOLERANCE * expected.size() + 1e-300
            : !masked || !Double.isFinite(actual);
    tally.compared++;
    if (!agrees && expected.doubtful()) {
      tally.forgiven++;
    } else if (!agrees) {
      fail(place + " is " + actual + ", not " + expected.value() + ": " + what.get());
    }
  }
}
