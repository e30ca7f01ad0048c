package io.github.dualjit.text;

import io.github.dualjit.expr.Model;
import java.util.List;

/**
 * Reads formula text.
 *
 * <pre>{@code
 * Model rosenbrock = Formula.parse("(1 - x)^2 + 100*(y - x^2)^2");
 * Model decay = Formula.parse("a*exp(-k*t)", List.of("a", "k"), List.of("t"));
 * }</pre>
 *
 * <p>Text is read the same way in every locale, under the standard limits. It can call only the
 * built-in functions; {@link #parser()} adds others. Any thread may call these methods.
 */
public final class Formula {
  private Formula() {}

  /**
   * Reads text that declares its inputs, or in which every free name is a variable.
   *
   * @param text one or more statements
   * @return its model; without declarations, with the names that its outputs use in natural order
   * @throws FormulaException if the text is malformed, ambiguous or past a limit
   */
  public static Model parse(String text) {
    return parser().parse(text);
  }

  /**
   * Reads text whose inputs are declared. A declared name wins over a constant such as {@code e}.
   * If the text has declarations of its own, the lists must agree with them.
   *
   * @param text one or more statements
   * @param variables the names to differentiate by, in order
   * @param parameters the names of the other inputs, in order
   * @return its model
   * @throws FormulaException if the text is malformed, ambiguous or past a limit, or uses a name
   *     that is not declared
   * @throws IllegalArgumentException if a declared name is not valid or is given twice
   */
  public static Model parse(String text, List<String> variables, List<String> parameters) {
    return parser().parse(text, variables, parameters);
  }

  /**
   * Starts a parser that can be given other limits and more functions.
   *
   * @return the parser that {@link #parse(String)} uses
   */
  public static FormulaParser parser() {
    return FormulaParser.STANDARD;
  }
}
