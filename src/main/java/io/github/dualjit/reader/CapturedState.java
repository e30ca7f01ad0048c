package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Finds the state that outlives a call. What the method writes in a captured object is poison until
 * it has done so. If it turns out to have read that before, it is read again from the start.
 */
final class CapturedState {
  /** Stands for the contents of a JDK collection. */
  static final int CONTENTS = 0;

  /** By the user's object, the cells that it writes. This outlasts each attempt. */
  private final IdentityHashMap<Object, BitSet> written;

  private final IdentityHashMap<Object, BitSet> read = new IdentityHashMap<>();
  private final List<Map.Entry<Object[], Integer>> columns = new ArrayList<>();
  private final IdentityHashMap<Object, BitSet> newlyWritten = new IdentityHashMap<>();
  private final Map<Storage, List<Runnable>> inMemory = new HashMap<>();

  CapturedState(IdentityHashMap<Object, BitSet> written) {
    this.written = written;
  }

  boolean isWritten(Object host) {
    return !written.isEmpty() && written.containsKey(host);
  }

  boolean isWritten(Object host, int cell) {
    return isWritten(host) && Objects.requireNonNull(written.get(host)).get(cell);
  }

  void noteRead(Object host, int from, int to) {
    read.computeIfAbsent(host, key -> new BitSet()).set(from, to);
  }

  /** Takes a field of many objects, or none for all the entries of many arrays. */
  void noteColumn(Object[] hosts, int cell) {
    columns.add(Map.entry(hosts, cell));
  }

  void noteWrite(Object host, int cell) {
    add(host, cell);
    add(CollectionRoots.Unseen.ANYTHING, CONTENTS);
    if (host instanceof Object[] || CapturedCollections.holds(host.getClass())) {
      add(CollectionRoots.Unseen.COLLECTION, CONTENTS);
    }
  }

  private void add(Object host, int cell) {
    if (!isWritten(host, cell)) {
      written.computeIfAbsent(host, key -> new BitSet()).set(cell);
      newlyWritten.computeIfAbsent(host, key -> new BitSet()).set(cell);
    }
  }

  /** Says that some cells now live in memory, where any store may reach them. */
  void noteHoused(Storage storage, Object host, int from, int to) {
    inMemory
        .computeIfAbsent(storage, key -> new ArrayList<>())
        .add(() -> IntStream.range(from, to).forEach(cell -> noteWrite(host, cell)));
  }

  void noteWrite(Storage storage) {
    List<Runnable> writes = inMemory.remove(storage);
    if (writes != null) {
      writes.forEach(Runnable::run);
    }
  }

  /** Whether this attempt took something for data that the method goes on to write. */
  boolean isMisread() {
    for (Map.Entry<Object, BitSet> host : newlyWritten.entrySet()) {
      if (host.getValue().intersects(read.getOrDefault(host.getKey(), new BitSet()))) {
        return true;
      }
    }
    for (int i = 0; i < columns.size() && !newlyWritten.isEmpty(); i++) {
      int cell = columns.get(i).getValue();
      for (Object host : columns.get(i).getKey()) {
        BitSet cells = newlyWritten.get(host);
        if (cells != null && (cell == NONE || cells.get(cell))) {
          return true;
        }
      }
    }
    return false;
  }
}
