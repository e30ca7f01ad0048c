package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Any definitions, then {@code left = right}.
 *
 * @param text the formula with a semicolon for its last equals sign, which makes two outputs of the
 *     sides and leaves every position in a message as it was typed
 * @param equalsAt where that sign was
 * @param sides the model of that text
 */
record Equation(String text, int equalsAt, Model sides) {
  private static final Pattern SIGNS = Pattern.compile("#\\V*+|[<>=!]=|[=()]");
  private static final int CONTEXT = 8;

  /** Parses the formula, in which the known names win over constants such as {@code e}. */
  static Equation parse(FormulaSource source, List<String> known, Terminal terminal) {
    String typed = source.text(terminal);
    int equals = lastEquals(typed);
    if (equals < 0) {
      source.parse(terminal, parser -> parser.parse(typed, known));
      throw notAnEquation();
    }
    String text = Grouping.disguise(typed.substring(0, equals) + ";" + typed.substring(equals + 1));
    Model sides;
    try {
      sides = source.parse(terminal, parser -> parser.parse(text, known));
    } catch (IllegalArgumentException e) {
      String message = Grouping.reveal(String.valueOf(e.getMessage()));
      throw new IllegalArgumentException(
          message
              .replace(around(Grouping.reveal(text), equals), around(typed, equals))
              .replace("found ';'", "found '='"),
          e);
    }
    if (sides.outputs().size() != 2 || isBlankBefore(typed, equals)) {
      throw notAnEquation();
    }
    return new Equation(text, equals, sides);
  }

  private static int lastEquals(String text) {
    int last = -1;
    int depth = 0;
    for (Matcher sign = SIGNS.matcher(text); sign.find(); ) {
      depth += sign.group().equals("(") ? 1 : sign.group().equals(")") ? -1 : 0;
      last = depth <= 0 && sign.group().equals("=") ? sign.start() : last;
    }
    return last;
  }

  private static boolean isBlankBefore(String text, int equals) {
    String before = text.substring(0, equals).strip();
    return before.isEmpty() || before.endsWith(";");
  }

  /** The sign with its neighbours on the same line. */
  private static String around(String text, int at) {
    int start = Math.max(at - CONTEXT, text.lastIndexOf('\n', at) + 1);
    String rest = text.substring(at, Math.min(text.length(), at + CONTEXT));
    return text.substring(start, at) + rest.split("\\v", 2)[0];
  }

  private static IllegalArgumentException notAnEquation() {
    return new IllegalArgumentException(
        "expected one equation, after any definitions, with what was measured on the left, as in"
            + " 'y = a*x + b'");
  }

  /** The same equation, read with more names known. */
  Equation knowing(List<String> known) {
    return new Equation(text, equalsAt, Formula.parser().parse(text, known));
  }

  /** The text as typed, on one line and without comments. */
  String title() {
    String typed = text.substring(0, equalsAt) + "=" + text.substring(equalsAt + 1);
    return Grouping.reveal(typed)
        .replaceAll("#\\V*", "")
        .strip()
        .replaceAll(";?\\h*+\\v\\s*", "; ");
  }

  Expr left() {
    return sides.outputs().get(0);
  }

  Expr right() {
    return sides.outputs().get(1);
  }

  /** The names that either side uses. */
  List<String> names() {
    return sides.variables().stream().map(Variable::name).toList();
  }

  List<List<String>> namesOfSides() {
    return List.of(namesIn(left()), namesIn(right()));
  }

  /** The subscripts of the parameters that have groups. */
  List<String> labelColumns() {
    return names().stream()
        .flatMap(name -> Grouping.of(name).stream())
        .flatMap(grouping -> grouping.columns().stream())
        .distinct()
        .toList();
  }

  /** All that may be a column. */
  List<String> wantedHeadings() {
    return Stream.concat(
            names().stream().filter(name -> Grouping.of(name).isEmpty()), labelColumns().stream())
        .distinct()
        .toList();
  }

  static List<String> namesIn(Expr side) {
    return Model.of(side).variables().stream().map(Variable::name).toList();
  }
}
