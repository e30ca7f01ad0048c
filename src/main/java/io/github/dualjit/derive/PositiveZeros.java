package io.github.dualjit.derive;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;

/** Gives the zeros of unmasked code the sign that a mask would, in as few operations as it can. */
public final class PositiveZeros {
  private static final int DEPTH = 3;

  private PositiveZeros() {}

  /** A node with the same value, except that a zero is {@code +0.0}. */
  public static int withPositiveZero(Graph graph, int node) {
    if (graph.isConstant(node)) {
      return graph.constant(graph.value(node) + 0.0);
    }
    if (graph.instruction(node) == Instruction.NEGATE) {
      return graph.add(Ops.SUBTRACT, graph.constant(0), graph.operand(node, 0));
    }
    return neverNegativeZero(graph, node, DEPTH) ? node : graph.add(Ops.PLUS_ZERO, node);
  }

  private static boolean neverNegativeZero(Graph graph, int node, int depth) {
    if (depth == 0) {
      return false;
    }
    Instruction instruction = graph.instruction(node);
    if (instruction == Instruction.ADD || instruction == Instruction.SUBTRACT) {
      return neverNegativeZero(graph, graph.operand(node, 0), depth - 1)
          || (instruction == Instruction.ADD
              && neverNegativeZero(graph, graph.operand(node, 1), depth - 1));
    }
    return graph.isConstant(node)
        ? Double.compare(graph.value(node), -0.0) != 0
        : instruction == Instruction.SQUARE
            || instruction == Instruction.ABS
            || graph.op(node).isUnsigned();
  }
}
