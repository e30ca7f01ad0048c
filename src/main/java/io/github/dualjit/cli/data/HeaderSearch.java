package io.github.dualjit.cli.data;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header and the separator together. The header is the line that names the columns wanted
 * and has their numbers below it, so a title or a block of settings may look like anything.
 */
final class HeaderSearch {
  private static final int MOST_LINES = 1000;
  private static final int ROWS_SAMPLED = 8;
  private static final int MOST_LINES_IN_A_HEADER = 20;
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
  private final Set<String> wanted = new HashSet<>();
  private final List<Integer> lineStarts = new ArrayList<>();
  private List<Separator> separators = List.of(Separator.values());
  private int firstLine = 1;

  HeaderSearch(DataText file, DataOptions options, Collection<String> names) {
    this.file = file;
    for (String name : names) {
      if (Cell.parse(name) == null) {
        wanted.add(Header.normalize(name).toLowerCase(Locale.ROOT));
      }
    }
    int offset = 0;
    for (; firstLine <= options.skip() && offset < file.text().length(); firstLine++) {
      offset = file.nextLine(offset);
    }
    for (Separator separator : Separator.values()) {
      if (file.text().startsWith("sep=" + separator.character + "\n", offset)) { // Excel's line
        separators = List.of(separator);
      }
    }
    if (options.separator() != null) {
      separators = List.of(options.separator());
    }
    lineStarts.add(offset);
    while (lineStarts.size() <= MOST_LINES && offset < file.text().length()) {
      offset = file.nextLine(offset);
      lineStarts.add(offset);
    }
  }

  Header find() {
    Candidate named = byNames();
    if (named != null && named.headsATable) {
      return named.header;
    }
    Header shaped = byShape();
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
                    + MOST_LINES
                    + " lines from line ")
                + (firstLine + "; expected a header and rows below it. If they come later, use")
                + " --skip LINES");
  }

  private @Nullable Candidate byNames() {
    Candidate best = null;
    for (int index = 0; index < lineStarts.size() - 1; index++) {
      for (Separator separator : separators) {
        for (Header header : readings(index, separator)) {
          Candidate candidate = judge(header);
          if (candidate != null && (best == null || beats(candidate, best))) {
            best = candidate;
          }
        }
      }
      if (best != null
          && best.headsATable
          && best.textRows == 0
          && best.matches >= Math.min(2, wanted.size())) {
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

  /** The ways in which a line can be cut into headings. */
  private List<Header> readings(int index, Separator separator) {
    int end = recordEnd(index);
    String record = text(index, end);
    List<List<String>> cuts = new ArrayList<>();
    // NumPy and gnuplot put the header in a comment. But # can also head a column of row numbers.
    String bare = record.replaceFirst("^ *+[#%]++", "");
    for (String text : bare.equals(record) ? List.of(record) : List.of(bare, record)) {
      Row row = Rows.split(text, separator, firstLine + index);
      if (separator == Separator.SPACE && row.cell(0).endsWith(":")) { // a label: "Data: y x"
        cuts.add(row.cells().subList(1, row.cells().size()));
      }
      cuts.add(row.cells());
      if (separator == Separator.SPACE) {
        cuts.add(row.joinedAtSingleSpaces().cells());
        cuts.add(joinedToUnits(row.cells()));
      }
    }
    return cuts.stream()
        .distinct()
        .map(
            cut ->
                new Header(separator, cut, firstLine + index, lineStarts.get(end), firstLine + end))
        .toList();
  }

  /** The index after a record's last line: a quoted heading may hold line breaks. */
  private int recordEnd(int index) {
    long quotes = 0;
    int last = Math.min(lineStarts.size() - 1, index + MOST_LINES_IN_A_HEADER);
    for (int end = index + 1; end <= last; end++) {
      quotes += text(end - 1, end).chars().filter(c -> c == '"').count();
      if (quotes % 2 == 0) {
        boolean opensACell = text(index, index + 1).matches("(?s)(.*[,;|\t ])?\"[^\"]*");
        return opensACell ? end : index + 1;
      }
    }
    return index + 1;
  }

  private String text(int fromIndex, int toIndex) {
    return file.text().substring(lineStarts.get(fromIndex), lineStarts.get(toIndex));
  }

  private static List<String> joinedToUnits(List<String> words) {
    List<String> headings = new ArrayList<>();
    for (String word : words) {
      boolean unit = !headings.isEmpty() && (word.startsWith("(") || word.startsWith("["));
      headings.add(unit ? headings.remove(headings.size() - 1) + " " + word : word);
    }
    return headings;
  }

  private @Nullable Candidate judge(Header header) {
    Set<String> found = new HashSet<>();
    List<Integer> columns = new ArrayList<>();
    for (int column = 0; column < header.width(); column++) {
      String heading = header.headings().get(column).toLowerCase(Locale.ROOT);
      String name = wanted.contains(heading) ? heading : Header.withoutUnit(heading);
      if (wanted.contains(name)) {
        found.add(name);
        columns.add(column);
      }
    }
    if (found.isEmpty()) {
      return null;
    }
    List<Row> sample = sample(header);
    int textRows = 0;
    while (textRows < sample.size() && sample.get(textRows).numbers() == 0) {
      textRows++;
    }
    boolean headsATable = false;
    for (Row row : sample) {
      headsATable |=
          header.fits(row) && columns.stream().anyMatch(c -> Cell.parse(row.cell(c)) != null);
    }
    return new Candidate(header, found.size(), headsATable && textRows <= 2, textRows);
  }

  private List<Row> sample(Header header) {
    List<Row> sample = new ArrayList<>();
    Rows rows = header.rows(file);
    try {
      for (Row row = rows.next(); row != null && sample.size() < ROWS_SAMPLED; row = rows.next()) {
        if (!row.isComment()) {
          sample.add(header.align(row));
        } else if (row.line() > header.line() + MOST_LINES) {
          break;
        }
      }
    } catch (DataException brokenQuote) {
      return sample; // reported when the rows are read, if this is the header
    }
    return sample;
  }

  /** Without names to go by, the table is the rows as wide as most of those with numbers. */
  private @Nullable Header byShape() {
    Header best = null;
    long mostNumbers = 0;
    for (Separator separator : separators) {
      List<Row> rows = new ArrayList<>();
      for (int index = 0; index < lineStarts.size() - 1; index++) {
        Row row = Rows.split(text(index, index + 1), separator, firstLine + index);
        if (!row.cell(0).startsWith("#") && !row.isComment() && row.numbers() > 0) {
          rows.add(row);
        }
      }
      if (rows.isEmpty()) {
        continue;
      }
      int width =
          rows.stream().map(row -> row.cells().size()).sorted().toList().get(rows.size() / 2);
      rows.removeIf(row -> row.cells().size() != width);
      long numbers = rows.stream().mapToLong(Row::numbers).sum();
      if (numbers > mostNumbers) {
        mostNumbers = numbers;
        best = headerAbove(rows.get(0), separator);
      }
    }
    return best;
  }

  private Header headerAbove(Row first, Separator separator) {
    int index = first.line() - firstLine;
    int above = index - 1;
    while (above >= 0 && text(above, above + 1).isBlank()) {
      above--;
    }
    if (above >= 0) {
      for (Header header : readings(above, separator)) {
        if (header.width() > 0 && header.dataLine() <= first.line() && header.fits(first)) {
          return header;
        }
      }
    }
    List<String> unnamed = Collections.nCopies(first.cells().size(), "");
    return new Header(separator, unnamed, first.line(), lineStarts.get(index), first.line());
  }
}
