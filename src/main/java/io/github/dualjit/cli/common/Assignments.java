package io.github.dualjit.cli.common;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.text.Formula;
import io.github.dualjit.text.FormulaException;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names with numbers, from text such as {@code x[0..9]=1,y=-2,z=pi/4}. */
public final class Assignments {
  private static final Pattern RANGE =
      Pattern.compile("([^\\[]+)\\[([0-9]{1,9})\\.\\.([0-9]{1,9})]");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]+)?");

  private final String option;
  private final Map<String, Double> values = new LinkedHashMap<>();

  private Assignments(String option) {
    this.option = option;
  }

  /**
   * Reads every use of one option.
   *
   * @param option its name, for messages
   * @param lists what followed each use
   */
  public static Assignments parse(String option, List<String> lists) {
    Assignments read = new Assignments(option);
    for (String list : lists) {
      for (String item : items(list)) {
        read.add(item);
      }
    }
    return read;
  }

  /** The names, in the order given. */
  public List<String> names() {
    return List.copyOf(values.keySet());
  }

  /** A new array of their values. */
  public double[] values() {
    double[] numbers = new double[values.size()];
    int at = 0;
    for (double value : values.values()) {
      numbers[at++] = value;
    }
    return numbers;
  }

  /** Splits at the commas that are outside brackets, and drops blank items. */
  private static List<String> items(String list) {
    List<String> items = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int at = 0; at <= list.length(); at++) {
      char c = at < list.length() ? list.charAt(at) : ',';
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (at == list.length() || (c == ',' && depth <= 0)) {
        items.add(list.substring(start, at).strip());
        start = at + 1;
      }
    }
    items.removeAll(List.of(""));
    return items;
  }

  private void add(String item) {
    int equals = item.indexOf('=');
    if (equals < 0) {
      boolean decimalComma = !values.isEmpty() && Character.isDigit(item.charAt(0));
      throw fault(
          ("expected NAME=VALUE, but got " + Names.quote(item))
              + (decimalComma ? "; write a decimal point, as in x=2.5" : ""));
    }
    String name = item.substring(0, equals).strip();
    double value = number(name, item.substring(equals + 1).strip());
    Matcher range = RANGE.matcher(name);
    if (!range.matches()) {
      put(name, value);
      return;
    }
    int first = Integer.parseInt(range.group(2));
    int last = Integer.parseInt(range.group(3));
    if (last < first) {
      throw fault("the range " + Names.quote(name) + " is empty");
    }
    int most = Limits.standard().rangeTerms();
    if (last - first >= most - values.size()) {
      throw fault(Names.quote(name) + " makes too many names: the limit is " + most);
    }
    for (int subscript = first; subscript <= last; subscript++) {
      put(range.group(1) + "[" + subscript + "]", value);
    }
  }

  private void put(String name, double value) {
    try {
      Names.requireValid(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(option + ": " + e.getMessage(), e);
    }
    if (values.put(name, value) != null) {
      throw fault(Names.quote(name) + " is given twice");
    }
  }

  private double number(String name, String text) {
    if (DECIMAL.matcher(text).matches()) {
      return Double.parseDouble(text);
    }
    // These would start a second statement or a comment, and so hide what follows.
    if (text.matches("(?s).*[;=#\\v].*")) {
      throw fault(notANumber(name, text) + "; put a comma between pairs");
    }
    Model constant;
    try {
      constant =
          Formula.parse(
              text.replaceFirst("^([-+]?)(?i:inf|infinity)$", "$1inf")
                  .replaceFirst("^(?i:nan)$", "NaN"),
              List.of(),
              List.of());
    } catch (FormulaException e) {
      throw new IllegalArgumentException(option + ": " + notANumber(name, text), e);
    }
    return Jit.standard().with(Backend.INTERPRETER).value(constant).evaluate(new double[0]);
  }

  private static String notANumber(String name, String text) {
    return "expected a number for " + Names.quote(name) + ", but got " + Names.quote(text);
  }

  private IllegalArgumentException fault(String cause) {
    return new IllegalArgumentException(option + ": " + cause);
  }
}
