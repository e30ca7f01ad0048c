package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.reader.classes.Classes;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a loop's step once for all steps. What the step changes is widened into numbers that the
 * loop carries, and the step is read again until it changes nothing else.
 */
final class KeptLoop {
  /** A loop of so few steps is unrolled, unless that would come to more operations than this. */
  private static final int MOST_UNROLLED_STEPS = 8;

  private static final int MOST_UNROLLED_WORK = 1500;
  private static final int MOST_PASSES = 200;

  final Reading reading;
  final Frame frame;
  final State entry;
  final long site;

  /** The objects from this birth on belong to its steps. */
  final long fresh;

  final Map<List<Object>, Carried> slots = new LinkedHashMap<>();
  final LoopTest test;
  final Kinship kinship;

  private final long stepWork;

  /** Takes the mark from before a first step, which has just been read. */
  KeptLoop(Reading reading, Frame frame, State entry, long site, Journal.Mark mark) {
    this.reading = reading;
    this.frame = frame;
    this.entry = entry;
    this.site = site;
    fresh = mark.birth;
    stepWork = mark.workSince();
    test = new LoopTest(reading);
    kinship = new Kinship(reading, fresh);
  }

  /** Adds a slot for each change that has none, and returns whether there was none to add. */
  boolean noteChanges(State next, List<Journal.Entry> changes) {
    int known = slots.size();
    reading.emitter.guard = next.guard;
    for (int i = 0; i < entry.top; i++) {
      if (entry.isLive(i, frame.code)
          && !slots.containsKey(List.of(i))
          && !Val.same(entry.slots[i], next.slots[i])) {
        add(List.of(i), null, i, entry.slots[i], next.slots[i]);
      }
    }
    reading.emitter.guard = entry.guard;
    Set<List<Object>> seen = new HashSet<>();
    for (Journal.Entry change : changes) {
      Obj object = change.object();
      List<Object> key = List.of(object, change.cell());
      if (change.undo() == null
          && object.birth < fresh
          && seen.add(key)
          && !slots.containsKey(key)) {
        noteCell(key, object, change.cell(), change.before());
      }
    }
    return slots.size() == known;
  }

  private void noteCell(List<Object> key, Obj object, int cell, @Nullable Val written) {
    if (Classes.isJdk(object.type()) && CapturedCollections.holds(object.type())) {
      throw refusal("a loop changes a collection; use an array");
    }
    Val after = reading.heap.peek(object, cell);
    if (!(after instanceof Val.Housed)
        && !(object instanceof ArrayObj array && !array.isListed())) {
      add(key, object, cell, written != null ? written : reading.heap.initial(object, cell), after);
    }
  }

  private void add(List<Object> key, @Nullable Obj object, int cell, Val given, Val changed) {
    Val after = reading.choices.resolve(changed);
    int guard = reading.emitter.guard;
    reading.emitter.guard = entry.guard;
    Val before = reading.choices.resolve(given);
    if (!Val.same(before, after)) {
      slots.put(key, new Carried(reading, object, cell, before, after, fresh));
    }
    reading.emitter.guard = guard;
  }

  /** The paths after the loop, or null if it is short. */
  @Nullable Region read() {
    for (int passes = 0; passes < MOST_PASSES; passes++) {
      if (isShort()) {
        return null;
      }
      slots.values().removeIf(slot -> !slot.isPresent());
      Runnable move = null;
      try (Journal.Mark mark = reading.journal.mark()) {
        LoopTrial pass = new LoopTrial(this, mark);
        try {
          Region done = pass.read();
          if (done != null) {
            return done;
          }
        } catch (Housing.Request request) {
          if (!request.body.equals(pass.body)) {
            throw request;
          }
          move = request.move;
          test.reset();
        }
        mark.undo();
      }
      if (move != null) {
        reading.housing.move(move);
      }
    }
    throw refusal(
        "the steps of a loop change too many different objects; keep their numbers in one array");
  }

  private boolean isShort() {
    if (test.count == NONE || !reading.graph.isWholeConstant(test.count)) {
      return false;
    }
    long steps = reading.graph.whole(test.count);
    return steps <= 1 || (steps <= MOST_UNROLLED_STEPS && steps * stepWork <= MOST_UNROLLED_WORK);
  }

  Refusal refusal(String text) {
    frame.position = entry.position;
    return reading.refusal(text, site);
  }
}
