package io.github.dualjit.reader;

import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Brings the paths that leave a kept loop in the middle of a step, with what they hold, out of it.
 */
final class LoopExits {
  /** A path, with how to get each of its slots after the loop, and whether it was the one taken. */
  private record Exit(
      State state,
      Map<Integer, Function<Map<Obj, Object>, Val>> slots,
      @Nullable Supplier<Val> flag) {}

  private final KeptLoop loop;
  private final Reading reading;
  private final Body body;
  private final KeptLoopWriter writer;
  private final Buffers buffers;
  private final Map<Obj, Object> places;
  private final List<Exit> exits = new ArrayList<>();

  LoopExits(
      KeptLoop loop, Body body, KeptLoopWriter writer, Buffers buffers, Map<Obj, Object> places) {
    this.loop = loop;
    this.body = body;
    this.writer = writer;
    this.buffers = buffers;
    this.places = places;
    reading = loop.reading;
  }

  /** Makes a slot's value after the loop, and notes the places of its objects. */
  static Val build(
      KeptLoop loop, Object slot, Shape shape, List<Supplier<Val>> lanes, Map<Obj, Object> places) {
    List<Obj> made = new ArrayList<>();
    Val value =
        loop.reading.shapes.build(
            shape, lanes.stream().map(Supplier::get).toList().iterator(), loop.site, made);
    Kinship.addPlaces(slot, made, places);
    return value;
  }

  /** Unless the loop is counted, one of them is sure to be taken. */
  void export(Collection<State> states, boolean isCounted) {
    for (State state : states) {
      reading.emitter.guard = state.guard;
      Map<Obj, Object> seen = new HashMap<>(places);
      for (Carried slot : loop.slots.values()) {
        if (slot.object != null) {
          loop.kinship.covers(slot, slot.next(), seen);
        }
      }
      Map<Integer, Function<Map<Obj, Object>, Val>> slots = new HashMap<>();
      for (int i = 0; i < state.top; i++) {
        if (!state.isLive(i, loop.frame.code) || state.slots[i] == Val.Mark.VOID) {
          state.slots[i] = Val.Mark.VOID;
        } else if (!Val.same(state.slots[i], loop.entry.slots[i])) {
          slots.put(i, export(reading.choices.resolve(state.slots[i]), seen));
        }
      }
      boolean isLast = !isCounted && exits.size() == states.size() - 1;
      Val taken =
          reading.choices.valueOf(
              reading.guards.node(reading.guards.given(state.guard, body.guard)));
      exits.add(
          new Exit(
              state,
              slots,
              isLast ? null : writer.carry(Shape.Lane.REAL, new Val.Real(0), null, taken)));
    }
  }

  private Function<Map<Obj, Object>, Val> export(Val value, Map<Obj, Object> seen) {
    Object slot = new Object();
    Shape shape = reading.shapes.of(value, loop.fresh);
    Flattening flat = new Flattening(reading, shape, value);
    loop.kinship.covers(slot, flat, seen);
    List<Supplier<Val>> lanes = new ArrayList<>();
    for (Shape.Lane lane : shape.lanes()) {
      Val own = flat.numbers[lanes.size()];
      Shape.Buffer buffer = lane.buffer();
      if (buffer != null) {
        Storage storage = buffers.allocate(buffer, body.outer());
        buffers.copy(own, storage, buffer.length());
        lanes.add(() -> Buffers.over(reading, buffer, storage));
      } else {
        Val number = reading.choices.valueOf(reading.choices.node(own));
        boolean varies = reading.origins.home(reading.choices.node(number)).equals(body);
        lanes.add(
            varies
                ? writer.carry(
                    lane, Val.zero(lane.isWhole() ? int.class : double.class), null, number)
                : () -> number);
      }
    }
    return made -> build(loop, slot, shape, lanes, made);
  }

  /** Adds the paths to a region, and returns the guard that the loop has taken none of them. */
  int resume(Region after, Map<Obj, Object> made) {
    int rest = body.guard;
    for (Exit exit : exits) {
      Supplier<Val> flag = exit.flag;
      int isPassed =
          flag == null
              ? Guards.NEVER
              : reading.reals.compare(Ops.EQUAL, flag.get(), new Val.Real(0));
      exit.slots.forEach((slot, value) -> exit.state.slots[slot] = value.apply(made));
      exit.state.guard = reading.guards.and(rest, reading.guards.not(isPassed));
      rest = reading.guards.and(rest, isPassed);
      after.add(exit.state);
    }
    return rest;
  }
}
