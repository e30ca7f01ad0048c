package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Op;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.tree.Place;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Makes a {@link Listing}. Stored models hold its words, so their meaning is fixed:
 *
 * <pre>
 * listing  count, that many arrays, count, that many nodes, count of variables' arrays, body
 * array    name, role, offset, rank, dimensions...     the variables' first, then the outputs'
 * node     CONSTANT high low | WHOLE high low | REAL_LEAF | WHOLE_LEAF
 *          | FIRST_OPERATION + operation, place, operands...
 * body     count, that many commands
 * command  ALLOCATE array zeroed | LOAD leaf access | STORE access node | ADD access node
 *          | LOOP index from to stop place, body, count, (result initial term)...,
 *                count, (result initial current next)...
 *          | BRANCH condition, body, body, count, (result then otherwise)...
 * access   array, guard, place, subscripts...
 * </pre>
 *
 * <p>Names and places are positions among the listing's names, and -1 is none.
 */
public final class ListingWriter {
  static final int CONSTANT = 0;
  static final int WHOLE = 1;
  static final int REAL_LEAF = 2;
  static final int WHOLE_LEAF = 3;
  static final int FIRST_OPERATION = 4;

  static final int ALLOCATE = 0;
  static final int LOAD = 1;
  static final int STORE = 2;
  static final int ADD = 3;
  static final int LOOP = 4;
  static final int BRANCH = 5;

  // The roles of arrays.
  static final int VARIABLES = 0;
  static final int PARAMETERS = 1;
  static final int OUTPUTS = 2;
  static final int DATA = 3;
  static final int INDEX = 4;
  static final int FAILURES = 5;
  static final int SCRATCH = 6;
  static final int WHOLE_SCRATCH = 7;
  static final int MUTABLE = 8;
  static final int WHOLE_MUTABLE = 9;

  private final Routine routine;
  private final Graph graph;
  private final SourceLines lines;
  private final Map<Storage, Integer> arrays = new LinkedHashMap<>();
  private final Map<Op, Integer> operations = new LinkedHashMap<>();
  private final Map<String, Integer> names = new LinkedHashMap<>();
  private final int[] numbers;
  private final IntList nodes = new IntList();
  private final IntList commands = new IntList();
  private final BitSet written = new BitSet();
  private int count;

  private ListingWriter(Routine routine, SourceLines lines) {
    this.routine = routine;
    this.lines = lines;
    graph = routine.graph();
    numbers = new int[graph.size()];
  }

  /** Takes a routine whose dimensions are constants. */
  public static Listing write(Routine routine, SourceLines lines) {
    return new ListingWriter(routine, lines).write();
  }

  private Listing write() {
    for (Storage variable : routine.variables()) {
      numberIn(arrays, variable);
    }
    numberIn(arrays, routine.outputs());
    body(routine.body());
    IntList words = new IntList();
    words.add(arrays.size());
    for (Storage array : arrays.keySet()) {
      int offset = array.offset == NONE ? 0 : (int) graph.whole(array.offset);
      words.addAll(new int[] {numberIn(names, array.name), roleOf(array), offset});
      words.add(array.dimensions.length);
      for (int dimension : array.dimensions) {
        words.add((int) graph.whole(dimension));
      }
    }
    words.add(count);
    words.addAll(nodes.toArray());
    words.add(routine.variables().size());
    words.addAll(commands.toArray());
    return new Listing(
        words.toArray(), List.copyOf(operations.keySet()), List.copyOf(names.keySet()));
  }

  private static <T> int numberIn(Map<T, Integer> known, T item) {
    Integer number = known.putIfAbsent(item, known.size());
    return number == null ? known.size() - 1 : number;
  }

  private int roleOf(Storage array) {
    return switch (array.kind) {
      case VIEW ->
          array.equals(routine.outputs())
              ? OUTPUTS
              : array.isViewOf(Port.POINT) ? VARIABLES : PARAMETERS;
      case DATA -> DATA;
      case INDEX -> INDEX;
      case WHOLE_SCRATCH -> array.isMutable ? WHOLE_MUTABLE : WHOLE_SCRATCH;
      default -> Failures.isCell(array) ? FAILURES : array.isMutable ? MUTABLE : SCRATCH;
    };
  }

  private int place(Place place) {
    String line = lines.text(place);
    return line == null ? NONE : numberIn(names, line);
  }

  private void nodes(int... roots) {
    for (int root : roots) {
      IntList order = Nodes.claim(graph, written, root);
      for (int i = 0; i < order.size(); i++) {
        define(order.get(i));
      }
      commands.add(root == NONE ? NONE : numbers[root]);
    }
  }

  private void define(int node) {
    numbers[node] = count++;
    if (graph.isInput(node)) {
      nodes.add(graph.isWhole(node) ? WHOLE_LEAF : REAL_LEAF);
    } else if (graph.isLeaf(node)) {
      long bits = graph.whole(node);
      nodes.addAll(
          new int[] {graph.isConstant(node) ? CONSTANT : WHOLE, (int) (bits >>> 32), (int) bits});
    } else {
      nodes.add(FIRST_OPERATION + numberIn(operations, graph.op(node)));
      nodes.add(place(lines.of(node)));
      for (int operand : graph.operands(node)) {
        nodes.add(numbers[operand]);
      }
    }
  }

  private void access(Access access) {
    commands.add(numberIn(arrays, access.storage()));
    nodes(access.guard());
    commands.add(place(access.place()));
    nodes(access.subscripts());
  }

  private void body(List<Command> body) {
    commands.add(body.size());
    for (Command command : body) {
      if (command instanceof Allocate allocate) {
        commands.addAll(
            new int[] {ALLOCATE, numberIn(arrays, allocate.storage()), allocate.zeroed() ? 1 : 0});
      } else if (command instanceof Load load) {
        commands.add(LOAD);
        nodes(load.value());
        access(load.from());
      } else if (command instanceof Loop loop) {
        loop(loop);
      } else if (command instanceof Branch branch) {
        branch(branch);
      } else {
        commands.add(command instanceof Store ? STORE : ADD);
        access(Objects.requireNonNull(Commands.target(command)));
        nodes(command instanceof Store store ? store.value() : ((AddTo) command).value());
      }
    }
  }

  private void loop(Loop loop) {
    Range range = loop.range();
    commands.add(LOOP);
    nodes(range.index(), range.from(), range.to(), range.stop());
    commands.add(place(range.place()));
    body(loop.body());
    commands.add(loop.sums().size());
    for (Sum sum : loop.sums()) {
      nodes(sum.result(), sum.initial(), sum.term());
    }
    commands.add(loop.carries().size());
    for (Carry carry : loop.carries()) {
      nodes(carry.result(), carry.initial(), carry.current(), carry.next());
    }
  }

  private void branch(Branch branch) {
    commands.add(BRANCH);
    nodes(branch.condition());
    body(branch.then());
    body(branch.otherwise());
    commands.add(branch.merges().size());
    for (Merge merge : branch.merges()) {
      nodes(merge.result(), merge.then(), merge.otherwise());
    }
  }
}
