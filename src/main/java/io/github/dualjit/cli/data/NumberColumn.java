package io.github.dualjit.cli.data;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One column's numbers. Those such as 1,234 wait until the whole file has shown what they mean. */
final class NumberColumn implements ValueColumn {
  private static final String SETTLE = "; say which with --decimal point or --decimal comma";

  private record Example(int line, String text) {}

  private final DataText file;
  private final Header header;
  private final int column;
  private final @Nullable DecimalMark stated;
  private final Map<DecimalMark, Example> certain = new EnumMap<>(DecimalMark.class);
  private final Map<DecimalMark, Example> ambiguous = new EnumMap<>(DecimalMark.class);
  private final Map<DecimalMark, BitSet> ambiguousRows = new EnumMap<>(DecimalMark.class);
  private final Set<DecimalMark> seenGrouping = EnumSet.noneOf(DecimalMark.class);
  private boolean hasBareWholeNumbers;
  private double[] values = new double[64];
  private int size;
  private @Nullable Cell tried;

  NumberColumn(DataText file, Header header, int column, @Nullable DecimalMark stated) {
    this.file = file;
    this.header = header;
    this.column = column;
    this.stated = stated;
  }

  @Override
  public boolean tryRow(Row row) {
    tried = Cell.parse(row.cell(column));
    return tried != null && Double.isFinite(tried.value());
  }

  @Override
  public String expected() {
    return "a finite number";
  }

  @Override
  public void keep(Row row) {
    Cell cell = Objects.requireNonNull(tried);
    DecimalMark mark = cell.mark();
    if (mark == null) {
      hasBareWholeNumbers |= cell.value() != 0;
    } else {
      Map<DecimalMark, Example> examples = cell.ambiguous() ? ambiguous : certain;
      if (!examples.containsKey(mark)) {
        examples.put(mark, new Example(row.line(), row.cell(column)));
      }
      if (cell.ambiguous()) {
        ambiguousRows.computeIfAbsent(mark, unused -> new BitSet()).set(size);
      } else if (cell.grouped()) {
        seenGrouping.add(mark.other());
      }
    }
    if (size == values.length) {
      values = Arrays.copyOf(values, size + size / 2);
    }
    values[size++] = cell.value();
  }

  @Override
  public double[] finish(List<ValueColumn> columns, Consumer<String> notes) {
    List<NumberColumn> all =
        columns.stream()
            .filter(NumberColumn.class::isInstance)
            .map(NumberColumn.class::cast)
            .toList();
    requireOneDecimalMark();
    for (Map.Entry<DecimalMark, BitSet> rows : ambiguousRows.entrySet()) {
      if (groupsThousands(rows.getKey(), all, notes)) {
        rows.getValue().stream().forEach(row -> values[row] = Math.rint(1000 * values[row]));
      }
    }
    values = Arrays.copyOf(values, size);
    if (size > 2 && Arrays.stream(values).allMatch(NumberColumn::spellsADate)) {
      notes.accept(
          (file.name() + ", " + header.describe(column) + ": took " + (long) values[0] + " and the")
              + " rest for plain numbers; if they are dates, write them as in 2025-01-31");
    }
    return values;
  }

  private static boolean spellsADate(double value) {
    DateText date =
        value > 19e6 && value < 21e6 && value == Math.rint(value)
            ? DateText.parse(Long.toString((long) value))
            : null;
    return date != null && date.in(DateOrder.YMD, false) != null;
  }

  private void requireOneDecimalMark() {
    for (Map.Entry<DecimalMark, Example> entry : certain.entrySet()) {
      Example found = entry.getValue();
      Example other = certain.get(entry.getKey().other());
      String cause = DataText.quote(found.text) + " needs a decimal " + entry.getKey().word();
      if (stated != null && stated != entry.getKey()) {
        throw fault(found.line, cause + ", but --decimal is " + stated.word());
      }
      if (stated == null && other != null && other.line < found.line) {
        throw fault(
            found.line,
            (cause + ", but " + DataText.quote(other.text) + " on line " + other.line)
                + (" needs a decimal " + entry.getKey().other().word() + "; use one of the two"));
      }
    }
  }

  private boolean groupsThousands(
      DecimalMark mark, List<NumberColumn> all, Consumer<String> notes) {
    if (stated != null) {
      return stated != mark;
    }
    if (certain.containsKey(mark)) {
      return false;
    }
    boolean isDecimal = all.stream().anyMatch(each -> each.certain.containsKey(mark));
    boolean otherIsDecimal = all.stream().anyMatch(each -> each.certain.containsKey(mark.other()));
    if (!isDecimal && all.stream().anyMatch(each -> each.seenGrouping.contains(mark))) {
      return true;
    }
    Example example = ambiguous.getOrDefault(mark, new Example(header.line(), ""));
    if (!otherIsDecimal && !ambiguous.containsKey(mark.other())) {
      boolean semicolons = header.separator() == Separator.SEMICOLON;
      if (isDecimal || (mark == DecimalMark.POINT && !semicolons)) {
        return false;
      }
      // Semicolons go with either habit, but 950 beside 1.200 looks like thousands.
      if (semicolons && !hasBareWholeNumbers) {
        notes.accept(
            (place(example.line) + ": took the " + mark.word() + " in ")
                + (DataText.quote(example.text) + " for a decimal mark; if it groups thousands,")
                + (" use --decimal " + mark.other().word()));
        return false;
      }
    }
    throw fault(
        example.line,
        ("the " + mark.word() + " in " + DataText.quote(example.text))
            + (" may be a decimal mark or may group thousands" + SETTLE));
  }

  private String place(int line) {
    return file.place(line) + ", " + header.describe(column);
  }

  private DataException fault(int line, String cause) {
    return file.fault(line, header.describe(column), cause);
  }
}
