package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.List;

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

  /** A prime that a float holds. */
  private static final int MODULUS = 16_777_213;

  private static final int INDEX_MULTIPLIER = 1_622_651;
  private static final int OUTER_MULTIPLIER = 1_048_583;
  private static final double GOLDEN_RATIO = 1.618033988749895;

  private final ChainRule chain;
  private final Builder builder;
  private final Wholes wholes;
  private final int markScale;
  private final int weightScale;
  private final int multiplies;
  // For each open loop, a hash of its index and of those around it.
  private final IntList hashes = new IntList();
  private int edges;

  /** Adds the loads of the caller's choices to a body. */
  BadFactors(Values values, ChainRule chain, List<Command> body) {
    this.chain = chain;
    builder = values.builder;
    wholes = values.wholes;
    Storage choices = Storage.view("choices", Port.VECTOR.number(), wholes.of(0), NONE);
    markScale = values.load(Access.of(choices, wholes.of(MARK_SCALE)), body);
    weightScale = values.load(Access.of(choices, wholes.of(WEIGHT_SCALE)), body);
    multiplies = isNotZero(values.load(Access.of(choices, wholes.of(MULTIPLIES)), body));
    hashes.add(wholes.of(0));
  }

  void enterLoop(int index) {
    int own = wholes.multiply(index, wholes.of(INDEX_MULTIPLIER));
    int outer = wholes.multiply(hashes.last(), wholes.of(OUTER_MULTIPLIER));
    hashes.add(wholes.mod(wholes.add(own, outer), MODULUS));
  }

  void leaveLoop() {
    hashes.removeLast();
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
    int factor = chain.term(node, operand, builder.constant(1), false);
    return new Scaled(1, product(factor, chain.partials().valueOf(adjoint)));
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

  /** The reciprocal keeps marks free of the linear relations that hold among hashes. */
  private int mark() {
    int step =
        builder.apply(Ops.MULTIPLY, wholes.toReal(hashes.last()), builder.constant(1.0 / MODULUS));
    int edge = builder.constant(1 + ++edges * GOLDEN_RATIO % 1);
    return builder.apply(Ops.DIVIDE, markScale, builder.apply(Ops.ADD, step, edge));
  }
}
