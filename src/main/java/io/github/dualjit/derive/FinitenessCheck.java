package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Fused;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import java.util.BitSet;
import java.util.Set;

/**
 * Chooses what a masked kernel tests to learn whether its unmasked code was right, and keeps that
 * test as small as it can be.
 */
public final class FinitenessCheck {
  private static final int DEPTH = 3;
  private static final Set<Instruction> SPREAD_BY_ALL =
      Set.of(
          Instruction.ADD,
          Instruction.SUBTRACT,
          Instruction.MULTIPLY,
          Instruction.SUM,
          Instruction.ORDERED_SUM);
  private static final Set<Instruction> SPREAD_BY_FIRST =
      Set.of(
          Instruction.DIVIDE,
          Instruction.NEGATE,
          Instruction.SQUARE,
          Instruction.SQRT,
          Instruction.ABS,
          Instruction.PLUS_ZERO);

  private FinitenessCheck() {}

  /**
   * The node that is not finite if any of these is not, or none if there are none. A fused
   * multiply-add takes in two at once, and its overflow only costs a needless slow path.
   */
  public static int total(Graph graph, int[] nodes, boolean single) {
    int total = nodes.length == 0 ? NONE : nodes[0];
    for (int i = 1; i < nodes.length; i++) {
      // Floats are only added, since their products overflow too soon.
      total =
          Fused.IN_HARDWARE && !single && i + 1 < nodes.length
              ? graph.add(Ops.FUSED, nodes[i], nodes[++i], total)
              : graph.add(Ops.ADD, total, nodes[i]);
    }
    return total;
  }

  /**
   * The nodes that show, by not being finite, that the derivatives need the definition.
   *
   * @param guards nodes that are tested in any case
   * @param partials nodes that are tested unless the factors are
   * @param factors nodes that can be tested in place of the partials, or none
   * @param values nodes that are tested in any case, after the others
   */
  public static int[] choose(
      Graph graph, int[] guards, int[] partials, int[] factors, int[] values) {
    int[] byPartials = witnesses(graph, IntList.joined(guards, partials, values));
    int[] byFactors =
        factors.length == 0
            ? byPartials
            : witnesses(graph, IntList.joined(guards, factors, values));
    return byFactors.length < byPartials.length ? byFactors : byPartials;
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
    Instruction instruction = graph.instruction(node);
    return SPREAD_BY_ALL.contains(instruction)
        ? graph.arity(node)
        : SPREAD_BY_FIRST.contains(instruction) ? 1 : 0;
  }
}
