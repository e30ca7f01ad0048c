package io.github.dualjit.op;

import java.util.ArrayList;
import java.util.List;

/** The entries and the arguments that tests of the whole table run through. */
final class Points {
  private static final double[] SIZES = {
    0,
    Double.MIN_VALUE,
    1e-200,
    1e-40,
    0.3,
    0.5,
    0.9,
    1,
    2,
    2.5,
    3,
    7,
    19.9,
    30.5,
    172.5,
    400,
    1e22,
    1e200,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY
  };

  private Points() {}

  /** The entries that take a fixed number of numbers to a number. */
  static List<Op> functions() {
    return Ops.all().stream()
        .filter(op -> op.arity() > 0 && !op.instruction().isCondition() && !op.isMacro())
        .toList();
  }

  /** Zeros, poles, edges of domains and of the range, and NaN, in every combination. */
  static List<double[]> awkward(int arity) {
    List<Double> numbers = new ArrayList<>(List.of(Double.NaN));
    int stride = arity < 3 ? 1 : 3;
    for (int i = SIZES.length - 1; i >= 0; i -= stride) {
      numbers.add(SIZES[i]);
      numbers.add(-SIZES[i]);
    }
    return grid(arity, numbers);
  }

  static List<double[]> grid(int arity, List<Double> numbers) {
    List<double[]> points = new ArrayList<>();
    for (int code = 0; code < Math.pow(numbers.size(), arity); code++) {
      double[] point = new double[arity];
      int rest = code;
      for (int k = 0; k < arity; k++) {
        point[k] = numbers.get(rest % numbers.size());
        rest /= numbers.size();
      }
      points.add(point);
    }
    return points;
  }
}
