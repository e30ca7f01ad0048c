package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters that a kernel needs bound. */
public record Parameters(List<String> names, boolean single) {
  private static final int MOST_NAMED = 20;

  /** What a new kernel holds: null until values are given, unless it needs none. */
  public @Nullable Object initial() {
    return names.isEmpty() ? Reals.newArray(single, 0) : null;
  }

  Object bind(double[] values) {
    if (values.length != names.size()) {
      throw new IllegalArgumentException(
          "expected "
              + names.size()
              + " parameter values "
              + listed()
              + ", but was given "
              + values.length);
    }
    return Reals.copyOf(single, values);
  }

  Object require(@Nullable Object bound) {
    if (bound == null) {
      throw new IllegalStateException(
          "the parameters " + listed() + " have no values; bind them with withParameters");
    }
    return bound;
  }

  private String listed() {
    int shown = Math.min(names.size(), MOST_NAMED);
    String more = shown < names.size() ? " and " + (names.size() - shown) + " more" : "";
    return "(" + String.join(", ", names.subList(0, shown)) + more + ")";
  }
}
