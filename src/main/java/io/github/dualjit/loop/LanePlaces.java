package io.github.dualjit.loop;

import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Copy;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Knows where the lanes of each value are in memory. A value gets a buffer only when something
 * outside its own loop turns out to read it, and an array is copied only if it has to be.
 */
final class LanePlaces {
  /** A loop that has computed a value, and can store it. */
  interface Home {
    void store(Access to, int node);
  }

  /**
   * A load of neighbouring entries.
   *
   * @param isStable whether they stay as they are for as long as the value can be used
   * @param copies where in the strip they can be copied
   */
  private record Source(Access from, boolean isStable, List<Command> copies) {}

  /** The node for a step's place in a buffer, and those for the first place and the count. */
  final int lane;

  final int first;
  final int count;

  private final Wholes wholes;
  private final Strip strip;
  private final LaneLayout layout;
  private final Rewriter atFirstLane;
  private final Map<Integer, Storage> buffers = new HashMap<>();
  private final Map<Integer, Storage> preferred = new HashMap<>();
  private final Map<Integer, Home> homes = new HashMap<>();
  private final Map<Integer, Source> sources = new HashMap<>();
  private final Map<Integer, Access> standIns = new HashMap<>();

  LanePlaces(Values values, Range range, Strip strip, LaneLayout layout) {
    this.strip = strip;
    this.layout = layout;
    wholes = values.wholes;
    lane = wholes.subtract(range.index(), strip.base());
    first =
        range.from() == strip.base() ? wholes.of(0) : wholes.subtract(range.from(), strip.base());
    count = wholes.subtract(range.to(), range.from());
    atFirstLane = new Rewriter(values, false);
    atFirstLane.replace(range.index(), range.from());
  }

  Storage newBuffer() {
    return Storage.of("lanes", Storage.Kind.BUFFER, wholes.of(strip.width()));
  }

  Access in(Storage buffer) {
    return Access.of(buffer, lane);
  }

  /** The first lane's entry. */
  Access start(Access access) {
    return atFirstLane.access(access);
  }

  Copy copy(Access from, Access to) {
    return new Copy(start(from), start(to), count);
  }

  void holdIn(int node, Storage buffer) {
    buffers.put(node, buffer);
  }

  /** Has a node computed straight into a buffer, unless it is already to go to another. */
  boolean prefer(int node, Storage buffer) {
    return preferred.putIfAbsent(node, buffer) == null;
  }

  void computedIn(int node, Home home) {
    homes.put(node, home);
    if (preferred.containsKey(node)) {
      bufferOf(node);
    }
  }

  void loadedBy(Load load, boolean isStable, List<Command> copies) {
    sources.put(load.value(), new Source(load.from(), isStable, copies));
  }

  boolean has(int node) {
    return buffers.containsKey(node) || homes.containsKey(node) || sources.containsKey(node);
  }

  /** Gives a node the buffer that it is about to be written to. */
  Storage claimBuffer(int node) {
    Storage buffer = preferred.containsKey(node) ? preferred.get(node) : newBuffer();
    buffers.put(node, buffer);
    return buffer;
  }

  Storage bufferOf(int node) {
    Storage known = buffers.get(node);
    if (known != null) {
      return known;
    }
    Source source = sources.get(node);
    if (source != null && source.isStable && isBuffer(source.from)) {
      return source.from.storage();
    }
    Storage buffer = claimBuffer(node);
    if (source != null) {
      source.copies.add(copy(source.from, in(buffer)));
    } else {
      Objects.requireNonNull(homes.get(node)).store(in(buffer), node);
    }
    return buffer;
  }

  /** Whether each lane's entry is its own in a buffer. */
  boolean isBuffer(Access access) {
    return access.storage().kind == Storage.Kind.BUFFER && layout.isInPlace(access, lane);
  }

  /** Where a node's lanes are, for a scalar loop, a copy or a sum. */
  Access anywhere(int node) {
    Source source = sources.get(node);
    return source != null && source.isStable ? source.from : in(bufferOf(node));
  }

  /** Where a node's lanes are, for a vector loop. */
  Access aligned(int node) {
    Source source = sources.get(node);
    if (source == null || !source.isStable || layout.reaches(source.from, lane)) {
      return anywhere(node);
    }
    if (!standIns.containsKey(node)) {
      boolean isCopied = buffers.containsKey(node);
      standIns.put(node, isCopied ? in(bufferOf(node)) : standIn(source.from, source.copies, null));
    }
    return standIns.get(node);
  }

  /**
   * What a vector loop uses for an entry that steps by one.
   *
   * @param before where to copy the entries from their array, if the loop reads them
   * @param after where to copy them back, if it writes them
   */
  Access standIn(Access access, @Nullable List<Command> before, @Nullable List<Command> after) {
    if (layout.reaches(access, lane)) {
      return access;
    }
    Storage buffer = newBuffer();
    Access standIn = layout.standIn(access, buffer, lane, strip);
    if (before != null) {
      layout.whereSpare(standIn, copy(access, in(buffer)), before);
    }
    if (after != null) {
      layout.whereSpare(standIn, copy(in(buffer), access), after);
    }
    return standIn;
  }
}
