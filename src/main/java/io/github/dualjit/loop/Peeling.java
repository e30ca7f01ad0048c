package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Splits the edges off an innermost loop whose branches compare its index with a bound, as in
 * {@code where(i > 0, x[i-1], 0)}, so that its interior needs no branch.
 */
public final class Peeling extends LoopPass {
  /** An index that is tested for a constant up to this is taken to be near the loop's start. */
  private static final int NEAR_START = 8;

  /** Where a loop's interior lies, and what its conditions come to there. */
  private final class Interior {
    final Loop loop;
    final Variation inside;
    final Rewriter decided = new Rewriter(values, true);
    int from = NONE;
    int to = NONE;

    Interior(Loop loop) {
      this.loop = loop;
      inside = new Variation(graph, List.of(loop));
    }

    /** Narrows the interior to where a condition is as wanted, as far as its parts allow. */
    void want(int condition, boolean wanted, int depth) {
      Instruction instruction = graph.instruction(condition);
      if (instruction == Instruction.WHOLE_LESS || instruction == Instruction.WHOLE_EQUAL) {
        compare(condition, wanted);
      } else if (instruction.isCondition()
          && instruction.compareTo(Instruction.AND) >= 0
          && depth < NEAR_START) {
        for (int operand : graph.operands(condition)) {
          want(operand, wanted != (instruction == Instruction.NOT), depth + 1);
        }
      }
    }

    private void compare(int condition, boolean wanted) {
      Affine gap =
          Affine.difference(graph, graph.operand(condition, 0), graph.operand(condition, 1));
      long stride = gap.stride(loop.index(), inside);
      if (Math.abs(stride) != 1 || !settled.add(condition)) {
        return;
      }
      int meeting = gap.without(loop.index(), -stride, wholes);
      boolean isEquality = graph.instruction(condition) == Instruction.WHOLE_EQUAL;
      boolean holds = wanted && !isEquality;
      boolean liesAbove =
          isEquality
              ? graph.isWholeConstant(meeting) && graph.whole(meeting) <= NEAR_START
              : holds == (stride < 0);
      // A strict comparison fails where the two sides meet.
      boolean includesMeeting = !isEquality && !holds;
      if (liesAbove) {
        int first = wholes.plus(meeting, includesMeeting ? 0 : 1);
        from = from == NONE ? first : wholes.max(from, first);
      } else {
        int limit = wholes.plus(meeting, includesMeeting ? 1 : 0);
        to = to == NONE ? limit : wholes.min(to, limit);
      }
      decided.replace(condition, wholes.truth(holds));
    }

    private final Set<Integer> settled = new HashSet<>();
  }

  private final Values values;
  private final Graph graph;
  private final Wholes wholes;

  private Peeling(Values values) {
    this.values = values;
    graph = values.graph;
    wholes = values.wholes;
  }

  public static Routine of(Routine routine) {
    return routine.with(new Peeling(routine.values()).body(routine.body()));
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    if (new Footprint(loop.body()).hasLoops || loop.range().isDynamic()) {
      into.add(descend(loop));
    } else {
      peel(loop, into);
    }
  }

  private void peel(Loop loop, List<Command> into) {
    Interior interior = new Interior(loop);
    for (Command command : Commands.all(loop.body())) {
      if (command instanceof Branch branch) {
        interior.want(
            branch.condition(),
            Commands.all(branch.then()).size() >= Commands.all(branch.otherwise()).size(),
            0);
      }
    }
    if (interior.from == NONE && interior.to == NONE) {
      into.add(loop);
      return;
    }
    int from = loop.range().from();
    int to = wholes.max(from, loop.range().to());
    int low = interior.from == NONE ? from : wholes.min(wholes.max(interior.from, from), to);
    int high = interior.to == NONE ? to : wholes.max(wholes.min(interior.to, to), low);
    List<Loop> pieces = new ArrayList<>();
    if (interior.from != NONE) {
      pieces.add(new Rewriter(values, true).loop(loop).over(from, low));
    }
    pieces.add(interior.decided.loop(loop).over(low, high));
    if (interior.to != NONE) {
      pieces.add(new Rewriter(values, true).loop(loop).over(high, to));
    }
    if (loop.range().descends()) {
      Collections.reverse(pieces);
    }
    int[] state = loop.initials();
    for (int i = 0; i < pieces.size(); i++) {
      int[] results = Commands.results(i == pieces.size() - 1 ? loop : pieces.get(i));
      into.add(pieces.get(i).between(state, results));
      state = results;
    }
  }
}
