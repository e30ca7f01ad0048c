package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;

/**
 * Reverse accumulation: one sweep for each output.
 *
 * <p>Masking adjoints would be wrong, so nothing here masks. Instead each adjoint carries the
 * condition under which its node reaches the output. Inside an untaken branch it may be any
 * garbage, and it is replaced by zero where it joins an adjoint with another condition.
 */
final class Reverse {
  /** Beyond this, scaling an adjoint could lose what scaling a partial would keep. */
  private static final int LARGEST_SAFE_EXPONENT = 32;

  private final Builder builder;
  private final Graph graph;
  private final ChainRule chain;
  private final Partials partials;
  private final Dependence dependence;
  private final boolean deferred;
  private final IntList guards;
  // Linked lists of the contributions to each node's adjoint; a link is an index plus one.
  private final int[] newest;
  private final IntList older = new IntList();
  private final IntList terms = new IntList();
  private final IntList scales = new IntList();
  private final IntList conditions = new IntList();
  private final BitSet seen = new BitSet();
  private final IntList alike = new IntList();

  /** Adds to {@code guards} the nodes that are NaN where this strategy cannot be trusted. */
  Reverse(ChainRule chain, Dependence dependence, boolean deferred, IntList guards) {
    this.chain = chain;
    this.dependence = dependence;
    this.deferred = deferred;
    this.guards = guards;
    builder = chain.builder();
    graph = builder.graph();
    partials = chain.partials();
    newest = new int[graph.size()];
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
    contribute(root, new Scaled(1, graph.constant(1)), NONE);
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
        passBack(node);
      }
    }
    Arrays.sort(variables, 0, count);
    for (int i = 0; i < count; i++) {
      result.add(
          (int) (variables[i] >> 32), partials.valueOf(takeAdjoint((int) variables[i], true)));
    }
    graph.budget().checkSize(result.size());
    older.truncate(0);
    terms.truncate(0);
    scales.truncate(0);
    conditions.truncate(0);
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
    seen.set(newest.length);
    for (int node : nodes) {
      seen.clear(node);
    }
    return nodes;
  }

  private void passBack(int node) {
    int first = newest[node] - 1;
    int reached = conditions.get(first);
    boolean mixed = false;
    for (int i = older.get(first) - 1; i >= 0; i = older.get(i) - 1) {
      mixed |= conditions.get(i) != conditions.get(first);
    }
    for (int i = first; mixed && i >= 0; i = older.get(i) - 1) {
      reached = either(reached, conditions.get(i));
    }
    Scaled adjoint = takeAdjoint(node, mixed);
    if (graph.op(node).scaling() != null) {
      guardScaling(graph.operand(node, 1));
    }
    for (int k = 0; k < graph.arity(node); k++) {
      if (dependence.flows(node, k)) {
        Scaled term = chain.adjointTerm(node, k, adjoint, deferred);
        contribute(graph.operand(node, k), term, both(reached, chain.taken(node, k)));
      }
    }
  }

  private void guardScaling(int exponent) {
    int size = builder.apply(Ops.named("abs"), exponent);
    int unsafe = builder.apply(Ops.GREATER, size, graph.constant(LARGEST_SAFE_EXPONENT));
    int guard = partials.onlyIf(unsafe, graph.constant(Double.NaN));
    if (!partials.isZero(guard)) {
      guards.add(guard);
    }
  }

  private void contribute(int node, Scaled term, int condition) {
    older.add(newest[node]);
    terms.add(term.node());
    scales.add(term.scale());
    conditions.add(condition);
    newest[node] = terms.size();
  }

  /** Adds up the contributions to a node: first those with one scale, and then those sums. */
  private Scaled takeAdjoint(int node, boolean guarded) {
    Scaled total = null;
    int first = newest[node] - 1;
    newest[node] = 0;
    for (int leader = first; leader >= 0; leader = older.get(leader) - 1) {
      int scale = scales.get(leader);
      alike.truncate(0);
      for (int i = leader; scale != 0 && i >= 0; i = older.get(i) - 1) {
        if (scales.get(i) == scale) {
          alike.add(partials.onlyIf(guarded ? conditions.get(i) : NONE, terms.get(i)));
          scales.set(i, 0);
        }
      }
      if (scale != 0) {
        Scaled part = new Scaled(scale, partials.sum(Ops.SUM, alike));
        total = total == null ? part : partials.plus(total, part);
      }
    }
    return Objects.requireNonNull(total);
  }

  private int both(int a, int b) {
    return a == NONE || b == NONE ? Math.max(a, b) : builder.apply(Ops.AND, a, b);
  }

  private int either(int a, int b) {
    return a == NONE || b == NONE || negates(a, b) || negates(b, a)
        ? NONE
        : builder.apply(Ops.OR, a, b);
  }

  private boolean negates(int a, int b) {
    return graph.instruction(a) == Instruction.NOT && graph.operand(a, 0) == b;
  }
}
