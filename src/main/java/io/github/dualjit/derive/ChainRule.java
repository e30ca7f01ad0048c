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
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the terms of the chain rule: a local factor times one or two partials. It decides where a
 * product is masked.
 *
 * <p>A term that will be differentiated again is <em>deferred</em>, as a {@link Ops#CHAIN} node.
 * That node has its own rule, so second derivatives come from the table of operations and never
 * from differentiating a mask or a guard.
 */
final class ChainRule {

  private static final int MOST_FACTORS = 128;

  private final Builder builder;
  private final Graph graph;
  private final Partials partials;
  private final boolean masked;
  private final LocalFactors local;
  private final Map<Op, @Nullable Rule[]> curvatures = new HashMap<>();
  private final IntList factors = new IntList();
  private final Set<Integer> noted = new HashSet<>();
  private boolean factorsSuffice = true;
  private int masks;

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
    local = new LocalFactors(builder, watched);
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
   * What enters the products: the derivatives are right while these are all finite. Empty if that
   * is not the whole story, or if one may be NaN in an untaken branch.
   */
  int[] factors() {
    return factorsSuffice ? factors.toArray() : new int[0];
  }

  /** Whether a domain check was left out, so that the value has to be checked. */
  boolean reliesOnValue() {
    return local.reliesOnValue();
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
              : times(builder.constant(slope.value()), partial);
    }
    if (graph.instruction(node) == Instruction.MULTIPLY
        && graph.isFiniteConstant(graph.operand(node, 1 - operand))) {
      // Linear, so there is nothing to defer or to mask.
      return times(graph.operand(node, 1 - operand), partial);
    }
    if (deferred) {
      int magnitude = partials.unsigned(partial);
      return partials.withSignOf(
          partial, graph.add(Ops.CHAIN, node, magnitude, graph.constant(operand)));
    }
    Rule scaling = op.scaling();
    if (scaling != null) {
      factorsSuffice = false;
      return mask(local.checkDomain(node, builder.build(scaling, node, partial)), partial);
    }
    Op.Relative relative = relativeOf(node, partial);
    Rule reduced = relative == null ? null : relative.reduced().slope(operand);
    if (relative != null && reduced != null && reduced.kind() != Rule.Kind.NUMBER) {
      int factor = local.guarded(node, builder.build(reduced, node, NONE), false);
      return times(factor, product(local.checked(node, relative.inverse()), partial));
    }
    long edge = (long) node << 32 | operand;
    if (edge != lastEdge) {
      lastFactor = local.checked(node, slope);
      // A quotient is linear in its numerator, and data may be of any size.
      boolean isLinear = graph.instruction(node) == Instruction.DIVIDE && operand == 0;
      lastFactor = isLinear ? lastFactor : local.guarded(node, lastFactor, false);
      lastEdge = edge;
    }
    return product(lastFactor, partial);
  }

  /** Null where the plain rules lose nothing, or are to show what they lose. */
  private Op.@Nullable Relative relativeOf(int node, int partial) {
    return builder.arithmetic().scalesTerms() && !masked && !graph.isConstant(partial)
        ? graph.op(node).relative()
        : null;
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
            graph.add(
                Ops.MOVING, term, partials.times(local.checked(node, curvature), partial), source);
      }
    }
    return term;
  }

  /** A node's slope by one operand, without the scaling, whose factor need not fit in a number. */
  int slope(int node, int operand) {
    int one = builder.constant(1);
    return graph.op(node).scaling() == null
        ? term(node, operand, one, false)
        : local.checkDomain(node, one);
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

  /** A node's second partial by two operands, times a partial of each, and masked on both. */
  int secondTerm(int node, int firstOperand, int secondOperand, int first, int second) {
    Op.Relative relative = relativeOf(node, graph.isConstant(first) ? second : first);
    if (relative != null) {
      Rule reduced =
          Objects.requireNonNull(relative.reduced().curvature(firstOperand, secondOperand));
      int inverse = local.checked(node, relative.inverse());
      int factor = local.guarded(node, builder.build(reduced, node, NONE), true);
      return times(times(factor, product(inverse, first)), product(inverse, second));
    }
    Rule curvature = Objects.requireNonNull(curvature(node, firstOperand, secondOperand));
    int factor = local.guarded(node, local.checked(node, curvature), true);
    int term = product(product(factor, first), second);
    return graph.isFiniteConstant(second) ? term : mask(term, first);
  }

  /** A factor times a partial, masked on that. */
  int product(int factor, int partial) {
    int product = times(factor, partial);
    return graph.isFiniteConstant(factor) ? product : mask(product, partial);
  }

  /** A product that may bring an overflow back into range, so that both sides have to be finite. */
  private int times(int factor, int partial) {
    note(factor);
    // A seed that is not finite has overflowed in no product.
    if (!graph.isLeaf(partials.unsigned(partial)) || graph.isConstant(partial)) {
      note(partial);
    }
    return partials.times(factor, partial);
  }

  private void note(int node) {
    if (factorsSuffice && !graph.isFiniteConstant(node) && noted.add(node)) {
      factors.add(node);
      factorsSuffice = factors.size() <= MOST_FACTORS;
    }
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
}
