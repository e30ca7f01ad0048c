package io.github.dualjit.cli.fit;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Diagnosis;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Explains why a fit cannot begin. */
final class StartCheck {
  /** The squares of residuals far below this would underflow, and look like a perfect fit. */
  private static final double SMALLEST_SCALE = 1e-130;

  private StartCheck() {}

  static void requireUsableData(Problem problem) {
    int rows = problem.table().rows();
    int parameters = problem.parameters().size();
    if (rows < parameters) {
      throw new IllegalArgumentException(
          (Digits.count(rows, "row") + " cannot determine " + parameters + " parameters (")
              + (Names.list(problem.parameters()) + "); expected at least as many rows"));
    }
    for (int row = 0; row < rows; row++) {
      if (problem.uncertainty(row) <= 0) {
        throw new IllegalArgumentException(
            ("--sigma: expected an uncertainty above 0, but " + problem.place(row) + " has ")
                + Digits.of(problem.uncertainty(row)));
      }
    }
  }

  static void requireSquarable(double[] left) {
    double largest = Arrays.stream(left).map(Math::abs).max().orElse(0);
    if (largest > 0 && largest < SMALLEST_SCALE) {
      throw new IllegalArgumentException(
          ("the left side is at most " + Digits.of(largest, 3) + ", which is too small to square;")
              + " multiply both sides by a large number");
    }
  }

  private static int firstRowNotFinite(Problem problem) {
    BatchKernel kernel = problem.compile(problem.residual());
    double[][] cells = new double[problem.columns().size()][1];
    double[][] partials = new double[problem.parameters().size()][1];
    double[] value = new double[1];
    for (int row = 0; row < problem.table().rows(); row++) {
      for (int i = 0; i < cells.length; i++) {
        cells[i][0] = problem.table().columns()[i][row];
      }
      kernel.evaluate(problem.start(), cells, value, partials);
      if (!Double.isFinite(value[0])
          || Arrays.stream(partials).anyMatch(p -> !Double.isFinite(p[0]))) {
        return row;
      }
    }
    return -1;
  }

  /** Diagnoses a start at which the sum of squares or its derivatives are not finite. */
  static IllegalArgumentException notFinite(Problem problem) {
    int row = firstRowNotFinite(problem);
    if (row < 0) {
      return new IllegalArgumentException(
          "the residuals or their derivatives are too large to square at the start; choose a"
              + " --start nearer the data, or divide both sides by a large number");
    }
    double[] cells = new double[problem.columns().size()];
    List<String> shown = new ArrayList<>();
    for (int i = 0; i < cells.length; i++) {
      cells[i] = problem.table().columns()[i][row];
      shown.add(problem.columns().get(i) + " = " + Digits.of(cells[i]));
    }
    Optional<Diagnosis> diagnosis =
        Jit.standard().diagnose(problem.model(problem.residual()), problem.start(), cells);
    boolean dataAlone =
        diagnosis.isPresent()
            && problem.columns().containsAll(Equation.namesIn(diagnosis.get().subexpression()));
    return new IllegalArgumentException(
        ("the model is not finite at the start, on " + problem.place(row) + ", where ")
            + (Names.list(shown) + diagnosis.map(found -> ":\n  " + found).orElse("."))
            + (dataAlone
                ? "\nNo start can mend that: change the equation, or start the line with # to"
                    + " leave it out."
                : "\nChoose another --start."));
  }
}
