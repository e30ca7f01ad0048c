package io.github.dualjit.compile;

import io.github.dualjit.compile.RandomTerms.Style;
import io.github.dualjit.compile.Visible.Array;
import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** A random model with loops, as text, and as many sets of data for it as are asked for. */
final class RandomStructure {
  /** Around the lengths at which a loop is unrolled, vectorized and cut into strips. */
  private static final Map<String, List<Integer>> LENGTHS =
      Map.of(
          "n",
              List.of(
                  0, 1, 2, 3, 4, 5, 7, 9, 12, 17, 23, 24, 25, 31, 95, 97, 255, 256, 257, 515, 1025),
          "m", List.of(0, 1, 2, 3, 3, 5, 9, 24, 26),
          "d", List.of(1, 2, 2, 3, 3, 4, 5));

  private static final int MOST_STEPS = 2500;

  /** In plain text, a sum this long stays a loop. */
  private static final int KEPT = 2060;

  private static final List<Array> VARIABLES =
      List.of(
          new Array("x", "n"),
          new Array("u", "m"),
          new Array("w", "d"),
          new Array("W", "m", "d"),
          new Array("V", "d", "d"),
          new Array("P", "n", "d"));

  private static final List<Array> DATA =
      List.of(
          new Array("q", "m"),
          new Array("r", "d"),
          new Array("y", "n"),
          new Array("X", "n", "d"),
          new Array("Y", "d", "n"),
          new Array("Z", "d", "m", "d"),
          new Array("e", "z"));

  final String text;
  final Model model;

  /** Whether it has one output, whatever the data. */
  final boolean isScalar;

  private final Random random;
  private final RandomTerms terms;
  private final Map<String, Integer> constants = new TreeMap<>();

  RandomStructure(Random random, boolean isScalar) {
    this(random, isScalar, random.nextInt(4) > 0 ? Style.DECLARED : anyUndeclared(random));
  }

  private static Style anyUndeclared(Random random) {
    return random.nextBoolean() ? Style.FREE : Style.PLAIN;
  }

  RandomStructure(Random random, boolean isScalar, Style style) {
    this.random = random;
    this.isScalar = isScalar;
    terms = new RandomTerms(random, style);
    Visible top = new Visible();
    top.numbers.addAll(List.of("p", "b", "a"));
    List<Array> variables = new ArrayList<>();
    boolean hasArrays = !terms.oneIn(5);
    for (Array array : VARIABLES) {
      boolean isVector = array.slots().size() == 1;
      if (style == Style.DECLARED ? hasArrays && terms.oneIn(isVector ? 2 : 5) : isVector) {
        variables.add(array);
      }
    }
    top.arrays.addAll(style == Style.DECLARED ? DATA : List.of());
    top.arrays.addAll(variables);
    Collections.shuffle(top.arrays, random);
    List<String> body = body(top);
    if (style == Style.PLAIN && affordsKeptSums(String.join(";", body))) {
      constants.put("n", KEPT);
    }
    List<String> lines = new ArrayList<>();
    sizes()
        .forEach(
            (size, length) -> {
              if (style != Style.DECLARED || terms.oneIn(size.equals("d") ? 3 : 10)) {
                constants.put(size, length);
                lines.add(size + " = " + length);
              }
            });
    if (style == Style.DECLARED) {
      lines.addAll(declarations(variables));
    } else if (style == Style.FREE) {
      // Text without a loop or a function is read as a plain formula.
      lines.add("unused(s) = s");
    }
    lines.addAll(body);
    text = String.join("\n", lines);
    model = parse();
  }

  private RandomStructure(RandomStructure original, String text) {
    this.text = text;
    isScalar = original.isScalar;
    random = original.random;
    terms = original.terms;
    constants.putAll(original.constants);
    model = parse();
  }

  /** The same with one subscript off by one, which may or may not exist. */
  RandomStructure withSlip() {
    int statements = text.indexOf("e[z]") + "e[z]".length();
    List<Integer> ends =
        Pattern.compile("(?m)](?!$)")
            .matcher(text)
            .results()
            .map(MatchResult::start)
            .filter(at -> at > statements)
            .toList();
    int at = ends.isEmpty() ? -1 : terms.any(ends);
    return at < 0
        ? this
        : new RandomStructure(
            this, text.substring(0, at) + terms.any(" + 1", " - 1") + text.substring(at));
  }

  /** The oracle takes quadratic time over any long range but a sum. */
  private boolean affordsKeptSums(String body) {
    return steps(Map.of("n", KEPT, "m", 3, "d", 2)) <= 4 * KEPT
        && !Pattern.compile("(prod|max|min|logsumexp)\\(i\\d+ = [^,]*\\bn\\b").matcher(body).find();
  }

  private Model parse() {
    Model parsed = Formula.parse(text);
    return terms.style != Style.DECLARED
            && parsed.variables().stream().anyMatch(v -> v.name().equals("p"))
        ? parsed.parameterize("p")
        : parsed;
  }

  private List<String> body(Visible top) {
    RandomStatements statements = new RandomStatements(terms);
    boolean isPlain = terms.style == Style.PLAIN;
    for (int k = random.nextInt(4); k > 0; k--) {
      if (!isPlain && terms.oneIn(3)) {
        statements.function(top);
      }
      statements.statement(top);
    }
    do {
      if (isScalar || isPlain || terms.oneIn(3)) {
        statements.output(top);
      } else {
        statements.outputs(top);
      }
    } while (!isScalar && terms.oneIn(2));
    return statements.lines;
  }

  private List<String> declarations(List<Array> variables) {
    List<String> lines = new ArrayList<>(List.of("var a", "param p", "index lag"));
    variables.forEach(array -> lines.add("var " + array.name() + array.slots()));
    lines.add("var b");
    DATA.forEach(array -> lines.add("param " + array.name() + array.slots()));
    for (String name : terms.gathers) {
      lines.add("index " + name + (name.equals("start") ? "[n + 1]" : "[" + name.charAt(1) + "]"));
    }
    return lines;
  }

  /** Sizes at which the written-out form is small enough for the oracle. */
  Map<String, Integer> sizes() {
    Map<String, Integer> sizes = new TreeMap<>();
    for (int attempt = 0; attempt == 0 || (attempt < 100 && steps(sizes) > MOST_STEPS); attempt++) {
      for (String size : List.of("n", "m", "d")) {
        // Later attempts keep to the shortest lengths, in case a constant size leaves no room.
        List<Integer> lengths =
            LENGTHS.get(size).subList(0, attempt < 50 ? LENGTHS.get(size).size() : 3);
        sizes.put(size, constants.getOrDefault(size, terms.any(lengths)));
      }
    }
    return sizes;
  }

  long steps(Map<String, Integer> sizes) {
    long total = 0;
    for (String nest : terms.nests) {
      long steps = 1;
      for (int i = 0; i < nest.length(); i++) {
        String size = nest.substring(i, i + 1);
        steps *= size.equals("z") ? 2 * sizes.get("n") : sizes.getOrDefault(size, 2);
      }
      total += steps;
    }
    return total;
  }

  List<Kind> kinds() {
    return Arrays.stream(Kind.values())
        .filter(kind -> isScalar || kind.takesManyOutputs())
        .toList();
  }

  boolean isConstant(String size) {
    return constants.containsKey(size);
  }

  /** Everything but the parameter {@code p}, which belongs to a point. */
  Map<String, Object> data(Map<String, Integer> given, DoubleSupplier numbers) {
    Map<String, Object> data = new TreeMap<>();
    if (terms.style != Style.DECLARED) {
      return data;
    }
    Map<String, Integer> sizes = new HashMap<>(given);
    int[] start = new int[sizes.get("n") + 1];
    for (int row = 1; row < start.length; row++) {
      start[row] = start[row - 1] + random.nextInt(4);
    }
    sizes.put("z", start[start.length - 1]);
    data.put("lag", random.nextInt(3));
    for (Array array : DATA) {
      data.put(array.name(), reals(array.slots(), sizes, numbers));
    }
    for (String name : terms.gathers) {
      data.put(name, name.equals("start") ? start : gather(name, sizes));
    }
    return data;
  }

  private static Object reals(
      List<String> slots, Map<String, Integer> sizes, DoubleSupplier numbers) {
    int length = sizes.get(slots.get(0));
    if (slots.size() == 1) {
      return DoubleStream.generate(numbers).limit(length).toArray();
    }
    Object[] rows = slots.size() == 2 ? new double[length][] : new double[length][][];
    Arrays.setAll(rows, i -> reals(slots.subList(1, slots.size()), sizes, numbers));
    return rows;
  }

  private int[] gather(String name, Map<String, Integer> sizes) {
    int[] entries = new int[sizes.get(name.substring(1, 2))];
    Arrays.setAll(entries, k -> random.nextInt(sizes.get(name.substring(2))));
    return entries;
  }

  static String describe(Map<String, Object> data) {
    StringBuilder text = new StringBuilder();
    data.forEach(
        (name, value) -> {
          String all = Arrays.deepToString(new Object[] {value});
          text.append(name).append(" = ").append(all, 1, Math.min(all.length() - 1, 120));
          text.append('\n');
        });
    return text.toString();
  }
}
