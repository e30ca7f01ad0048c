package io.github.dualjit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.ReferenceRow.Column;
import io.github.dualjit.compile.Kind;
import io.github.dualjit.compile.Outcome;
import io.github.dualjit.compile.Point;
import io.github.dualjit.compile.Variant;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.FormulaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every row of the tables, in its precision and in each mode that it names. */
class ReferenceTablesTest {
  private static final List<ReferenceRow> ROWS =
      Stream.of("functions", "edges", "problems", "tails", "special", "beyond")
          .flatMap(table -> ReferenceRow.of(table).stream())
          .toList();

  private final List<String> faults = new ArrayList<>();

  @Test
  void refusesTheRowsThatAreErrors() {
    assertEquals(2060 + 120 + 78 + 60 + 205 + 50, ROWS.size());
    List<ReferenceRow> errors = ROWS.stream().filter(ReferenceRow::isError).toList();
    assertFalse(errors.isEmpty());
    errors.forEach(row -> assertThrows(FormulaException.class, row::model, row.toString()));
  }

  @ParameterizedTest
  @CsvSource({
    "BYTECODE, FORWARD",
    "BYTECODE, REVERSE",
    "INTERPRETER, FORWARD",
    "INTERPRETER, REVERSE"
  })
  void gradientsAndHessians(Backend backend, Strategy strategy) {
    forEachKernel(
        Variant.STANDARD.with(backend).with(strategy),
        (variant, rows) -> {
          check(Kind.GRADIENT, variant, rows);
          check(Kind.HESSIAN, variant, rows);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"FORWARD", "REVERSE"})
  void wideArithmeticGivesWhatDoublesDoInRange(Strategy strategy) {
    Variant wide = Variant.STANDARD.with(strategy).with(Precision.WIDE);
    for (List<ReferenceRow> rows : byKernel()) {
      if (rows.get(0).precision().equals(Precision.FLOAT64)) {
        check(Kind.HESSIAN, wide.with(rows.get(0).modes().get(0)), rows);
      }
    }
    assertEquals(List.of(), faults);
  }

  @ParameterizedTest
  @EnumSource(names = {"GRADIENT", "HESSIAN", "SPARSE_HESSIAN"})
  void theRulesOfRangeHoldWhereLoopsAreKept(Kind kind) {
    for (ReferenceRow row : ROWS) {
      if (row.isAboutRange()) {
        check(kind, Variant.STANDARD.with(row.precision()), row.declaredModel(), List.of(row));
      }
    }
    assertEquals(List.of(), faults);
  }

  @ParameterizedTest
  @EnumSource(names = {"VALUE", "SPARSE_HESSIAN", "DUAL"})
  void otherKinds(Kind kind) {
    forEachKernel(Variant.STANDARD, (variant, rows) -> check(kind, variant, rows));
  }

  @ParameterizedTest
  @EnumSource
  void batches(Backend backend) {
    forEachKernel(Variant.STANDARD.with(backend), this::checkBatch);
  }

  private void forEachKernel(Variant base, BiConsumer<Variant, List<ReferenceRow>> check) {
    for (List<ReferenceRow> rows : byKernel()) {
      for (NanMode mode : rows.get(0).modes()) {
        check.accept(base.with(mode).with(rows.get(0).precision()), rows);
      }
    }
    assertEquals(List.of(), faults);
  }

  private static Collection<List<ReferenceRow>> byKernel() {
    Map<Object, List<ReferenceRow>> groups = new LinkedHashMap<>();
    for (ReferenceRow row : ROWS) {
      if (!row.isError()) {
        groups.computeIfAbsent(row.kernelKey(), key -> new ArrayList<>()).add(row);
      }
    }
    return groups.values();
  }

  private void check(Kind kind, Variant variant, List<ReferenceRow> rows) {
    check(kind, variant, rows.get(0).model(), rows);
  }

  private void check(Kind kind, Variant variant, Model model, List<ReferenceRow> rows) {
    Function<Point, Kind.Call> kernel = kind.compile(variant.compiler(), model);
    NanMode mode = variant.settings().nanMode();
    for (ReferenceRow row : rows) {
      Outcome outcome =
          kernel.apply(new Point(row.variables(), row.parameters(), null, new double[1])).run();
      faults.addAll(row.faults(Column.VALUE, outcome.values(), mode, 1));
      faults.addAll(row.faults(Column.GRADIENT, outcome.first(), mode, 1));
      if (outcome.layout() != null) {
        faults.addAll(row.faults(Column.HESSIAN, lowerTriangle(outcome), mode, 1));
      }
    }
  }

  private static double[] lowerTriangle(Outcome outcome) {
    int n = outcome.first().length;
    double[] triangle = new double[n * (n + 1) / 2];
    for (int entry = 0; entry < outcome.second().length; entry++) {
      int row = outcome.layout().row(entry);
      if (outcome.layout().column(entry) <= row) {
        triangle[row * (row + 1) / 2 + outcome.layout().column(entry)] = outcome.second()[entry];
      }
    }
    return triangle;
  }

  /** The rows that share a formula are the rows of one batch. */
  private void checkBatch(Variant variant, List<ReferenceRow> rows) {
    Model model = rows.get(0).model();
    List<String> inputs =
        Stream.concat(model.variables().stream(), model.parameters().stream())
            .map(Variable::name)
            .toList();
    if (inputs.isEmpty()) {
      return;
    }
    int n = model.variables().size();
    double[][] columns = new double[inputs.size()][rows.size()];
    for (int r = 0; r < rows.size(); r++) {
      for (int c = 0; c < columns.length; c++) {
        columns[c][r] = c < n ? rows.get(r).variables()[c] : rows.get(r).parameters()[c - n];
      }
    }
    double[] values = new double[rows.size()];
    double[][] partials = new double[n][rows.size()];
    BatchKernel batch = variant.compiler().batch(model, inputs);
    batch.evaluate(new double[0], columns, values, partials);
    NanMode mode = variant.settings().nanMode();
    for (int r = 0; r < rows.size(); r++) {
      int lane = r;
      double[] gradient = Arrays.stream(partials).mapToDouble(column -> column[lane]).toArray();
      faults.addAll(rows.get(r).faults(Column.VALUE, new double[] {values[r]}, mode, 2));
      faults.addAll(rows.get(r).faults(Column.GRADIENT, gradient, mode, 2));
    }
  }
}
