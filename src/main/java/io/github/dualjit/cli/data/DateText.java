package io.github.dualjit.cli.data;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A calendar date as a cell spells it. One such as 03/04/2025 means nothing until its whole column
 * has shown the order.
 *
 * @param orders those that the spelling allows
 * @param dotted whether it is written as 3.4.2025, which by custom has the day first
 */
record DateText(String first, String second, String third, Set<DateOrder> orders, boolean dotted) {
  private static final int FIRST_SHORT_YEAR = 1969; // as in POSIX
  private static final Set<DateOrder> YEAR_FIRST = Set.of(DateOrder.YMD);
  private static final Set<DateOrder> YEAR_LAST = Set.of(DateOrder.DMY, DateOrder.MDY);
  private static final String WEEKDAY = "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +)?";
  private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th)?";
  private static final String MONTH = "(\\p{L}{3,10})";
  private static final String YEAR = "(\\d{4}|\\d\\d)";
  private static final String GAP = "[-/., ]{0,3}";
  private static final Pattern NUMBERS =
      Pattern.compile(WEEKDAY + "(\\d{4}|\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4}|\\d\\d?)");
  private static final Pattern COMPACT = Pattern.compile("([12]\\d{3})(\\d\\d)(\\d\\d)");
  private static final Pattern YEAR_MONTH = Pattern.compile("([12]\\d{3})[-/](0[1-9]|1[0-2])");
  private static final Pattern MONTH_YEAR = Pattern.compile("(0?[1-9]|1[0-2])[-/]([12]\\d{3})");
  private static final Pattern DAY_NAME_YEAR =
      Pattern.compile(WEEKDAY + DAY + GAP + MONTH + GAP + YEAR);
  private static final Pattern NAME_DAY_YEAR =
      Pattern.compile(WEEKDAY + MONTH + GAP + DAY + "[-/., ]{1,3}" + YEAR);
  private static final Pattern YEAR_NAME_DAY =
      Pattern.compile("(\\d{4})" + GAP + MONTH + GAP + DAY);
  private static final Pattern NAME_YEAR = Pattern.compile(MONTH + GAP + "([12]\\d{3})");

  /** Null if the text is not spelled like a date. A month alone means its first day. */
  static @Nullable DateText parse(String text) {
    Matcher parts = NUMBERS.matcher(text);
    if (parts.matches()) {
      return ofNumbers(parts.group(1), parts.group(3), parts.group(4), parts.group(2));
    } else if (parts.usePattern(COMPACT).matches()) {
      return of(parts.group(1), parts.group(2), parts.group(3));
    } else if (parts.usePattern(YEAR_MONTH).matches()) {
      return of(parts.group(1), parts.group(2), "1");
    } else if (parts.usePattern(MONTH_YEAR).matches()) {
      return of(parts.group(2), parts.group(1), "1");
    } else if (parts.usePattern(DAY_NAME_YEAR).matches()) {
      return named(parts.group(3), parts.group(2), parts.group(1));
    } else if (parts.usePattern(NAME_DAY_YEAR).matches()) {
      return named(parts.group(3), parts.group(1), parts.group(2));
    } else if (parts.usePattern(YEAR_NAME_DAY).matches()) {
      return named(parts.group(1), parts.group(2), parts.group(3));
    }
    return parts.usePattern(NAME_YEAR).matches()
        ? named(parts.group(2), parts.group(1), "1")
        : null;
  }

  private static @Nullable DateText ofNumbers(
      String first, String second, String third, String mark) {
    if (first.length() == 4) {
      return third.length() == 4 ? null : of(first, second, third);
    }
    if (third.length() == 1) {
      return null;
    }
    boolean mayStartWithYear = mark.equals("-") && first.length() == 2 && third.length() == 2;
    Set<DateOrder> orders = mayStartWithYear ? EnumSet.allOf(DateOrder.class) : YEAR_LAST;
    return new DateText(first, second, third, orders, mark.equals("."));
  }

  private static @Nullable DateText named(String year, String name, String day) {
    int month = MonthNames.number(name);
    return month == 0 ? null : of(year, Integer.toString(month), day);
  }

  private static DateText of(String year, String month, String day) {
    return new DateText(year, month, day, YEAR_FIRST, false);
  }

  /**
   * The date in a column of this order, or null if there is no such day.
   *
   * @param stated whether the user gave the order, which then also lets a short year come first
   */
  @Nullable LocalDate in(DateOrder order, boolean stated) {
    DateOrder own = orders.size() == 1 ? DateOrder.YMD : order;
    if (!orders.contains(own) && !stated) {
      return null;
    }
    return switch (own) {
      case DMY -> date(third, second, first);
      case MDY -> date(third, first, second);
      case YMD -> date(first, second, third);
    };
  }

  private static @Nullable LocalDate date(String yearText, String monthText, String dayText) {
    int year = Integer.parseInt(yearText);
    if (yearText.length() <= 2) {
      year = FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
    }
    int month = Integer.parseInt(monthText);
    int day = Integer.parseInt(dayText);
    boolean exists = month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
    return exists ? LocalDate.of(year, month, day) : null;
  }
}
