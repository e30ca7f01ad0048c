package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.loop.LaneOperation.Kind;
import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.program.Line.Order;
import io.github.dualjit.program.Simd;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Block;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Reduce;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes lane operations as loops over a strip, copies, sums and whole-block calls. */
final class LaneLoops {
  private final Values values;
  private final Graph graph;
  private final Wholes wholes;
  private final Range range;
  private final Strip strip;
  private final Variation varying;
  private final LanePlaces places;
  private final Fission fission;
  private final Map<Integer, Load> wholeLoads = new HashMap<>();
  private final BitSet unstable = new BitSet();
  // The leaf for the sum of each node's lanes, as far as those are in scope.
  private Map<Integer, Integer> sums = new HashMap<>();

  LaneLoops(
      Values values,
      Range range,
      Strip strip,
      Variation varying,
      LanePlaces places,
      Fission fission) {
    this.values = values;
    this.range = range;
    this.strip = strip;
    this.varying = varying;
    this.places = places;
    this.fission = fission;
    graph = values.graph;
    wholes = values.wholes;
  }

  /** Leaves the load of a whole number to each loop that needs it. */
  void repeat(Load load) {
    wholeLoads.put(load.value(), load);
  }

  /** Has a load made in its turn, since its entries are overwritten later. */
  void pin(Load load) {
    unstable.set(load.value());
  }

  /** Begins a body inside the strip, and returns what {@link #leave} needs at its end. */
  Map<Integer, Integer> enter() {
    Map<Integer, Integer> outside = sums;
    sums = new HashMap<>(outside);
    return outside;
  }

  void leave(Map<Integer, Integer> outside) {
    sums = outside;
  }

  void write(List<LaneOperation> operations, List<Command> into) {
    for (Fission.Group group : fission.divide(operations)) {
      if (group.kind() == Kind.SCALAR || group.kind() == Kind.VECTOR) {
        LaneLoop loop = new LaneLoop(group.kind() == Kind.SCALAR, into);
        for (LaneOperation operation : group.operations()) {
          loop.add(operation);
        }
      } else {
        writeWhole(group.operations().get(0), into);
      }
    }
  }

  /** Keeps a place for commands that may turn out to be needed. */
  private List<Command> reserve(List<Command> into) {
    List<Command> place = new ArrayList<>();
    into.add(values.branch(wholes.truth(true), place, List.of(), List.of()));
    return place;
  }

  private void writeWhole(LaneOperation operation, List<Command> into) {
    Command command = operation.command();
    if (command instanceof Load load) {
      places.loadedBy(load, !unstable.get(load.value()), reserve(into));
    } else if (command instanceof Store store) {
      into.add(places.copy(places.anywhere(store.value()), store.to()));
    } else if (command instanceof AddTo add && varying.anyVaries(add.to().subscripts())) {
      new LaneLoop(false, into).add(operation);
    } else if (command instanceof AddTo add) {
      into.add(new AddTo(add.to(), sum(add.value(), into)));
    } else {
      int node = operation.value();
      List<Storage> arguments = new ArrayList<>();
      for (int operand : graph.operands(node)) {
        arguments.add(varying.varies(operand) ? places.bufferOf(operand) : spread(operand, into));
      }
      into.add(new Block(graph.op(node), arguments, places.claimBuffer(node), places.count));
    }
  }

  private Storage spread(int node, List<Command> into) {
    Storage buffer = places.newBuffer();
    new LaneLoop(false, into).store(places.in(buffer), node);
    return buffer;
  }

  /** What is left of a derivative without its sign, and the factors that all lanes share. */
  int summand(int term) {
    int node = term;
    for (int next = inside(node); next != NONE; next = inside(node)) {
      node = next;
    }
    return node;
  }

  private int inside(int node) {
    Instruction instruction = graph.instruction(node);
    // Without its factor a sum can overflow, which only a check would mend.
    if (instruction == Instruction.MULTIPLY && strip.isChecked()) {
      boolean first = varying.varies(graph.operand(node, 0));
      return first == varying.varies(graph.operand(node, 1))
          ? NONE
          : graph.operand(node, first ? 0 : 1);
    }
    return instruction == Instruction.NEGATE ? graph.operand(node, 0) : NONE;
  }

  /** What has to be computed for the {@link #sum} of a derivative. */
  int[] inputsOfSum(int term) {
    int node = summand(term);
    return isDot(node) ? graph.operands(node) : new int[] {node};
  }

  /**
   * Whether it is a product that its sum can form, which spares storing it. C2 would not vectorize
   * that.
   */
  private boolean isDot(int node) {
    return fission.simd == Simd.EXPLICIT
        && !values.builder.arithmetic().single()
        && graph.instruction(node) == Instruction.MULTIPLY
        && fission.users[node] == 1
        && varying.varies(graph.operand(node, 0))
        && varying.varies(graph.operand(node, 1));
  }

  /** The sum of a derivative over the lanes, once its {@link #inputsOfSum} have been computed. */
  int sum(int term, List<Command> into) {
    int node = summand(term);
    if (!sums.containsKey(node)) {
      boolean isDot = isDot(node) && !places.has(node);
      int first = isDot ? graph.operand(node, 0) : node;
      Access terms = varying.varies(node) ? places.anywhere(first) : places.in(spread(node, into));
      Access times = isDot ? places.start(places.anywhere(graph.operand(node, 1))) : null;
      sums.put(node, values.newReal());
      into.add(new Reduce(sums.get(node), Reduction.SUM, places.start(terms), times, places.count));
    }
    if (node == term) {
      return sums.get(node);
    }
    Rewriter scaled = new Rewriter(values, false);
    for (int outer = term; outer != node; outer = inside(outer)) {
      for (int operand : graph.operands(outer)) {
        if (operand != inside(outer)) {
          scaled.replace(operand, operand);
        }
      }
    }
    scaled.replace(node, sums.get(node));
    return scaled.node(term);
  }

  /** Adds up the terms of a value's sum, which have been computed, from the left. */
  void fold(Sum sum, List<Command> into) {
    LaneLoop loop = new LaneLoop(true, new ArrayList<>());
    Sum folded = new Sum(sum.result(), sum.initial(), loop.node(sum.term()), true);
    into.add(new Loop(loop.lanes, loop.body, List.of(folded), List.of()));
  }

  /** One loop over the lanes. It maps the strip's nodes to its own. */
  private final class LaneLoop extends Rewriter implements LanePlaces.Home {
    private final Range lanes;
    private final boolean isScalar;
    private final List<Command> before;
    private final List<Command> body = new ArrayList<>();
    private final List<Command> after;

    LaneLoop(boolean isScalar, List<Command> into) {
      super(LaneLoops.this.values, false);
      this.isScalar = isScalar;
      lanes =
          values
              .newRange(places.first, wholes.add(places.first, places.count))
              .in(Order.INDEPENDENT);
      before = reserve(into);
      into.add(Loop.of(lanes, body));
      after = reserve(into);
    }

    @Override
    public void store(Access to, int node) {
      int value = node(node);
      body.add(new Store(access(to), value));
    }

    void add(LaneOperation operation) {
      Command command = operation.command();
      int node = operation.value();
      if (command instanceof Load load) {
        replace(node, values.load(access(load.from()), body));
      } else if (command instanceof Store store) {
        store(isScalar ? store.to() : places.standIn(store.to(), null, after), store.value());
      } else if (command instanceof AddTo add) {
        int value = node(add.value());
        Access to = isScalar ? add.to() : places.standIn(add.to(), before, after);
        body.add(new AddTo(access(to), value));
      } else {
        node(node);
      }
      if (node != NONE) {
        places.computedIn(node, this);
      }
    }

    @Override
    protected int intercept(int node) {
      if (!varying.varies(node)) {
        return node;
      }
      if (node == places.lane) {
        return lanes.index();
      }
      if (node == range.index()) {
        return wholes.add(strip.base(), lanes.index());
      }
      Load load = wholeLoads.get(node);
      if (load != null) {
        return values.load(access(load.from()), body);
      }
      return places.has(node)
          ? values.load(access(isScalar ? places.anywhere(node) : places.aligned(node)), body)
          : NONE;
    }
  }
}
