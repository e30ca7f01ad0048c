package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that a routine names only what is defined, and uses each value as its type allows. */
public final class RoutineVerifier {
  private final Graph graph;
  private final BitSet everDefined = new BitSet();
  private final Map<Integer, BitSet> insideOfLoop = new HashMap<>();
  private final Map<Integer, BitSet> insideOfBranch = new HashMap<>();

  private RoutineVerifier(Graph graph) {
    this.graph = graph;
  }

  /**
   * Returns true, so that it can be asserted.
   *
   * @throws IllegalStateException with the fault and the routine's listing
   */
  public static boolean accepts(Routine routine) {
    try {
      new RoutineVerifier(routine.graph()).body(routine.body(), new BitSet());
      return true;
    } catch (IllegalStateException e) {
      throw new IllegalStateException(e.getMessage() + " in\n" + routine, e);
    }
  }

  /** Adds what the body defines to what is {@code visible}. */
  private void body(List<Command> body, BitSet visible) {
    for (Command command : body) {
      if (command instanceof Loop loop) {
        loop(loop, visible);
      } else if (command instanceof Branch branch) {
        branch(branch, visible);
      } else {
        see(visible, Commands.uses(command));
        simple(command);
      }
      define(visible, Commands.results(command));
    }
  }

  private void simple(Command command) {
    for (Access access : Commands.accesses(command)) {
      access(access);
    }
    Access target = Commands.target(command);
    require(target == null || !target.storage().isInput(), "a write to an input");
    if (command instanceof Load load) {
      type(load.value(), load.from().storage().isWhole());
    } else if (command instanceof Store store) {
      type(store.value(), store.to().storage().isWhole());
      require(store.to().guard() == NONE, "a guarded store");
    } else if (command instanceof AddTo add) {
      type(add.value(), false);
    }
  }

  private void access(Access access) {
    require(
        access.subscripts().length == access.storage().dimensions.length,
        "a wrong number of subscripts");
    for (int subscript : access.subscripts()) {
      type(subscript, true);
    }
  }

  private void loop(Loop loop, BitSet visible) {
    Range range = loop.range();
    see(visible, range.from(), range.to());
    type(range.from(), true);
    type(range.to(), true);
    BitSet inside = (BitSet) visible.clone();
    if (range.isMirror()) {
      inside.or(insideOfLoop.getOrDefault(range.origin(), visible));
    }
    define(inside, Commands.entering(loop));
    body(loop.body(), inside);
    insideOfLoop.put(loop.index(), inside);
    if (range.stops()) {
      see(inside, range.stop());
      type(range.stop(), false);
    }
    for (Sum sum : loop.sums()) {
      see(visible, sum.initial());
      see(inside, sum.term());
      type(sum.term(), false);
    }
    for (Carry carry : loop.carries()) {
      see(visible, carry.initial());
      see(inside, carry.next());
      type(carry.initial(), graph.isWhole(carry.current()));
      type(carry.next(), graph.isWhole(carry.current()));
    }
  }

  private void branch(Branch branch, BitSet visible) {
    see(visible, branch.condition());
    type(branch.condition(), false);
    BitSet then = (BitSet) visible.clone();
    then.or(insideOfBranch.getOrDefault(~branch.label(), visible));
    BitSet otherwise = (BitSet) then.clone();
    body(branch.then(), then);
    body(branch.otherwise(), otherwise);
    for (Merge merge : branch.merges()) {
      see(then, merge.then());
      see(otherwise, merge.otherwise());
      type(merge.then(), graph.isWhole(merge.result()));
      type(merge.otherwise(), graph.isWhole(merge.result()));
    }
    then.or(otherwise);
    insideOfBranch.put(branch.label(), then);
  }

  private void define(BitSet visible, int[] leaves) {
    for (int leaf : leaves) {
      require(graph.isInput(leaf) && !everDefined.get(leaf), "a second definition of a leaf");
      everDefined.set(leaf);
      visible.set(leaf);
    }
  }

  private void see(BitSet visible, int... roots) {
    IntList order = Nodes.claim(graph, visible, roots);
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      require(!graph.isInput(node) || graph.port(node) == Port.SIZE, "a leaf outside its scope");
    }
  }

  private void type(int node, boolean whole) {
    require(graph.isWhole(node) == whole, "a whole number and a real one confused");
  }

  private static void require(boolean holds, String fault) {
    if (!holds) {
      throw new IllegalStateException(fault);
    }
  }
}
