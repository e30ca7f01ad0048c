package io.github.dualjit.rounding;

import io.github.dualjit.rounding.bits.Grid;
import io.github.dualjit.rounding.bits.Layout;
import io.github.dualjit.rounding.bits.NearestLoop;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Rounds a {@code double} straight to a format, once, in one mode.
 *
 * <pre>{@code
 * Rounder rounder = FloatFormat.E4M3.rounder(RoundMode.TIES_TO_EVEN, true);
 * rounder.round(0.3); // 0.3125
 * rounder.round(1000); // 448
 * }</pre>
 *
 * <p>The first of these rules that fits decides a special case:
 *
 * <ol>
 *   <li>NaN gives NaN, and so does a number below zero in an unsigned format.
 *   <li>An infinity overflows, and so does a magnitude that is above {@link FloatFormat#max()}
 *       after rounding. It gives that maximum, with its sign, if the rounder saturates, or if it is
 *       finite and a directed mode takes it toward zero. Otherwise it gives infinity, or NaN if the
 *       format has none.
 *   <li>In a format without zero, anything below {@link FloatFormat#min()} gives that minimum.
 *   <li>A zero result keeps the number's sign if the format has a negative zero.
 * </ol>
 *
 * <p>A rounder is immutable and may be shared between threads. Two are equal if their formats,
 * modes and saturation are. An array method that refuses its arguments has written nothing.
 */
public final class Rounder {
  private final FloatFormat format;
  private final RoundMode mode;
  private final boolean saturates;
  private final boolean hasNaN;
  private final Grid grid;
  private final @Nullable NearestLoop loop;

  Rounder(FloatFormat format, Layout layout, RoundMode mode, boolean saturates) {
    this.format = format;
    this.mode = mode;
    this.saturates = saturates;
    hasNaN = layout.hasNaN();
    grid = Grid.of(layout, mode.name(), saturates);
    loop = mode == RoundMode.TIES_TO_EVEN ? NearestLoop.of(layout, saturates) : null;
  }

  /**
   * Rounds a number in a deterministic mode.
   *
   * @param x the number
   * @return a value of the format
   * @throws ArithmeticException if the result is NaN and the format has none
   * @throws IllegalStateException if the mode is stochastic
   */
  public double round(double x) {
    requireDeterministic();
    return held(x, grid.round(x));
  }

  /**
   * Rounds a number with the given random bits. A deterministic mode ignores them and their count.
   *
   * @param x the number
   * @param randomBits a uniformly random number from 0 to {@code 2^bitCount - 1}
   * @param bitCount the number of random bits, from 1 to 32
   * @return a value of the format
   * @throws ArithmeticException if the result is NaN and the format has none
   * @throws IllegalArgumentException if a stochastic mode is given bits or a count out of range
   */
  public double round(double x, long randomBits, int bitCount) {
    if (!mode.isStochastic()) {
      return round(x);
    }
    checkBitCount(bitCount);
    checkRandomBits(randomBits, bitCount);
    return held(x, grid.round(x, randomBits, bitCount));
  }

  /**
   * Rounds an array in a deterministic mode.
   *
   * @param in the numbers
   * @param out receives the results; it may be {@code in}
   * @throws ArithmeticException if a result is NaN and the format has none
   * @throws IllegalArgumentException if the lengths differ
   * @throws IllegalStateException if the mode is stochastic
   */
  public void round(double[] in, double[] out) {
    checkLengths(in, out);
    checkRoundable(in);
    if (loop != null) {
      loop.round(in, out);
      return;
    }
    for (int i = 0; i < in.length; i++) {
      out[i] = grid.round(in[i]);
    }
  }

  /**
   * Rounds an array with the given random bits. A deterministic mode ignores their values and their
   * count.
   *
   * @param in the numbers
   * @param out receives the results; it may be {@code in}
   * @param randomBits for each number, a uniformly random one from 0 to {@code 2^bitCount - 1}
   * @param bitCount the number of random bits, from 1 to 32
   * @throws ArithmeticException if a result is NaN and the format has none
   * @throws IllegalArgumentException if the lengths differ, or a stochastic mode is given bits or a
   *     count out of range
   */
  public void round(double[] in, double[] out, long[] randomBits, int bitCount) {
    checkLengths(in, out);
    Lengths.check("randomBits", Objects.requireNonNull(randomBits, "randomBits").length, in.length);
    if (!mode.isStochastic()) {
      round(in, out);
      return;
    }
    checkBitCount(bitCount);
    for (int i = 0; i < in.length; i++) {
      checkRandomBits(randomBits[i], bitCount);
      if (!hasNaN) {
        held(in[i], grid.round(in[i], randomBits[i], bitCount));
      }
    }
    for (int i = 0; i < in.length; i++) {
      out[i] = grid.round(in[i], randomBits[i], bitCount);
    }
  }

  /**
   * Rounds an array with bits from a generator: for each number in turn, the top {@code bitCount}
   * bits of one {@link RandomGenerator#nextInt()}. A deterministic mode draws none.
   *
   * @param in the numbers
   * @param out receives the results; it may be {@code in}
   * @param random the source of the bits
   * @param bitCount the number of random bits for each number, from 1 to 32
   * @throws ArithmeticException if a result is NaN and the format has none
   * @throws IllegalArgumentException if the lengths differ, or a stochastic mode is given a count
   *     out of range
   */
  public void round(double[] in, double[] out, RandomGenerator random, int bitCount) {
    checkLengths(in, out);
    Objects.requireNonNull(random, "random");
    if (!mode.isStochastic()) {
      round(in, out);
      return;
    }
    checkBitCount(bitCount);
    // Whether a number overflows depends on bits that cannot be drawn twice.
    double[] results = hasNaN ? out : new double[in.length];
    for (int i = 0; i < in.length; i++) {
      long randomBits = Integer.toUnsignedLong(random.nextInt()) >>> (Integer.SIZE - bitCount);
      results[i] = held(in[i], grid.round(in[i], randomBits, bitCount));
    }
    if (!hasNaN) {
      System.arraycopy(results, 0, out, 0, out.length);
    }
  }

  /**
   * Gives the format.
   *
   * @return the format that results belong to
   */
  public FloatFormat format() {
    return format;
  }

  /**
   * Gives the mode.
   *
   * @return how a number chooses between its two neighbours
   */
  public RoundMode mode() {
    return mode;
  }

  /**
   * Tells what an overflow gives.
   *
   * @return true if it always gives the format's maximum, with its sign
   */
  public boolean saturates() {
    return saturates;
  }

  /** Throws whatever rounding these numbers without random bits would throw. */
  void checkRoundable(double[] in) {
    requireDeterministic();
    if (!hasNaN) {
      double least = grid.layout().signed() ? -format.max() : 0;
      double greatest = format.max();
      for (double x : in) {
        if (!(x >= least && x <= greatest)) {
          held(x, grid.round(x));
        }
      }
    }
  }

  private double held(double x, double result) {
    if (!hasNaN && Double.isNaN(result)) {
      throw cannotHold(x);
    }
    return result;
  }

  private ArithmeticException cannotHold(double x) {
    String cause =
        Double.isNaN(x)
            ? "it has no NaN"
            : x < 0 && !grid.layout().signed()
                ? "it has no sign and no NaN"
                : "it has no infinity or NaN for an overflow past "
                    + format.max()
                    + "; a saturating rounder would clamp it";
    return new ArithmeticException(format + " cannot hold " + x + ": " + cause);
  }

  private void requireDeterministic() {
    if (mode.isStochastic()) {
      throw new IllegalStateException(
          "the mode " + mode + " needs random bits; call a form of round that takes them");
    }
  }

  private static void checkLengths(double[] in, double[] out) {
    Objects.requireNonNull(in, "in");
    Lengths.check("out", Objects.requireNonNull(out, "out").length, in.length);
  }

  private static void checkBitCount(int bitCount) {
    if (bitCount < 1 || bitCount > Grid.MAX_RANDOM_BITS) {
      throw new IllegalArgumentException("expected a bit count from 1 to 32, but got " + bitCount);
    }
  }

  private static void checkRandomBits(long randomBits, int bitCount) {
    if (randomBits >>> bitCount != 0) {
      throw new IllegalArgumentException(
          "expected random bits from 0 to %s for a bit count of %s, but got %s"
              .formatted((1L << bitCount) - 1, bitCount, randomBits));
    }
  }

  @Override
  @SuppressWarnings("exports") // callers do not need the annotation
  public boolean equals(@Nullable Object other) {
    return other instanceof Rounder that
        && format.equals(that.format)
        && mode == that.mode
        && saturates == that.saturates;
  }

  @Override
  public int hashCode() {
    return (31 * format.hashCode() + mode.name().hashCode()) * 31 + Boolean.hashCode(saturates);
  }

  @Override
  public String toString() {
    return format + ", " + mode + (saturates ? ", saturating" : "");
  }
}
