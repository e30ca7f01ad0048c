package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.loop.LaneOperation.Kind;
import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Ops;
import io.github.dualjit.program.Line.Order;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Block;
import io.github.dualjit.routine.Command.Copy;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes lane operations as loops over a strip, copies and whole-block calls. A value gets a buffer
 * only when something outside its own loop turns out to read it.
 */
final class LaneLoops {
  final int width;

  /** The node for how many lanes the strip has. */
  final int count;

  private final Values values;
  private final Wholes wholes;
  private final Range strip;
  private final Variation varying;
  private final Fission fission;
  private final Rewriter atFirstLane;
  private final Map<Integer, Storage> buffers = new HashMap<>();
  private final Map<Integer, Storage> preferred = new HashMap<>();
  private final Map<Integer, LaneLoop> homes = new HashMap<>();

  // The loads that a scalar loop makes for itself, and the places kept for copying them.
  private final Map<Integer, Load> repeatable = new HashMap<>();
  private final Map<Integer, List<Command>> copyPlaces = new HashMap<>();

  LaneLoops(Values values, Range strip, int width, Variation varying, Fission fission) {
    this.values = values;
    this.strip = strip;
    this.width = width;
    this.varying = varying;
    this.fission = fission;
    wholes = values.wholes;
    count = wholes.subtract(strip.to(), strip.from());
    atFirstLane = new Rewriter(values, false);
    atFirstLane.replace(strip.index(), strip.from());
  }

  Storage newBuffer() {
    return Storage.of("lanes", Storage.Kind.BUFFER, wholes.of(width));
  }

  void holdIn(int node, Storage buffer) {
    buffers.put(node, buffer);
  }

  /** Has a node computed straight into a buffer, unless it is already to go to another. */
  boolean prefer(int node, Storage buffer) {
    return preferred.putIfAbsent(node, buffer) == null;
  }

  /** Leaves the load of a whole number to each loop that needs it. */
  void repeat(Load load) {
    repeatable.put(load.value(), load);
  }

  private Access start(Storage buffer) {
    return Access.of(buffer, wholes.of(0));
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

  private void writeWhole(LaneOperation operation, List<Command> into) {
    Command command = operation.command();
    if (command instanceof Load load) {
      List<Command> place = new ArrayList<>();
      into.add(values.branch(wholes.truth(true), place, List.of(), List.of()));
      copyPlaces.put(load.value(), place);
      repeatable.put(load.value(), load);
    } else if (command instanceof Store store) {
      Access from = start(bufferOf(store.value(), into));
      into.add(new Copy(from, atFirstLane.access(store.to()), count));
    } else if (command instanceof AddTo add && varying.anyVaries(add.to().subscripts())) {
      // C2 does not vectorize a loop over arrays at different offsets, but copies are quick.
      Storage sums = newBuffer();
      Access target = atFirstLane.access(add.to());
      into.add(new Copy(target, start(sums), count));
      new LaneLoop(false, into).addTo(sums, add.value());
      into.add(new Copy(start(sums), target, count));
    } else if (command instanceof AddTo add) {
      into.add(new AddTo(add.to(), sum(add.value(), into)));
    } else {
      int node = operation.value();
      List<Storage> arguments = new ArrayList<>();
      for (int operand : values.graph.operands(node)) {
        arguments.add(bufferOf(operand, into));
      }
      into.add(new Block(values.graph.op(node), arguments, claimBuffer(node), count));
    }
  }

  private Storage claimBuffer(int node) {
    Storage buffer = preferred.containsKey(node) ? preferred.get(node) : newBuffer();
    buffers.put(node, buffer);
    return buffer;
  }

  private int sum(int node, List<Command> into) {
    Access terms = start(bufferOf(node, into));
    int total = values.newReal();
    into.add(new Reduce(total, Reduction.SUM, terms, count));
    return total;
  }

  /** The result of one of the strip's own sums, whose terms have been computed. */
  int total(Sum sum, List<Command> into) {
    if (!sum.isValue()) {
      return values.graph.add(Ops.ADD, sum.initial(), sum(sum.term(), into));
    }
    Range range = values.newRange(wholes.of(0), count).in(Order.INDEPENDENT);
    List<Command> body = new ArrayList<>();
    int term = values.load(Access.of(bufferOf(sum.term(), into), range.index()), body);
    into.add(
        new Loop(
            range, body, List.of(new Sum(sum.result(), sum.initial(), term, true)), List.of()));
    return sum.result();
  }

  /** A buffer with a node's value in each lane. One that all lanes share is spread here. */
  private Storage bufferOf(int node, List<Command> into) {
    if (varying.varies(node)) {
      return bufferOf(node);
    }
    Storage buffer = newBuffer();
    new LaneLoop(false, into).store(buffer, node);
    return buffer;
  }

  private Storage bufferOf(int node) {
    Storage known = buffers.get(node);
    if (known != null) {
      return known;
    }
    Storage buffer = claimBuffer(node);
    List<Command> place = copyPlaces.get(node);
    if (place != null) {
      Access from = atFirstLane.access(Objects.requireNonNull(repeatable.get(node)).from());
      place.add(new Copy(from, start(buffer), count));
    } else {
      Objects.requireNonNull(homes.get(node)).store(buffer, node);
    }
    return buffer;
  }

  /** One loop over the lanes. It maps the strip's nodes to its own. */
  private final class LaneLoop extends Rewriter {
    private final Range range;
    private final boolean isScalar;
    private final List<Command> body = new ArrayList<>();

    LaneLoop(boolean isScalar, List<Command> into) {
      super(LaneLoops.this.values, false);
      this.isScalar = isScalar;
      range = values.newRange(wholes.of(0), count).in(Order.INDEPENDENT);
      into.add(Loop.of(range, body));
    }

    void store(Storage buffer, int node) {
      int value = node(node);
      body.add(new Store(Access.of(buffer, range.index()), value));
    }

    void addTo(Storage buffer, int node) {
      int value = node(node);
      body.add(new AddTo(Access.of(buffer, range.index()), value));
    }

    void add(LaneOperation operation) {
      Command command = operation.command();
      int node = operation.value();
      if (command instanceof Load load) {
        replace(node, values.load(access(load.from()), body));
      } else if (command != null) {
        copy(command, body);
      } else {
        node(node);
      }
      if (node != NONE) {
        homes.put(node, this);
        if (preferred.containsKey(node)) {
          bufferOf(node);
        }
      }
    }

    @Override
    protected int intercept(int node) {
      if (!varying.varies(node)) {
        return node;
      }
      if (node == strip.index()) {
        return wholes.add(strip.from(), range.index());
      }
      Load load = repeatable.get(node);
      if (load != null && (graph.isWhole(node) || (isScalar && load.from().storage().isInput()))) {
        return values.load(access(load.from()), body);
      }
      boolean isHeld = load != null || buffers.containsKey(node) || homes.containsKey(node);
      return isHeld ? values.load(Access.of(bufferOf(node), range.index()), body) : NONE;
    }
  }
}
