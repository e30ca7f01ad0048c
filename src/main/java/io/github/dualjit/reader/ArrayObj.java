package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import org.jspecify.annotations.Nullable;

/** An array. Its written cells lie over its content, unless that is in the kernel's memory. */
final class ArrayObj extends Obj {
  final Val length;

  Content content;

  /** What has been made of its entries for subscripts that are nodes, and at which version. */
  @Nullable Object table;

  int tableVersion = NONE;

  private final Class<?> type;
  private final int capacity;

  ArrayObj(
      Class<?> type,
      Val length,
      int capacity,
      Content content,
      @Nullable Object host,
      long birth,
      int guard) {
    super(host, birth, guard);
    this.type = type;
    this.length = length;
    this.capacity = capacity;
    this.content = content;
  }

  @Override
  Class<?> type() {
    return type;
  }

  @Override
  int size() {
    return capacity;
  }

  @Override
  Class<?> typeOf(int cell) {
    return element();
  }

  Class<?> element() {
    return type.getComponentType();
  }

  /** Whether each entry is known by itself, so that it can have cells. */
  boolean isListed() {
    return content instanceof Content.Blank
        || content instanceof Content.Constant
        || content instanceof Content.Point;
  }
}
