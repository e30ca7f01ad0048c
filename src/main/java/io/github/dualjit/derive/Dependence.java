package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import java.util.Arrays;
import java.util.BitSet;

/** Which nodes a change in some variable can reach. The rest have structurally zero partials. */
final class Dependence {
  private final Graph graph;
  private final int[] variableOf;
  private final BitSet varying = new BitSet();
  private int known;

  /** Takes the input node of each variable. */
  Dependence(Graph graph, int[] variables) {
    this.graph = graph;
    int last = NONE;
    for (int variable : variables) {
      last = Math.max(last, variable);
    }
    variableOf = new int[last + 1];
    Arrays.fill(variableOf, NONE);
    for (int i = 0; i < variables.length; i++) {
      variableOf[variables[i]] = i;
      varying.set(variables[i]);
    }
  }

  /** The variable that a node is, or none. */
  int variableOf(int node) {
    return node < variableOf.length ? variableOf[node] : NONE;
  }

  /** Goes with {@link Graph#truncate}. */
  void truncate(int kept) {
    if (known > kept) {
      varying.clear(kept, known);
      known = kept;
    }
  }

  boolean varies(int node) {
    for (; known <= node; known++) {
      Op op = graph.op(known);
      for (int k = 0; k < graph.arity(known); k++) {
        if (varying.get(graph.operand(known, k)) && mayFlow(op, k)) {
          varying.set(known);
          break;
        }
      }
    }
    return varying.get(node);
  }

  /** A missing slope counts, and is reported only if a derivative turns out to need it. */
  static boolean mayFlow(Op op, int operand) {
    return op.equals(Ops.CHAIN) || !op.hasSlopes() || op.slope(operand) != null;
  }

  /** Whether partials flow from an operand into a node. */
  boolean flows(int node, int operand) {
    return varies(graph.operand(node, operand)) && graph.op(node).slope(operand) != null;
  }
}
