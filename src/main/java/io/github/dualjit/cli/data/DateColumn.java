package io.github.dualjit.cli.data;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column's dates or times, as numbers. Dates count from the earliest in all the columns read,
 * so that two columns can be subtracted. Times without a date count from midnight.
 */
final class DateColumn implements ValueColumn {
  private static final int DAY = 86_400;

  private final DataText file;
  private final Header header;
  private final int column;
  private final boolean isOrderStated;

  /** Each row's day since 1970, in each order that all the rows so far allow. */
  private final Map<DateOrder, IntStream.Builder> daysByOrder = new EnumMap<>(DateOrder.class);

  private final DoubleStream.Builder times = DoubleStream.builder();
  private Stamp tried = new Stamp(null, 0, null);
  private @Nullable Stamp first;
  private @Nullable Row firstRow;
  private @Nullable Row ambiguous;
  private boolean hasTimes;
  private boolean isDotted;
  private int @Nullable [] days;
  private double @Nullable [] seconds;

  DateColumn(DataText file, Header header, int column, @Nullable DateOrder stated) {
    this.file = file;
    this.header = header;
    this.column = column;
    isOrderStated = stated != null;
    for (DateOrder order : stated == null ? List.of(DateOrder.values()) : List.of(stated)) {
      daysByOrder.put(order, IntStream.builder());
    }
  }

  @Override
  public boolean tryRow(Row row) {
    Stamp stamp = Stamp.parse(row.cell(column));
    tried = stamp == null ? tried : stamp;
    return stamp != null;
  }

  @Override
  public String expected() {
    return "a date or a time";
  }

  @Override
  public void keep(Row row) {
    if (first == null || firstRow == null) {
      first = tried;
      firstRow = row;
    }
    DateText date = tried.date();
    ZoneOffset offset = tried.offset();
    if ((date == null) != (first.date() == null) || (offset == null) != (first.offset() == null)) {
      throw fault(
          row,
          (" and " + DataText.quote(firstRow.cell(column)) + " on line " + firstRow.line())
              + (" cannot be compared, since only one has a "
                  + ((date == null) != (first.date() == null) ? "date" : "time zone")));
    }
    double time = tried.seconds() - (offset == null ? 0 : offset.getTotalSeconds());
    times.add(time);
    hasTimes |= time != 0;
    if (date != null) {
      keepDay(date, row);
    }
  }

  private void keepDay(DateText date, Row row) {
    LocalDate previous = null;
    for (DateOrder order : DateOrder.values()) {
      IntStream.Builder kept = daysByOrder.get(order);
      LocalDate day = kept == null ? null : date.in(order, isOrderStated);
      if (kept == null || day == null) {
        daysByOrder.remove(order);
        continue;
      }
      kept.add((int) day.toEpochDay());
      if (ambiguous == null && previous != null && !previous.equals(day)) {
        ambiguous = row;
        isDotted = date.dotted();
      }
      previous = day;
    }
    if (daysByOrder.isEmpty()) {
      throw fault(
          row,
          " is not a day of the calendar, with day and month in the order of "
              + (isOrderStated ? "--date-order" : "the rows above"));
    }
  }

  /** Empty for times without a date. */
  private int[] days() {
    if (days == null) {
      boolean byCustom = isDotted && daysByOrder.containsKey(DateOrder.DMY);
      if (ambiguous != null && daysByOrder.size() > 1 && !byCustom) {
        throw fault(
            ambiguous,
            " is an ambiguous date, and no row shows the order of day and month; say which with "
                + daysByOrder.keySet().stream()
                    .map(order -> "--date-order " + order.word())
                    .collect(Collectors.joining(" or ")));
      }
      days = daysByOrder.values().iterator().next().build().toArray();
      daysByOrder.clear();
    }
    return days;
  }

  private double[] seconds() {
    if (seconds == null) {
      seconds = times.build().toArray();
    }
    return seconds;
  }

  @Override
  public double[] finish(List<ValueColumn> all, Consumer<String> notes) {
    String subject = file.name() + ", " + header.describe(column) + ": took the ";
    if (days().length == 0) {
      notes.accept(
          subject + "times for seconds since 0:00:00, reading 1:30 as 1:30:00" + midnightDoubt());
      return seconds();
    }
    long originDay = days()[0];
    double originTime = seconds()[0];
    boolean inSeconds = false;
    for (ValueColumn each : all) {
      if (each instanceof DateColumn other && other.days().length > 0) {
        inSeconds |= other.hasTimes;
        for (int row = 0; row < other.days().length; row++) {
          if (other.since(originDay, originTime, row) < 0) {
            originDay = other.days()[row];
            originTime = other.seconds()[row];
          }
        }
      }
    }
    double[] values = new double[days().length];
    for (int row = 0; row < values.length; row++) {
      values[row] = since(originDay, originTime, row) / (inSeconds ? 1 : DAY);
    }
    LocalDate date = LocalDate.ofEpochDay(originDay);
    LocalDateTime moment = date.atStartOfDay().plusNanos(Math.round(originTime * 1e9));
    notes.accept(
        subject
            + (inSeconds
                ? "timestamps for seconds since "
                    + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment)
                : "dates for days since " + date)
            + (tried.offset() == null ? "" : " UTC"));
    return values;
  }

  // Days and seconds are subtracted apart, which keeps the digits of a fraction of a second.
  private double since(long day, double time, int row) {
    return (days()[row] - day) * DAY + (seconds()[row] - time);
  }

  private String midnightDoubt() {
    double[] clock = seconds();
    boolean fallsBack =
        IntStream.range(1, clock.length).anyMatch(row -> clock[row] < clock[row - 1] - 0.5 * DAY);
    return fallsBack
        ? "; they fall back by over 12 hours, so if they pass midnight, add the dates"
        : "";
  }

  private DataException fault(Row row, String predicate) {
    return file.fault(
        row.line(), header.describe(column), DataText.quote(row.cell(column)) + predicate);
  }
}
