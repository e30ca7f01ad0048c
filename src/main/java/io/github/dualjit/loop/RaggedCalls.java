package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the whole-block functions of a ragged nest, such as the rows of a sparse matrix, over all
 * the short inner loops of a strip at once. A first walk through the nest lists their arguments.
 */
public final class RaggedCalls extends LoopPass {
  /** One call does not repay a second walk. */
  private static final int FEWEST_CALLS = 2;

  private final Values values;
  private final Graph graph;
  private final Wholes wholes;
  private final StripMining mining;

  private RaggedCalls(Values values, StripMining mining) {
    this.values = values;
    this.mining = mining;
    graph = values.graph;
    wholes = values.wholes;
  }

  public static Routine of(Routine routine, StripMining mining) {
    return routine.with(new RaggedCalls(routine.values(), mining).body(routine.body()));
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    if (!mining.strips.containsKey(loop.range().origin())) {
      into.add(descend(loop));
      return;
    }
    Loop nest = loop;
    for (int i = 0; i < nest.body().size() && !nest.range().descends(); i++) {
      if (nest.body().get(i) instanceof Loop inner && isRagged(inner, nest)) {
        nest = split(nest, i, into);
      }
    }
    into.add(nest);
  }

  /** Whether index data gives a straight inner loop its bounds. */
  private boolean isRagged(Loop inner, Loop outer) {
    BitSet loaded = new BitSet();
    for (Command command : outer.body()) {
      if (command instanceof Load load) {
        loaded.set(load.value(), load.from().storage().kind == Storage.Kind.INDEX);
      }
    }
    Range range = inner.range();
    return Windows.isStraight(inner)
        && !range.isDynamic()
        && new Variation(graph, loaded).anyVaries(range.from(), range.to());
  }

  private Loop split(Loop outer, int place, List<Command> before) {
    Loop inner = (Loop) outer.body().get(place);
    BitSet unknown = Commands.allDefined(List.of(outer));
    unknown.clear(outer.index());
    unknown.clear(inner.index());
    List<Command> walk = inputsAmong(outer.body().subList(0, place), unknown);
    List<Command> listing = inputsAmong(inner.body(), unknown);
    Variation late = new Variation(graph, unknown);
    IntList calls = knownCalls(inner, late);
    if (calls.size() < FEWEST_CALLS || late.anyVaries(inner.range().from(), inner.range().to())) {
      return outer;
    }
    int origin = inner.range().origin();
    int inStrip =
        wholes.multiply(values.newSize(new Size.LongestRun(origin)), wholes.of(StripMining.WIDTH));
    int length = wholes.min(values.newSize(new Size.Steps(origin, NONE)), inStrip);
    int listed = values.newWhole();
    Carry count =
        new Carry(
            values.newWhole(),
            wholes.of(0),
            listed,
            wholes.add(listed, values.count(inner.range())));
    int position = wholes.add(listed, wholes.subtract(inner.index(), inner.range().from()));
    Range all = values.newRange(wholes.of(0), values.newWhole());
    List<Command> calling = new ArrayList<>();
    List<Command> reading = new ArrayList<>();
    Map<Integer, Integer> arguments = new HashMap<>();
    Rewriter reader = new Rewriter(values, false);
    for (int call : calls.toArray()) {
      int argument = graph.operand(call, 0);
      if (!arguments.containsKey(argument)) {
        Storage list = newList(length, before);
        listing.add(new Store(Access.of(list, position), argument));
        arguments.put(argument, values.load(Access.of(list, all.index()), calling));
      }
      Storage results = newList(length, before);
      calling.add(
          new Store(
              Access.of(results, all.index()), graph.add(graph.op(call), arguments.get(argument))));
      reader.replace(call, values.load(Access.of(results, position), reading));
    }
    walk.add(Loop.of(inner.range(), listing));
    Loop first =
        new Rewriter(values, true).loop(new Loop(outer.range(), walk, List.of(), List.of(count)));
    before.add(Pruning.inside(graph, first));
    before.add(
        Loop.of(all.over(all.index(), all.from(), first.carries().get(0).result()), calling));
    Loop read = reader.loop(inner);
    reading.addAll(read.body());
    List<Command> body = new ArrayList<>(outer.body());
    body.set(place, read.with(reading));
    List<Carry> carries = new ArrayList<>(outer.carries());
    carries.add(count);
    return new Loop(outer.range(), body, outer.sums(), carries);
  }

  private Storage newList(int length, List<Command> into) {
    Storage list = Storage.of("listed", Storage.Kind.SCRATCH, length);
    into.add(new Allocate(list, false));
    return list;
  }

  /** The commands that need only inputs and what others of them load, which then becomes known. */
  private List<Command> inputsAmong(List<Command> body, BitSet unknown) {
    List<Command> inputs = new ArrayList<>();
    for (Command command : body) {
      Footprint footprint = new Footprint(List.of(command));
      boolean isInput =
          footprint.writes.isEmpty() && footprint.locals.isEmpty() && !footprint.hasLoops;
      for (Storage storage : footprint.reads.keySet()) {
        isInput &= storage.isInput();
      }
      BitSet others = (BitSet) unknown.clone();
      others.andNot(Commands.allDefined(List.of(command)));
      if (isInput
          && !new Variation(graph, (BitSet) others.clone())
              .anyVaries(Commands.allUses(List.of(command)))) {
        inputs.add(command);
        unknown.and(others);
      }
    }
    return inputs;
  }

  private IntList knownCalls(Loop inner, Variation late) {
    Variation inside = new Variation(graph, List.of(inner));
    IntList order = Nodes.order(graph, new BitSet(), Commands.allUses(List.of(inner)));
    IntList calls = new IntList();
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (graph.op(node).blockOwner() != null
          && graph.arity(node) == 1
          && inside.varies(node)
          && !late.varies(node)) {
        calls.add(node);
      }
    }
    return calls;
  }
}
