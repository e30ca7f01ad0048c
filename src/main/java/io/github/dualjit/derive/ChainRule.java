package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds the terms of the chain rule: a local factor times one or two partials. This is the only
 * place that knows about masks.
 *
 * <p>A term that will be differentiated again is <em>deferred</em>, as a {@link Ops#CHAIN} node.
 * That node has its own rule, so second derivatives come from the table of operations and never
 * from differentiating a mask or a guard.
 */
final class ChainRule {
  private static final int ABSORPTION_DEPTH = 3;
  private static final int MOST_FACTORS = 128;

  private final Builder builder;
  private final Graph graph;
  private final Partials partials;
  private final boolean masked;
  private final BitSet watched;
  private final Map<Op, @Nullable Rule[]> curvatures = new HashMap<>();
  private final IntList factors = new IntList();
  private boolean factorsSuffice = true;
  private int masks;
  private boolean reliesOnValue;
  // Forward mode asks for the same factor once for each variable.
  private long lastEdge = NONE;
  private int lastFactor;

  /**
   * Creates the rule for one attempt at differentiation.
   *
   * @param masked whether to emit the masks, or only count them
   * @param watched nodes that need no domain check, because a NaN there shows in a checked value
   */
  ChainRule(Builder builder, boolean masked, BitSet watched) {
    this.builder = builder;
    this.masked = masked;
    this.watched = watched;
    graph = builder.graph();
    partials = new Partials(builder);
  }

  Builder builder() {
    return builder;
  }

  Partials partials() {
    return partials;
  }

  /** How many products a mask could change. */
  int masks() {
    return masks;
  }

  /**
   * The factors of the masked products: no mask changes anything while they are all finite. Empty
   * if that is not the whole story, or if one may be NaN in an untaken branch.
   */
  int[] factors() {
    return factorsSuffice ? factors.toArray() : new int[0];
  }

  /** Whether a domain check was left out, so that the value has to be checked. */
  boolean reliesOnValue() {
    return reliesOnValue;
  }

  /** The condition under which an operand reaches a node's result, or none for always. */
  int taken(int node, int operand) {
    Rule taken = graph.op(node).taken(operand);
    factorsSuffice &= taken == null;
    return taken == null ? NONE : builder.build(taken, node, NONE);
  }

  /** A node's slope by one operand, times a partial. */
  int term(int node, int operand, int partial, boolean deferred) {
    Op op = graph.op(node);
    Rule slope = Objects.requireNonNull(op.carefulSlope(operand));
    if (slope.kind() == Rule.Kind.NUMBER && !op.needsDomainCheck()) {
      return slope.value() == 1
          ? partial
          : slope.value() == -1
              ? partials.negate(partial)
              : partials.times(builder.constant(slope.value()), partial);
    }
    if (graph.instruction(node) == Instruction.MULTIPLY
        && graph.isFiniteConstant(graph.operand(node, 1 - operand))) {
      // Linear, so there is nothing to defer or to mask.
      return partials.times(graph.operand(node, 1 - operand), partial);
    }
    if (deferred) {
      int magnitude = partials.unsigned(partial);
      return partials.withSignOf(
          partial, graph.add(Ops.CHAIN, node, magnitude, graph.constant(operand)));
    }
    Rule scaling = op.scaling();
    if (scaling != null) {
      factorsSuffice = false;
      return mask(checkDomain(node, builder.build(scaling, node, partial)), partial);
    }
    long edge = (long) node << 32 | operand;
    if (edge != lastEdge) {
      lastFactor = checkDomain(node, builder.build(slope, node, NONE));
      lastEdge = edge;
    }
    return product(lastFactor, partial);
  }

  /**
   * A term that moves as the definition's second derivatives say: with its partial, and with the
   * node's operands unless that partial is zero.
   */
  int movingTerm(int node, int operand, int partial) {
    int term = builder.apply(Ops.named("detach"), term(node, operand, partial, false));
    Rule scaling = graph.op(node).scaling();
    int scaled = scaling == null ? partial : builder.build(scaling, node, partial);
    term = graph.add(Ops.MOVING, term, slope(node, operand), scaled);
    int moved = builder.apply(Ops.NOT_EQUAL, partial, builder.zero());
    for (int k = 0; k < graph.arity(node); k++) {
      Rule curvature = curvature(node, operand, k);
      if (curvature != null) {
        int source =
            partials.onlyIf(moved, partials.onlyIf(taken(node, k), graph.operand(node, k)));
        term =
            graph.add(Ops.MOVING, term, partials.times(factor(node, curvature), partial), source);
      }
    }
    return term;
  }

  /** A node's slope by one operand, without the scaling, whose factor need not fit in a number. */
  int slope(int node, int operand) {
    int one = builder.constant(1);
    return graph.op(node).scaling() == null
        ? term(node, operand, one, false)
        : checkDomain(node, one);
  }

  /** A node's slope by one operand, times an adjoint. */
  Scaled adjointTerm(int node, int operand, Scaled adjoint, boolean deferred) {
    int scale = adjoint.scale();
    int partial = adjoint.node();
    Instruction instruction = graph.instruction(node);
    if (instruction == Instruction.NEGATE
        || (instruction == Instruction.SUBTRACT && operand == 1)) {
      return new Scaled(-scale, partial);
    }
    if (instruction != Instruction.SQUARE || Math.abs(scale) >= Scaled.LARGEST) {
      return partials.scaled(scale, term(node, operand, partial, deferred));
    }
    // A constant absorbs the 2 at no cost, unless it is 1.
    if (graph.isConstant(partial) && graph.value(partial) != 1) {
      partial = partials.times(builder.constant(2), partial);
    } else {
      scale *= 2;
    }
    int base = graph.operand(node, 0);
    return partials.scaled(
        scale,
        deferred
            ? term(graph.add(Ops.HALF_SQUARE, base), 0, partial, true)
            : product(base, partial));
  }

  /** A node's second partial by two operands, or null if that is structurally zero. */
  @Nullable Rule curvature(int node, int first, int second) {
    Op op = graph.op(node);
    @Nullable Rule[] known = curvatures.get(op);
    if (known == null) {
      known = new Rule[op.arity() * op.arity()];
      curvatures.put(op, known);
    }
    int index = first * op.arity() + second;
    if (known[index] == null) {
      known[index] = op.curvature(first, second);
    }
    return known[index];
  }

  /** A second partial of a node, as a factor. */
  int factor(int node, Rule curvature) {
    return checkDomain(node, builder.build(curvature, node, NONE));
  }

  /** A factor times two partials, masked on both. */
  int secondTerm(int factor, int first, int second) {
    int term = product(product(factor, first), second);
    return graph.isFiniteConstant(second) ? term : mask(term, first);
  }

  /** A factor times a partial, masked on that. */
  int product(int factor, int partial) {
    int product = partials.times(factor, partial);
    if (graph.isFiniteConstant(factor)) {
      return product;
    }
    int before = masks;
    int term = mask(product, partial);
    if (masks > before && factorsSuffice && (factors.isEmpty() || factors.last() != factor)) {
      factors.add(factor);
      factorsSuffice = factors.size() <= MOST_FACTORS;
    }
    return term;
  }

  private int mask(int term, int partial) {
    // An infinite constant counts, because a zero weight has to drop it.
    if (graph.isFiniteConstant(partial) && !partials.isZero(partial)) {
      return term;
    }
    masks++;
    if (!masked) {
      return term;
    }
    int moved = builder.apply(Ops.NOT_EQUAL, partials.unsigned(partial), builder.zero());
    return partials.withSignOf(term, partials.onlyIf(moved, partials.unsigned(term)));
  }

  /** Makes a factor NaN where the node's value is. */
  private int checkDomain(int node, int factor) {
    if (!graph.op(node).needsDomainCheck() || absorbs(factor, node, ABSORPTION_DEPTH)) {
      return factor;
    }
    if (watched.get(node)) {
      reliesOnValue = true;
      return factor;
    }
    return partials.withSignOf(factor, graph.add(Ops.NAN_WITH, node, partials.unsigned(factor)));
  }

  private boolean absorbs(int factor, int node, int depth) {
    if (factor <= node || depth == 0 || graph.instruction(factor) == Instruction.CALL) {
      return factor == node;
    }
    for (int k = 0; k < graph.arity(factor); k++) {
      if (graph.op(factor).passesNaN(k) && absorbs(graph.operand(factor, k), node, depth - 1)) {
        return true;
      }
    }
    return false;
  }
}
