package io.github.dualjit.op;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds each entry to the rows of the tables that apply one operation. */
@ParameterizedClass(name = "in loops: {0}")
@ValueSource(booleans = {false, true})
class AccuracyTest {
  private static final String ATOM = "([a-z]+|-?[0-9.]+)";
  private static final Pattern CALL =
      Pattern.compile("(\\w+)\\(" + ATOM + "(?:, " + ATOM + ")?(?:, " + ATOM + ")?\\)");
  private static final Pattern INFIX = Pattern.compile(ATOM + " ?([-+*/^]) ?" + ATOM);

  private final List<String> faults = new ArrayList<>();
  private final Set<Op> covered = new HashSet<>();
  private final boolean looped;

  AccuracyTest(boolean looped) {
    this.looped = looped;
  }

  @Test
  void referenceRows() throws IOException {
    int rows =
        check("/reference/functions.tsv")
            + check("/reference/edges.tsv")
            + check("/reference/special.tsv");
    assertEquals(List.of(), faults);
    assertTrue(rows > 1800, "only " + rows + " rows were understood");
    List<String> uncovered =
        Ops.all().stream()
            .filter(op -> op.isNamedFunction() && !covered.contains(op))
            .map(Op::name)
            .toList();
    assertEquals(List.of("sum", "prod", "where", "sincd", "polygamma", "clamp"), uncovered);
  }

  /** The worst points of dense sweeps, and chosen ones, with values from mpmath at 200 bits. */
  @Test
  void hardPoints() throws IOException {
    int rows = check("/op/hard-points.tsv");
    assertEquals(List.of(), faults);
    assertEquals(lines("/op/hard-points.tsv").size(), rows);
  }

  private static List<String> lines(String resource) throws IOException {
    try (InputStream in = AccuracyTest.class.getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), UTF_8).lines().skip(1).toList();
    }
  }

  private int check(String resource) throws IOException {
    int understood = 0;
    for (String line : lines(resource)) {
      String[] row = line.split("\t", -1);
      understood += !row[6].equals("error") && checkFormula(row) ? 1 : 0;
    }
    return understood;
  }

  private boolean checkFormula(String[] row) {
    Matcher call = CALL.matcher(row[1]);
    if (call.matches()) {
      List<String> operands = new ArrayList<>();
      for (int i = 2; i <= 4 && call.group(i) != null; i++) {
        operands.add(call.group(i));
      }
      return checkCall(row, Ops.named(call.group(1)), operands);
    }
    Matcher infix = INFIX.matcher(row[1]);
    if (!infix.matches()) {
      return false;
    }
    List<String> operands = List.of(infix.group(1), infix.group(3));
    if (!infix.group(2).equals("^")) {
      return checkCall(row, Ops.named(infix.group(2)), operands);
    }
    if (!Character.isLetter(infix.group(3).charAt(0))) {
      Op power = Ops.powerOf(Double.parseDouble(infix.group(3)));
      if (power != null) {
        checkCall(row, power, operands.subList(0, 1));
      }
    }
    return checkCall(row, Ops.POW, operands);
  }

  private boolean checkCall(String[] row, Op op, List<String> operands) {
    if (op.isMacro() || new HashSet<>(operands).size() != op.arity()) {
      return false;
    }
    Map<String, String> bound = new HashMap<>();
    List<Integer> variables = bind(row[2], bound).stream().map(operands::indexOf).toList();
    if (!bind(row[3], bound).stream().allMatch(operands::contains) || operands.contains("pi")) {
      return false;
    }
    LocalCalculus calculus = LocalCalculus.of(row[5].equals("f32"), looped);
    double[] x =
        operands.stream()
            .mapToDouble(name -> calculus.round(Double.parseDouble(bound.getOrDefault(name, name))))
            .toArray();
    List<Double> gradient = new ArrayList<>();
    List<Double> hessian = new ArrayList<>();
    for (int i = 0; i < variables.size(); i++) {
      gradient.add(calculus.slope(op, variables.get(i), x));
      for (int j = 0; j <= i; j++) {
        hessian.add(calculus.curvature(op, variables.get(i), variables.get(j), x));
      }
    }
    compare(row, 6, List.of(calculus.value(op, x)), calculus);
    compare(row, 7, gradient, calculus);
    compare(row, 8, hessian, calculus);
    covered.add(op);
    return true;
  }

  private static List<String> bind(String column, Map<String, String> bound) {
    List<String> names = new ArrayList<>();
    for (String pair : column.equals("-") ? new String[0] : column.split(",", -1)) {
      String[] parts = pair.split("=", -1);
      names.add(parts[0]);
      bound.put(parts[0], parts[1]);
    }
    return names;
  }

  private void compare(String[] row, int column, List<Double> actual, LocalCalculus calculus) {
    String[] expected = row[column].split(",", -1);
    boolean exact = row[9].equals("exact");
    for (int i = 0; i < expected.length; i++) {
      if (expected[i].equals("*") || expected[i].equals("-")) {
        continue;
      }
      double want = Double.parseDouble(expected[i]);
      double got = actual.get(i);
      boolean bitForBit = (exact && column == 6) || !Double.isFinite(want);
      boolean agrees =
          bitForBit
              ? Double.compare(want, got) == 0
              : Math.abs(want - got) <= tolerance(row[9], column, want, calculus);
      if (!agrees) {
        faults.add(row[0] + " column " + column + ": expected " + want + ", got " + got);
      }
    }
  }

  private static double tolerance(String text, int column, double want, LocalCalculus calculus) {
    String[] parts = text.split("[:/]", -1);
    return switch (parts[0]) {
      case "ulp" -> Integer.parseInt(parts[column == 8 ? 2 : 1]) * calculus.unit(want);
      case "rel" -> Double.parseDouble(parts[1]) * Math.abs(want);
      default -> 0;
    };
  }
}
