package io.github.dualjit.cli.data;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.Reader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The records from some line of a text onward, as FastCSV splits them. */
final class Rows {
  private static final int LONGEST_CELL = 1 << 24;

  private final DataText file;
  private final Builder builder;
  private final Iterator<Row> records;

  Rows(DataText file, Separator separator, int offset, int line) {
    this.file = file;
    builder = new Builder(separator, line);
    records =
        format(separator)
            .commentStrategy(CommentStrategy.READ)
            .build(builder, new Tail(file.text(), offset, separator))
            .iterator();
  }

  /** Splits one record, in which # is nothing special. A broken one has no cells. */
  static Row split(String record, Separator separator, int line) {
    Builder builder = new Builder(separator, line);
    String text = separator == Separator.SPACE ? record.replace("\t", "  ") : record;
    try {
      return format(separator).ofSingleCsvRecord(builder, text);
    } catch (CsvParseException emptyOrBroken) {
      rethrowUnlessOfTheText(emptyOrBroken);
      return new Row(line, List.of(), new BitSet(0), false, -1);
    }
  }

  private static CsvReader.CsvReaderBuilder format(Separator separator) {
    return CsvReader.builder()
        .fieldSeparator(separator.character)
        .trimWhitespacesAroundQuotes(true)
        .maxBufferSize(LONGEST_CELL)
        .allowExtraFields(true)
        .allowMissingFields(true);
  }

  /** The next record that is not blank, or null at the end. */
  @Nullable Row next() {
    try {
      while (records.hasNext()) {
        Row row = records.next();
        if (!row.isBlank()) {
          return row;
        }
      }
      return null;
    } catch (CsvParseException e) {
      rethrowUnlessOfTheText(e);
      String place = file.place(builder.line) + ", column " + (builder.cells.size() + 1);
      throw new DataException(place + ": " + describe(e));
    }
  }

  /** FastCSV wraps whatever is thrown while it reads, even an {@link OutOfMemoryError}. */
  private static void rethrowUnlessOfTheText(CsvParseException failure) {
    if (failure.getCause() instanceof Error error) {
      throw error;
    }
    if (failure.getCause() instanceof RuntimeException other
        && !(other instanceof CsvParseException)) {
      throw other;
    }
  }

  /** Only their words tell FastCSV's faults apart. */
  private static String describe(CsvParseException failure) {
    String cause =
        String.valueOf(Objects.requireNonNullElse(failure.getCause(), failure).getMessage());
    if (cause.contains("after closing quote")) {
      return "a quoted cell does not end at a closing quote; close it, and write a quote"
          + " inside it as \"\"";
    }
    return cause.contains("buffer size")
        ? "a cell is longer than "
            + LONGEST_CELL
            + " characters; check the separator, and that any quote is closed"
        : cause;
  }

  private static final class Builder extends CsvCallbackHandler<Row> {
    private final Separator separator;
    private final int firstLine;
    private int line;
    private List<String> cells = new ArrayList<>();
    private BitSet oneSpaceBefore = new BitSet(0);
    private boolean afterCell;
    private boolean commented;
    private int wrapped;

    Builder(Separator separator, int firstLine) {
      this.separator = separator;
      this.firstLine = firstLine;
    }

    @Override
    protected void beginRecord(long startingLineNumber) {
      line = firstLine + (int) startingLineNumber - 1;
      cells = new ArrayList<>();
      oneSpaceBefore = separator == Separator.SPACE ? new BitSet() : oneSpaceBefore;
      afterCell = false;
      commented = false;
      wrapped = -1;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
      int start = offset;
      int end = offset + length;
      for (int i = start; quoted && wrapped < 0 && i < end; i++) {
        wrapped = buffer[i] == '\n' ? cells.size() : -1;
      }
      while (start < end && isBlank(buffer[start])) {
        start++;
      }
      while (start < end && isBlank(buffer[end - 1])) {
        end--;
      }
      if (separator == Separator.SPACE) {
        if (start == end && !quoted) {
          afterCell = false;
          return;
        }
        oneSpaceBefore.set(cells.size(), afterCell);
        afterCell = true;
        commented |= cells.isEmpty() && !quoted && buffer[start] == '#';
      }
      cells.add(new String(buffer, start, end - start));
    }

    private static boolean isBlank(char c) {
      return c <= ' ' || (c > 127 && (Character.isSpaceChar(c) || c == '\u200B'));
    }

    // Read as a line of its own, so that a stray quote in a comment cannot swallow the next.
    @Override
    protected void setComment(char[] buffer, int offset, int length) {
      Row row = split("#" + new String(buffer, offset, length), separator, line);
      cells = row.cells();
      oneSpaceBefore = row.oneSpaceBefore();
      commented = true;
    }

    @Override
    protected void setEmpty() {}

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return cells.size();
    }

    @Override
    protected Row buildRecord() {
      return new Row(line, cells, oneSpaceBefore, commented, wrapped);
    }
  }

  /** The end of a text, without a copy. Among aligned spaces, a tab is one more of them. */
  private static final class Tail extends Reader {
    private final String text;
    private final boolean tabsAreSpaces;
    private int offset;

    Tail(String text, int offset, Separator separator) {
      this.text = text;
      this.offset = offset;
      tabsAreSpaces = separator == Separator.SPACE;
    }

    @Override
    public int read(char[] buffer, int start, int length) {
      if (offset == text.length()) {
        return -1;
      }
      int count = Math.min(length, text.length() - offset);
      text.getChars(offset, offset + count, buffer, start);
      offset += count;
      for (int i = start; tabsAreSpaces && i < start + count; i++) {
        buffer[i] = buffer[i] == '\t' ? ' ' : buffer[i];
      }
      return count;
    }

    @Override
    public void close() {}
  }
}
