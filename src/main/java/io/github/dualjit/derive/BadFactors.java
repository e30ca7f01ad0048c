package io.github.dualjit.derive;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;

/**
 * The chain rule of a sweep back in which a local factor that is zero passes nothing on, and one
 * that is not finite passes on what the caller chooses: its ordinary product, nothing, or a mark.
 *
 * <p>A mark is a number of its own for each factor and each step, so that marks do not cancel.
 * Where one arrives at a variable, the partial that meets that factor in the definition is not
 * zero.
 */
public final class BadFactors {
  /**
   * The places in the vector port of the scale of the marks, and of that of the outputs' weights.
   */
  public static final int MARK_SCALE = 0;

  public static final int WEIGHT_SCALE = 1;

  /** The place of the flag that has such factors multiply as any other does. */
  public static final int MULTIPLIES = 2;

  /** The outputs' weights follow from here. */
  public static final int WEIGHTS = 3;

  private static final double GOLDEN_RATIO = 1.618033988749895;

  private final ChainRule chain;
  private final Builder builder;

  private final int markScale;
  private final int weightScale;
  private final int multiplies;
  private int edges;

  /** A node from 0 to 1 that tells the steps of the open loops apart. */
  int step;

  /** Takes the nodes of the caller's choices, by their places. */
  BadFactors(ChainRule chain, int[] choices) {
    this.chain = chain;
    builder = chain.builder();
    markScale = choices[MARK_SCALE];
    weightScale = choices[WEIGHT_SCALE];
    multiplies = isNotZero(choices[MULTIPLIES]);
    step = builder.zero();
  }

  int isNotZero(int node) {
    return builder.apply(Ops.NOT_EQUAL, node, builder.zero());
  }

  /** The adjoint of an output that has this weight. */
  int seed(int weight) {
    return product(weight, weightScale);
  }

  /** A node's slope by one operand, times an adjoint. */
  Scaled term(int node, int operand, Scaled adjoint) {
    int term = product(chain.slope(node, operand), chain.partials().valueOf(adjoint));
    Rule scaling = builder.graph().op(node).scaling();
    return new Scaled(1, scaling == null ? term : builder.build(scaling, node, term));
  }

  private int product(int factor, int adjoint) {
    Partials partials = chain.partials();
    int product = partials.onlyIf(isNotZero(factor), partials.times(factor, adjoint));
    if (builder.graph().isFiniteConstant(partials.unsigned(factor))) {
      return product;
    }
    int size = builder.apply(Ops.named("abs"), factor);
    int isFinite = builder.apply(Ops.LESS, size, builder.constant(Double.POSITIVE_INFINITY));
    return builder.apply(Ops.WHERE, builder.apply(Ops.OR, isFinite, multiplies), product, mark());
  }

  /** The reciprocal keeps marks free of the linear relations that hold among steps. */
  private int mark() {

    int edge = builder.constant(1 + ++edges * GOLDEN_RATIO % 1);
    return builder.apply(Ops.DIVIDE, markScale, builder.apply(Ops.ADD, step, edge));
  }
}
