package io.github.dualjit.op;

import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.number;

import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.FloatFormat.Feature;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.rounding.Rounder;
import io.github.dualjit.rounding.bits.Grid;
import io.github.dualjit.rounding.bits.Layout;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The key of a {@code quantize} operation, and the maker of such operations. They give NaN where
 * the format cannot hold the result. The derivative passes straight through, except where an
 * overflow is clamped to the format's maximum.
 *
 * @param bitCount the number of random bits; 0 in a deterministic mode
 */
public record Quantization(Rounder rounder, int bitCount) {
  /** Refuses a bit count that does not suit the mode. */
  public Quantization {
    RoundMode mode = Objects.requireNonNull(rounder, "rounder").mode();
    if (!mode.isStochastic() && bitCount != 0) {
      throw new IllegalArgumentException("the mode " + mode + " takes no random bits");
    }
    if (mode.isStochastic() && (bitCount < 1 || bitCount > Grid.MAX_RANDOM_BITS)) {
      throw new IllegalArgumentException(
          "the mode "
              + mode
              + " needs random bits: expected a bit count from 1 to 32, but got "
              + bitCount);
    }
  }

  /** The operation of one argument that rounds in a deterministic mode. */
  public static Op of(Rounder rounder) {
    return new Quantization(rounder, 0).op();
  }

  /**
   * The operation of a number and its random bits. Bits that are not a whole number from 0 to
   * {@code 2^bitCount - 1} give NaN.
   */
  public static Op stochastic(Rounder rounder, int bitCount) {
    if (!rounder.mode().isStochastic()) {
      throw new IllegalArgumentException("the mode " + rounder.mode() + " takes no random bits");
    }
    return new Quantization(rounder, bitCount).op();
  }

  /** The operation that has this key. */
  public Op op() {
    Layout layout = layoutOf(rounder.format());
    Grid grid = Grid.of(layout, rounder.mode().name(), rounder.saturates());
    Rule unclamped = unclamped(layout);
    Entry entry =
        bitCount == 0
            ? Entry.function("quantize", 1)
                .callsObject(new Deterministic(grid))
                .slopes(ONE)
                .curvatures(new Rule[1])
                .takenWhen(unclamped)
            : Entry.function("quantize", 2)
                .callsObject(new Stochastic(grid, bitCount))
                .slopes(ONE, null)
                .curvatures(new Rule[3])
                .takenWhen(unclamped, null);
    return entry.keyedBy(this).checkingDomain().define();
  }

  /**
   * The condition that no overflow was clamped, which holds for a NaN too; null if none ever is. It
   * has a text form, so that a derivative can be printed and stored, and it avoids constants
   * between the format's values, which a lower precision would move.
   */
  private @Nullable Rule unclamped(Layout layout) {
    RoundMode mode = rounder.mode();
    boolean up = mode == RoundMode.TOWARD_POSITIVE;
    boolean down = mode == RoundMode.TOWARD_NEGATIVE;
    if (up || down || mode == RoundMode.TOWARD_ZERO) {
      double limit = layout.max() + layout.topStep();
      Rule fell = call(Ops.LESS, RESULT, X);
      Rule rose = call(Ops.GREATER, RESULT, X);
      Rule above = up ? fell : call(Ops.AND, call(Ops.AT_LEAST, X, number(limit)), fell);
      Rule below = down ? rose : call(Ops.AND, call(Ops.AT_MOST, X, number(-limit)), rose);
      return call(Ops.NOT, layout.signed() ? call(Ops.OR, above, below) : above);
    }
    if (!rounder.saturates()) {
      return null;
    }
    Op overflowing = new Quantization(rounder.format().rounder(mode, false), bitCount).op();
    Rule free = bitCount == 0 ? call(overflowing, X) : call(overflowing, X, Y);
    return call(Ops.OR, call(Ops.EQUAL, RESULT, free), call(Ops.NOT_EQUAL, RESULT, RESULT));
  }

  private static Layout layoutOf(FloatFormat format) {
    Set<Feature> features = format.features();
    return new Layout(
        format.bits(),
        format.precision(),
        format.bias(),
        format.nanCodes(),
        features.contains(Feature.INFINITIES),
        features.contains(Feature.NEGATIVE_ZERO),
        features.contains(Feature.SIGNED),
        features.contains(Feature.SUBNORMALS));
  }

  /** Stores a rounder as plain data. The name of a format, even a custom one, says all about it. */
  public static void write(DataOutput out, Rounder rounder) throws IOException {
    out.writeUTF(rounder.format().name());
    out.writeUTF(rounder.mode().name());
    out.writeByte(rounder.saturates() ? 1 : 0);
  }

  /** Reads what {@link #write} stored, and refuses anything else with an {@link IOException}. */
  public static Rounder read(DataInput in) throws IOException {
    String format = in.readUTF();
    String mode = in.readUTF();
    int saturates = in.readUnsignedByte();
    if (saturates > 1) {
      throw new InvalidObjectException(
          "malformed rounder: expected 0 or 1 for saturation, but got " + saturates);
    }
    try {
      return FloatFormat.named(format).rounder(RoundMode.valueOf(mode), saturates == 1);
    } catch (IllegalArgumentException e) {
      throw new IOException("malformed rounder: " + e.getMessage(), e);
    }
  }

  // Written out because linking a record's own equals and hashCode slows a first compilation.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Quantization that
        && rounder.equals(that.rounder)
        && bitCount == that.bitCount;
  }

  @Override
  public int hashCode() {
    return 31 * rounder.hashCode() + bitCount;
  }

  private record Deterministic(Grid grid) implements DoubleUnaryOperator {
    @Override
    public double applyAsDouble(double x) {
      return grid.round(x);
    }
  }

  private record Stochastic(Grid grid, int bitCount) implements DoubleBinaryOperator {
    @Override
    public double applyAsDouble(double x, double randomBits) {
      long whole = (long) randomBits;
      boolean inRange = (double) whole == randomBits && whole >>> bitCount == 0;
      return inRange ? grid.round(x, whole, bitCount) : Double.NaN;
    }
  }
}
