package io.github.dualjit.tree;

/** Writes numbers as formula text. */
public final class NumberText {
  private NumberText() {}

  /** Short text that reads back as the same double, in every locale. */
  public static String text(double value) {
    if (value == Math.rint(value) && Math.abs(value) < 1e15) {
      return Double.compare(value, -0.0) == 0 ? "-0.0" : Long.toString((long) value);
    }
    return Double.toString(value).replace(".0E", "E").replace('E', 'e');
  }
}
