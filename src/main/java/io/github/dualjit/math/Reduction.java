package io.github.dualjit.math;

/**
 * The ways to reduce neighbouring elements of an array to one value. Each names a static method
 * {@code (array, from, count)} that has a form for doubles and one for floats.
 */
public enum Reduction {
  SUM(Sums.class, "unordered"),
  ORDERED_SUM(Sums.class, "ordered"),
  WIDE_FRACTION(Wide.class, "totalFraction"),
  WIDE_EXPONENT(Wide.class, "totalExponent"),
  FIRST_GREATEST(Extremes.class, "firstGreatest"),
  LAST_GREATEST(Extremes.class, "lastGreatest");

  private final Class<?> owner;
  private final String method;

  Reduction(Class<?> owner, String method) {
    this.owner = owner;
    this.method = method;
  }

  public Class<?> owner() {
    return owner;
  }

  public String method() {
    return method;
  }

  /** Whether the method returns an {@code int} rather than an element's type. */
  public boolean isWhole() {
    return this == FIRST_GREATEST || this == LAST_GREATEST;
  }

  /** Reduces part of a {@code double[]} or a {@code float[]}. */
  public double apply(Object array, int from, int count) {
    if (array instanceof double[] doubles) {
      return switch (this) {
        case SUM -> Sums.unordered(doubles, from, count);
        case ORDERED_SUM -> Sums.ordered(doubles, from, count);
        case WIDE_FRACTION -> Wide.totalFraction(doubles, from, count);
        case WIDE_EXPONENT -> Wide.totalExponent(doubles, from, count);
        case FIRST_GREATEST -> Extremes.firstGreatest(doubles, from, count);
        case LAST_GREATEST -> Extremes.lastGreatest(doubles, from, count);
      };
    }
    float[] floats = (float[]) array;
    return switch (this) {
      case SUM -> Sums.unordered(floats, from, count);
      case ORDERED_SUM -> Sums.ordered(floats, from, count);
      case WIDE_FRACTION -> Wide.totalFraction(floats, from, count);
      case WIDE_EXPONENT -> Wide.totalExponent(floats, from, count);
      case FIRST_GREATEST -> Extremes.firstGreatest(floats, from, count);
      case LAST_GREATEST -> Extremes.lastGreatest(floats, from, count);
    };
  }
}
