package io.github.dualjit.reader.standin;

import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the stand-ins for streams share. A stream is a loop that hands each element to a sink. */
public abstract class Pipeline {
  /** The size of a stream whose elements have to be counted. */
  static final int UNSIZED = -1;

  /** Runs the loop. */
  interface Source {
    void run(Consumer<Object> sink);
  }

  final Source source;
  final int size;

  Pipeline(Source source, int size) {
    this.source = source;
    this.size = size;
  }

  /** A stream of the same kind. */
  abstract Pipeline with(Source other, int otherSize);

  final Source mapped(UnaryOperator<Object> map) {
    return sink -> source.run(element -> sink.accept(map.apply(element)));
  }

  final Pipeline keeping(Predicate<Object> test) {
    return with(
        sink ->
            source.run(
                element -> {
                  if (test.test(element)) {
                    sink.accept(element);
                  }
                }),
        UNSIZED);
  }

  /** The function gives a stream for each element. */
  final Source flattened(UnaryOperator<Object> map) {
    return sink -> mapped(map).run(inner -> ((Pipeline) inner).source.run(sink));
  }

  final Object fold(Object start, BinaryOperator<Object> step) {
    Object[] total = {start};
    source.run(element -> total[0] = step.apply(total[0], element));
    return total[0];
  }

  /** Null if there is no element. */
  final @Nullable Object fold(BinaryOperator<Object> step) {
    @Nullable Object[] total = {null};
    source.run(element -> total[0] = total[0] == null ? element : step.apply(total[0], element));
    return total[0];
  }

  final void numbered(BiConsumer<Integer, Object> sink) {
    int[] next = {0};
    source.run(element -> sink.accept(next[0]++, element));
  }

  final long count() {
    return size != UNSIZED ? size : (Integer) fold(0, (count, element) -> (Integer) count + 1);
  }

  private Source between(long first, long end) {
    return sink ->
        numbered(
            (position, element) -> {
              if (position >= first && position < end) {
                sink.accept(element);
              }
            });
  }

  final Pipeline then(Pipeline other) {
    return with(
        sink -> {
          source.run(sink);
          other.source.run(sink);
        },
        size == UNSIZED || other.size == UNSIZED ? UNSIZED : size + other.size);
  }

  final Pipeline limit(long most) {
    return with(between(0, most), size == UNSIZED ? size : (int) Math.min(size, most));
  }

  final Pipeline skip(long count) {
    return with(
        between(count, Long.MAX_VALUE), size == UNSIZED ? size : (int) Math.max(0, size - count));
  }

  final Pipeline sequential() {
    return this;
  }

  final Pipeline parallel() {
    return this;
  }

  final Items boxed() {
    return new Items(source, size);
  }
}
