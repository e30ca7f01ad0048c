package io.github.dualjit.compile;

import java.util.ArrayList;
import java.util.List;

/** What a random script may name at one place in its text. */
final class Visible {
  /** A whole number that is at least {@code below}, and less than {@code size - above}. */
  record Index(String name, String size, int below, int above) {
    Index(String name, String size) {
      this(name, size, 0, 0);
    }
  }

  /** Each slot is a size, below which every entry exists, or else the only subscript allowed. */
  record Array(String name, List<String> slots) {
    Array(String name, String... slots) {
      this(name, List.of(slots));
    }
  }

  /** It takes a whole number below {@code size}, unless that is empty, and then two numbers. */
  record Function(String name, String size, int results) {}

  final List<Index> indices = new ArrayList<>();
  final List<Array> arrays = new ArrayList<>();
  final List<String> numbers = new ArrayList<>();
  final List<Function> functions = new ArrayList<>();

  /** A letter for the size of each loop around this place. */
  String nest = "";

  /** The indices that tell apart the steps in which an entry is defined here. */
  final List<String> steps = new ArrayList<>();

  boolean isInFunction;

  Visible copy() {
    Visible copy = new Visible();
    copy.indices.addAll(indices);
    copy.arrays.addAll(arrays);
    copy.numbers.addAll(numbers);
    copy.functions.addAll(functions);
    copy.steps.addAll(steps);
    copy.nest = nest;
    copy.isInFunction = isInFunction;
    return copy;
  }

  /** With what a condition has shown about one index. */
  Visible knowing(Index index, int below, int above) {
    Visible copy = copy();
    copy.indices.remove(index);
    copy.indices.add(
        new Index(
            index.name, index.size, Math.max(below, index.below), Math.max(above, index.above)));
    return copy;
  }

  List<Index> indicesOf(String size) {
    return indices.stream().filter(index -> index.size.equals(size)).toList();
  }
}
