package io.github.dualjit.cli.data;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Where a file's table starts, and what its columns are called.
 *
 * @param headings one for each column, and all empty in a file without a header
 * @param line the header's line, or the first row's in a file without one
 * @param dataOffset where the rows start
 * @param dataLine the line at that offset
 */
record Header(Separator separator, List<String> headings, int line, int dataOffset, int dataLine) {
  private static final Pattern SPACES = Pattern.compile("[\\p{Z}\\p{Cc}]+");
  private static final Pattern UNIT = Pattern.compile("(\\(|\\[(?![0-9]+])| /)");

  Header {
    headings = headings.stream().map(Header::normalize).toList();
  }

  /** One spelling for text that looks the same. */
  static String normalize(String heading) {
    return SPACES
        .matcher(Normalizer.normalize(heading, Normalizer.Form.NFC))
        .replaceAll(" ")
        .trim();
  }

  /** "t" for "t (s)", "t [s]" and "t / s". */
  static String withoutUnit(String heading) {
    return UNIT.split(heading, 2)[0].trim();
  }

  int width() {
    return headings.size();
  }

  boolean isPresent() {
    return dataLine > line;
  }

  /** "column 2 ('y')". */
  String describe(int column) {
    String heading = headings.get(column);
    return "column "
        + (column + 1)
        + (heading.isEmpty() ? "" : " (" + DataText.quote(heading) + ")");
  }

  /** The row as this table's columns cut it. */
  Row align(Row row) {
    if (separator != Separator.SPACE || row.cells().size() <= width()) {
      return row;
    }
    if (row.cell(width()).startsWith("#")) { // a remark after the numbers
      return new Row(
          row.line(), row.cells().subList(0, width()), row.oneSpaceBefore(), row.commented(), -1);
    }
    Row joined = row.joinedAtSingleSpaces();
    return joined.cells().size() == width() ? joined : row;
  }

  /** Whether the row has a cell for each heading, and no more. */
  boolean fits(Row row) {
    int named = width();
    while (named > 0 && headings.get(named - 1).isEmpty()) {
      named--;
    }
    return row.cells().size() >= named && row.filled() <= width();
  }

  Rows rows(DataText file) {
    return new Rows(file, separator, dataOffset, dataLine);
  }
}
