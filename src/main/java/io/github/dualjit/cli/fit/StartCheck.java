package io.github.dualjit.cli.fit;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.common.Digits;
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

  static void requireUsableData(Problem problem, Unknowns unknowns) {
    int rows = problem.sheet().rows();
    int[] fitted = unknowns.fitted();
    if (rows < fitted.length) {
      throw new IllegalArgumentException(
          (Digits.count(rows, "row") + " cannot determine " + fitted.length + " parameters (")
              + (Names.list(Arrays.stream(fitted).mapToObj(unknowns.names()::get).toList())
                  + "); expected at least as many rows"));
    }
    double largest =
        Arrays.stream(problem.values(problem.weigh(problem.equation().left()), unknowns.start()))
            .map(Math::abs)
            .max()
            .orElse(0);
    if (largest > 0 && largest < SMALLEST_SCALE) {
      throw new IllegalArgumentException(
          ("the left side is at most " + Digits.of(largest, 3) + ", which is too small to square;")
              + " multiply both sides by a large number");
    }
  }

  /** Diagnoses a start at which the sum of squares or its derivatives are not finite. */
  static IllegalArgumentException notFinite(Problem problem, double[] start) {
    RowFormula residual = new RowFormula(problem, problem.residual());
    int parameters = problem.parameters().size();
    for (int row = 0; row < problem.sheet().rows(); row++) {
      double[] inputs = residual.inputs(start, row);
      if (!Double.isFinite(residual.value(inputs))
          || !Arrays.stream(residual.partials(inputs), 0, parameters).allMatch(Double::isFinite)) {
        return diagnose(
            problem,
            row,
            Arrays.copyOf(inputs, parameters),
            Arrays.copyOfRange(inputs, parameters, inputs.length));
      }
    }
    return new IllegalArgumentException(
        "the residuals or their derivatives are too large to square at the start; choose a --start nearer the data, or divide both sides by a large number");
  }

  private static IllegalArgumentException diagnose(
      Problem problem, int row, double[] parameters, double[] data) {
    List<String> shown = new ArrayList<>();
    problem.columns().forEach((name, column) -> shown.add(name + " = " + Digits.of(column[row])));
    Optional<Diagnosis> diagnosis =
        Jit.standard().diagnose(problem.rowModel(problem.residual()), parameters, data);
    boolean dataAlone =
        diagnosis.isPresent()
            && problem
                .columns()
                .keySet()
                .containsAll(Equation.namesIn(diagnosis.get().subexpression()));
    return new IllegalArgumentException(
        ("the model is not finite at the start, on " + problem.sheet().place(row) + ", where ")
            + (Names.list(shown)
                + diagnosis.map(found -> ":\n  " + Grouping.reveal(found.toString())).orElse("."))
            + (dataAlone
                ? "\nNo start can mend that: change the equation, or start the line with # to leave it out."
                : "\nChoose another --start."));
  }
}
