package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.LoopWeights;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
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
  boolean isWorthwhile(boolean isOutermost) {
    boolean hasInnerSums = false;
    for (Command command : commands) {
      if (command instanceof Loop inner) {
        if (scatters(inner) && !callsBlocks(inner)) {
          return false;
        }
        hasInnerSums |= nodes.anyVaries(Commands.yielded(inner, 0));
      }
    }
    return hasInnerSums
        || callsBlocks(loop)
        || (Windows.isStraight(loop) && repaysCopying(isOutermost));
  }

  /**
   * Whether plain arithmetic gains more from vectors than the copies cost: if it divides, or if a
   * long loop needs only whole copies, and few for its operations.
   */
  private boolean repaysCopying(boolean isLong) {
    boolean isContiguous = true;
    int loads = 0;
    for (Command command : commands) {
      Access access =
          command instanceof Load load
              ? load.from()
              : Objects.requireNonNull(Commands.target(command));
      if (access.storage().isWhole()) {
        return false;
      }
      loads += command instanceof Load ? 1 : 0;
      isContiguous &= steppingDimension(access) == access.subscripts().length - 1;
    }

    int operations = 0;
    boolean divides = false;
    IntList order = Nodes.order(graph, new BitSet(), Commands.allUses(List.of(loop)));
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (!graph.isLeaf(node) && !graph.isWhole(node) && nodes.varies(node)) {
        if (LaneOperation.kindOf(graph.op(node)) != LaneOperation.Kind.VECTOR) {
          return false;
        }

        operations++;
        divides |= LoopWeights.work(graph.instruction(node)) > 1;
      }
    }
    return divides || (isLong && isContiguous && operations >= 2 * (loads - 1));
  }

  private boolean scatters(Loop inner) {
    for (Command command : inner.body()) {
      Access access = command instanceof Load load ? load.from() : Commands.target(command);
      if (access != null && nodes.anyVaries(access.subscripts())) {
        int stepping = steppingDimension(access);
        // Bound data is stored whichever way is asked for.
        boolean canTurn = stepping != NONE && access.storage().kind == Storage.Kind.DATA;
        if (stepping != access.subscripts().length - 1 && !canTurn) {
          return true;
        }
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
