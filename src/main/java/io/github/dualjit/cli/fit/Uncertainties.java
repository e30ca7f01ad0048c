package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.tree.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Carries the uncertainty of a column over to a left side that transforms it, such as {@code
 * log(y)}.
 */
final class Uncertainties {
  /** The key of their heading in a {@link Sheet}, which is no name. */
  static final String HEADING = "--sigma";

  private static final String WHOLE_SIDE = "left";

  private Uncertainties() {}

  /** The owner is what {@code --sigma-of} says that they belong to, if anything. */
  static Problem ofLeftSide(
      Problem problem, @Nullable String owner, double[] start, Terminal terminal) {
    Sheet sheet = problem.sheet();
    double[] sigma = sheet.sigma();
    if (sigma == null) {
      if (owner != null) {
        throw new IllegalArgumentException("--sigma-of needs --sigma");
      }
      return problem;
    }
    for (int row = 0; row < sigma.length; row++) {
      if (sigma[row] <= 0) {
        throw new IllegalArgumentException(
            "--sigma: expected an uncertainty above 0, but "
                + sheet.place(row)
                + " has "
                + Digits.of(sigma[row]));
      }
    }
    Expr left = problem.equation().left();
    List<String> columns =
        Equation.namesIn(left).stream().filter(sheet.numbers()::containsKey).toList();
    if (owner != null && !owner.equals(WHOLE_SIDE) && !columns.contains(owner)) {
      throw new IllegalArgumentException(
          "--sigma-of: expected '"
              + WHOLE_SIDE
              + "' or a column of the left side ("
              + Names.list(columns)
              + "), but got "
              + Names.quote(owner));
    }
    String column =
        owner == null ? likelyOwner(problem, columns) : columns.contains(owner) ? owner : null;
    if (left instanceof Variable) {
      return problem;
    }
    if (column == null) {
      if (owner == null) {
        terminal.tell(
            "took --sigma for the uncertainty of the whole left side; if it is that of one column, add --sigma-of NAME");
      }
      return problem;
    }
    double[] carried = carry(problem, sigma, column, start);
    if (!Arrays.equals(carried, sigma) && owner == null) {
      terminal.tell(
          ("took --sigma for the uncertainty of " + column + ", and carried it over to ")
              + (Grouping.reveal(left.toString())
                  + "; if it is that of the whole side, add --sigma-of "
                  + WHOLE_SIDE));
    }
    return problem.with(sheet.withSigma(carried));
  }

  /** Null for the whole side, as under a heading such as "log error". */
  private static @Nullable String likelyOwner(Problem problem, List<String> columns) {
    String heading = problem.sheet().heading(HEADING).toLowerCase(Locale.ROOT);
    String function = problem.equation().left().operation();
    List<String> words = List.of(heading.split("[^\\p{L}\\p{N}]+"));
    String spelling =
        "d?("
            + (function.startsWith("log") ? "log(10|2)?|ln|" : "")
            + Pattern.quote(function)
            + ")";
    String ofAColumn =
        "("
            + Pattern.quote(columns.isEmpty() ? "" : columns.get(0).toLowerCase(Locale.ROOT))
            + ")?";
    if (columns.isEmpty() || words.stream().anyMatch(word -> word.matches(spelling + ofAColumn))) {
      return null;
    }
    List<String> named =
        columns.stream().filter(name -> words.contains(name.toLowerCase(Locale.ROOT))).toList();
    List<String> measured =
        named.size() == 1
            ? named
            : columns.stream()
                .filter(name -> columns.size() == 1 || !problem.predictors().contains(name))
                .toList();
    if (measured.size() == 1) {
      return measured.get(0);
    }
    if (List.of("+", "-").contains(function)) {
      return null;
    }
    throw new IllegalArgumentException(
        "--sigma could be the uncertainty of any of "
            + Names.list(columns)
            + ", or of the whole left side; say which with --sigma-of NAME or --sigma-of "
            + WHOLE_SIDE);
  }

  private static double[] carry(Problem problem, double[] sigma, String column, double[] start) {
    RowFormula left = new RowFormula(problem, problem.equation().left());
    int place = left.placeOf(column);
    double[] elsewhere = Arrays.stream(start).map(value -> 1.1 * value + 0.1).toArray();
    double[] carried = new double[sigma.length];
    for (int row = 0; row < sigma.length; row++) {
      double slope = Math.abs(left.partials(left.inputs(start, row))[place]);
      if (slope == 0
          || Double.compare(slope, Math.abs(left.partials(left.inputs(elsewhere, row))[place]))
              != 0) {
        throw new IllegalArgumentException(
            ("--sigma cannot be carried over from " + column + " to the left side, whose slope on ")
                + (problem.sheet().place(row)
                    + (slope == 0 ? " is 0" : " depends on the parameters"))
                + ("; put " + column + " alone on the left, or add --sigma-of " + WHOLE_SIDE));
      }
      // Where the side is not finite, the check of the start says more.
      carried[row] = Double.isFinite(slope) ? slope * sigma[row] : sigma[row];
    }
    return carried;
  }
}
