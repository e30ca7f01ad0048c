package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import java.util.Arrays;
import java.util.BitSet;

/** Reverse accumulation over a graph: one sweep for each output. */
final class Reverse {
  private final Graph graph;
  private final Partials partials;
  private final Dependence dependence;
  private final Adjoints adjoints;
  private final int limit;
  private final BitSet seen = new BitSet();
  private int seed = NONE;

  /** Adds to {@code guards} the nodes that are NaN where this strategy cannot be trusted. */
  Reverse(ChainRule chain, Dependence dependence, boolean deferred, IntList guards) {
    this.dependence = dependence;
    graph = chain.builder().graph();
    partials = chain.partials();
    limit = graph.size();

    adjoints = new Adjoints(chain, dependence, deferred, guards);
  }

  /** Has the terms built by another rule, which also gives each root its seed. */
  Reverse under(BadFactors rule) {
    adjoints.use(rule);
    seed = rule.seed(graph.constant(1));
    return this;
  }

  /** The gradient of each root, as a row. */
  Matrix differentiate(int[] roots) {
    Matrix result = new Matrix();
    for (int root : roots) {
      if (dependence.varies(root)) {
        sweep(root, result);
      }
      result.endRow();
    }
    return result;
  }

  private void sweep(int root, Matrix result) {
    int[] nodes = ancestors(root);
    adjoints.contribute(root, new Scaled(1, seed == NONE ? graph.constant(1) : seed), NONE);
    long[] variables = new long[8];
    int count = 0;
    for (int i = nodes.length - 1; i >= 0; i--) {
      int node = nodes[i];
      if (graph.isLeaf(node)) {
        if (count == variables.length) {
          variables = Arrays.copyOf(variables, 2 * count);
        }
        variables[count++] = (long) dependence.variableOf(node) << 32 | node;
      } else {
        adjoints.passBack(node);
      }
    }
    Arrays.sort(variables, 0, count);
    for (int i = 0; i < count; i++) {
      result.add(
          (int) (variables[i] >> 32), partials.valueOf(adjoints.take((int) variables[i], 0, true)));
    }
    graph.budget().checkSize(result.size());
    adjoints.clear();
  }

  /** The nodes whose partials flow into the root, ascending. */
  private int[] ancestors(int root) {
    IntList found = new IntList();
    found.add(root);
    for (int i = 0; i < found.size(); i++) {
      int node = found.get(i);
      graph.budget().spend(1 + graph.arity(node) / 2);
      for (int k = 0; k < graph.arity(node); k++) {
        int operand = graph.operand(node, k);
        if (dependence.flows(node, k) && !seen.get(operand)) {
          seen.set(operand);
          found.add(operand);
        }
      }
    }
    int[] nodes = found.toArray();
    if (nodes.length < root / Long.SIZE) {
      Arrays.sort(nodes);
    } else {
      for (int i = 0, node = NONE; i < nodes.length - 1; i++) {
        node = seen.nextSetBit(node + 1);
        nodes[i] = node;
      }
      nodes[nodes.length - 1] = root;
    }
    // A set bit at the top keeps BitSet from rescanning its words after each clear.
    seen.set(limit);
    for (int node : nodes) {
      seen.clear(node);
    }
    return nodes;
  }
}
