package io.github.dualjit.jmh.rival;

/** Rows of hand-written dual numbers: two operands and a result that is allocated beforehand. */
public interface HandDuals {
  /** Returns rows whose numbers have 3, 4 or 8 partials. */
  static HandDuals of(int partials, int rows) {
    return switch (partials) {
      case 3 -> new Dual3.Rows(rows);
      case 4 -> new Dual4.Rows(rows);
      case 8 -> new Dual8.Rows(rows);
      default -> throw new IllegalArgumentException("expected 3, 4 or 8 partials: " + partials);
    };
  }

  void setX(int row, double value, double[] partials);

  void setY(int row, double value, double[] partials);

  /** Computes every row's result, and returns the first one's value. */
  double apply(Operation operation, double a);

  /** Returns a result's value, followed by its partials. */
  double[] result(int row);
}
