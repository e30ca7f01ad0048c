package io.github.dualjit.compile;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.ValueKernel;
import java.util.Optional;

/**
 * An output that comes out otherwise in {@link Precision#WIDE}, by more than rounding would do to a
 * well-conditioned formula.
 *
 * @param right its value there
 */
public record RangeLoss(int output, double right) {
  private static final double DOUBLE_TOLERANCE = 1e-9;
  private static final double FLOAT_TOLERANCE = 1e-4;

  /** The first of the outputs that a compiler's own precision gave. An emulation has none. */
  public static Optional<RangeLoss> find(
      Settings settings, Model model, double[] x, double[] parameters, double[] outputs) {
    if (settings.precision().equals(Precision.WIDE) || settings.precision().rounder().isPresent()) {
      return Optional.empty();
    }
    ValueKernel wide;
    try {
      wide = new Compiler(settings.widened(), Tuning.STANDARD, null).value(model);
    } catch (IllegalArgumentException pastALimit) {
      return Optional.empty();
    }
    double[] right = new double[outputs.length];
    wide.withParameters(parameters).evaluate(x, right);
    for (int i = 0; i < right.length; i++) {
      if (Double.isFinite(right[i]) && differ(outputs[i], right[i], settings.isSingle())) {
        return Optional.of(new RangeLoss(i, right[i]));
      }
    }
    return Optional.empty();
  }

  static boolean differ(double narrow, double wide, boolean single) {
    double allowed =
        single
            ? FLOAT_TOLERANCE * Math.abs(wide) + Float.MIN_NORMAL
            : DOUBLE_TOLERANCE * Math.abs(wide) + Double.MIN_NORMAL;
    return Double.compare(narrow, wide) != 0
        && !(Double.isFinite(wide) && Math.abs(narrow - wide) <= allowed);
  }

  /** Whether a number with this logarithm of its size overflows or underflows. */
  static boolean isOutOfRange(double logSize, boolean single) {
    return Double.isFinite(logSize)
        && (logSize > Math.log(single ? Float.MAX_VALUE : Double.MAX_VALUE)
            || logSize < Math.log(single ? Float.MIN_NORMAL : Double.MIN_NORMAL));
  }

  /** Ends the sentence that says what left the range. */
  public String advice() {
    return "precision wide gives " + right;
  }
}
