package io.github.dualjit.compile;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Ops;

/** The weights of a Lagrangian or a vector-Jacobian product. A zero weight drops its output. */
final class Weights {
  private Weights() {}

  /**
   * The sum of the outputs, with weights from this place in the vector port on. Only if {@code
   * masked} is one dropped that is not finite.
   */
  static int sum(Builder builder, int[] values, int offset, boolean masked) {
    int[] terms = new int[values.length];
    for (int i = 0; i < terms.length; i++) {
      int weight = builder.graph().input(Port.VECTOR, offset + i);
      terms[i] = builder.apply(Ops.MULTIPLY, weight, values[i]);
      if (masked) {
        int counts = builder.apply(Ops.NOT_EQUAL, weight, builder.zero());
        terms[i] = builder.apply(Ops.WHERE, counts, terms[i], builder.zero());
      }
    }
    return terms.length == 0 ? builder.zero() : builder.apply(Ops.SUM, terms);
  }

  /**
   * The factors whose finiteness shows that the unmasked sum needs no mask: none, since a zero
   * weight is itself a finite factor that masks its partial.
   */
  static int[] checkableFactors() {
    return new int[0];
  }
}
