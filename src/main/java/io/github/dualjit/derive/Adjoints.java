package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The contributions to each node's adjoint during a sweep back.
 *
 * <p>Masking adjoints would be wrong, so nothing here masks. Instead each adjoint carries the
 * condition under which its node reaches the output. Inside an untaken branch it may be any
 * garbage, and it is replaced by zero where it joins an adjoint with another condition.
 */
final class Adjoints {
  /** Beyond this, scaling an adjoint could lose what scaling a partial would keep. */
  private static final int LARGEST_SAFE_EXPONENT = 32;

  private final Builder builder;
  private final Graph graph;
  private final ChainRule chain;
  private final Partials partials;
  private final Dependence dependence;
  private final boolean deferred;
  private final @Nullable IntList guards;

  // Linked lists of the contributions to each node's adjoint; a link is an index plus one.
  private final int[] newest;
  private final IntList older = new IntList();
  private final IntList receivers = new IntList();
  private final IntList terms = new IntList();
  private final IntList scales = new IntList();
  private final IntList conditions = new IntList();
  private final IntList alike = new IntList();
  // The adjoints of sums of squares, which are doubled once for all their terms.
  private final BitSet ofSquares = new BitSet();
  private boolean spoils;
  private @Nullable BadFactors badFactors;

  /**
   * Begins a sweep.
   *
   * @param guards where to add the nodes that are NaN where a sweep back cannot be trusted. Without
   *     such a list, they are added to the adjoints
   */
  Adjoints(ChainRule chain, Dependence dependence, boolean deferred, @Nullable IntList guards) {
    this.chain = chain;
    this.dependence = dependence;
    this.deferred = deferred;
    this.guards = guards;
    builder = chain.builder();
    graph = builder.graph();
    partials = chain.partials();
    newest = new int[graph.size()];
  }

  /** Has the terms from now on built by another rule. */
  void use(BadFactors rule) {
    badFactors = rule;
  }

  /** Whether a guard has been added to an adjoint. */
  boolean spoils() {
    return spoils;
  }

  /** How many contributions have been made. They are numbered from 0. */
  int count() {
    return terms.size();
  }

  int receiver(int contribution) {
    return receivers.get(contribution);
  }

  /**
   * Whether a node has contributions, numbered {@code since} or later, that have not been taken.
   */
  boolean has(int node, int since) {
    return newest[node] > since;
  }

  void clear() {
    older.truncate(0);
    receivers.truncate(0);
    terms.truncate(0);
    scales.truncate(0);
    conditions.truncate(0);
  }

  void contribute(int node, Scaled term, int condition) {
    older.add(newest[node]);
    receivers.add(node);
    terms.add(term.node());
    scales.add(term.scale());
    conditions.add(condition);
    newest[node] = terms.size();
  }

  /** Hands a node's adjoint on to its operands. */
  void passBack(int node) {
    int reached = reach(node, 0);
    Scaled adjoint = take(node, 0, isMixed(node, 0));
    if (graph.op(node).scaling() != null) {
      adjoint = guardScaling(graph.operand(node, 1), adjoint);
    }
    if (Math.abs(adjoint.scale()) > 1 && forks(node)) {
      // Applied here it is one product, and further on it would be one on each path.
      int size = partials.valueOf(new Scaled(Math.abs(adjoint.scale()), adjoint.node()));
      adjoint = partials.scaled(Integer.signum(adjoint.scale()), size);
    }
    // In a routine, where each of them would otherwise be doubled on its way to an array.
    if (guards == null && addsSquares(node) && !graph.isConstant(adjoint.node())) {
      ofSquares.set(adjoint.node());
    }
    if (graph.instruction(node) == Instruction.SQUARE
        && ofSquares.get(adjoint.node())
        && badFactors == null
        && !deferred) {
      int twice = partials.valueOf(new Scaled(2 * Math.abs(adjoint.scale()), adjoint.node()));
      int term = chain.product(graph.operand(node, 0), twice);
      contribute(
          graph.operand(node, 0), partials.scaled(Integer.signum(adjoint.scale()), term), reached);
      return;
    }
    for (int k = 0; k < graph.arity(node); k++) {
      if (dependence.flows(node, k)) {
        Scaled term =
            badFactors == null
                ? chain.adjointTerm(node, k, adjoint, deferred)
                : badFactors.term(node, k, adjoint);
        contribute(graph.operand(node, k), term, builder.both(reached, chain.taken(node, k)));
      }
    }
  }

  /** Whether a node adds a square to another, or to a further sum. */
  private boolean addsSquares(int node) {
    if (graph.instruction(node) != Instruction.ADD
        || graph.instruction(graph.operand(node, 1)) != Instruction.SQUARE) {
      return false;
    }
    int first = graph.operand(node, 0);
    return graph.instruction(first) == Instruction.SQUARE
        || (graph.instruction(first) == Instruction.ADD
            && graph.instruction(graph.operand(first, 1)) == Instruction.SQUARE);
  }

  /** Whether a node is a product or a quotient of two numbers that both vary. */
  private boolean forks(int node) {
    Instruction instruction = graph.instruction(node);
    return (instruction == Instruction.MULTIPLY || instruction == Instruction.DIVIDE)
        && dependence.flows(node, 0)
        && dependence.flows(node, 1);
  }

  /** Whether a node's contributions differ in their conditions. */
  boolean isMixed(int node, int since) {
    int first = newest[node] - 1;
    for (int i = older.get(first) - 1; i >= since; i = older.get(i) - 1) {
      if (conditions.get(i) != conditions.get(first)) {
        return true;
      }
    }
    return false;
  }

  /** The condition under which any of a node's contributions counts, or none for always. */
  int reach(int node, int since) {
    int first = newest[node] - 1;
    int reached = conditions.get(first);
    for (int i = isMixed(node, since) ? first : NONE; i >= since; i = older.get(i) - 1) {
      reached = either(reached, conditions.get(i));
    }
    return reached;
  }

  private Scaled guardScaling(int exponent, Scaled adjoint) {
    int size = builder.apply(Ops.named("abs"), exponent);
    int unsafe = builder.apply(Ops.GREATER, size, graph.constant(LARGEST_SAFE_EXPONENT));
    int guard = partials.onlyIf(unsafe, graph.constant(Double.NaN));
    if (partials.isZero(guard)) {
      return adjoint;
    }
    if (guards != null) {
      guards.add(guard);
      return adjoint;
    }
    spoils = true;
    return partials.scaled(adjoint.scale(), partials.plus(adjoint.node(), guard));
  }

  /**
   * Adds up and removes contributions: first those with one scale, and then those sums.
   *
   * @param guarded whether each is to be zero where its condition fails
   */
  Scaled take(int node, int since, boolean guarded) {
    Scaled total = null;
    int leader = newest[node] - 1;
    for (; leader >= since; leader = older.get(leader) - 1) {
      int scale = scales.get(leader);
      alike.truncate(0);
      for (int i = leader; scale != 0 && i >= since; i = older.get(i) - 1) {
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
    newest[node] = leader + 1;
    return Objects.requireNonNull(total);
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
