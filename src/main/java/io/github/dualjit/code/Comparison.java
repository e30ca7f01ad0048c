package io.github.dualjit.code;

import io.github.dualjit.code.Code.Disagreement;
import io.github.dualjit.code.Differences.Slope;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.JacobianKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the numbers of a kernel that the method's own values contradict. */
final class Comparison {
  /** Leaves room for a sum that is added in another order. */
  private static final double VALUE_TOLERANCE = 1e-9;

  /** A coordinate below this may be small by chance, and not by its unit. */
  private static final double SMALL = 0.25;

  private final Code.Outputs method;
  private final double[] x;
  private final double[] values;

  private Comparison(Code.Outputs method, double[] x, int outputs) {
    this.method = method;
    this.x = x;
    values = Differences.call(method, x.clone(), outputs);
  }

  static List<Disagreement> of(GradientKernel kernel, Code.Objective f, double[] x) {
    Objects.requireNonNull(f, "f");
    double[] gradient = new double[kernel.variableCount()];
    double[] value = {kernel.evaluate(x, gradient)};
    return new Comparison((y, out) -> out[0] = f.apply(y), x, 1)
        .with(value, gradient, (output, variable) -> variable);
  }

  static List<Disagreement> of(JacobianKernel kernel, Code.Outputs f, double[] x) {
    Objects.requireNonNull(f, "f");
    double[] outputs = new double[kernel.outputCount()];
    double[] entries = new double[kernel.layout().size()];
    kernel.evaluate(x, outputs, entries);
    int[] starts = kernel.layout().rowPointers();
    int[] columns = kernel.layout().columnIndices();
    return new Comparison(f, x, outputs.length)
        .with(
            outputs, entries, (i, j) -> Arrays.binarySearch(columns, starts[i], starts[i + 1], j));
  }

  /** The place of an entry that the layout lacks is negative. */
  private List<Disagreement> with(double[] outputs, double[] entries, IntBinaryOperator places) {
    List<Disagreement> found = new ArrayList<>();
    // A value near zero is judged by the size of those around it, since its terms have cancelled.
    double[] sizes = new double[values.length];
    for (int j = 0; j < x.length; j++) {
      double size = Math.abs(x[j]);
      double scale = size == 0 ? 1 : size;
      Differences left = new Differences(method, x, values, j, -scale);
      Differences right = new Differences(method, x, values, j, scale);
      // Away from zero only: a method may never return for a number of the other sign.
      Differences wide =
          scale < SMALL ? new Differences(method, x, values, j, Math.signum(x[j])) : null;
      for (int i = 0; i < values.length; i++) {
        sizes[i] = Math.max(sizes[i], Math.max(left.nearbySize(i), right.nearbySize(i)));
        int place = places.applyAsInt(i, j);
        double claim = place < 0 ? 0 : entries[place];
        Slope slope =
            against(
                claim,
                left.slope(i, claim),
                right.slope(i, claim),
                wide == null ? null : wide.slope(i, claim));
        if (slope != null) {
          found.add(new Disagreement(i, j, claim, slope.value()));
        }
      }
    }
    for (int i = 0; i < values.length; i++) {
      if (!isSame(outputs[i], values[i], sizes[i])) {
        found.add(new Disagreement(i, Disagreement.VALUE, outputs[i], values[i]));
      }
    }
    found.sort(
        Comparator.comparingInt(Disagreement::output).thenComparingInt(Disagreement::variable));
    return List.copyOf(found);
  }

  private static boolean isSame(double claim, double value, double nearby) {
    return Double.isFinite(value)
        ? Math.abs(claim - value) <= VALUE_TOLERANCE * Math.max(Math.abs(value), nearby)
        : Double.compare(claim, value) == 0;
  }

  /** The slope that contradicts the kernel's, if one does. */
  private static @Nullable Slope against(
      double claim, @Nullable Slope left, @Nullable Slope right, @Nullable Slope wide) {
    Slope one = left == null ? right : left;
    Slope other = right == null ? left : right;
    if (one == null || other == null) {
      return null;
    }
    // At a kink, any number between the two sides' slopes is as good as another.
    boolean isBetween = Math.signum(claim - one.value()) * Math.signum(claim - other.value()) < 0;
    if (!isBetween && !one.admits(claim) && !other.admits(claim)) {
      Slope best = one.error() < other.error() ? one : other;
      // Steps in scale with a small coordinate can be lost in the method's rounding.
      boolean isRounding =
          wide != null && !wide.isFlat() && wide.admits(claim) && !wide.admits(best.value());
      return isRounding ? null : best;
    }
    return wide != null
            && !wide.admits(claim)
            && one.admits(wide.value())
            && other.admits(wide.value())
        ? wide
        : null;
  }
}
