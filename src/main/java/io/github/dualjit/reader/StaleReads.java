package io.github.dualjit.reader;

import io.github.dualjit.binding.DataWalker;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Storage;
import java.util.BitSet;
import java.util.List;

/** Finds whether the method reads an entry of a captured array that only an earlier call wrote. */
final class StaleReads extends DataWalker {
  /**
   * Memory that begins as a copy of captured objects.
   *
   * @param entries those that are theirs
   */
  record Source(Storage data, Storage memory, BitSet entries, Cause cause) {}

  /** An entry as it was when the call began. */
  private static final class Stale {
    final int position;

    Stale(int position) {
      this.position = position;
    }
  }

  private static final Object OTHER = new Object();

  private final Source source;
  private final BitSet read = new BitSet();
  private final BitSet written = new BitSet();

  private StaleReads(Reading reading, Source source) {
    super(reading.graph, reading.data, reading.reader.caps.iterations());
    this.source = source;
  }

  static boolean areThere(Reading reading, Source source, List<Command> body) {
    StaleReads scan = new StaleReads(reading, source);
    try {
      scan.walk(body);
    } catch (Endless e) {
      return true;
    }
    scan.read.and(source.entries);
    return scan.read.intersects(scan.written);
  }

  @Override
  protected Object input(Storage storage, int position) {
    if (storage.equals(source.data)) {
      return new Stale(position);
    }
    return storage.dimensions.length == 0 ? OTHER : super.input(storage, position);
  }

  @Override
  protected Object read(Object entry) {
    if (entry instanceof Stale stale) {
      read.set(stale.position);
      return OTHER;
    }
    return entry;
  }

  @Override
  protected void write(Storage storage, int position, Object value) {
    if (storage.equals(source.memory) && !(value instanceof Stale)) {
      written.set(position);
    }
  }

  @Override
  protected Object argument(boolean isParameter, int position) {
    return OTHER;
  }

  @Override
  protected Object apply(int node, Object[] operands) {
    return join(operands[0], operands[operands.length - 1]);
  }

  @Override
  protected Object join(Object first, Object second) {
    return first instanceof Stale ? first : second instanceof Stale ? second : OTHER;
  }

  @Override
  protected Object unknown() {
    return OTHER;
  }
}
