package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.math.Fused;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import java.util.BitSet;

/**
 * Builds the slopes and curvatures of nodes, with the NaN that each must have where it is not to be
 * used.
 */
final class LocalFactors {
  private static final int ABSORPTION_DEPTH = 3;

  // A factor may use up this much of the exponent, and leave the rest to the partials and adjoints.
  private static final int DOUBLE_SHARE = 512;
  private static final int FLOAT_SHARE = 64;

  private final Builder builder;
  private final Graph graph;
  private final Partials partials;
  private final BitSet watched;
  private boolean reliesOnValue;

  /**
   * The {@code watched} nodes need no domain check, because a NaN there shows in a checked value.
   */
  LocalFactors(Builder builder, BitSet watched) {
    this.builder = builder;
    this.watched = watched;
    graph = builder.graph();
    partials = new Partials(builder);
  }

  /** Whether a domain check was left out, so that the value has to be checked. */
  boolean reliesOnValue() {
    return reliesOnValue;
  }

  /** One of a node's rules, and NaN where its value is. */
  int checked(int node, Rule rule) {
    return checkDomain(node, builder.build(rule, node, NONE));
  }

  int checkDomain(int node, int factor) {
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

  /**
   * A slope or a curvature, and NaN where the operand is so large that it may underflow. Nothing
   * else would show that loss, and a partial as large as the operand makes it count.
   */
  int guarded(int node, int factor, boolean isCurvature) {
    Op.Decay decay = graph.op(node).decay();
    Arithmetic arithmetic = builder.arithmetic();
    if (decay == null || arithmetic.exponents() != Arithmetic.Exponents.GUARDED) {
      return factor;
    }
    int range = (arithmetic.single() ? Float.MAX_EXPONENT : Double.MAX_EXPONENT) + 1;
    double power = isCurvature ? decay.curvaturePower() : decay.slopePower();
    double largest = (arithmetic.single() ? FLOAT_SHARE : DOUBLE_SHARE) / power;
    int size = builder.build(decay.size(), node, NONE);
    if (power <= 0 || largest >= range || graph.isConstant(size)) {
      return factor;
    }
    int excess =
        graph.add(Ops.MULTIPLY, graph.constant(Math.scalb(1.0, range - (int) largest)), size);
    int unsigned = partials.unsigned(factor);
    int spoiled =
        Fused.IN_HARDWARE
            ? graph.add(Ops.FUSED, excess, builder.zero(), unsigned)
            : graph.add(Ops.SUBTRACT, unsigned, graph.add(Ops.SUBTRACT, excess, excess));
    return partials.withSignOf(factor, spoiled);
  }
}
