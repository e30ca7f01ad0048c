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
public record Arithmetic(
    boolean single, @Nullable Op rounding, boolean isSymmetric, Exponents exponents) {
  /** What becomes of numbers that leave the range. */
  public enum Exponents {
    /** They overflow or underflow, and the textbook rules of differentiation show that. */
    EXPOSED,
    /** They overflow or underflow, but a quotient's or a logarithm's terms are scaled first. */
    PLAIN,
    /** Besides, derivatives turn NaN where an underflow could go unnoticed. */
    GUARDED,
    /** They keep their bits. */
    WIDE,
    /** Besides, a result that is too small is rounded to the least number, not to zero. */
    UNVANISHING
  }

  public Arithmetic with(Exponents others) {
    return new Arithmetic(single, rounding, isSymmetric, others);
  }

  public boolean isWide() {
    return exponents == Exponents.WIDE || exponents == Exponents.UNVANISHING;
  }

  /** Whether a quotient's or a logarithm's partials are divided before they are multiplied. */
  public boolean scalesTerms() {
    return exponents == Exponents.PLAIN || exponents == Exponents.GUARDED;
  }

  /** That of a sweep whose results are marks, of which it only counts whether they are zero. */
  public Arithmetic ofMarks() {
    return ofDefinition().isWide() ? with(Exponents.UNVANISHING) : this;
  }

  /** That in which derivatives are computed again, where they have come out as not finite. */
  public Arithmetic ofDefinition() {
    return exponents == Exponents.GUARDED ? with(Exponents.WIDE) : this;
  }

  /** Whether each operation is one instruction of the processor. */
  public boolean isNative() {
    return rounding == null && !isWide();
  }

  /** Doubles or floats, or doubles that are rounded by {@code emulated}. */
  public static Arithmetic of(boolean single, @Nullable Rounder emulated) {
    if (emulated == null) {
      return new Arithmetic(single, null, true, Exponents.PLAIN);
    }
    boolean symmetric =
        emulated.mode() != RoundMode.TOWARD_POSITIVE
            && emulated.mode() != RoundMode.TOWARD_NEGATIVE
            && emulated.format().features().contains(FloatFormat.Feature.NEGATIVE_ZERO);
    // Emulating binary32 does what single precision does.
    Exponents exponents =
        emulated.format().equals(FloatFormat.BINARY32) ? Exponents.PLAIN : Exponents.EXPOSED;
    return new Arithmetic(single, Quantization.of(emulated), symmetric, exponents);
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
