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
    return Arithmetic.of(isSingle(), precision.rounder().orElse(null));
  }
}
