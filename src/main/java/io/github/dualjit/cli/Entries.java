package io.github.dualjit.cli;

import io.github.dualjit.kernel.Sparsity;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A computed matrix of derivatives, without its structural zeros. */
final class Entries {
  final int rows;
  final int columns;
  private final boolean symmetric;

  /** Each entry's row-major position, ascending. A symmetric matrix keeps its lower triangle. */
  private final long[] places;

  private final double[] values;

  private Entries(int rows, int columns, boolean symmetric, long[] places, double[] values) {
    this.rows = rows;
    this.columns = columns;
    this.symmetric = symmetric;
    this.places = places;
    this.values = values;
  }

  static Entries of(Sparsity layout, double[] values, boolean symmetric) {
    long[] places = new long[values.length];
    Arrays.setAll(
        places, entry -> (long) layout.row(entry) * layout.columnCount() + layout.column(entry));
    return new Entries(layout.rowCount(), layout.columnCount(), symmetric, places, values);
  }

  /** A dense kernel does not tell structural zeros from others, so all are left out. */
  static Entries ofDense(int rows, int columns, double[] matrix, boolean symmetric) {
    long[] places =
        IntStream.range(0, matrix.length)
            .filter(at -> matrix[at] != 0 && !(symmetric && at % columns > at / columns))
            .asLongStream()
            .toArray();
    double[] values = Arrays.stream(places).mapToDouble(at -> matrix[(int) at]).toArray();
    return new Entries(rows, columns, symmetric, places, values);
  }

  static Entries ofRow(double[] values) {
    return new Entries(
        1, values.length, false, LongStream.range(0, values.length).toArray(), values);
  }

  int size() {
    return places.length;
  }

  int row(int entry) {
    return (int) (places[entry] / columns);
  }

  int column(int entry) {
    return (int) (places[entry] % columns);
  }

  double get(int row, int column) {
    boolean mirrored = symmetric && column > row;
    return at(mirrored ? (long) column * columns + row : (long) row * columns + column);
  }

  private double at(long place) {
    int entry = Arrays.binarySearch(places, place);
    return entry < 0 ? 0 : values[entry];
  }

  /** The first entry that is not finite, or -1. */
  int firstNotFinite() {
    for (int entry = 0; entry < values.length; entry++) {
      if (!Double.isFinite(values[entry])) {
        return entry;
      }
    }
    return -1;
  }

  /** The difference, with an entry wherever either matrix has one. */
  Entries minus(Entries other) {
    long[] union =
        LongStream.concat(Arrays.stream(places), Arrays.stream(other.places))
            .sorted()
            .distinct()
            .toArray();
    double[] differences = new double[union.length];
    Arrays.setAll(differences, entry -> difference(at(union[entry]), other.at(union[entry])));
    return new Entries(rows, columns, symmetric, union, differences);
  }

  /** Equal infinities do not differ. */
  static double difference(double a, double b) {
    return a == b ? 0 : a - b;
  }

  /** Full rows, each made when it is asked for. */
  List<double[]> denseRows() {
    return new AbstractList<>() {
      @Override
      public int size() {
        return rows;
      }

      @Override
      public double[] get(int row) {
        double[] dense = new double[columns];
        Arrays.setAll(dense, column -> Entries.this.get(row, column));
        return dense;
      }
    };
  }
}
