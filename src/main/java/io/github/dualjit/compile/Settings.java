package io.github.dualjit.compile;

import io.github.dualjit.binding.Models;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.tree.Caps;

/** A user's options. */
public record Settings(
    NanMode nanMode, Precision precision, Strategy strategy, Backend backend, Limits limits) {
  public static final Settings STANDARD =
      new Settings(
          NanMode.MASKED, Precision.FLOAT64, Strategy.AUTO, Backend.BYTECODE, Limits.standard());

  Settings interpreting() {
    return new Settings(nanMode, precision, Strategy.AUTO, Backend.INTERPRETER, limits);
  }

  Settings widened() {
    return new Settings(nanMode, Precision.WIDE, strategy, backend, limits);
  }

  Caps caps() {
    return Models.caps(limits);
  }

  boolean isMasked() {
    return nanMode == NanMode.MASKED;
  }

  boolean isSingle() {
    return precision.equals(Precision.FLOAT32);
  }

  Arithmetic arithmetic() {
    Arithmetic plain = Arithmetic.of(isSingle(), precision.rounder().orElse(null));
    if (precision.equals(Precision.WIDE)) {
      return plain.with(Arithmetic.Exponents.WIDE);
    }
    return isRescued() ? plain.with(Arithmetic.Exponents.GUARDED) : plain;
  }

  /**
   * Whether derivatives are right where an intermediate is not finite. An emulation is to show what
   * is lost.
   */
  boolean isRescued() {
    return isMasked() && precision.rounder().isEmpty();
  }
}
