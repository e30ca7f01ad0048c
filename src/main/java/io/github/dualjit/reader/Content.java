package io.github.dualjit.reader;

import io.github.dualjit.routine.Storage;
import java.util.List;
import java.util.Map;

/** Where the entries of an array are. */
@SuppressWarnings("ArrayRecordComponent") // never compared
sealed interface Content {
  Content BLANK = new Blank();

  /** Zeros, or nulls. */
  record Blank() implements Content {}

  /** In a Java array, from an offset. */
  record Constant(Object array, int offset) implements Content {}

  /** In the point, from an offset. */
  record Point(int offset) implements Content {}

  /** Numbers in the kernel's memory: the last subscript is an entry's plus the offset. */
  record Memory(Storage storage, int[] row, int offset) implements Content {}

  /** Objects of one shape, with an array in the kernel's memory for each of its numbers. */
  record Coded(Shape shape, List<Storage> lanes) implements Content {}

  /**
   * The objects that a loop has made, one in each step.
   *
   * @param template that of the step with the index
   * @param outer what the indices of enclosing families are
   */
  record Family(int index, Val template, Map<Integer, Integer> outer, long site)
      implements Content {}
}
