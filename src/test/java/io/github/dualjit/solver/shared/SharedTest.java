package io.github.dualjit.solver.shared;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedTest {
  private static final double[] TWO = {1, 2};

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 511, 512, 513, 2_000})
  void reductionKeepsEveryInnerProduct(int count) {
    double[] t = IntStream.range(0, count).mapToDouble(Math::sin).toArray();
    // One column is zero, and two are parallel.
    Rows rows = new Rows(bind("0*a + exp(b*t) + (c + d)*t - 1"), Map.of("t", t));
    double[] x = {1, 0.5, 2, 3};
    double[][] whole = augmented(rows.linearize(x));
    double[][] reduced = augmented(new ReducedRows(rows).linearize(x));
    for (int i = 0; i < whole.length; i++) {
      for (int j = 0; j <= i; j++) {
        assertEquals(dot(whole[i], whole[j]), dot(reduced[i], reduced[j]), 1e-13 * count);
      }
    }
  }

  @Test
  void reductionResolvesColumnsThatNormalEquationsWouldMerge() {
    double[] t = IntStream.range(0, 1_024).mapToDouble(i -> i % 2 == 0 ? 1 : -1).toArray();
    Rows rows = new Rows(bind("a + b*(1 + t/2^32)"), Map.of("t", t));
    double pivot = new ReducedRows(rows).linearize(TWO).columns()[1][1];
    assertEquals(1, Math.abs(pivot) / (32 * 0x1p-32), 1e-5);
  }

  @Test
  void columnsAreCopiedAndMayBeVariablesOrParameters() {
    Model model = Formula.parse("a*t + p*y + q").parameterize("p", "y", "q");
    double[] t = {1, 2};
    BoundModel bound = BoundModel.of(Jit.standard(), model).withParameters(new double[] {10, 100});
    Rows rows = new Rows(bound, Map.of("y", new double[] {3, 4}, "t", t));
    t[0] = 9;
    assertArrayEquals(new double[] {135, 150}, rows.values(new double[] {5}));
    assertArrayEquals(new double[][] {{1, 2}}, rows.linearize(new double[] {5}).columns());
  }

  @Test
  void derivedModelsShareTheirKernels() {
    Kernels kernels = new Kernels(Jit.standard(), Formula.parse("a*t"));
    assertSame(
        kernels.of(List.of("t"), () -> kernels.model.parameterize("t")).value.get(),
        kernels.of(List.of("t"), () -> kernels.model.parameterize("t")).value.get());
  }

  @Test
  void refusalsNameWhatWasExpectedAndWhatWasGiven() {
    BoundModel line = bind("a*t - y");
    assertRefused(
        "expected a name among the model's inputs a, t, y, but was given T",
        () -> new Rows(line, Map.of("T", TWO)));
    assertRefused(
        "column 'y': expected 2 rows, as in 't', but was given 3",
        () -> new Rows(line, Map.of("t", TWO, "y", new double[3])));
    assertRefused(
        "expected at least 1 row, but was given 0",
        () -> new Rows(line, Map.of("t", new double[0])));
    assertRefused("expected at least 1 column, but was given 0", () -> new Rows(line, Map.of()));
    assertRefused(
        "expected a variable to fit, but each one is a column",
        () -> new Rows(line, Map.of("a", TWO, "t", TWO, "y", TWO)));
    assertRefused(
        "start: expected 1 value, for a, but was given 2",
        () -> new Rows(line, Map.of("t", TWO, "y", TWO)).checkedStart(TWO));
    assertRefused(
        "the curve's coefficients: expected 2 values, for a, y, but was given 3",
        () -> new Curve(line, "t").value(0, new double[3]));
    assertRefused(
        "an ODE needs one output for each state: expected 2, for a, y, but was given 1",
        () -> new Ode(line, "t"));
    assertRefused(
        "a univariate function needs a model with 1 variable, but was given one with 3: a, t, y",
        () -> new Univariate(line));
    assertRefused(
        "a curve needs a model with 1 output, but was given one with 2",
        () -> new Curve(bind("t; a"), "t"));
    assertRefused(
        "withParameters: expected 0 values, but was given 2",
        () -> new Outputs(line.withParameters(TWO)));
  }

  @Test
  void unboundParametersAreRefusedBeforeASolverRuns() {
    BoundModel model = BoundModel.of(Jit.standard(), Formula.parse("k*x").parameterize("k"));
    assertEquals(
        "unbound parameters k: give their values to withParameters",
        assertThrows(IllegalStateException.class, () -> new Outputs(model)).getMessage());
  }

  private static void assertRefused(String message, Executable call) {
    assertEquals(message, assertThrows(IllegalArgumentException.class, call).getMessage());
  }

  private static BoundModel bind(String formula) {
    return BoundModel.of(Jit.standard(), Formula.parse(formula));
  }

  private static double[][] augmented(Linearization result) {
    double[][] columns = Arrays.copyOf(result.columns(), result.columns().length + 1);
    columns[columns.length - 1] = result.values();
    return columns;
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
