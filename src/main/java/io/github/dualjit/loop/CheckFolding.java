package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spares a gradient its scan, where each of its entries takes only a few terms. A step subtracts
 * {@code s - s} from its term of the value, where {@code s} is the sum of its slopes. That changes
 * no bit while they are finite, and otherwise makes the value NaN.
 */
public final class CheckFolding {
  /** With more slopes in a step than this, a scan is as cheap. */
  private static final int MOST_SLOPES = 4;

  private final Routine routine;
  private final Graph graph;

  // The nodes whose NaN reaches the output, and the sums that have been made to carry a check.
  private final BitSet passing = new BitSet();
  private final BitSet carriers = new BitSet();

  private CheckFolding(Routine routine) {
    this.routine = routine;
    graph = routine.graph();
  }

  /**
   * The routine whose value is NaN unless its gradient is finite, or null if it is not that simple.
   */
  public static @Nullable Routine of(Routine gradient) {
    return new CheckFolding(gradient).fold();
  }

  private @Nullable Routine fold() {
    List<Command> body = new ArrayList<>(routine.body());
    int output = NONE;
    IntList looseSlopes = new IntList();
    for (int i = body.size() - 1; i >= 0; i--) {
      Command command = body.get(i);
      if (command instanceof Store store && store.to().storage().equals(routine.outputs())) {
        output = i;
        pass(store.value());
      } else if (command instanceof AddTo add && addsSlope(add) && add.to().guard() == NONE) {
        looseSlopes.add(add.value());
      } else if (command instanceof Loop loop && slopesIn(loop) > 0) {
        Loop folded = fold(loop);
        if (folded == null) {
          return null;
        }
        body.set(i, folded);
      } else if (slopesIn(command) > 0) {
        return null;
      }
    }
    if (output == NONE || carriers.isEmpty() || !onlyFeedOutput(output)) {
      return null;
    }
    Store store = (Store) body.remove(output);
    body.add(new Store(store.to(), spoiled(store.value(), looseSlopes)));
    return routine.with(body);
  }

  private void pass(int root) {
    IntList open = new IntList();
    open.add(root);
    while (!open.isEmpty()) {
      int node = open.removeLast();
      for (int k = 0; !passing.get(node) && k < graph.arity(node); k++) {
        if (graph.op(node).passesNaN(k)) {
          open.add(graph.operand(node, k));
        }
      }
      passing.set(node);
    }
  }

  private static boolean addsSlope(Command command) {
    Access target = Commands.target(command);
    return target != null && target.storage().isViewOf(Port.FIRST_OUTPUT);
  }

  private static int slopesIn(Command command) {
    int count = 0;
    for (Command inner : Commands.all(List.of(command))) {
      count += addsSlope(inner) ? 1 : 0;
    }
    return count;
  }

  private @Nullable Loop fold(Loop loop) {
    Variation inside = new Variation(graph, List.of(loop));
    IntList slopes = new IntList();
    for (Command command : loop.body()) {
      if (command instanceof AddTo add
          && addsSlope(add)
          && add.to().guard() == NONE
          && Footprint.moves(add.to(), loop, graph, inside)) {
        slopes.add(add.value());
      }
    }
    if (slopes.size() != slopesIn(loop) || slopes.size() > MOST_SLOPES) {
      return null;
    }
    List<Sum> sums = new ArrayList<>(loop.sums());
    for (int i = 0; i < sums.size(); i++) {
      Sum sum = sums.get(i);
      if (sum.isValue() && passing.get(sum.result())) {
        carriers.set(sum.result());
        sums.set(i, new Sum(sum.result(), sum.initial(), spoiled(sum.term(), slopes), true));
        return new Loop(loop.range(), loop.body(), sums, loop.carries());
      }
    }
    return null;
  }

  private int spoiled(int node, IntList slopes) {
    if (slopes.isEmpty()) {
      return node;
    }
    int total = NONE;
    for (int slope : slopes.toArray()) {
      int size = graph.instruction(slope) == Instruction.NEGATE ? graph.operand(slope, 0) : slope;
      total = total == NONE ? size : graph.add(Ops.ADD, total, size);
    }
    return graph.add(Ops.SUBTRACT, node, graph.add(Ops.SUBTRACT, total, total));
  }

  /** Whether nothing else would see the NaN of a carrier. */
  private boolean onlyFeedOutput(int output) {
    List<Command> others = new ArrayList<>(routine.body());
    others.remove(output);
    return !new Variation(graph, carriers).anyVaries(Commands.allUses(others));
  }
}
