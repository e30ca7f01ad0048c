package io.github.dualjit.tree;

import org.jspecify.annotations.Nullable;

/** The index of a loop or a range that is being written out. It has one step or more. */
public final class Counter {
  final String name;
  final long first;
  private final long last;
  private long value;

  /** How many calls deep it stands, or -1 for a loop's, which an environment finds by name. */
  final int calls;

  @Nullable Counter hidden;

  Counter(String name, long first, long last, int calls) {
    this.name = name;
    this.first = first;
    this.last = last;
    this.calls = calls;
    value = first;
  }

  long value() {
    return value;
  }

  /** Goes to the next step, if there is one. */
  public boolean advance() {
    if (value == last) {
      return false;
    }
    value++;
    return true;
  }
}
