package io.github.dualjit.reader.standin;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collector;
import java.util.stream.Stream;

/** For {@link Stream}. */
public final class Items extends Pipeline {
  Items(Source source, int size) {
    super(source, size);
  }

  static Items of(Object[] items) {
    return OfArrays.stream(items);
  }

  static Items of(Object item) {
    return of(new Object[] {item});
  }

  static Items empty() {
    return of(new Object[0]);
  }

  static Pipeline concat(Stream<?> first, Stream<?> second) {
    return ((Pipeline) first).then((Pipeline) second);
  }

  /** The stream of a collection that the code has made. */
  static Items from(Collection<?> collection) {
    return of(collection.toArray());
  }

  @Override
  Pipeline with(Source other, int otherSize) {
    return new Items(other, otherSize);
  }

  Items map(Function<Object, Object> map) {
    return new Items(mapped(map::apply), size);
  }

  Doubles mapToDouble(ToDoubleFunction<Object> map) {
    return new Doubles(mapped(map::applyAsDouble), size);
  }

  Ints mapToInt(ToIntFunction<Object> map) {
    return new Ints(mapped(map::applyAsInt), size);
  }

  Items flatMap(Function<Object, Object> map) {
    return new Items(flattened(map::apply), UNSIZED);
  }

  Doubles flatMapToDouble(Function<Object, Object> map) {
    return new Doubles(flattened(map::apply), UNSIZED);
  }

  Pipeline filter(Predicate<Object> test) {
    return keeping(test);
  }

  Items distinct() {
    return from(new LinkedHashSet<>(toList()));
  }

  Items sorted() {
    Object[] all = toArray();
    Arrays.sort(all);
    return of(all);
  }

  Items sorted(Comparator<Object> order) {
    Object[] all = toArray();
    Arrays.sort(all, order);
    return of(all);
  }

  void forEach(Consumer<Object> action) {
    source.run(action);
  }

  Object[] toArray() {
    return toArray(Object[]::new);
  }

  Object[] toArray(IntFunction<Object[]> maker) {
    Object[] all = maker.apply((int) count());
    numbered((position, item) -> all[position] = item);
    return all;
  }

  List<Object> toList() {
    return Collections.unmodifiableList(Arrays.asList(toArray()));
  }

  Object collect(Collector<Object, Object, Object> collector) {
    Object container = collector.supplier().get();
    forEach(item -> collector.accumulator().accept(container, item));
    return collector.finisher().apply(container);
  }

  Object reduce(Object start, BinaryOperator<Object> step) {
    return fold(start, step);
  }

  Optional<Object> reduce(BinaryOperator<Object> step) {
    return Optional.ofNullable(fold(step));
  }

  Optional<Object> findFirst() {
    return reduce((a, b) -> a);
  }

  Optional<Object> min(Comparator<Object> order) {
    return reduce((a, b) -> order.compare(a, b) <= 0 ? a : b);
  }

  Optional<Object> max(Comparator<Object> order) {
    return reduce((a, b) -> order.compare(a, b) >= 0 ? a : b);
  }

  boolean anyMatch(Predicate<Object> test) {
    return filter(test).count() > 0;
  }

  boolean allMatch(Predicate<Object> test) {
    return !anyMatch(item -> !test.test(item));
  }

  boolean noneMatch(Predicate<Object> test) {
    return !anyMatch(test);
  }
}
