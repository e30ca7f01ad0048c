package io.github.dualjit.kernel;

import io.github.dualjit.rounding.Rounder;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic that a kernel computes in.
 *
 * <pre>{@code
 * Jit single = Jit.standard().with(Precision.FLOAT32);
 * Rounder bfloat16 = FloatFormat.BFLOAT16.rounder(RoundMode.TIES_TO_EVEN, false);
 * Jit small = Jit.standard().with(Precision.emulating(bfloat16));
 * }</pre>
 *
 * <p>A precision is immutable and may be shared between threads. Two emulations are equal if their
 * rounders are. More precisions may be added.
 */
public final class Precision {
  /** The default: {@code double} arithmetic. */
  public static final Precision FLOAT64 = new Precision("FLOAT64", null);

  /**
   * Inputs and constants are rounded to {@code float} once, and every instruction and field is
   * {@code float}. A library function may work in {@code double} inside and round once.
   */
  public static final Precision FLOAT32 = new Precision("FLOAT32", null);

  /**
   * A double's 53 bits with an exponent of 48, so that no intermediate of a value or a derivative
   * overflows or underflows. Inputs and outputs are doubles. {@code log(exp(800) + exp(801))} is
   * then right as typed, at several times the cost of {@link #FLOAT64}.
   */
  public static final Precision WIDE = new Precision("WIDE", null);

  private final String name;
  private final @Nullable Rounder rounder;

  private Precision(String name, @Nullable Rounder rounder) {
    this.name = name;
    this.rounder = rounder;
  }

  /**
   * Emulates a format. Every input, constant and operation, of the value and of its derivatives, is
   * computed in {@code double} and then rounded. A result that the format cannot hold is NaN.
   *
   * @param rounder the format and how to round to it
   * @return the precision
   * @throws IllegalArgumentException if the rounder's mode is stochastic
   */
  public static Precision emulating(Rounder rounder) {
    if (Objects.requireNonNull(rounder, "rounder").mode().isStochastic()) {
      throw new IllegalArgumentException(
          "cannot emulate with the mode "
              + rounder.mode()
              + ", because a kernel has no random bits; use a deterministic mode,"
              + " or quantize with the random bits as an input");
    }
    return new Precision("emulating", rounder);
  }

  /**
   * Tells what is emulated.
   *
   * @return the rounder of an emulation; empty for any other precision
   */
  public Optional<Rounder> rounder() {
    return Optional.ofNullable(rounder);
  }

  @Override
  @SuppressWarnings("exports") // callers do not need the annotation
  public boolean equals(@Nullable Object other) {
    return other instanceof Precision that
        && name.equals(that.name)
        && Objects.equals(rounder, that.rounder);
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + Objects.hashCode(rounder);
  }

  @Override
  public String toString() {
    return rounder == null ? name : name + "(" + rounder + ")";
  }
}
