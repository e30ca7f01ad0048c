package io.github.dualjit.runtime;

import io.github.dualjit.program.Program;
import io.github.dualjit.routine.TapeFull;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arrays that a routine's steps work in, under one binding. */
public final class Frames extends Pool<Object[]> {
  private final boolean single;
  private final Object[] data;
  private final int[] lengths;
  private final int[] rows;
  private final BitSet whole;
  private final long[] sizes;
  private final @Nullable Tapes tapes;

  /**
   * Describes them, by number.
   *
   * @param data the arrays that all calls share, and otherwise null
   * @param lengths those of the others; for the work of whole-block functions, that of a block
   * @param rows how many arrays of that length each holds, or -1 if it holds numbers
   * @param whole which of the others hold whole numbers
   * @param sizes what the array of whole scalars starts with
   */
  public Frames(
      boolean single,
      Object[] data,
      int[] lengths,
      int[] rows,
      BitSet whole,
      long[] sizes,
      @Nullable Tapes tapes) {
    this.tapes = tapes;
    this.single = single;
    this.data = data;
    this.lengths = lengths;
    this.rows = rows;
    this.whole = whole;
    this.sizes = sizes;
  }

  @Override
  protected Object[] create() {
    Object[] arrays = data.clone();
    for (int array = Program.SCALARS; array < arrays.length; array++) {
      if (arrays[array] == null && array != Program.REGISTERS) {
        arrays[array] = newArray(array);
      }
    }
    return arrays;
  }

  void lengthen(Object[] arrays, TapeFull full) {
    if (!Objects.requireNonNull(tapes).lengthen(arrays, full)) {
      throw abandon(arrays);
    }
  }

  /** Gives back what a call that has failed may have taken. */
  Undefined abandon(Object[] arrays) {
    if (tapes != null) {
      tapes.release(arrays);
    }
    return Undefined.INSTANCE;
  }

  int count() {
    return data.length;
  }

  Object newArray(int array) {
    if (array == Program.BLOCK_WORK) {
      return Scratch.newBlockWork(single, lengths[array]);
    }
    if (array == Program.WHOLES) {
      return Arrays.copyOf(sizes, lengths[array]);
    }
    if (rows[array] >= 0) {
      return Scratch.newRows(single, rows[array], lengths[array]);
    }
    return whole.get(array) ? new long[lengths[array]] : Scratch.newArray(single, lengths[array]);
  }
}
