package io.github.dualjit.derive;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;

/** Makes numbers from 0 to 1 that tell apart the steps of the loops that are open. */
final class StepHash {
  /** A prime that a float holds. */
  private static final int MODULUS = 16_777_213;

  private static final int INDEX_MULTIPLIER = 1_622_651;
  private static final int OUTER_MULTIPLIER = 1_048_583;

  private final Builder builder;
  private final Wholes wholes;
  private final IntList hashes = new IntList();

  StepHash(Values values) {
    builder = values.builder;
    wholes = values.wholes;
    hashes.add(wholes.of(0));
  }

  int enter(int index) {
    int own = wholes.multiply(index, wholes.of(INDEX_MULTIPLIER));
    int outer = wholes.multiply(hashes.last(), wholes.of(OUTER_MULTIPLIER));
    hashes.add(wholes.mod(wholes.add(own, outer), MODULUS));
    return current();
  }

  int leave() {
    hashes.removeLast();
    return current();
  }

  private int current() {
    return builder.apply(
        Ops.MULTIPLY, wholes.toReal(hashes.last()), builder.constant(1.0 / MODULUS));
  }
}
