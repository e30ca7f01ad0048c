package io.github.dualjit.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Random texts with every kind of statement, whose values are smooth but for max and min. */
final class RandomScripts {
  static final Map<String, Object> DATA =
      Map.of("r", new double[] {0.3, -0.7, 1.1}, "to", new int[] {2, 0, 2}, "p", 0.4);

  private final Random random;
  private final StringBuilder text = new StringBuilder("var a, x[n]; param r[n], p; index to[n]\n");
  private final List<String> numbers = new ArrayList<>(List.of("a", "p", "0.5", "n"));
  private final List<String> wholes = new ArrayList<>(List.of("0", "n - 1"));
  private final List<String> arrays = new ArrayList<>(List.of("x", "x", "r"));
  private final List<String> functions = new ArrayList<>();

  private RandomScripts(long seed) {
    random = new Random(seed);
  }

  static String text(long seed) {
    RandomScripts script = new RandomScripts(seed);
    for (int i = 0; i < 4; i++) {
      script.statement("v" + i);
    }
    script.line(script.expression(3));
    return script.text.toString();
  }

  private void line(String line) {
    text.append(line).append(";\n");
  }

  private String pick(List<String> options) {
    // The latest are the likeliest, so that statements build on each other.
    return options.get(Math.max(random.nextInt(options.size()), random.nextInt(options.size())));
  }

  private void statement(String name) {
    switch (random.nextInt(6)) {
      case 0 -> {
        line(name + " = " + expression(2));
        numbers.add(name);
      }
      case 1 -> {
        line(name + "(a, k) = " + with("k", 2));
        functions.add(name);
      }
      case 2 -> {
        line("for t = 0..n-1; before = where(t > 0, " + name + "[t-1], " + expression(1) + ")");
        line(name + "[t] = sin(before)*" + with("t", 2) + "; end");
        arrays.add(name);
      }
      case 3 -> {
        line("for t = 0..n-1; " + name + "[t] = " + with("t", 0) + "; end");
        line("for t = 0..n-1; " + name + "[to[t]] += " + with("t", 2) + "; end");
        arrays.add(name);
      }
      case 4 -> {
        line("function " + name + "(p, k); a = " + with("k", 1) + "; own[0] = a*p");
        line("own[0]; k; " + with("k", 2) + "; end");
        line(name + "a, " + name + "b, " + name + "c = " + name + "(" + expression(1) + ", 1)");
        numbers.addAll(List.of(name + "a", name + "b", name + "c"));
      }
      default -> line("for t = 0..1; " + with("t", 2) + "; end");
    }
  }

  /** An expression in which the name is a valid subscript. */
  private String with(String index, int depth) {
    wholes.add(index);
    String expression = expression(depth);
    wholes.remove(wholes.size() - 1);
    return "(" + expression + ")";
  }

  private String expression(int depth) {
    String whole = pick(wholes);
    return switch (random.nextInt(depth == 0 ? 3 : 11)) {
      case 0 -> pick(numbers);
      case 1 -> pick(arrays) + "[" + whole + "]";
      case 2 -> pick(arrays) + "[to[" + whole + "]]";
      case 3 -> "(" + expression(depth - 1) + " - " + expression(depth - 1) + ")";
      case 4 -> expression(depth - 1) + "*" + expression(depth - 1);
      case 5 -> "tanh(" + expression(depth - 1) + ")";
      case 6 -> {
        String guarded =
            "cos(" + pick(arrays) + "[" + whole + " - 1]*" + expression(depth - 1) + ")";
        yield "where(" + whole + " > 0, " + guarded + "*" + guarded + ", " + expression(0) + ")";
      }
      case 7 ->
          functions.isEmpty()
              ? "(" + whole + ")"
              : pick(functions) + "(" + expression(depth - 1) + ", " + whole + ")";
      default -> {
        String index = pick(List.of("a", "j", "i"));
        String op = pick(List.of("max", "min", "prod", "logsumexp", "sum"));
        String first = op.equals("sum") || op.equals("prod") ? pick(wholes) : "0";
        yield op + "(" + index + " = " + first + ".." + whole + ", " + with(index, depth - 1) + ")";
      }
    };
  }
}
