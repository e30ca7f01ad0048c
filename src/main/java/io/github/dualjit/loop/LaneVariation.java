package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.LoopWeights;
import io.github.dualjit.program.Simd;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Reduce;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What differs between the steps of a loop, when they run side by side as lanes. */
final class LaneVariation {
  /** With more operations than this, a gathering loop's divisions hide behind its other work. */
  private static final int MOST_FOR_EACH_DIVISION = 16;

  final Variation nodes;

  /** The arrays that belong to one step, of which each lane needs its own. */
  final Set<Storage> arrays = new HashSet<>();

  private final Graph graph;
  private final Loop loop;
  private final List<Command> commands;
  private final Set<Storage> locals;

  LaneVariation(Graph graph, Loop loop) {
    this.graph = graph;
    this.loop = loop;
    commands = Commands.all(loop.body());
    locals = new Footprint(loop.body()).locals;
    BitSet index = new BitSet();
    index.set(loop.index());
    nodes = new Variation(graph, index);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Command command : commands) {
        changed |= spread(command);
      }
    }
  }

  private boolean spread(Command command) {
    boolean changed = false;
    Access target = Commands.target(command);
    if (command instanceof Load load) {
      return varies(load.from()) && nodes.add(load.value());
    } else if (target != null) {
      return locals.contains(target.storage())
          && nodes.anyVaries(Commands.uses(command))
          && arrays.add(target.storage());
    } else if (command instanceof Loop inner) {
      for (Sum sum : inner.sums()) {
        changed |= nodes.anyVaries(sum.initial(), sum.term()) && nodes.add(sum.result());
      }
      for (Carry carry : inner.carries()) {
        if (nodes.anyVaries(carry.initial(), carry.next())) {
          changed |= nodes.add(carry.current());
          changed |= nodes.add(carry.result());
        }
      }
    } else if (command instanceof Branch branch) {
      for (Merge merge : branch.merges()) {
        changed |= nodes.anyVaries(merge.then(), merge.otherwise()) && nodes.add(merge.result());
      }
    }
    return changed;
  }

  boolean varies(Access access) {
    return arrays.contains(access.storage()) || nodes.anyVaries(access.subscripts());
  }

  boolean isLocal(Storage storage) {
    return locals.contains(storage);
  }

  /** Whether all lanes take the same branches and inner steps, and keep only real numbers. */
  boolean isUniformlyControlled() {
    boolean uniform = !Wholes.anyFromReals(graph, Commands.allUses(List.of(loop)));
    for (Command command : commands) {
      if (command instanceof Loop inner) {
        uniform &= !nodes.anyVaries(inner.range().from(), inner.range().to());
        uniform &= !inner.range().isDynamic();
      } else if (command instanceof Branch branch) {
        uniform &= !nodes.varies(branch.condition());
      }
      // A whole number is loaded again by each loop that needs it.
      uniform &=
          !(command instanceof Reduce)
              && !(command instanceof Store store
                  && store.to().storage().isWhole()
                  && store.to().storage().isMutable);
      for (int leaf : command instanceof Load ? new int[0] : Commands.results(command)) {
        uniform &= !(graph.isWhole(leaf) && nodes.varies(leaf));
      }
    }
    for (Storage array : arrays) {
      uniform &= !array.isWhole();
    }
    return uniform;
  }

  /**
   * The one dimension in which each lane's entry is the one after that of the lane before, or none.
   */
  int steppingDimension(Access access) {
    int[] subscripts = access.subscripts();
    int stepping = NONE;
    for (int i = 0; i < subscripts.length; i++) {
      if (nodes.varies(subscripts[i])) {
        if (stepping != NONE || Affine.of(graph, subscripts[i]).stride(loop.index(), nodes) != 1) {
          return NONE;
        }
        stepping = i;
      }
    }
    return stepping;
  }

  /**
   * Lanes pay where a whole-block function does some of the work, or where they turn the running
   * sums of inner loops into vector additions. Scattered entries in an inner loop lose all that.
   */
  boolean isWorthwhile() {
    boolean hasInnerSums = false;
    for (Command command : commands) {
      if (command instanceof Loop inner) {
        if (scatters(inner) && !callsBlocks(inner)) {
          return false;
        }
        hasInnerSums |= nodes.anyVaries(Commands.yielded(inner, 0)) || addsLanesTogether(inner);
      }
    }
    return hasInnerSums || callsBlocks(loop) || (Windows.isStraight(loop) && repaysCopying());
  }

  /** Whether the lanes' entries are neighbours in memory, or in a copy of bound data. */
  boolean isSequential(Access access) {
    int stepping = steppingDimension(access);
    return stepping != NONE
        && (stepping == access.subscripts().length - 1
            || access.storage().kind == Storage.Kind.DATA);
  }

  /** Whether it is one light pass, without sums, that indexes its own arrays by its own index. */
  boolean isOnePass() {
    boolean alike = Windows.isStraight(loop) && loop.sums().isEmpty();
    int weight = 0;
    for (Command command : commands) {
      Access access = Commands.entry(command);
      int last = access == null ? NONE : access.subscripts().length - 1;
      alike &=
          access != null
              && access.storage().kind == Storage.Kind.SCRATCH
              && last >= 0
              && steppingDimension(access) == last
              && access.subscripts()[last] == loop.index();
      weight += LoopWeights.ACCESS_WEIGHT * (command instanceof AddTo ? 2 : 1);
    }
    IntList order = Nodes.order(graph, new BitSet(), Commands.allUses(List.of(loop)));
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (!graph.isLeaf(node) && nodes.varies(node)) {
        alike &= Simd.AUTOMATIC.vectorizes(graph.op(node));
        weight++;
      }
    }
    return alike && weight <= LoopWeights.HEAVIEST_VECTOR;
  }

  /**
   * Whether plain arithmetic gains more from vectors than the copies cost: if it divides, or if it
   * needs only whole copies.
   */
  private boolean repaysCopying() {
    boolean isContiguous = true;
    boolean gathers = false;
    int loads = 0;
    for (Command command : commands) {
      Access access = Objects.requireNonNull(Commands.entry(command));
      if (varies(access)) {
        gathers |= access.storage().isWhole();
        loads += command instanceof Load ? 1 : 0;
        isContiguous &= isSequential(access);
      }
    }
    int operations = 0;
    int divisions = 0;
    IntList order = Nodes.order(graph, new BitSet(), Commands.allUses(List.of(loop)));
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (!graph.isLeaf(node) && !graph.isWhole(node) && nodes.varies(node)) {
        if (!Simd.AUTOMATIC.vectorizes(graph.op(node))) {
          return false;
        }

        operations++;
        divisions += LoopWeights.divides(graph.instruction(node)) ? 1 : 0;
      }
    }
    if (gathers) {
      return divisions >= 2 && operations <= MOST_FOR_EACH_DIVISION * divisions;
    }
    // A sum from the left takes as long as a few operations, and they hide behind it.
    boolean folds = false;
    for (Sum sum : loop.sums()) {
      folds |= sum.isValue();
    }
    return divisions > 0 || (isContiguous && (!folds || operations >= loads + 2));
  }

  /** Whether each lane divides, or takes a square root. */
  boolean divides() {
    IntList order = Nodes.order(graph, new BitSet(), Commands.allUses(List.of(loop)));
    boolean divides = false;
    for (int i = 0; i < order.size(); i++) {
      divides |= nodes.varies(order.get(i)) && LoopWeights.divides(graph.instruction(order.get(i)));
    }
    return divides;
  }

  private boolean addsLanesTogether(Loop inner) {
    boolean adds = false;
    for (Command command : inner.body()) {
      adds |= command instanceof AddTo add && !varies(add.to()) && nodes.varies(add.value());
    }
    return adds;
  }

  private boolean scatters(Loop inner) {
    for (Command command : inner.body()) {
      Access access = Commands.entry(command);
      if (access != null && nodes.anyVaries(access.subscripts()) && !isSequential(access)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the lanes' loop, or one inside it, calls a function that has a whole-block form. */
  boolean callsBlocks(Loop some) {
    Variation inside = new Variation(graph, List.of(some));
    IntList order = Nodes.order(graph, new BitSet(), Commands.allUses(List.of(some)));
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (graph.op(node).blockOwner() != null && nodes.varies(node) && inside.varies(node)) {
        return true;
      }
    }
    return false;
  }
}
