package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reading of a kept loop's step, and if that turns out to hold for all steps, of its end. */
final class LoopTrial {
  final Body body;

  private final KeptLoop loop;
  private final Reading reading;
  private final Emitter emitter;
  private final Journal.Mark mark;
  private final Body outside;
  private final Region region;
  private final Buffers buffers;
  private final Map<Obj, Object> places = new LinkedHashMap<>();
  private final Map<Carried, List<Storage>> memory = new HashMap<>();

  LoopTrial(KeptLoop loop, Journal.Mark mark) {
    this.loop = loop;
    this.mark = mark;
    reading = loop.reading;
    emitter = reading.emitter;
    outside = emitter.body;
    region = new Region(reading, loop.frame, loop.entry.position);
    buffers = new Buffers(reading);
    body =
        new Body(
            outside,
            loop.entry.guard,
            reading.journal.tick(),
            loop.site,
            reading.values.newWhole());
    reading.origins.define(body.index, body, loop.site);
  }

  /** The paths after the loop, or null if there has to be another pass. */
  @Nullable Region read() {
    loop.frame.position = loop.entry.position;
    emitter.guard = body.guard;
    loop.slots.values().forEach(this::prepare);
    emitter.body = body;
    State start = enter();
    long began = reading.journal.tick();
    try (Journal.Mark step = reading.journal.mark()) {
      State next = run(start);
      if (next == null) {
        return null;
      }
      loop.frame.position = loop.entry.position;
      boolean holds = covers(next);
      if (!(loop.noteChanges(next, step.changes()) && holds)) {
        loop.test.reset();
        return null;
      }
      return finish(next, began);
    }
  }

  private void prepare(Carried slot) {
    Obj object = slot.object;
    Flattening start =
        new Flattening(
            reading,
            slot.shape,
            object == null ? loop.entry.slots[slot.cell] : reading.heap.peek(object, slot.cell));
    slot.start = start;
    loop.kinship.covers(slot, start, new HashMap<>());
    List<Storage> own = new ArrayList<>();
    List<Shape.Lane> lanes = slot.shape.lanes();
    for (int i = 0; i < lanes.size(); i++) {
      Shape.Buffer buffer = lanes.get(i).buffer();
      if (buffer != null) {
        own.add(buffers.allocate(buffer, outside));
        buffers.copy(start.numbers[i], own.get(own.size() - 1), buffer.length());
      }
    }
    memory.put(slot, own);
  }

  private List<Storage> memoryOf(Carried slot) {
    return new ArrayList<>(Objects.requireNonNull(memory.get(slot)));
  }

  private State enter() {
    loop.test.begin(body);
    State start = loop.entry.copy();
    for (Carried slot : loop.slots.values()) {
      Val value = slot.enter(body, memoryOf(slot));
      Kinship.addPlaces(slot, slot.made, places);
      if (slot.object == null) {
        start.slots[slot.cell] = value;
      } else {
        reading.journal.set(slot.object, slot.cell, value);
      }
    }
    loop.kinship.link(places);
    return start;
  }

  /** The path that goes on to the next step, or null if this pass has only looked for the test. */
  private @Nullable State run(State start) {
    boolean seeks = loop.test.isSought;
    Body hopeful = reading.ints.hopeful;
    reading.ints.hopeful = seeks ? body : hopeful;
    region.test = loop.test;
    try {
      reading.runner.run(region, start);
    } catch (LoopTest.Found found) {
      return null;
    } finally {
      reading.ints.hopeful = hopeful;
    }
    loop.test.isSought = false;
    buryDoomedExits();
    if (region.again == null) {
      throw loop.refusal("the steps of a loop differ too much");
    }
    return seeks ? null : region.again;
  }

  /** A way out that leads to a throw is no reason to stop the loop. */
  private void buryDoomedExits() {
    for (State exit : List.copyOf(region.exits.values())) {
      if (exit.position < loop.frame.code.length()
          && loop.frame.code.isDoomed(exit.position)
          && loop.test.count != NONE) {
        loop.frame.position = exit.position;
        emitter.guard = exit.guard;
        if (!reading.exceptions.mayBeCaught()) {
          reading.exceptions.fail();
          region.exits.remove(exit.position);
          region.bury(exit.guard);
        }
      }
    }
  }

  private boolean covers(State next) {
    boolean holds = true;
    Map<Obj, Object> seen = new HashMap<>(places);
    for (Carried slot : loop.slots.values()) {
      Obj object = slot.object;
      emitter.guard = object == null ? next.guard : body.guard;
      holds &=
          slot.covers(
                  object == null ? next.slots[slot.cell] : reading.heap.peek(object, slot.cell),
                  loop.fresh)
              && loop.kinship.covers(slot, slot.next(), seen);
    }
    emitter.guard = body.guard;
    return holds;
  }

  private @Nullable Region finish(State next, long began) {
    int leaving = Guards.NEVER;
    for (State exit : region.exits.values()) {
      leaving = reading.guards.or(leaving, exit.guard);
    }
    boolean isCounted = loop.test.count != NONE;
    int stop =
        leaving == Guards.NEVER && isCounted
            ? NONE
            : reading.guards.node(reading.guards.given(leaving, body.guard));
    KeptLoopWriter writer =
        new KeptLoopWriter(
            reading, body, isCounted ? loop.test.count : reading.wholes.of(Range.FARTHEST), stop);
    List<Supplier<Val>> results = new ArrayList<>();
    Map<Obj, Object> made = new LinkedHashMap<>();
    LoopExits exits = new LoopExits(loop, body, writer, buffers, places);
    exits.export(region.exits.values(), isCounted);
    for (Carried slot : loop.slots.values()) {
      emitter.guard = slot.object == null ? next.guard : body.guard;
      results.add(carry(slot, writer, made));
    }
    emitter.guard = body.guard;
    buffers.finishStep();
    if (!isCounted && isCountedByRunning(writer, leaving)) {
      return null;
    }
    List<Runnable> effects = lastingEffects(stop, began);
    mark.undo();
    writer.write();
    effects.forEach(Runnable::run);
    return resume(results, exits, made);
  }

  private Supplier<Val> carry(Carried slot, KeptLoopWriter writer, Map<Obj, Object> made) {
    List<Supplier<Val>> lanes = new ArrayList<>();
    List<Storage> own = memoryOf(slot);
    List<Shape.Lane> shapes = slot.shape.lanes();
    for (int i = 0; i < shapes.size(); i++) {
      int lane = i;
      Shape.Buffer buffer = shapes.get(i).buffer();
      if (buffer != null) {
        Storage storage = own.remove(0);
        buffers.handOn(slot.next().numbers[i], storage, buffer);
        lanes.add(() -> Buffers.over(reading, buffer, storage));
      } else if (slot.isConstant(i)
          || (slot.isInduction(i) && (slot.object == null || !writer.stops()))) {
        lanes.add(() -> slot.after(lane, writer.steps()));
      } else {
        Val current = slot.isInduction(i) ? null : slot.currents[i];
        lanes.add(
            writer.carry(shapes.get(i), slot.start().numbers[i], current, slot.next().numbers[i]));
      }
    }
    return () -> LoopExits.build(loop, slot, slot.shape, lanes, made);
  }

  /** A loop that depends on nothing outside it takes the same steps in every call. */
  private boolean isCountedByRunning(KeptLoopWriter writer, int leaving) {
    long steps = new ClosedLoop(reading, writer.asItStands()).steps();
    if (steps == ClosedLoop.ENDLESS) {
      loop.frame.position = loop.entry.position;
      throw new Refusal(
          reading.cause(
              "a loop that does not depend on x has not ended after "
                  + reading.reader.caps.iterations()
                  + " steps; mend its condition, or raise Limits.withIterations",
              0),
          true);
    }
    if (steps == ClosedLoop.OPEN || !loop.test.isOnlyExit(leaving, body)) {
      return false;
    }
    loop.test.setCount(steps - 1);
    return true;
  }

  /** What the steps have done to older objects, other than to their cells. */
  private List<Runnable> lastingEffects(int stop, long began) {
    List<Runnable> effects = new ArrayList<>();
    for (Obj old : loop.kinship.oldObjects()) {
      if (old.isRetired && old.lastUse > began) {
        throw reading.heap.mayBeShared(old);
      } else if (old.isRetired) {
        effects.add(() -> reading.heap.retire(old));
      }
    }
    if (!body.fills.isEmpty()) {
      effects.addAll(
          new Tabulation(loop, body, stop == NONE ? loop.test.count : NONE, began).families());
    }
    return effects;
  }

  private Region resume(List<Supplier<Val>> results, LoopExits exits, Map<Obj, Object> made) {
    State end = loop.entry.copy();
    Iterator<Supplier<Val>> each = results.iterator();
    for (Carried slot : loop.slots.values()) {
      Supplier<Val> result = each.next();
      if (slot.object != null) {
        reading.heap.assign(slot.object, slot.cell, result.get());
      } else if (loop.test.count != NONE) {
        end.slots[slot.cell] = result.get();
      }
    }
    Region after = new Region(reading, loop.frame, loop.entry.position);
    end.guard = exits.resume(after, made);
    loop.kinship.link(made);
    if (end.guard != Guards.NEVER) {
      after.test = loop.test.failing();
      reading.runner.run(after, end);
      after.test = null;
    }
    return after;
  }
}
