package io.github.dualjit.compile;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.loop.Expansion;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Routine;
import java.util.BitSet;
import java.util.List;

/**
 * What a compilation did. For a model that keeps its loops, each body is counted once.
 *
 * @param strategy forward or reverse, as it was chosen
 * @param valueOperations the operations that the values alone take
 * @param operations those that the values and derivatives take, without masks and the check
 * @param masks the products on which the definition has a mask
 * @param checks the numbers that are tested to see whether the slow path is needed; for a model
 *     that keeps its loops, 1 if its derivatives are
 * @param loops the loops, whole-block functions and table-driven moves
 * @param classFiles the generated classes
 * @param routine the listing of the loops and their derivatives, or empty for a written-out model
 */
public record Report(
    Strategy strategy,
    long valueOperations,
    long operations,
    int masks,
    int checks,
    int loops,
    List<byte[]> classFiles,
    String routine) {

  static Report of(RoutineCompilation code, boolean masked, List<byte[]> classFiles) {
    int loops = 0;
    for (Command command : Commands.all(code.derived.body())) {
      loops += command instanceof Loop ? 1 : 0;
    }
    return new Report(
        code.sweep.isReverse() ? Strategy.REVERSE : Strategy.FORWARD,
        operations(Expansion.of(code.primal)),
        operations(code.derived),
        masked ? code.masks : 0,
        code.needsCheck() ? 1 : 0,
        loops,
        classFiles,
        code.derived.toString());
  }

  private static long operations(Routine routine) {
    IntList order = Nodes.order(routine.graph(), new BitSet(), Commands.allUses(routine.body()));
    long count = 0;
    for (int i = 0; i < order.size(); i++) {
      count +=
          routine.graph().isLeaf(order.get(i)) || routine.graph().isWhole(order.get(i)) ? 0 : 1;
    }
    for (Command command : Commands.all(routine.body())) {
      count += command instanceof Loop loop ? loop.sums().size() : command instanceof AddTo ? 1 : 0;
    }
    return count;
  }
}
