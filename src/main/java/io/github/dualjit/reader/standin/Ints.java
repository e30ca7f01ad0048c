package io.github.dualjit.reader.standin;

import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** For {@link IntStream}. */
public final class Ints extends Pipeline {
  Ints(Source source, int size) {
    super(source, size);
  }

  static Ints range(int from, int to) {
    return new Ints(
        sink -> {
          for (int i = from; i < to; i++) {
            sink.accept(i);
          }
        },
        Math.max(0, to - from));
  }

  static Ints rangeClosed(int from, int last) {
    return range(from, Math.addExact(last, 1));
  }

  static Ints of(int[] numbers) {
    return OfArrays.stream(numbers);
  }

  static Ints of(int number) {
    return of(new int[] {number});
  }

  @Override
  Pipeline with(Source other, int otherSize) {
    return new Ints(other, otherSize);
  }

  Ints map(IntUnaryOperator map) {
    return new Ints(mapped(i -> map.applyAsInt((Integer) i)), size);
  }

  Doubles mapToDouble(IntToDoubleFunction map) {
    return new Doubles(mapped(i -> map.applyAsDouble((Integer) i)), size);
  }

  Doubles asDoubleStream() {
    return mapToDouble(i -> i);
  }

  Items mapToObj(IntFunction<Object> map) {
    return new Items(mapped(i -> map.apply((Integer) i)), size);
  }

  Ints flatMap(IntFunction<Object> map) {
    return new Ints(flattened(i -> map.apply((Integer) i)), UNSIZED);
  }

  Pipeline filter(IntPredicate test) {
    return keeping(i -> test.test((Integer) i));
  }

  void forEach(IntConsumer action) {
    source.run(i -> action.accept((Integer) i));
  }

  int[] toArray() {
    int[] all = new int[(int) count()];
    numbered((position, i) -> all[position] = (Integer) i);
    return all;
  }

  int reduce(int start, IntBinaryOperator step) {
    return (Integer) fold(start, (a, b) -> step.applyAsInt((Integer) a, (Integer) b));
  }

  OptionalInt reduce(IntBinaryOperator step) {
    return fold((a, b) -> step.applyAsInt((Integer) a, (Integer) b)) instanceof Integer total
        ? OptionalInt.of(total)
        : OptionalInt.empty();
  }

  int sum() {
    return reduce(0, (total, i) -> total + i);
  }

  OptionalDouble average() {
    return asDoubleStream().average();
  }

  OptionalInt min() {
    return reduce(Math::min);
  }

  OptionalInt max() {
    return reduce(Math::max);
  }

  boolean anyMatch(IntPredicate test) {
    return filter(test).count() > 0;
  }

  boolean allMatch(IntPredicate test) {
    return !anyMatch(i -> !test.test(i));
  }

  boolean noneMatch(IntPredicate test) {
    return !anyMatch(test);
  }
}
