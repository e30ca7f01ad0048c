package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;
import io.github.dualjit.math.block.Blocks;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.ScratchLayout;

/** Allocates the arrays that steps work in. */
public final class Scratch {
  private static final int HEADER_BYTES = 16;
  private static final int LINE_BYTES = 64;
  private static final int PAGE_BYTES = 4096;
  private static final int LONGEST_PADDED = Integer.MAX_VALUE - PAGE_BYTES;

  private Scratch() {}

  /** A fresh set of arrays, by number. Ports are left null, and tables are shared. */
  public static Object[] allocate(ScratchLayout scratch) {
    boolean single = scratch.single();
    int[] lengths = scratch.lengths();
    Object[] arrays = new Object[lengths.length];
    arrays[Program.SCALARS] = Reals.newArray(single, lengths[Program.SCALARS]);
    arrays[Program.WHOLES] = new long[lengths[Program.WHOLES]];
    arrays[Program.BLOCK_WORK] = newBlockWork(single, lengths[Program.BLOCK_WORK]);
    for (int array = Program.FIRST_FREE; array < arrays.length; array++) {
      Object table = scratch.tables().get(array);
      arrays[array] = table != null ? table : newArray(single, lengths[array]);
    }
    return arrays;
  }

  /** An array of at least this many reals. */
  public static Object newArray(boolean single, int length) {
    return Reals.newArray(single, padded(single, length));
  }

  /** What goes in {@link Program#BLOCK_WORK}, for blocks of up to this many elements. */
  public static Object newBlockWork(boolean single, int longestBlock) {
    return newRows(single, longestBlock == 0 ? 0 : Blocks.WORK_ARRAYS, longestBlock);
  }

  /** Arrays of at least this many reals each. */
  public static Object[] newRows(boolean single, int count, int length) {
    return Reals.newRows(single, count, padded(single, length));
  }

  /**
   * A length with which arrays that lie one after another are aligned alike, so that aligning one
   * aligns them all, and are not a whole number of pages apart, which makes loads wait for stores.
   */
  private static int padded(boolean single, int length) {
    if (length > LONGEST_PADDED) {
      return length;
    }
    int element = single ? Float.BYTES : Double.BYTES;
    long bytes = ((long) length * element + HEADER_BYTES + LINE_BYTES - 1) & -LINE_BYTES;
    while ((bytes + PAGE_BYTES / 16) % (PAGE_BYTES / 2) < PAGE_BYTES / 8
        && bytes > PAGE_BYTES / 4) {
      bytes += LINE_BYTES;
    }
    return (int) ((bytes - HEADER_BYTES) / element);
  }
}
