package io.github.dualjit.graph;

import io.github.dualjit.op.Op;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that a graph computes in.
 *
 * @param single whether they are floats
 * @param rounding the operation that rounds a double to an emulated format, if there is one
 */
public record Arithmetic(boolean single, @Nullable Op rounding) {
  public double round(double value) {
    if (rounding != null) {
      return ((DoubleUnaryOperator) rounding.code().target()).applyAsDouble(value);
    }
    return single ? (float) value : value;
  }

  /** Whether a sign can move across an operation. An emulated format may round one way. */
  boolean isSymmetric() {
    return rounding == null;
  }

  Op formOf(Op op) {
    return single ? op.inSinglePrecision() : op;
  }
}
