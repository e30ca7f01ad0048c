package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Forward dual arithmetic, unrolled: each node gets the partials that it can have. */
final class Forward {
  private final Graph graph;
  private final ChainRule chain;
  private final Partials partials;
  private final Dependence dependence;
  private final boolean deferred;
  private final @Nullable Resolution resolution;
  // Row n holds the partials of node n.
  private final Matrix duals = new Matrix();
  private final IntList terms = new IntList();
  private final IntList alike = new IntList();
  // A direction in the high half, and its term's place in the low half.
  private long[] keys = new long[16];

  /**
   * Prepares one sweep.
   *
   * @param deferred whether the result will be differentiated again
   * @param resolution the numbers behind deferred terms, if the roots hold any
   */
  Forward(
      ChainRule chain, Dependence dependence, boolean deferred, @Nullable Resolution resolution) {
    this.chain = chain;
    this.dependence = dependence;
    this.deferred = deferred;
    this.resolution = resolution;
    graph = chain.builder().graph();
    partials = chain.partials();
  }

  /** A row of partials for each root. A root may be absent. */
  Matrix differentiate(int[] roots, LeafPartials seeds, boolean lowerTriangle) {
    BitSet needed = needed(roots);
    for (int node = 0, end = needed.length(); node < end; node++) {
      if (needed.get(node)) {
        if (graph.isLeaf(node)) {
          seeds.plant(graph, dependence.variableOf(node), duals);
        } else {
          propagate(node);
        }
      }
      duals.endRow();
    }
    Matrix result = new Matrix();
    for (int row = 0; row < roots.length; row++) {
      int root = roots[row];
      if (root != NONE && needed.get(root)) {
        spend(duals.end(root) - duals.start(root), result);
        for (int i = duals.start(root); i < duals.end(root); i++) {
          if (!lowerTriangle || duals.column(i) <= row) {
            result.add(duals.column(i), duals.node(i));
          }
        }
      }
      result.endRow();
    }
    return result;
  }

  private BitSet needed(int[] roots) {
    BitSet needed = new BitSet();
    for (int root : roots) {
      if (root != NONE && dependence.varies(root)) {
        needed.set(root);
      }
    }
    for (int node = needed.length() - 1; node >= 0; node = needed.previousSetBit(node - 1)) {
      if (graph.op(node).equals(Ops.CHAIN)) {
        if (dependence.varies(graph.operand(node, 1))) {
          needed.set(graph.operand(node, 1));
        }
        int owner = graph.operand(node, 0);
        for (int k = 0; k < graph.arity(owner); k++) {
          if (curvature(node, k) != null) {
            needed.set(graph.operand(owner, k));
          }
        }
      } else {
        for (int k = 0; k < graph.arity(node); k++) {
          if (dependence.flows(node, k)) {
            needed.set(graph.operand(node, k));
          }
        }
      }
    }
    return needed;
  }

  private @Nullable Rule curvature(int term, int operand) {
    int owner = graph.operand(term, 0);
    return dependence.varies(graph.operand(owner, operand))
        ? chain.curvature(owner, Resolution.operandOf(graph, term), operand)
        : null;
  }

  private void propagate(int node) {
    terms.truncate(0);
    if (resolution != null && graph.op(node).equals(Ops.CHAIN)) {
      collectSecondOrder(node, resolution);
    } else {
      for (int k = 0; k < graph.arity(node); k++) {
        if (dependence.flows(node, k)) {
          collect(node, k, graph.operand(node, k), chain.taken(node, k));
        }
      }
    }
    addByDirection(graph.op(node).arity() == Op.VARIADIC ? graph.op(node) : Ops.ORDERED_SUM);
  }

  /** The terms of one slope of a node, applied to each partial of {@code source}. */
  private void collect(int node, int operand, int source, int taken) {
    for (int i = duals.start(source); i < duals.end(source); i++) {
      int term = chain.term(node, operand, duals.node(i), deferred);
      addTerm(duals.column(i), partials.onlyIf(taken, term));
    }
  }

  /** The derivative of {@code f_u * p} is {@code f_u * p' + f_uu * p * u' + f_uv * p * v'}. */
  private void collectSecondOrder(int term, Resolution numbers) {
    int owner = graph.operand(term, 0);
    int partial = graph.operand(term, 1);
    if (dependence.varies(partial)) {
      collect(owner, Resolution.operandOf(graph, term), partial, NONE);
    }
    for (int k = 0; k < graph.arity(owner); k++) {
      if (curvature(term, k) != null) {
        int operand = Resolution.operandOf(graph, term);
        int source = graph.operand(owner, k);
        int taken = chain.taken(owner, k);
        for (int i = duals.start(source); i < duals.end(source); i++) {
          int second = chain.secondTerm(owner, operand, k, numbers.of(partial), duals.node(i));
          addTerm(duals.column(i), partials.onlyIf(taken, second));
        }
      }
    }
  }

  private void addTerm(int direction, int term) {
    int place = terms.size();
    if (place == keys.length) {
      keys = Arrays.copyOf(keys, 2 * place);
    }
    keys[place] = (long) direction << 32 | place;
    terms.add(term);
  }

  private void addByDirection(Op sum) {
    int count = terms.size();
    spend(count, duals);
    Arrays.sort(keys, 0, count);
    for (int i = 0; i < count; ) {
      int direction = (int) (keys[i] >> 32);
      alike.truncate(0);
      for (; i < count && keys[i] >> 32 == direction; i++) {
        alike.add(terms.get((int) keys[i]));
      }
      duals.add(direction, partials.sum(sum, alike));
    }
  }

  private void spend(int entries, Matrix into) {
    graph.budget().spend(entries);
    graph.budget().checkSize((long) into.size() + entries);
  }
}
