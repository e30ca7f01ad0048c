package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.op.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Random models over random choices of columns, with special numbers in single rows. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class BatchPropertiesTest {
  private static final int[] LENGTHS = {0, 1, 2, 15, 17, 63, 64, 65, 255, 256, 257, 511, 513, 1025};

  /** A model, and the data that it is run on. */
  private static final class Data {
    final Model model;
    final List<String> perRow = new ArrayList<>();
    final Point common;
    final double[][] columns;
    final int rows;

    Data(Random random, List<Op> ops) {
      Model some =
          random.nextInt(5) == 0
              ? RandomFamilies.of(random, random.nextInt(24), ops)
              : RandomModels.of(random, ops, RandomModels.ANY_CONSTANTS, 30);
      model = Model.of(some.outputs().subList(0, 1), some.variables(), some.parameters());
      model.variables().forEach(input -> perRow.add(input.name()));
      model.parameters().forEach(input -> perRow.add(input.name()));
      Collections.shuffle(perRow, random);
      perRow.subList(1 + random.nextInt(perRow.size()), perRow.size()).clear();
      common =
          random.nextInt(4) == 0 ? Point.awkward(model, random) : Point.ordinary(model, random);
      rows = LENGTHS[random.nextInt(LENGTHS.length)];
      columns = new double[perRow.size()][rows];
      for (double[] column : columns) {
        Arrays.setAll(column, row -> Point.ordinary(random));
        for (int i = rows == 0 ? 0 : random.nextInt(3); i > 0; i--) {
          column[random.nextBoolean() ? rows - 1 : random.nextInt(rows)] = Point.special(random);
        }
      }
    }

    BatchKernel compile(Variant variant) {
      return variant
          .compiler()
          .batch(model, perRow)
          .withParameters(pick(model.parameters(), common.parameters()));
    }

    double[] shared() {
      return pick(model.variables(), common.x());
    }

    /** The numbers of those inputs that are not columns. */
    double[] pick(List<Variable> inputs, double[] numbers) {
      return IntStream.range(0, numbers.length)
          .filter(i -> !perRow.contains(inputs.get(i).name()))
          .mapToDouble(i -> numbers[i])
          .toArray();
    }

    Point point(int row) {
      return new Point(
          inRow(row, model.variables(), common.x()),
          inRow(row, model.parameters(), common.parameters()),
          common.direction(),
          common.weights());
    }

    private double[] inRow(int row, List<Variable> inputs, double[] numbers) {
      double[] result = numbers.clone();
      for (int i = 0; i < result.length; i++) {
        int column = perRow.indexOf(inputs.get(i).name());
        result[i] = column < 0 ? result[i] : columns[column][row];
      }
      return result;
    }

    /** Each row's value and partials, computed in two ranges that meet at {@code cut}. */
    List<Outcome> evaluate(BatchKernel batch, int cut) {
      double[] values = Kind.blank(rows);
      double[][] partials = new double[model.variables().size()][];
      Arrays.setAll(partials, v -> Kind.blank(rows));
      batch.evaluate(shared(), columns, values, partials, cut, rows);
      batch.evaluate(shared(), columns, values, partials, 0, cut);
      double[] alone = Kind.blank(rows);
      batch.evaluate(shared(), columns, alone);
      assertArrayEquals(values, alone, this::toString);
      return IntStream.range(0, rows)
          .mapToObj(
              row ->
                  new Outcome(
                      new double[] {values[row]},
                      Arrays.stream(partials).mapToDouble(column -> column[row]).toArray(),
                      new double[0],
                      null))
          .toList();
    }

    @Override
    public String toString() {
      return model.outputs() + " over " + rows + " rows of " + perRow;
    }
  }

  @Property(seed = "51", tries = 150)
  void rowsDependOnNeitherBackEndNorSplittingNorPosition(@ForAll long seed) {
    Random random = new Random(seed);
    Data data = new Data(random, random.nextBoolean() ? RandomModels.ALL : RandomModels.COMMON);
    Variant variant = Variant.random(random);
    List<Outcome> expected = data.evaluate(data.compile(variant.with(Backend.INTERPRETER)), 0);
    Variant other = random.nextBoolean() ? variant : variant.split();
    List<Outcome> actual = data.evaluate(data.compile(other), random.nextInt(data.rows + 1));
    for (int row = 0; row < data.rows; row++) {
      Point point = data.point(row);
      expected.get(row).assertSameBits(actual.get(row), () -> data + " at " + point + other);
    }
  }

  @Property(seed = "54", tries = 300)
  void aTableGivesTheBitsOfGeneratedLoops(@ForAll long seed) {
    Random random = new Random(seed);
    Data data = new Data(random, random.nextBoolean() ? RandomModels.ALL : RandomModels.COMMON);
    Variant variant = Variant.random(random);
    BatchKernel looped = data.compile(variant);
    BatchKernel tabled = data.compile(variant.withMostColumns(0));
    List<Outcome> expected = data.evaluate(looped, 0);
    List<Outcome> actual = data.evaluate(tabled, random.nextInt(data.rows + 1));
    for (int row = 0; row < data.rows; row++) {
      expected.get(row).assertSameBits(actual.get(row), () -> data + " " + variant);
    }
    double[][] gradients = new double[2][data.shared().length];
    assertEquals(
        looped.sum(data.shared(), data.columns, gradients[0]),
        tabled.sum(data.shared(), data.columns, gradients[1]));
    assertArrayEquals(gradients[0], gradients[1]);
  }

  @Property(seed = "52", tries = 150)
  void eachRowIsWhatAGradientKernelGives(@ForAll long seed) {
    Random random = new Random(seed);
    Data data = new Data(random, RandomModels.EXACT);
    Variant variant = Variant.random(random);
    Variant batched = random.nextInt(4) == 0 ? variant.with(Tuning.SlowPath.BY_DIRECTION) : variant;
    List<Outcome> rows = data.evaluate(data.compile(batched), 0);
    Function<Point, Kind.Call> kernel = Kind.GRADIENT.compile(batched.compiler(), data.model);
    for (int row = 0; row < data.rows; row++) {
      Point point = data.point(row);
      kernel
          .apply(point)
          .run()
          .withPositiveZeros()
          .assertSameBits(
              variant.settings().isMasked() ? rows.get(row) : rows.get(row).withPositiveZeros(),
              () -> data + " at " + point + batched);
    }
  }

  @Property(seed = "53", tries = 150)
  void totalsAreTheSumsOfTheRows(@ForAll long seed) {
    Random random = new Random(seed);
    Data data = new Data(random, RandomModels.TAME);
    BatchKernel batch =
        data.compile(Variant.STANDARD.with(Precision.FLOAT64).with(Variant.anyBackend(random)));
    int from = random.nextBoolean() ? 0 : random.nextInt(data.rows + 1);
    List<double[]> rows = new ArrayList<>();
    for (Outcome row : data.evaluate(batch, 0).subList(from, data.rows)) {
      double[] partials = data.pick(data.model.variables(), row.first());
      double[] both = Arrays.copyOf(partials, partials.length + 1);
      both[partials.length] = row.values()[0];
      rows.add(both);
    }
    int n = data.shared().length;
    double[] gradient = Kind.blank(n);
    double[] jtr = Kind.blank(n);
    double[] jtj = Kind.blank(n * n);
    double sum = batch.sum(data.shared(), data.columns, gradient, from, data.rows);
    double squares = batch.leastSquares(data.shared(), data.columns, jtr, jtj, from, data.rows);
    assertTotal(rows, row -> row[n], sum, data);
    assertTotal(rows, row -> row[n] * row[n], squares, data);
    for (int i = 0; i < n; i++) {
      int a = i;
      assertTotal(rows, row -> row[a], gradient[a], data);
      assertTotal(rows, row -> row[a] == 0 ? 0 : row[a] * row[n], jtr[a], data);
      for (int j = 0; j < n; j++) {
        int b = j;
        assertTotal(
            rows, row -> row[a] == 0 || row[b] == 0 ? 0 : row[a] * row[b], jtj[a * n + b], data);
      }
    }
  }

  private static void assertTotal(
      List<double[]> rows, Function<double[], Double> term, double actual, Data data) {
    double expected = rows.stream().mapToDouble(term::apply).sum();
    double size = rows.stream().mapToDouble(row -> 1 + Math.abs(term.apply(row))).sum();
    assertEquals(expected, actual, Double.isFinite(size) ? 1e-12 * size : 0, data::toString);
  }
}
