package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The paths through a method or one step of a loop. They are run in the order of their positions,
 * so that those which meet are merged before either goes on.
 */
final class Region {
  /** Sees each test that alone decides whether a step goes on. */
  interface Test {
    /** Takes the guard that the step goes on, and gives the one to use. */
    int stays(int position, int guard);
  }

  final Frame frame;

  /** The first instruction of the loop, or none. */
  final int header;

  /** The paths that have left it, by where they go. */
  final TreeMap<Integer, State> exits = new TreeMap<>();

  /** The path that has come back to the header. */
  @Nullable State again;

  @Nullable Test test;

  private final Reading reading;
  private final int end;
  private final TreeMap<Integer, State> pending = new TreeMap<>();
  private int guard;

  Region(Reading reading, Frame frame, int header) {
    this.reading = reading;
    this.frame = frame;
    this.header = header;
    end = header == NONE ? frame.code.length() - 1 : frame.code.loopEnd(header);
  }

  void begin(State state) {
    again = null;
    guard = state.guard;
    pending.put(state.position, state);
  }

  @Nullable State next() {
    Map.Entry<Integer, State> first = pending.pollFirstEntry();
    return first == null ? null : first.getValue();
  }

  boolean holds(int position) {
    return position >= header && position <= end;
  }

  /** Whether a path is the only one since the region began. */
  boolean isWhole(State state) {
    return state.guard == guard;
  }

  /** Whether a path may go on at once. */
  boolean isFree(int position) {
    return pending.isEmpty() && holds(position) && frame.code.loopEnd(position) == NONE;
  }

  void add(State state) {
    if (state.position == header) {
      again = again == null ? state : merge(again, state);
    } else {
      (holds(state.position) ? pending : exits).merge(state.position, state, this::merge);
    }
  }

  private State merge(State into, State other) {
    int either = reading.guards.or(into.guard, other.guard);
    int isOther = reading.guards.given(other.guard, either);
    for (int slot = 0; slot < into.top; slot++) {
      if (!Val.same(into.slots[slot], other.slots[slot])) {
        into.slots[slot] =
            into.isLive(slot, frame.code)
                ? reading.choices.choose(isOther, other.slots[slot], into.slots[slot])
                : Val.Mark.VOID;
      }
    }
    into.guard = either;
    return into;
  }

  /**
   * Ends a path that has failed. Nothing matters under its guard any more, so that goes to the path
   * from which it parted last, and the code after a check runs under no guard.
   */
  void bury(int failed) {
    List<State> others = new ArrayList<>(pending.values());
    if (again != null) {
      others.add(again);
    }
    others.addAll(exits.values());
    State heir = null;
    int best = Integer.MAX_VALUE;
    for (State other : others) {
      int level = reading.guards.level(reading.guards.or(other.guard, failed));
      if (level < best) {
        heir = other;
        best = level;
      }
    }
    if (heir != null) {
      heir.guard = reading.guards.or(heir.guard, failed);
    }
  }
}
