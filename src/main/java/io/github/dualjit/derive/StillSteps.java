package io.github.dualjit.derive;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Skips the terms of a sum that a direction does not move. They add nothing to a second derivative
 * along it, if the sum reaches the output by additions and fixed factors alone. The colours of a
 * sparse Hessian then cost little more together than each term's own variables would.
 */
public final class StillSteps {
  private final Routine model;
  private final Values values;
  private final Graph graph;
  private final Activity activity;
  private final Variation moving;
  private final Map<Storage, Storage> directions = new HashMap<>();
  private final Map<Integer, Load> outerVariables = new HashMap<>();

  /** The nodes whose values some derivative may need. */
  private final BitSet needed = new BitSet();

  private StillSteps(Routine model, int offset) {
    this.model = model;
    values = model.values();
    graph = values.graph;
    activity = Activity.of(model);
    moving = activity.moving();
    for (Storage variable : model.variables()) {
      int start = values.wholes.add(variable.offset, offset);
      directions.put(variable, variable.shadow(".", Port.VECTOR.number(), start));
    }
  }

  /** Takes the node for where the direction starts in the vector port. */
  public static Routine skip(Routine model, int offset) {
    return new StillSteps(model, offset).apply();
  }

  private Routine apply() {
    for (Command command : model.body()) {
      if (command instanceof Store store && store.to().storage().equals(model.outputs())) {
        followLinear(store.value());
      } else {
        Nodes.claim(graph, needed, Commands.allUses(List.of(command)));
      }
      if (command instanceof Load load && directions.containsKey(load.from().storage())) {
        outerVariables.put(load.value(), load);
      }
    }
    List<Command> body = new ArrayList<>();
    for (Command command : model.body()) {
      List<Load> outer = command instanceof Loop loop ? outerLoadsOf(loop) : null;
      body.add(outer == null ? command : guarded((Loop) command, outer));
    }
    return model.with(body);
  }

  private void followLinear(int output) {
    BitSet seen = new BitSet();
    IntList open = new IntList();
    open.add(output);
    while (!open.isEmpty()) {
      int node = open.removeLast();
      for (int k = 0; !seen.get(node) && k < graph.arity(node); k++) {
        if (isLinear(node, k)) {
          open.add(graph.operand(node, k));
        } else {
          Nodes.claim(graph, needed, graph.operand(node, k));
        }
      }
      seen.set(node);
    }
  }

  // A quotient does not count, since its slope is NaN where its value is.
  private boolean isLinear(int node, int operand) {
    return switch (graph.instruction(node)) {
      case ADD, SUBTRACT, NEGATE, SUM -> true;
      case SELECT -> operand > 0;
      case MULTIPLY ->
          moving.varies(graph.operand(node, operand))
              && !moving.varies(graph.operand(node, 1 - operand));
      default -> false;
    };
  }

  /** The loads of variables before a loop that it uses. Null if its steps cannot be skipped. */
  private @Nullable List<Load> outerLoadsOf(Loop loop) {
    Set<Storage> own = new HashSet<>();
    for (Command command : Commands.all(loop.body())) {
      if (command instanceof Allocate allocate) {
        own.add(allocate.storage());
      }
      Access access = command instanceof Load load ? load.from() : Commands.target(command);
      if (access != null && !access.storage().isInput() && !own.contains(access.storage())) {
        return null;
      }
    }
    for (int result : Commands.results(loop)) {
      if (needed.get(result) || !loop.carries().isEmpty()) {
        return null;
      }
    }
    List<Load> loads = new ArrayList<>();
    BitSet inside = Commands.allDefined(List.of(loop));
    IntList order = Nodes.order(graph, inside, Commands.allUses(List.of(loop)));
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (outerVariables.containsKey(node)) {
        loads.add(outerVariables.get(node));
      } else if (graph.isInput(node) && activity.of(node) != 0) {
        return null;
      }
    }
    return loads;
  }

  private Loop guarded(Loop loop, List<Load> outer) {
    Access moved = Access.of(Storage.of("moved", Storage.Kind.SCRATCH));
    int zero = values.builder.zero();
    List<Command> body = new ArrayList<>();
    body.add(new Allocate(moved.storage(), false));
    body.add(new Store(moved, zero));
    List<Command> reading = new ArrayList<>(outer);
    reading.addAll(loop.body());
    body.addAll(new Probe(moved).body(reading));
    int moves = values.builder.apply(Ops.NOT_EQUAL, values.load(moved, body), zero);
    List<Merge> merges = new ArrayList<>();
    List<Sum> sums = new ArrayList<>();
    for (Sum sum : loop.sums()) {
      int term = values.newReal();
      merges.add(new Merge(term, sum.term(), zero));
      sums.add(new Sum(sum.result(), sum.initial(), term, sum.isValue()));
    }
    body.add(values.branch(moves, loop.body(), List.of(), merges));
    return new Loop(loop.range(), body, sums, List.of());
  }

  /** A copy of a step that adds up the sizes of its variables' directions. The rest is pruned. */
  private final class Probe extends Rewriter {
    private final Access total;
    private final Map<Storage, Storage> arrays = new HashMap<>();

    Probe(Access total) {
      super(StillSteps.this.values, true);
      this.total = total;
    }

    @Override
    public Storage storage(Storage storage) {
      if (storage.isScratch() && !arrays.containsKey(storage)) {
        arrays.put(storage, storage.reshaped(storage.dimensions));
      }
      return arrays.getOrDefault(storage, storage);
    }

    @Override
    protected void copy(Command command, List<Command> into) {
      if (command instanceof Load load && directions.containsKey(load.from().storage())) {
        int direction =
            values.load(access(load.from()).in(directions.get(load.from().storage())), into);
        into.add(new AddTo(total, values.builder.apply(Ops.named("abs"), direction)));
      }
      super.copy(command, into);
    }
  }
}
