package io.github.dualjit.derive;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.op.Ops;

/** The number behind each deferred term, and behind each sum or choice of them. */
final class Resolution {
  private final int[] resolved;
  private final boolean moves;

  Resolution(ChainRule chain, int[] roots) {
    this(chain, roots, false);
  }

  /** Gives each term its own slopes too, so that a sweep back can differentiate it. */
  static Resolution moving(ChainRule chain, int[] roots) {
    return new Resolution(chain, roots, true);
  }

  private Resolution(ChainRule chain, int[] roots, boolean moves) {
    this.moves = moves;
    Graph graph = chain.builder().graph();
    IntList order = new Walk(graph).from(roots).order();
    resolved = new int[graph.size()];
    for (int i = 0; i < order.size(); i++) {
      resolved[order.get(i)] = resolve(chain, order.get(i));
    }
  }

  /** Which operand's slope a deferred term applies. */
  static int operandOf(Graph graph, int term) {
    return (int) graph.value(graph.operand(term, 2));
  }

  int of(int node) {
    return resolved[node];
  }

  private int resolve(ChainRule chain, int node) {
    Graph graph = chain.builder().graph();
    int[] operands = graph.operands(node);
    if (graph.op(node).equals(Ops.CHAIN)) {
      return moves
          ? chain.movingTerm(operands[0], operandOf(graph, node), of(operands[1]))
          : chain.term(operands[0], operandOf(graph, node), of(operands[1]), false);
    }
    boolean changed = false;
    for (int k = 0; k < operands.length; k++) {
      changed |= of(operands[k]) != operands[k];
      operands[k] = of(operands[k]);
    }
    if (!changed) {
      return node;
    }
    Partials partials = chain.partials();
    return switch (graph.instruction(node)) {
      case ADD -> partials.plus(operands[0], operands[1]);
      case SUBTRACT -> partials.plus(operands[0], partials.negate(operands[1]));
      case NEGATE -> partials.negate(operands[0]);
      case SUM, ORDERED_SUM -> graph.add(graph.op(node), operands);
      default -> chain.builder().apply(graph.op(node), operands);
    };
  }
}
