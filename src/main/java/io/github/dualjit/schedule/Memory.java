package io.github.dualjit.schedule;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Reals;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.ScratchLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Numbers the scratch arrays and constant tables of a program, and reuses those released. */
final class Memory {
  private final boolean single;

  private final IntList lengths = new IntList();
  private final Map<Integer, Object> tables = new HashMap<>();
  private final TreeMap<Integer, IntList> released = new TreeMap<>();

  Memory(boolean single) {
    this.single = single;
    lengths.addAll(new int[Program.FIRST_FREE]);
    lengths.set(Program.SCALARS, Program.CHECK + 1);
  }

  ScratchLayout scratch() {
    return new ScratchLayout(single, lengths.toArray(), tables);
  }

  int newScalar() {
    int index = lengths.get(Program.SCALARS);
    lengths.set(Program.SCALARS, index + 1);
    return index;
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
  int take(int length) {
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

  void reserveBlockWork(int length) {
    lengths.set(Program.BLOCK_WORK, Math.max(lengths.get(Program.BLOCK_WORK), length));
  }
}
