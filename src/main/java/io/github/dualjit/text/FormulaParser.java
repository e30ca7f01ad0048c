package io.github.dualjit.text;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
   * Reads text in which every free name is a variable.
   *
   * @param text one or more statements
   * @return its model, with the names that its outputs use in natural order
   * @throws FormulaException if the text is malformed, ambiguous or past a limit
   */
  public Model parse(String text) {
    return Model.of(read(text, Set.of(), false).toArray(new Expr[0]));
  }

  /**
   * Reads text that may use some known names, such as the columns of a table, and any others. A
   * known name wins over a constant such as {@code e}.
   *
   * @param text one or more statements
   * @param known the known names
   * @return a model whose variables are the names that its outputs use: the known ones in the order
   *     given, then the others in natural order
   * @throws FormulaException if the text is malformed, ambiguous or past a limit
   * @throws IllegalArgumentException if a known name is not valid or is given twice
   */
  public Model parse(String text, List<String> known) {
    Set<String> declared = new LinkedHashSet<>();
    declare(known, declared);
    Model free = Model.of(read(text, declared, false).toArray(new Expr[0]));
    Map<String, Variable> others = new LinkedHashMap<>();
    for (Variable variable : free.variables()) {
      others.put(variable.name(), variable);
    }
    List<Variable> ordered = new ArrayList<>();
    for (String name : known) {
      Variable variable = others.remove(name);
      if (variable != null) {
        ordered.add(variable);
      }
    }
    ordered.addAll(others.values());
    return Model.of(free.outputs(), ordered, List.of());
  }

  /**
   * Reads text whose inputs are declared. A declared name wins over a constant such as {@code e}.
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
    Set<String> declared = new LinkedHashSet<>();
    List<Variable> declaredVariables = declare(variables, declared);
    List<Variable> declaredParameters = declare(parameters, declared);
    return Model.of(read(text, declared, true), declaredVariables, declaredParameters);
  }

  private static List<Variable> declare(List<String> names, Set<String> declared) {
    List<Variable> inputs = new ArrayList<>(names.size());
    for (String name : names) {
      inputs.add(Functions.variable(name));
      if (!declared.add(name)) {
        throw new IllegalArgumentException(
            Names.quote(name) + " is declared twice: expected each name once");
      }
    }
    return inputs;
  }

  private List<Expr> read(String text, Set<String> declared, boolean closed) {
    Statements statements =
        new Statements(Objects.requireNonNull(text, "text"), declared, closed, limits, functions);
    List<Expr> outputs = new ArrayList<>();
    for (Node output : statements.readOutputs()) {
      outputs.add(Trees.wrap(output, Expr.class));
    }
    if (warnings != null) {
      statements.warnOfUnusedDefinitions(warnings);
    }
    return outputs;
  }
}
