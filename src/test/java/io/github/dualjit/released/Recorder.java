package io.github.dualjit.released;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/**
 * Writes the rows of {@code released/results.tsv}. To add a model, run it with a release's jar in
 * place of the main classes.
 */
final class Recorder {
  private static final int SAMPLES = 4;
  private static final List<String> OTHER_SETTINGS =
      List.of("double unmasked", "float masked", "float unmasked", "half masked", "half unmasked");

  private Recorder() {}

  public static void main(String[] arguments) {
    System.out.println("# model\tprecision and NaN mode\tkernel\tone cell for each point");
    System.out.println("# Written by Recorder with the first release's jar.");
    for (ReleasedModel model : ReleasedModel.all()) {
      rows(model, Backend.BYTECODE).forEach(System.out::println);
    }
  }

  /** Each model has the standard settings and one other. Only portable ones are emulated. */
  static List<String> rows(ReleasedModel released, Backend backend) {
    Model model = released.parse();
    int other = ReleasedModel.all().indexOf(released) % (released.isPortable() ? 5 : 3);
    List<String> rows = new ArrayList<>();
    for (String setting : List.of("double masked", OTHER_SETTINGS.get(other))) {
      Calls.of(jit(setting).with(backend), model, released.special())
          .forEach(
              (kind, points) -> {
                StringJoiner row = new StringJoiner("\t").add(released.name()).add(setting);
                row.add(kind);
                points.forEach(n -> row.add(released.isExactIn(setting) ? digest(n) : summary(n)));
                rows.add(row.toString());
              });
    }
    return rows;
  }

  private static Jit jit(String setting) {
    Precision half =
        Precision.emulating(FloatFormat.BINARY16.rounder(RoundMode.TIES_TO_EVEN, false));
    return Jit.standard()
        .with(setting.endsWith("unmasked") ? NanMode.UNMASKED : NanMode.MASKED)
        .with(
            setting.startsWith("half")
                ? half
                : setting.startsWith("float") ? Precision.FLOAT32 : Precision.FLOAT64);
  }

  private static String digest(double[] numbers) {
    long digest = numbers.length;
    for (double number : numbers) {
      digest = (digest ^ Double.doubleToLongBits(number)) * 0x9E3779B97F4A7C15L;
      digest ^= digest >>> 29;
    }
    return Long.toHexString(digest);
  }

  /**
   * A digest of which numbers are finite; then of those that are, the sum of their sizes, a sum in
   * which each has its own weight, and a few from first to last.
   */
  private static String summary(double[] numbers) {
    double[] finite = Arrays.stream(numbers).map(v -> Double.isFinite(v) ? v : 0).toArray();
    double size = 0;
    double weighted = 0;
    for (int i = 0; i < finite.length; i++) {
      size += Math.abs(finite[i]);
      weighted += finite[i] * (0.5 + (i * 0.618) % 0.5);
    }
    StringJoiner cell = new StringJoiner(" ");
    cell.add(digest(Arrays.stream(numbers).map(v -> Double.isFinite(v) ? 0 : 1).toArray()));
    cell.add(String.valueOf(size)).add(String.valueOf(weighted));
    for (int k = 0; k < Math.min(SAMPLES, finite.length); k++) {
      int at = finite.length <= SAMPLES ? k : k * (finite.length - 1) / (SAMPLES - 1);
      cell.add(String.valueOf(finite[at]));
    }
    return cell.toString();
  }
}
