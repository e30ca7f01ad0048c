package io.github.dualjit.layout;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Step;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Block;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Copy;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Reduce;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes items as the lines of one step. A value from another step is loaded from its slot, and a
 * value that has a slot is stored there, so a first writing finds the slots for the second.
 */
final class LineWriter {
  private final Graph graph;
  private final ArrayNumbers arrays;
  private final Slots slots;
  private final List<Line> lines = new ArrayList<>();
  private final Map<Integer, Integer> lineOf = new HashMap<>();
  private final IntList trail = new IntList();

  LineWriter(Graph graph, ArrayNumbers arrays, Slots slots) {
    this.graph = graph;
    this.arrays = arrays;
    this.slots = slots;
  }

  Step step(List<Item> items) {
    write(items);
    return new Step(lines);
  }

  private int add(Line line) {
    lines.add(line);
    return lines.size() - 1;
  }

  private void note(int node, int line) {
    lineOf.put(node, line);
    trail.add(node);
  }

  private void define(int node, int line) {
    note(node, line);
    if (slots.has(node)) {
      add(slots.store(node, line));
    }
  }

  private int line(int node) {
    if (node != NONE && !lineOf.containsKey(node)) {
      note(
          node,
          add(
              graph.isConstant(node)
                  ? new Line.Constant(graph.value(node))
                  : graph.isWholeConstant(node)
                      ? new Line.Whole(graph.whole(node))
                      : slots.load(node)));
    }
    return lineOf.getOrDefault(node, NONE);
  }

  private void write(List<Item> items) {
    for (Item item : items) {
      graph.budget().spend(1);
      if (item instanceof Item.Compute compute) {
        int[] operands = graph.operands(compute.node());
        for (int k = 0; k < operands.length; k++) {
          operands[k] = line(operands[k]);
        }
        define(compute.node(), add(new Line.Compute(graph.op(compute.node()), operands)));
      } else if (item instanceof Item.Call call) {
        add(new Line.Call(new LineWriter(graph, arrays, slots).step(call.body())));
      } else if (item instanceof Item.Run run) {
        if (run.command() instanceof Loop loop) {
          loop(loop, run);
        } else if (run.command() instanceof Branch branch) {
          branch(branch, run.bodies());
        } else {
          simple(run.command());
        }
      }
    }
  }

  private static Element elementOf(Access access) {
    Storage storage = access.storage();
    return storage.kind == Storage.Kind.INDEX
        ? Element.INT
        : storage.isWhole() ? Element.LONG : Element.REAL;
  }

  private int array(Access access) {
    return arrays.of(access.storage());
  }

  private Address address(Access access) {
    Address parts = Addressing.partsOf(access, graph);
    return new Address(
        parts.offset(), line(parts.base()), parts.stride(), line(parts.index()), row(access));
  }

  private Address.@Nullable Row row(Access access) {
    int row = line(Addressing.rowOf(access));
    Storage.Either either = access.storage().either();
    if (either != null && either.spare() != null) {
      return new Address.Row(row, either.array().hasRows(), arrays.of(either.spare()));
    }
    return row == NONE ? null : new Address.Row(row, true, NONE);
  }

  private void simple(Command command) {
    if (command instanceof Allocate allocate) {
      if (allocate.zeroed()) {
        add(new Line.Clear(arrays.of(allocate.storage()), allocate.storage().hasRows()));
      }
    } else if (command instanceof Load load) {
      Access from = load.from();
      define(load.value(), add(new Line.Load(elementOf(from), array(from), address(from))));
    } else if (command instanceof Store store) {
      Access to = store.to();
      add(new Line.Store(elementOf(to), array(to), address(to), line(store.value())));
    } else if (command instanceof AddTo addition) {
      add(new Line.AddTo(array(addition.to()), address(addition.to()), line(addition.value())));
    } else if (command instanceof Reduce reduce) {
      Access from = reduce.from();
      Access times = reduce.times();
      int count = line(reduce.count());
      Line total =
          times == null
              ? new Line.Reduce(reduce.reduction(), array(from), address(from), count)
              : new Line.Dot(array(from), address(from), array(times), address(times), count);
      define(reduce.value(), add(total));
    } else if (command instanceof Copy copy) {
      add(
          new Line.Copy(
              array(copy.from()),
              address(copy.from()),
              array(copy.to()),
              address(copy.to()),
              line(copy.count())));
    } else if (command instanceof Block block) {
      int[] arguments = new int[block.arguments().size()];
      for (int k = 0; k < arguments.length; k++) {
        arguments[k] = arrays.of(block.arguments().get(k));
      }
      add(new Line.Block(block.op(), arguments, arrays.of(block.result()), line(block.count())));
    }
  }

  private void loop(Loop loop, Item.Run run) {
    fetchInputs(run);
    int[] variables = loop.initials();
    for (int i = 0; i < variables.length; i++) {
      variables[i] = add(new Line.Variable(line(variables[i])));
    }
    Range range = loop.range();
    int header = add(new Line.Loop(line(range.from()), line(range.to()), range.order()));
    int outside = trail.size();
    define(loop.index(), header);
    int sums = loop.sums().size();
    for (int i = sums; i < variables.length; i++) {
      define(loop.carries().get(i - sums).current(), add(new Line.Read(variables[i])));
    }
    write(run.bodies().get(0));
    int[] yielded = Commands.yielded(loop, 0);
    for (int i = 0; i < variables.length; i++) {
      int value = line(yielded[i]);
      add(
          i < sums
              ? new Line.Accumulate(variables[i], value)
              : new Line.Assign(variables[i], value));
    }
    if (range.stops()) {
      add(new Line.Break(line(range.stop())));
    }
    close(outside, new Line.End());
    defineResults(loop, variables);
  }

  private void branch(Branch branch, List<List<Item>> arms) {
    int[] variables = Commands.results(branch);
    for (int i = 0; i < variables.length; i++) {
      variables[i] =
          add(
              new Line.Variable(
                  line(graph.isWhole(variables[i]) ? graph.wholeConstant(0) : graph.constant(0))));
    }
    add(new Line.If(line(branch.condition())));
    for (int arm = 0; arm < 2; arm++) {
      int outside = trail.size();
      write(arms.get(arm));
      int[] yielded = Commands.yielded(branch, arm);
      for (int i = 0; i < variables.length; i++) {
        add(new Line.Assign(variables[i], line(yielded[i])));
      }
      close(outside, arm == 0 ? new Line.Else() : new Line.End());
    }
    defineResults(branch, variables);
  }

  private void close(int outside, Line line) {
    while (trail.size() > outside) {
      lineOf.remove(trail.removeLast());
    }
    add(line);
  }

  private void defineResults(Command command, int[] variables) {
    int[] results = Commands.results(command);
    for (int i = 0; i < results.length; i++) {
      define(results[i], add(new Line.Read(variables[i])));
    }
  }

  /** Loads before a loop what its steps would all load from other steps. */
  private void fetchInputs(Item.Run loop) {
    IntList used = new IntList();
    Set<Integer> defined = new HashSet<>();
    survey(List.of(loop), used, defined);
    for (int i = 0; i < used.size(); i++) {
      if (!defined.contains(used.get(i))) {
        line(used.get(i));
      }
    }
  }

  private void survey(List<Item> items, IntList used, Set<Integer> defined) {
    for (Item item : items) {
      if (item instanceof Item.Compute compute) {
        used.addAll(graph.operands(compute.node()));
        defined.add(compute.node());
      } else if (item instanceof Item.Call call) {
        survey(call.body(), new IntList(), defined);
      } else if (item instanceof Item.Run run) {
        Command command = run.command();
        used.addAll(Placement.operands(command, graph));
        for (int i = 0; i < run.bodies().size(); i++) {
          survey(run.bodies().get(i), used, defined);
          used.addAll(Commands.closing(command, i));
        }
        for (int leaf : Commands.results(command)) {
          defined.add(leaf);
        }
        for (int leaf : command instanceof Loop loop ? Commands.entering(loop) : new int[0]) {
          defined.add(leaf);
        }
      }
    }
  }
}
