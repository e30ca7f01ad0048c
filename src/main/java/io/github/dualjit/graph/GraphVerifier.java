package io.github.dualjit.graph;

import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import java.util.BitSet;

/** Checks the order, the arities and the types of a graph's nodes. */
public final class GraphVerifier {
  private final Graph graph;
  private final BitSet conditions = new BitSet();

  private GraphVerifier(Graph graph) {
    this.graph = graph;
  }

  /**
   * Returns true, so that it can be asserted.
   *
   * @throws IllegalStateException naming the first node with a fault
   */
  public static boolean verify(Graph graph) {
    GraphVerifier verifier = new GraphVerifier(graph);
    for (int node = 0; node < graph.size(); node++) {
      if (!graph.isLeaf(node)) {
        verifier.checkOperands(node);
      }
      verifier.conditions.set(node, verifier.mayBeCondition(node));
    }
    return true;
  }

  private void checkOperands(int node) {
    int arity = graph.op(node).arity();
    require(
        graph.arity(node) > 0 && (arity == Op.VARIADIC || arity == graph.arity(node)),
        node,
        "it has the wrong number of operands");
    Instruction instruction = graph.instruction(node);
    for (int k = 0; k < graph.arity(node); k++) {
      int operand = graph.operand(node, k);
      require(operand >= 0 && operand < node, node, "an operand does not precede it");
      boolean whole = instruction.takesWhole(k);
      require(
          graph.isWhole(operand) == whole,
          node,
          whole ? "it takes a real for a whole number" : "it takes a whole number for a real");
      require(
          !takesCondition(instruction, k) || conditions.get(operand),
          node,
          "it takes a number for a condition");
    }
  }

  private static boolean takesCondition(Instruction instruction, int operand) {
    return switch (instruction) {
      case AND, OR, NOT -> true;
      case SELECT, WHOLE_SELECT -> operand == 0;
      default -> false;
    };
  }

  /** A folded condition is 1 or 0, and one that a routine defines is an input. */
  private boolean mayBeCondition(int node) {
    return switch (graph.instruction(node)) {
      case CONSTANT -> graph.value(node) == 0 || graph.value(node) == 1;
      case INPUT -> graph.port(node) == Port.REAL;
      case SELECT ->
          conditions.get(graph.operand(node, 1)) && conditions.get(graph.operand(node, 2));
      default -> graph.instruction(node).isCondition();
    };
  }

  private void require(boolean holds, int node, String fault) {
    if (!holds) {
      throw new IllegalStateException(GraphPrinter.definition(graph, node) + ": " + fault);
    }
  }
}
