package io.github.dualjit.graph;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Quantization;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.rounding.Rounder;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that a graph computes in.
 *
 * @param single whether they are floats
 * @param rounding the operation that rounds a double to an emulated format, if there is one
 * @param isSymmetric whether a sign can move across an operation, as it cannot where rounding goes
 *     one way or a format lacks a negative zero
 */
public record Arithmetic(boolean single, @Nullable Op rounding, boolean isSymmetric) {
  /** Doubles or floats, or doubles that are rounded by {@code emulated}. */
  public static Arithmetic of(boolean single, @Nullable Rounder emulated) {
    if (emulated == null) {
      return new Arithmetic(single, null, true);
    }
    boolean symmetric =
        emulated.mode() != RoundMode.TOWARD_POSITIVE
            && emulated.mode() != RoundMode.TOWARD_NEGATIVE
            && emulated.format().features().contains(FloatFormat.Feature.NEGATIVE_ZERO);
    return new Arithmetic(single, Quantization.of(emulated), symmetric);
  }

  public double round(double value) {
    if (rounding != null) {
      return ((DoubleUnaryOperator) rounding.code().target()).applyAsDouble(value);
    }
    return single ? (float) value : value;
  }

  Op formOf(Op op) {
    return single ? op.inSinglePrecision() : op;
  }
}
