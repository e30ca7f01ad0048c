package io.github.dualjit.schedule;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Reals;
import io.github.dualjit.math.block.Blocks;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The scratch arrays and constant tables of a program. It changes only while being scheduled. */
public final class Memory {
  private static final int HEADER_BYTES = 16;
  private static final int LINE_BYTES = 64;
  private static final int PAGE_BYTES = 4096;

  private final boolean single;
  private final int blockRows;
  private final IntList lengths = new IntList();
  private final Map<Integer, Object> tables = new HashMap<>();
  private final TreeMap<Integer, IntList> released = new TreeMap<>();
  private int scalars = Program.CHECK + 1;
  private int longestBlock;

  Memory(boolean single, int blockRows) {
    this.single = single;
    this.blockRows = blockRows;
    lengths.addAll(new int[Program.BLOCK_WORK + 1]);
  }

  /** Whether the arrays hold floats. */
  public boolean isSingle() {
    return single;
  }

  /** The most rows in one block of a batch. */
  public int blockRows() {
    return blockRows;
  }

  /** A fresh set of arrays, by number. Ports are left null, and tables are shared. */
  public Object[] allocate() {
    Object[] arrays = new Object[lengths.size()];
    arrays[Program.SCALARS] = Reals.newArray(single, scalars);
    int work = longestBlock == 0 ? 0 : Blocks.WORK_ARRAYS;
    arrays[Program.BLOCK_WORK] =
        single ? new float[work][padded(longestBlock)] : new double[work][padded(longestBlock)];
    for (int array = Program.BLOCK_WORK + 1; array < arrays.length; array++) {
      Object table = tables.get(array);
      arrays[array] = table != null ? table : Reals.newArray(single, padded(lengths.get(array)));
    }
    return arrays;
  }

  /**
   * A length with which arrays that lie one after another are aligned alike, so that aligning one
   * aligns them all, and are not a whole number of pages apart, which makes loads wait for stores.
   */
  private int padded(int length) {
    int element = single ? Float.BYTES : Double.BYTES;
    long bytes = ((long) length * element + HEADER_BYTES + LINE_BYTES - 1) & -LINE_BYTES;
    while ((bytes + PAGE_BYTES / 16) % (PAGE_BYTES / 2) < PAGE_BYTES / 8
        && bytes > PAGE_BYTES / 4) {
      bytes += LINE_BYTES;
    }
    return (int) ((bytes - HEADER_BYTES) / element);
  }

  int newScalar() {
    return scalars++;
  }

  int newTable(double[] values) {
    tables.put(lengths.size(), Reals.copyOf(single, values));
    lengths.add(values.length);
    return lengths.size() - 1;
  }

  int newIndexTable(int[] indices) {
    tables.put(lengths.size(), indices);
    lengths.add(indices.length);
    return lengths.size() - 1;
  }

  /** An array for this many lanes, the most recently released if one fits. */
  int take(int count) {
    int length = count == Step.ROWS ? blockRows : count;
    // Neighbouring families differ by a lane or two, and should share arrays.
    int rounded = (length + 15) & -16;
    Map.Entry<Integer, IntList> fitting = released.ceilingEntry(rounded);
    if (fitting == null || fitting.getKey() / 2 > rounded) {
      lengths.add(rounded);
      return lengths.size() - 1;
    }
    int array = fitting.getValue().removeLast();
    if (fitting.getValue().isEmpty()) {
      released.remove(fitting.getKey());
    }
    return array;
  }

  void release(int array) {
    IntList alike = released.get(lengths.get(array));
    if (alike == null) {
      alike = new IntList();
      released.put(lengths.get(array), alike);
    }
    alike.add(array);
  }

  void reserveBlockWork(int count) {
    longestBlock = Math.max(longestBlock, count == Step.ROWS ? blockRows : count);
  }
}
