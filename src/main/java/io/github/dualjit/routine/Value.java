package io.github.dualjit.routine;

import org.jspecify.annotations.Nullable;

/**
 * What an expression of a script comes to.
 *
 * @param real its node in the routine's precision
 * @param exact the same as a subscript would need it, unless it depends on a real input
 * @param cause if it has no exact form, the name of what prevents that
 */
record Value(int real, TextArithmetic.@Nullable Exact exact, String cause) {
  static Value inexact(int real, String cause) {
    return new Value(real, null, cause);
  }

  static Value whole(int node, Wholes wholes) {
    return new Value(wholes.toReal(node), TextArithmetic.whole(node), "");
  }
}
