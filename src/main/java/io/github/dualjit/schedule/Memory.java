package io.github.dualjit.schedule;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Reals;
import io.github.dualjit.math.block.Blocks;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The scratch arrays and constant tables of a program. It changes only while being scheduled. */
public final class Memory {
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
        single ? new float[work][longestBlock] : new double[work][longestBlock];
    for (int array = Program.BLOCK_WORK + 1; array < arrays.length; array++) {
      Object table = tables.get(array);
      arrays[array] = table != null ? table : Reals.newArray(single, lengths.get(array));
    }
    return arrays;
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
