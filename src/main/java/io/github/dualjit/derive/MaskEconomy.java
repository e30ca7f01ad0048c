package io.github.dualjit.derive;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import java.util.BitSet;

/**
 * What a masked kernel adds to unmasked code, kept as small as it can be: a positive sign for each
 * zero, and a check that the results are finite.
 */
public final class MaskEconomy {
  private static final int DEPTH = 3;

  private MaskEconomy() {}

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
    return depth > 0
        && switch (graph.instruction(node)) {
          case CONSTANT -> Double.compare(graph.value(node), -0.0) != 0;
          case SQUARE, ABS -> true;
          case ADD ->
              neverNegativeZero(graph, graph.operand(node, 0), depth - 1)
                  || neverNegativeZero(graph, graph.operand(node, 1), depth - 1);
          case SUBTRACT -> neverNegativeZero(graph, graph.operand(node, 0), depth - 1);
          default -> graph.op(node).isUnsigned();
        };
  }

  /**
   * Few nodes that are all finite only if the results are, overflow in a last scaling aside. A
   * result needs no check of its own if its NaN or infinity would spread to one that has.
   */
  public static int[] witnesses(Graph graph, int[] results) {
    BitSet cores = new BitSet();
    BitSet shared = new BitSet();
    for (int result : results) {
      int core = core(graph, result);
      (cores.get(core) ? shared : cores).set(core);
    }
    BitSet covered = new BitSet();
    for (int node = cores.length() - 1; node >= 0; node--) {
      if (cores.get(node) || covered.get(node)) {
        for (int k = spreadingOperands(graph, node) - 1; k >= 0; k--) {
          covered.set(graph.operand(node, k));
        }
      }
    }
    IntList witnesses = new IntList();
    for (int result : results) {
      int core = core(graph, result);
      if (!covered.get(core) && !graph.isFiniteConstant(core)) {
        covered.set(core);
        // A lone result stands for its core, since it is stored anyway and the core may not be.
        witnesses.add(shared.get(core) ? core : result);
      }
    }
    return witnesses.toArray();
  }

  /** The node that this one only scales or shifts. */
  private static int core(Graph graph, int node) {
    int core = node;
    for (int step = 0; step < DEPTH; step++) {
      Instruction instruction = graph.instruction(core);
      if (instruction == Instruction.PLUS_ZERO || instruction == Instruction.NEGATE) {
        core = graph.operand(core, 0);
      } else if ((instruction == Instruction.MULTIPLY || instruction == Instruction.SUBTRACT)
          && graph.isFiniteConstant(graph.operand(core, 0))) {
        core = graph.operand(core, 1);
      }
    }
    return core;
  }

  /** How many leading operands make the node not finite when they are not. */
  private static int spreadingOperands(Graph graph, int node) {
    return switch (graph.instruction(node)) {
      case ADD, SUBTRACT, MULTIPLY, SUM, ORDERED_SUM -> graph.arity(node);
      case DIVIDE, NEGATE, SQUARE, SQRT, ABS, PLUS_ZERO -> 1;
      default -> 0;
    };
  }
}
