package io.github.dualjit.expr;

import io.github.dualjit.tree.Equality;
import io.github.dualjit.tree.Inputs;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Printer;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to compile: outputs, and the order of their inputs.
 *
 * <pre>{@code
 * Variable x = variable("x"), k = variable("k");
 * Model decay = Model.of(exp(k.times(x).negate())).parameterize("k");
 * }</pre>
 *
 * <p>Derivatives are taken by the variables. Parameters are inputs that can change without
 * recompiling. Models are immutable, equal by value and may be shared between threads. A null
 * argument or element is a {@link NullPointerException}.
 *
 * <p>The serialized form is a versioned list of nodes, and a malformed one is refused with an
 * {@link InvalidObjectException}. A model with a {@link UserFunction} can be serialized if that
 * function's code can.
 */
public final class Model implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient List<Expr> outputs;
  private final transient List<Variable> variables;
  private final transient List<Variable> parameters;

  private Model(List<Expr> outputs, List<Variable> variables, List<Variable> parameters) {
    this.outputs = outputs;
    this.variables = variables;
    this.parameters = parameters;
  }

  /**
   * Makes a model whose variables are all the names in its outputs, in natural order: {@code x2}
   * before {@code x10}, and {@code x[2]} before {@code x[10]}.
   *
   * @param outputs one or more expressions
   * @return a model without parameters
   * @throws IllegalArgumentException if there is no output
   */
  public static Model of(Expr... outputs) {
    List<Expr> checked = requireOutputs(Arrays.asList(outputs));
    List<Node> inputs = Inputs.of(nodes(checked));
    inputs.sort(new NaturalOrder());
    List<Variable> variables = new ArrayList<>(inputs.size());
    for (Node input : inputs) {
      variables.add(new Variable(input));
    }
    return new Model(checked, List.copyOf(variables), List.of());
  }

  /**
   * Makes a model with declared inputs. A variable that no output uses has a zero derivative.
   *
   * @param outputs one or more expressions
   * @param variables the inputs to differentiate by, in the order that kernels take them
   * @param parameters the other inputs, in the order that {@code withParameters} takes them
   * @return the model
   * @throws IllegalArgumentException if there is no output, a name is declared twice, or an output
   *     uses a name that is not declared
   */
  public static Model of(
      List<? extends Expr> outputs, List<Variable> variables, List<Variable> parameters) {
    Model model =
        new Model(
            requireOutputs(outputs), copy(variables, "variables"), copy(parameters, "parameters"));
    Set<String> declared = new HashSet<>();
    for (List<Variable> inputs : List.of(model.variables, model.parameters)) {
      for (Variable input : inputs) {
        if (!declared.add(input.name())) {
          throw new IllegalArgumentException(
              Names.quote(input.name())
                  + " is declared twice: expected each name once among the variables and"
                  + " parameters");
        }
      }
    }
    for (Node input : Inputs.of(nodes(model.outputs))) {
      if (!declared.contains(input.name())) {
        throw model.unknown(input.name(), " is used but not declared", declared);
      }
    }
    return model;
  }

  /**
   * Turns variables into parameters.
   *
   * @param names the variables, which follow any existing parameters in this order
   * @return a model with the same outputs, and the other variables in their old order
   * @throws IllegalArgumentException if a name is not a variable, or is given twice
   */
  public Model parameterize(String... names) {
    Map<String, Variable> remaining = new LinkedHashMap<>();
    for (Variable variable : variables) {
      remaining.put(variable.name(), variable);
    }
    List<Variable> extended = new ArrayList<>(parameters);
    for (String name : copy(Arrays.asList(names), "names")) {
      Variable variable = remaining.remove(name);
      if (variable == null) {
        if (names(extended).contains(name)) {
          throw new IllegalArgumentException(
              Names.quote(name) + " is made a parameter twice: expected a variable");
        }
        throw unknown(name, " is not a variable", remaining.keySet());
      }
      extended.add(variable);
    }
    return new Model(outputs, List.copyOf(remaining.values()), List.copyOf(extended));
  }

  /**
   * Lists what the model computes.
   *
   * @return one or more outputs in order, unmodifiable
   */
  public List<Expr> outputs() {
    return outputs;
  }

  /**
   * Lists the inputs that derivatives are taken by.
   *
   * @return the variables in the order that kernels take them, unmodifiable
   */
  public List<Variable> variables() {
    return variables;
  }

  /**
   * Lists the other inputs.
   *
   * @return the parameters in the order that {@code withParameters} takes them, unmodifiable
   */
  public List<Variable> parameters() {
    return parameters;
  }

  @Override
  @SuppressWarnings("exports") // users do not need the annotation
  public boolean equals(@Nullable Object other) {
    return other instanceof Model that
        && variables.equals(that.variables)
        && parameters.equals(that.parameters)
        && Equality.holds(nodes(outputs), nodes(that.outputs));
  }

  @Override
  public int hashCode() {
    return Objects.hash(outputs, variables, parameters);
  }

  /**
   * Describes the model.
   *
   * @return its inputs, and then its outputs as formula text
   */
  @Override
  public String toString() {
    Set<String> declared = new HashSet<>(names(variables));
    declared.addAll(names(parameters));
    return "Model[variables="
        + names(variables)
        + ", parameters="
        + names(parameters)
        + ", outputs="
        + Printer.print(nodes(outputs), declared)
        + "]";
  }

  /**
   * Hands serialization to a flat form.
   *
   * @return the object that is written in this one's place
   */
  private Object writeReplace() {
    return new SerialModel(this);
  }

  /**
   * Refuses a stream that bypasses the flat form.
   *
   * @param in the stream
   * @throws InvalidObjectException always
   */
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException("malformed model: expected its flat form");
  }

  private IllegalArgumentException unknown(String name, String fault, Set<String> known) {
    String nearest = Names.nearest(name, known);
    return new IllegalArgumentException(
        Names.quote(name)
            + fault
            + (nearest == null ? "" : " (did you mean " + Names.quote(nearest) + "?)")
            + "; variables: "
            + Names.list(names(variables))
            + "; parameters: "
            + Names.list(names(parameters)));
  }

  private static List<Expr> requireOutputs(List<? extends Expr> outputs) {
    List<Expr> copy = copy(outputs, "outputs");
    if (copy.isEmpty()) {
      throw new IllegalArgumentException("a model needs at least 1 output, but was given 0");
    }
    return copy;
  }

  private static <T> List<T> copy(List<? extends T> items, String role) {
    for (T item : Objects.requireNonNull(items, role)) {
      if (item == null) {
        throw new NullPointerException("one of the " + role + " is null");
      }
    }
    return List.copyOf(items);
  }

  private static List<String> names(List<Variable> inputs) {
    return inputs.stream().map(Variable::name).toList();
  }

  static List<Node> nodes(List<? extends Expr> expressions) {
    List<Node> nodes = new ArrayList<>(expressions.size());
    for (Expr expression : expressions) {
      nodes.add(expression.node);
    }
    return nodes;
  }

  private static final class NaturalOrder implements Comparator<Node> {
    @Override
    public int compare(Node a, Node b) {
      return Names.compare(a.name(), b.name());
    }
  }
}
