package io.github.dualjit.cli.common;

import io.github.dualjit.Jit;
import io.github.dualjit.binding.DataArray;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.text.Formula;
import io.github.dualjit.text.FormulaException;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hipparchus.util.MultidimensionalCounter;
import org.jspecify.annotations.Nullable;

/** Names with numbers, from text such as {@code x[0..9]=1,W[1, 2]=-2,z=pi/4}. */
public final class Assignments {
  private static final Pattern ENTRIES = Pattern.compile("([^\\[]+)\\[([^\\[\\]]+)]");
  private static final Pattern RANGE = Pattern.compile("([0-9]{1,9}) *\\.\\. *([0-9]{1,9})");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]+)?");

  private final String option;
  private final Map<String, Double> values = new LinkedHashMap<>();

  /** Filled on first need, since a formula without declarations has none. */
  private final Map<String, List<String>> byStem = new LinkedHashMap<>();

  /**
   * Picks the number's text out of what follows the equals sign. Null if subscripts must be
   * numbers.
   */
  private final @Nullable UnaryOperator<String> labelledPart;

  private Assignments(String option, @Nullable UnaryOperator<String> labelledPart) {
    this.option = option;
    this.labelledPart = labelledPart;
  }

  /**
   * Reads every use of one option.
   *
   * @param option its name, for messages
   * @param lists what followed each use
   */
  public static Assignments parse(String option, List<String> lists) {
    return new Assignments(option, null).addAll(lists);
  }

  /**
   * The same where a subscript may be a label, as in {@code top[north]}, and the number is some
   * part of the text.
   */
  public static Assignments parseLabelled(
      String option, List<String> lists, UnaryOperator<String> part) {
    return new Assignments(option, part).addAll(lists);
  }

  private Assignments addAll(List<String> lists) {
    for (String list : lists) {
      items(list).forEach(this::add);
    }
    return this;
  }

  /** A name's own value, or else that of its whole array. */
  public OptionalDouble valueOf(String name) {
    Double value = values.getOrDefault(spaced(name), values.get(Names.stem(name)));
    return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
  }

  /** A label may have commas with any spaces, which an option does not keep. */
  private static String spaced(String name) {
    return name.replaceAll("\\s*,\\s*", ", ");
  }

  /** Refuses a name that is neither one of these nor the array of one. */
  public void requireAmong(List<String> known, String otherwise) {
    Set<String> allowed = new LinkedHashSet<>(known.stream().map(Assignments::spaced).toList());
    known.forEach(name -> allowed.add(Names.stem(name)));
    for (String name : values.keySet()) {
      if (!allowed.contains(name)) {
        throw fault(
            Names.quote(name)
                + " "
                + otherwise
                + " "
                + Names.list(known)
                + Names.suggestion(name, allowed));
      }
    }
  }

  public void requireFinite() {
    values.forEach(
        (name, value) -> {
          if (!Double.isFinite(value)) {
            throw fault(Names.quote(name) + " must be finite, but is " + Digits.of(value));
          }
        });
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

  /** The names without their subscripts, each once. */
  public Set<String> stems() {
    return byStem().keySet();
  }

  private Map<String, List<String>> byStem() {
    if (byStem.isEmpty()) {
      for (String name : values.keySet()) {
        byStem.computeIfAbsent(Names.stem(name), stem -> new ArrayList<>()).add(name);
      }
    }
    return byStem;
  }

  /**
   * The numbers of a declared input, row by row. Its bare name sets them all, and an entry's own
   * name overrides that.
   */
  public double[] entries(String stem, int[] dimensions) {
    double[] entries = new double[(int) DataArray.entries(dimensions)];
    BitSet isSet = new BitSet();
    Double whole = values.get(stem);
    if (whole != null) {
      Arrays.fill(entries, whole);
      isSet.set(0, entries.length);
    }
    for (String name : byStem().getOrDefault(stem, List.of())) {
      if (!name.equals(stem)) {
        int position = position(name, dimensions);
        entries[position] = Objects.requireNonNull(values.get(name));
        isSet.set(position);
      }
    }
    int unset = isSet.nextClearBit(0);
    if (unset < entries.length) {
      int[] subscripts = new MultidimensionalCounter(dimensions).getCounts(unset);
      throw fault(
          ("there is no value for " + Names.entry(stem, subscripts) + "; ")
              + (stem + "=0 sets every entry that has none of its own"));
    }
    return entries;
  }

  private int position(String entry, int[] dimensions) {
    int[] subscripts = Names.subscripts(entry);
    if (subscripts.length != dimensions.length
        || IntStream.range(0, dimensions.length).anyMatch(i -> subscripts[i] >= dimensions[i])) {
      throw fault(
          ("there is no " + Names.quote(entry) + ": " + Names.quote(Names.stem(entry)))
              + (dimensions.length == 0
                  ? " is one number"
                  : " has " + DataArray.describe(dimensions) + " entries, counted from 0"));
    }
    return new MultidimensionalCounter(dimensions).getCount(subscripts);
  }

  /**
   * The same for a formula without declarations, whose arrays are the entries that it uses: a bare
   * name that is only an array's gives way to those.
   */
  public Assignments spreadOver(List<String> used) {
    Map<String, List<String>> arrays = used.stream().collect(Collectors.groupingBy(Names::stem));
    arrays.entrySet().removeIf(array -> array.getValue().contains(array.getKey()));
    Assignments spread = new Assignments(option, null);
    for (Map.Entry<String, Double> given : values.entrySet()) {
      String name = given.getKey();
      if (arrays.containsKey(name)) {
        for (String entry : arrays.get(name).stream().sorted(Names::compare).toList()) {
          spread.values.remove(entry); // so that an override keeps its place in the array
          spread.values.put(entry, values.getOrDefault(entry, given.getValue()));
        }
      } else {
        spread.values.put(name, given.getValue());
      }
    }
    return spread;
  }

  /** "no value for x, y; add one as in --at x=1". */
  public String lacks(Collection<String> missing) {
    return ("no value for " + Names.list(missing) + "; add one as in " + option + " ")
        + (Names.shorten(missing.iterator().next()) + "=1");
  }

  /** Splits at the commas that are outside brackets, and drops blank items. */
  private static List<String> items(String list) {
    List<String> items = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int at = 0; at <= list.length(); at++) {
      char c = at < list.length() ? list.charAt(at) : ',';
      depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
      if (at == list.length() || (c == ',' && depth <= 0)) {
        items.add(list.substring(start, at).strip());
        start = at + 1;
      }
    }
    items.removeAll(List.of(""));
    return items;
  }

  private void add(String item) {
    int equals =
        item.indexOf('=', labelledPart == null || !item.contains("]") ? 0 : item.lastIndexOf(']'));
    if (equals < 0) {
      boolean decimalComma = !values.isEmpty() && Character.isDigit(item.charAt(0));
      throw fault(
          ("expected NAME=VALUE, but got " + Names.quote(item))
              + (decimalComma ? "; write a decimal point, as in x=2.5" : ""));
    }
    String name = item.substring(0, equals).strip();
    String text = item.substring(equals + 1).strip();
    double value = number(name, labelledPart == null ? text : labelledPart.apply(text));
    Matcher entries = ENTRIES.matcher(name);
    if (!entries.matches()) {
      put(name, value);
      return;
    }
    List<String> starts = List.of(entries.group(1));
    String joint = "[";
    for (String subscript : entries.group(2).split(",", -1)) {
      List<String> spelled = spell(subscript.strip(), name, starts.size());
      List<String> longer = new ArrayList<>();
      for (String start : starts) {
        for (String each : spelled) {
          longer.add(start + joint + each);
        }
      }
      starts = longer;
      joint = ", ";
    }
    starts.forEach(start -> put(start + "]", value));
  }

  /** The subscript, or each of a range that will be joined to that many earlier ones. */
  private List<String> spell(String subscript, String name, int earlier) {
    Matcher range = RANGE.matcher(subscript);
    if (!range.matches()) {
      return List.of(subscript);
    }
    int first = Integer.parseInt(range.group(1));
    int last = Integer.parseInt(range.group(2));
    if (last < first) {
      throw fault("the range " + Names.quote(name) + " is empty");
    }
    int most = Limits.standard().rangeTerms();
    if ((last - first + 1L) * earlier > most - values.size()) {
      throw fault(Names.quote(name) + " makes too many names: the limit is " + most);
    }
    return IntStream.rangeClosed(first, last).mapToObj(Integer::toString).toList();
  }

  private void put(String name, double value) {
    try {
      Names.requireValid(labelledPart != null && name.endsWith("]") ? Names.stem(name) : name);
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

  /** The bad-input error for this option. */
  public IllegalArgumentException fault(String cause) {
    return new IllegalArgumentException(option + ": " + cause);
  }
}
