package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import java.util.Locale;
import picocli.CommandLine.Option;

/** A mixin for the choices that {@code eval}, {@code explain} and {@code bench} all offer. */
final class CompilerOptions {
  @Option(
      names = "--precision",
      paramLabel = "NAME",
      description =
          "float64 (default), float32, wide, or a format to emulate, such as bfloat16 or e4m3.")
  String precision = "float64";

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      description = "auto (default), forward or reverse.")
  Strategy strategy = Strategy.AUTO;

  Jit jit() {
    return Jit.standard().with(strategy).with(precision());
  }

  String precisionName() {
    return precision.toLowerCase(Locale.ROOT);
  }

  private Precision precision() {
    return switch (precisionName()) {
      case "float64" -> Precision.FLOAT64;
      case "float32" -> Precision.FLOAT32;
      case "wide" -> Precision.WIDE;
      default -> Precision.emulating(format().rounder(RoundMode.TIES_TO_EVEN, false));
    };
  }

  private FloatFormat format() {
    try {
      return FloatFormat.named(precision);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--precision takes float64, float32, wide or a format: " + e.getMessage(), e);
    }
  }

  static String word(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }
}
