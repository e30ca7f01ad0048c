package io.github.dualjit.binding;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of a model's scalar parameters, by position. Its arrays are never changed. */
final class ParameterValues {
  /** With zeros for the unbound. */
  final double[] values;

  /** In ascending order. */
  final int[] unbound;

  private ParameterValues(double[] values, int[] unbound) {
    this.values = values;
    this.unbound = unbound;
  }

  static ParameterValues allUnbound(int count) {
    int[] all = new int[count];
    for (int i = 0; i < count; i++) {
      all[i] = i;
    }
    return new ParameterValues(new double[count], all);
  }

  /** Binds those at these positions. The arguments are not kept. */
  ParameterValues with(int[] which, double[] given) {
    double[] next = values.clone();
    for (int i = 0; i < which.length; i++) {
      next[which[i]] = given[i];
    }
    return new ParameterValues(next, unbound.length == 0 ? unbound : unboundAfter(which));
  }

  private int[] unboundAfter(int[] which) {
    boolean[] isGiven = new boolean[values.length];
    for (int position : which) {
      isGiven[position] = true;
    }
    int[] left = new int[unbound.length];
    int count = 0;
    for (int position : unbound) {
      if (!isGiven[position]) {
        left[count++] = position;
      }
    }
    return Arrays.copyOf(left, count);
  }

  /** The same followed by more, which are bound. */
  ParameterValues followedBy(List<double[]> arrays) {
    long length = values.length;
    for (double[] array : arrays) {
      length += array.length;
    }
    DoubleBuffer all = DoubleBuffer.allocate(Math.toIntExact(length)).put(values);
    for (double[] array : arrays) {
      all.put(array);
    }
    return new ParameterValues(all.array(), unbound);
  }

  /** Those that are bound, given the names of all. */
  Map<String, Double> byName(List<String> names) {
    Map<String, Double> bound = new LinkedHashMap<>();
    for (int i = 0, next = 0; i < values.length; i++) {
      if (next < unbound.length && unbound[next] == i) {
        next++;
      } else {
        bound.put(names.get(i), values[i]);
      }
    }
    return bound;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ParameterValues that
        && Arrays.equals(unbound, that.unbound)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }
}
