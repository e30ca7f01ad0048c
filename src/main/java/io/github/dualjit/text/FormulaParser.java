package io.github.dualjit.text;

import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.binding.Models;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.op.Op;
import io.github.dualjit.syntax.ModelText;
import io.github.dualjit.syntax.SyntaxError;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A parser with its own limits and functions, from {@link Formula#parser()}.
 *
 * <pre>{@code
 * FormulaParser parser = Formula.parser().with(Limits.standard().withTextLength(10_000)).with(drag);
 * Model model = parser.parse("0.5*rho*v^2*drag(v/340)");
 * }</pre>
 *
 * <p>Parsers are immutable and may be shared between threads. If its thread is interrupted, a long
 * parse throws a {@link java.util.concurrent.CancellationException} and leaves the flag set.
 */
public final class FormulaParser {
  static final FormulaParser STANDARD = new FormulaParser(Limits.standard(), Map.of(), null);

  private final Limits limits;
  private final Map<String, Op> functions;
  private final @Nullable Consumer<String> warnings;

  private FormulaParser(
      Limits limits, Map<String, Op> functions, @Nullable Consumer<String> warnings) {
    this.limits = limits;
    this.functions = functions;
    this.warnings = warnings;
  }

  /**
   * Changes the limits.
   *
   * @param limits what a text may cost
   * @return a parser that refuses text past them
   */
  public FormulaParser with(Limits limits) {
    return new FormulaParser(Objects.requireNonNull(limits, "limits"), functions, warnings);
  }

  /**
   * Adds a function, with the partials that it supplies.
   *
   * @param function what text may call by its name
   * @return a parser that knows it
   * @throws IllegalArgumentException if this parser has another function of that name
   */
  public FormulaParser with(UserFunction function) {
    Map<String, Op> extended = new HashMap<>(functions);
    for (Op op : Trees.operations(function).ops().values()) {
      Op earlier = extended.put(op.name(), op);
      if (earlier != null && !earlier.equals(op)) {
        throw new IllegalArgumentException(
            "the parser already has another function named " + Names.quote(op.name()));
      }
    }
    return new FormulaParser(limits, extended, warnings);
  }

  /**
   * Asks for warnings about text that parses, such as a definition that no output uses.
   *
   * @param listener called with each warning, on the thread that parses
   * @return a parser that reports to it, in place of any earlier listener
   */
  public FormulaParser withWarnings(Consumer<String> listener) {
    return new FormulaParser(limits, functions, Objects.requireNonNull(listener, "listener"));
  }

  /**
   * Reads text that declares its inputs, or in which every free name is a variable.
   *
   * @param text one or more statements
   * @return its model; without declarations, with the names that its outputs use in natural order
   * @throws FormulaException if the text is malformed, ambiguous or past a limit
   */
  public Model parse(String text) {
    return read(text, List.of(), List.of(), false);
  }

  /**
   * Reads text that may use some known names, such as the columns of a table, and any others. A
   * known name wins over a constant such as {@code e}. Text with declarations ignores them.
   *
   * @param text one or more statements
   * @param known the known names
   * @return a model whose variables are the names that its outputs use: the known ones in the order
   *     given, then the others in natural order
   * @throws FormulaException if the text is malformed, ambiguous or past a limit
   * @throws IllegalArgumentException if a known name is not valid or is given twice
   */
  public Model parse(String text, List<String> known) {
    return read(text, known, List.of(), false);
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
  public Model parse(String text, List<String> variables, List<String> parameters) {
    return read(text, variables, parameters, true);
  }

  private Model read(String text, List<String> variables, List<String> parameters, boolean closed) {
    ModelSource source =
        new ModelSource(
            Objects.requireNonNull(text, "text"),
            List.copyOf(variables),
            List.copyOf(parameters),
            closed,
            functions,
            Models.caps(limits));
    try {
      return (Model) Models.model(ModelText.read(source, warnings));
    } catch (SyntaxError e) {
      throw new FormulaException(e.getMessage(), e.line(), e.column());
    }
  }
}
