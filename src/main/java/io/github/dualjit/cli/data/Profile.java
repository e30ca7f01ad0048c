package io.github.dualjit.cli.data;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What the columns of a table usually hold, judging by some of its rows. */
final class Profile {
  private static final int ROWS_SAMPLED = 200;

  private final int rows;
  private final int[] numbers;
  private final int[] stamps;
  private final int[] texts;
  private final int usualCells;
  private final int remarksStart;

  Profile(List<Row> sample, int width) {
    rows = sample.size();
    numbers = new int[width];
    stamps = new int[width];
    texts = new int[width];
    for (Row row : sample) {
      for (int column = 0; column < Math.min(width, row.cells().size()); column++) {
        String cell = row.cell(column);
        if (Cell.parse(cell) != null) {
          numbers[column]++;
        } else if (Stamp.parse(cell) != null) {
          stamps[column]++;
        } else if (!Cell.isMissing(cell)) {
          texts[column]++;
        }
      }
    }
    usualCells =
        sample.stream()
            .mapToInt(row -> row.cells().size())
            .sorted()
            .skip(Math.max(0, rows - 1) / 2)
            .findFirst()
            .orElse(width);
    remarksStart = 1 + IntStream.range(0, width).filter(this::holdsValues).max().orElse(width - 1);
  }

  /** Of the first rows below a header that have values where they are wanted. */
  static Profile of(DataText file, Header header, List<Integer> wanted) {
    Predicate<Row> hasValues =
        row -> wanted.stream().anyMatch(column -> Cell.isValue(row.cell(column)));
    List<Row> sample =
        header.sample(file, ROWS_SAMPLED).stream()
            .dropWhile(hasValues.negate())
            .takeWhile(
                row ->
                    hasValues.test(row)
                        || wanted.stream().noneMatch(column -> Cell.isWord(row.cell(column))))
            .filter(hasValues)
            .toList();
    return new Profile(sample, header.width());
  }

  /** In most rows. */
  boolean holdsValues(int column) {
    return 2 * (numbers[column] + stamps[column]) > rows;
  }

  boolean holdsStamps(int column) {
    return stamps[column] > numbers[column];
  }

  /** Whether it has no more values than text, which is so of an empty column too. */
  boolean holdsText(int column) {
    return texts[column] >= numbers[column] + stamps[column];
  }

  int firstValueColumn() {
    return IntStream.range(0, numbers.length).filter(this::holdsValues).findFirst().orElse(0);
  }

  /** The column after the last that holds values. */
  int remarksStart() {
    return remarksStart;
  }

  int usualCells() {
    return usualCells;
  }

  /** Whether the row has no text among the columns of values, and no number straight after them. */
  boolean holdsValuesThenText(Row row) {
    return hasValuesInPlace(row) && Cell.parse(row.cell(remarksStart)) == null;
  }

  boolean hasValuesInPlace(Row row) {
    for (int column = 0; column < remarksStart; column++) {
      if (holdsValues(column) && !isOfItsKind(row, column) && !Cell.isMissing(row.cell(column))) {
        return false;
      }
    }
    return true;
  }

  /** Whether the row has a number in a column of numbers, or a date in one of dates. */
  boolean isOfItsKind(Row row, int column) {
    String cell = row.cell(column);
    return holdsStamps(column) ? Stamp.parse(cell) != null : Cell.parse(cell) != null;
  }

  boolean isEmpty(int column) {
    return texts[column] + numbers[column] + stamps[column] == 0;
  }
}
