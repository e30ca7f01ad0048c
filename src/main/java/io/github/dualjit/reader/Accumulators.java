package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the carries of a loop that its steps do nothing with but add to. */
final class Accumulators {
  private static final int DEEPEST = 500;

  private final Builder builder;
  private final Graph graph;
  private final Loop loop;
  private final int[] uses;
  private final int nothing;

  Accumulators(Values values, Loop loop) {
    this.loop = loop;
    builder = values.builder;
    graph = values.graph;
    uses = Commands.allUses(loop.body());
    nothing = graph.constant(-0.0);
  }

  /** What a step adds to a carry, or none if it does anything else with it. */
  int termOf(int current, int next) {
    BitSet leaf = new BitSet();
    leaf.set(current);
    Variation total = new Variation(graph, leaf);
    int term =
        next == current || total.anyVaries(uses)
            ? NONE
            : split(next, total, new HashMap<>(Map.of(current, nothing)), 0);
    for (Carry other : term == NONE ? List.<Carry>of() : loop.carries()) {
      if (other.current() != current && total.varies(other.next())) {
        return NONE;
      }
    }
    return term;
  }

  private int split(int node, Variation total, Map<Integer, Integer> known, int depth) {
    Integer term = known.get(node);
    if (term == null) {
      term =
          depth > DEEPEST || !total.varies(node)
              ? NONE
              : splitOperation(node, total, known, depth + 1);
      known.put(node, term);
    }
    return term;
  }

  private int splitOperation(int node, Variation total, Map<Integer, Integer> known, int depth) {
    Instruction instruction = graph.instruction(node);
    int[] operands = graph.operands(node);
    if (instruction == Instruction.SELECT && !total.varies(operands[0])) {
      int then = split(operands[1], total, known, depth);
      int otherwise = split(operands[2], total, known, depth);
      return then == NONE || otherwise == NONE
          ? NONE
          : builder.apply(Ops.WHERE, operands[0], then, otherwise);
    }
    if (instruction != Instruction.ADD && instruction != Instruction.SUBTRACT) {
      return NONE;
    }
    int side = instruction == Instruction.ADD && total.varies(operands[1]) ? 1 : 0;
    int earlier =
        total.varies(operands[1 - side]) ? NONE : split(operands[side], total, known, depth);
    if (earlier == nothing) {
      return instruction == Instruction.ADD
          ? operands[1 - side]
          : graph.add(Ops.NEGATE, operands[1]);
    }
    return earlier == NONE ? NONE : graph.add(graph.op(node), earlier, operands[1 - side]);
  }
}
