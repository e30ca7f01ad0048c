package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Splits a recurrence into its serial core and loops around it that can be vectorized. Whole-block
 * functions that need no earlier step go before the core. What is costly, and needed by no later
 * step, goes after it. They hand their numbers on in buffers, a strip at a time.
 */
public final class Distribution extends LoopPass {
  private static final int MOST_BUFFERS = 16;

  private final Values values;
  private final Graph graph;
  private final Wholes wholes;
  private final StripMining mining;

  private Distribution(Values values, StripMining mining) {
    this.values = values;
    this.mining = mining;
    graph = values.graph;
    wholes = values.wholes;
  }

  public static Routine of(Routine routine, StripMining mining) {
    return routine.with(new Distribution(routine.values(), mining).body(routine.body()));
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    Footprint footprint = new Footprint(loop.body());
    if (footprint.areStepsIndependent(loop, graph)) {
      into.add(Vectorizer.takes(graph, loop, false) ? loop : descend(loop));
      return;
    }
    if (loop.range().isDynamic() || !footprint.locals.isEmpty()) {
      into.add(descend(loop));
      return;
    }
    OverStrips strips =
        mining.strips.containsKey(loop.range().origin())
            ? null
            : new OverStrips(values, loop, StripMining.WIDTH);
    Loop strip = strips == null ? loop : strips.strip;
    List<Command> before = new ArrayList<>();
    List<Command> after = new ArrayList<>();
    Loop core = withoutLate(withoutEarly(strip, before), after);
    if (before.isEmpty() && after.isEmpty()) {
      into.add(descend(loop));
      return;
    }
    before.add(descend(core));
    before.addAll(after);
    into.addAll(strips == null ? before : List.of(strips.around(before, Commands.results(strip))));
  }

  private Access newLane(Loop loop) {
    Storage buffer = Storage.of("split", Storage.Kind.BUFFER, wholes.of(StripMining.WIDTH));
    return Access.of(buffer, wholes.subtract(loop.index(), loop.range().from()));
  }

  /** A loop of its own over the same strip, with only what its writes and its sums need. */
  private Loop apart(Loop loop, List<Command> body, List<Sum> sums) {
    Range range = loop.range();
    Loop copy = new Rewriter(values, true).loop(new Loop(range, body, sums, List.of()));
    Range own = Range.of(copy.index(), range.from(), range.to(), "", Place.NOWHERE);
    mining.strips.put(own.origin(), range.from());
    Loop named = new Loop(range, body, sums, List.of());
    return Pruning.inside(graph, copy.with(own).between(named.initials(), Commands.results(named)));
  }

  private Loop withoutEarly(Loop loop, List<Command> before) {
    Recurrence recurrence = new Recurrence(graph, loop);
    Map<Integer, Access> lanes = new LinkedHashMap<>();
    for (int node : recurrence.freeCalls()) {
      lanes.put(node, newLane(loop));
    }
    if (lanes.isEmpty() || lanes.size() > MOST_BUFFERS) {
      return loop;
    }
    List<Command> filling = new ArrayList<>(recurrence.freeInputs);
    for (Map.Entry<Integer, Access> lane : lanes.entrySet()) {
      filling.add(new Store(lane.getValue(), lane.getKey()));
    }
    Loop early = apart(loop, filling, List.of());
    if (!Vectorizer.takes(graph, early, false)) {
      return loop;
    }
    before.add(early);
    return Pruning.inside(graph, reading(lanes, loop));
  }

  /** The loop with some nodes loaded from buffers. */
  private Loop reading(Map<Integer, Access> lanes, Loop loop) {
    Rewriter rewriter = new Rewriter(values, false);
    List<Command> body = new ArrayList<>();
    for (Map.Entry<Integer, Access> lane : lanes.entrySet()) {
      rewriter.replace(lane.getKey(), values.load(lane.getValue(), body));
    }
    Loop copy = rewriter.loop(loop);
    body.addAll(copy.body());
    return copy.with(body);
  }

  private Loop withoutLate(Loop loop, List<Command> after) {
    Recurrence recurrence = new Recurrence(graph, loop);
    Loop ends = recurrence.costlyEnds();
    if (ends.body().isEmpty() && ends.sums().isEmpty()) {
      return loop;
    }
    List<Command> rest = new ArrayList<>(loop.body());
    for (Command end : ends.body()) {
      rest.remove(indexOf(end, rest));
    }
    List<Sum> sums = new ArrayList<>(loop.sums());
    sums.removeAll(ends.sums());
    Loop core = Pruning.inside(graph, new Loop(loop.range(), rest, sums, loop.carries()));
    Map<Integer, Access> lanes = new LinkedHashMap<>();
    for (int node : recurrence.handedOn(core, ends)) {
      if (graph.isWhole(node) || lanes.size() == MOST_BUFFERS) {
        return loop;
      }
      lanes.put(node, newLane(loop));
      rest.add(new Store(lanes.get(node), node));
    }
    List<Command> body = new ArrayList<>(recurrence.freeInputs);
    body.addAll(ends.body());
    Loop reading = reading(lanes, ends.with(body));
    Loop late = apart(loop, reading.body(), reading.sums());
    if (!Vectorizer.takes(graph, late, false)) {
      return loop;
    }
    after.add(late);
    return Pruning.inside(graph, core.with(rest));
  }

  @SuppressWarnings("ReferenceEquality") // equal commands are different commands
  private static int indexOf(Command command, List<Command> body) {
    int index = 0;
    while (body.get(index) != command) {
      index++;
    }
    return index;
  }
}
