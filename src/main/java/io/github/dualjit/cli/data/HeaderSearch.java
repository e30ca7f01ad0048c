package io.github.dualjit.cli.data;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header and the separator together. The header is the line that names the columns wanted
 * and has their numbers below it, so a title or a block of settings may look like anything.
 */
final class HeaderSearch {
  private static final int ROWS_SAMPLED = 8;
  private static final Comparator<Candidate> MERIT =
      Comparator.comparing(Candidate::headsATable)
          .thenComparingInt(Candidate::matches)
          .thenComparingInt(candidate -> -candidate.textRows);

  /**
   * A reading of one line as the header.
   *
   * @param matches how many of the wanted names it has
   * @param headsATable whether a row as wide as it, with a number under a wanted name, comes soon
   * @param textRows the rows without numbers straight below it
   */
  private record Candidate(Header header, int matches, boolean headsATable, int textRows) {}

  private final DataText file;
  private final TopLines lines;
  private final WantedNames wanted;
  private final RowNames rowNames;

  HeaderSearch(DataText file, TopLines lines, Collection<String> names) {
    this.file = file;
    this.lines = lines;
    wanted = new WantedNames(names);
    rowNames = new RowNames(file, lines, wanted);
  }

  Header find() {
    Candidate named = byNames();
    if (named != null && named.headsATable) {
      return named.header;
    }
    Header shaped = new ShapeSearch(lines, rowNames).find();
    if (shaped != null) {
      shaped = Objects.requireNonNullElse(aboveUnits(shaped), shaped);
    }
    if (named != null
        && (shaped == null || !shaped.isPresent() || shaped.line() == named.header.line())) {
      return named.header;
    }
    if (shaped != null) {
      return shaped;
    }
    throw new DataException(
        file.text().isBlank()
            ? file.name() + " is empty"
            : (file.name()
                    + ": found no table of numbers in the "
                    + TopLines.MOST_LINES
                    + " lines from line ")
                + (lines.firstLine()
                    + "; expected a header and rows below it. If they come later, use")
                + " --skip LINES");
  }

  private @Nullable Candidate byNames() {
    Candidate best = null;
    for (int index = 0; index < lines.count(); index++) {
      for (Separator separator : lines.separators()) {
        for (Header header : lines.readings(index, separator)) {
          Candidate candidate = judge(header);
          if (candidate != null && (best == null || beats(candidate, best))) {
            best = candidate;
          }
        }
      }
      if (best != null
          && best.headsATable
          && best.textRows == 0
          && best.matches >= Math.min(2, wanted.count())) {
        break;
      }
    }
    return best;
  }

  // Passing over a header for a copy of it further down would drop the rows between them.
  private boolean beats(Candidate later, Candidate best) {
    boolean copy = later.header.headings().equals(best.header.headings());
    boolean nothingBetween = later.header.line() <= best.header.dataLine() + best.textRows;
    return (!copy || nothingBetween) && MERIT.compare(later, best) > 0;
  }

  private @Nullable Candidate judge(Header reading) {
    int matches = wanted.countIn(reading);
    if (matches == 0 || aboveUnits(reading) != null) {
      return null;
    }
    Header header = rowNames.placeHeadings(reading);
    List<Integer> columns = wanted.columnsIn(header);
    List<Row> sample = header.sample(file, ROWS_SAMPLED);
    int textRows = 0;
    while (textRows < sample.size() && sample.get(textRows).values() == 0) {
      textRows++;
    }
    boolean headsATable = false;
    for (Row row : sample) {
      headsATable |= header.fits(row) && columns.stream().anyMatch(c -> Cell.isValue(row.cell(c)));
    }
    return new Candidate(header, matches, headsATable && textRows <= 2, textRows);
  }

  /**
   * The header above a line that is mostly units, or null if there is none. Symbols such as s and V
   * are headings after all where they alone are asked for.
   */
  private @Nullable Header aboveUnits(Header line) {
    List<String> cells = line.headings().stream().filter(cell -> !Cell.isMissing(cell)).toList();
    int above = lines.above(lines.indexOf(line.line()), line.separator());
    if (above < 0
        || cells.isEmpty()
        || 2 * cells.stream().filter(Headings::isUnit).count() <= cells.size()) {
      return null;
    }
    for (Header header : lines.readings(above, line.separator())) {
      long words = header.headings().stream().filter(Cell::isWord).count();
      if (header.width() == line.width()
          && words >= cells.size()
          && header.dataLine() <= line.line()) {
        boolean isAskedFor =
            wanted.isAnySpelledIn(line) && !wanted.goByNumber() && wanted.countIn(header) == 0;
        return isAskedFor ? null : header;
      }
    }
    return null;
  }
}
