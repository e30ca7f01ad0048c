package io.github.dualjit.reader.standin;

import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** For {@link DoubleStream}. */
public final class Doubles extends Pipeline {
  Doubles(Source source, int size) {
    super(source, size);
  }

  static Doubles of(double[] numbers) {
    return OfArrays.stream(numbers);
  }

  static Doubles of(double number) {
    return of(new double[] {number});
  }

  static Pipeline concat(DoubleStream first, DoubleStream second) {
    return ((Pipeline) first).then((Pipeline) second);
  }

  @Override
  Pipeline with(Source other, int otherSize) {
    return new Doubles(other, otherSize);
  }

  Doubles map(DoubleUnaryOperator map) {
    return new Doubles(mapped(x -> map.applyAsDouble((Double) x)), size);
  }

  Ints mapToInt(DoubleToIntFunction map) {
    return new Ints(mapped(x -> map.applyAsInt((Double) x)), size);
  }

  Items mapToObj(DoubleFunction<Object> map) {
    return new Items(mapped(x -> map.apply((Double) x)), size);
  }

  Doubles flatMap(DoubleFunction<Object> map) {
    return new Doubles(flattened(x -> map.apply((Double) x)), UNSIZED);
  }

  Pipeline filter(DoublePredicate test) {
    return keeping(x -> test.test((Double) x));
  }

  Doubles sorted() {
    double[] all = toArray();
    OfArrays.sort(all);
    return of(all);
  }

  void forEach(DoubleConsumer action) {
    source.run(x -> action.accept((Double) x));
  }

  double[] toArray() {
    double[] all = new double[(int) count()];
    numbered((position, x) -> all[position] = (Double) x);
    return all;
  }

  double reduce(double start, DoubleBinaryOperator step) {
    double[] total = {start};
    forEach(x -> total[0] = step.applyAsDouble(total[0], x));
    return total[0];
  }

  OptionalDouble reduce(DoubleBinaryOperator step) {
    return fold((a, b) -> step.applyAsDouble((Double) a, (Double) b)) instanceof Double total
        ? OptionalDouble.of(total)
        : OptionalDouble.empty();
  }

  double sum() {
    return reduce(0, (total, x) -> total + x);
  }

  OptionalDouble average() {
    double[] totals = new double[2];
    forEach(
        x -> {
          totals[0] += x;
          totals[1]++;
        });
    double count = size == UNSIZED ? totals[1] : size;
    return count > 0 ? OptionalDouble.of(totals[0] / count) : OptionalDouble.empty();
  }

  OptionalDouble min() {
    return reduce(Math::min);
  }

  OptionalDouble max() {
    return reduce(Math::max);
  }

  boolean anyMatch(DoublePredicate test) {
    return filter(test).count() > 0;
  }

  boolean allMatch(DoublePredicate test) {
    return !anyMatch(x -> !test.test(x));
  }

  boolean noneMatch(DoublePredicate test) {
    return !anyMatch(test);
  }
}
