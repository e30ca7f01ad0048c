package io.github.dualjit.expr;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Carrier;
import io.github.dualjit.binding.Models;
import io.github.dualjit.syntax.Reprint;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Inputs;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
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
 * <p>A structured model, one with declarations, loops or functions, keeps them. It is compiled once
 * for data of any size, and equals another with the same statements and the same data.
 *
 * <p>The serialized form is versioned, and a malformed one is refused with an {@link
 * InvalidObjectException}. A model with a {@link UserFunction} can be serialized if that function's
 * code can.
 */
public final class Model implements Serializable {
  private static final long serialVersionUID = 1;

  static {
    Models.install(new Bridge());
  }

  /** Not transient, for serializers that copy fields. Java's own never writes it. */
  @SuppressWarnings("serial")
  private final Carried carried;

  private transient volatile @Nullable List<Expr> outputs;

  Model(Binding binding) {
    carried = new Carried(binding);
  }

  Binding binding() {
    return carried.state();
  }

  /**
   * Makes a model whose variables are all the names in its outputs, in natural order: {@code x2}
   * before {@code x10}, and {@code x[2]} before {@code x[10]}.
   *
   * @param outputs one or more expressions
   * @return a model without parameters
   * @throws IllegalArgumentException if there is no output, or a range or an entry is not sound
   */
  public static Model of(Expr... outputs) {
    List<Node> trees = requireOutputs(Arrays.asList(outputs));
    return new Model(
        Node.anyStructured(trees)
            ? Reprint.model(Reprint.outputs(trees), Caps.STANDARD)
            : Binding.of(trees, Inputs.sortedNames(trees), List.of()));
  }

  /**
   * Makes the model that the text of these statements means, under the standard limits.
   *
   * @param statements from {@link Structures}, in order; if none is a declaration, the names that
   *     the outputs use are variables, in natural order
   * @return the model, with no data bound
   * @throws IllegalArgumentException if that text would be refused; the message shows the line
   */
  public static Model of(List<ModelStatement> statements) {
    return new Model(Reprint.model(ModelStatement.parts(statements), Caps.STANDARD));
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
    List<Node> trees = requireOutputs(outputs);
    List<String> variableNames = names(copy(variables, "variables"));
    List<String> parameterNames = names(copy(parameters, "parameters"));
    if (Node.anyStructured(trees)) {
      return new Model(
          Reprint.model(Reprint.outputs(trees), variableNames, parameterNames, Caps.STANDARD));
    }
    Model model = new Model(Binding.of(trees, variableNames, parameterNames));
    Set<String> declared = new HashSet<>();
    for (List<String> inputs : List.of(variableNames, parameterNames)) {
      for (String input : inputs) {
        if (!declared.add(input)) {
          throw new IllegalArgumentException(
              Names.quote(input)
                  + " is declared twice: expected each name once among the variables and"
                  + " parameters");
        }
      }
    }
    for (Node input : Inputs.of(trees)) {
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
   * @throws IllegalArgumentException if a name is not a variable, is given twice, or is a declared
   *     array or an entry of one
   */
  public Model parameterize(String... names) {
    List<String> given = copy(Arrays.asList(names), "names");
    if (binding().isDeclared()) {
      return given.isEmpty() ? this : new Model(Reprint.parameterize(binding(), given));
    }
    Set<String> remaining = new LinkedHashSet<>(binding().variableNames());
    List<String> extended = new ArrayList<>(binding().parameterNames());
    for (String name : given) {
      if (!remaining.remove(name)) {
        if (extended.contains(name)) {
          throw new IllegalArgumentException(
              Names.quote(name) + " is made a parameter twice: expected a variable");
        }
        throw unknown(name, " is not a variable", remaining);
      }
      extended.add(name);
    }
    return new Model(binding().withInputs(new ArrayList<>(remaining), extended));
  }

  /**
   * Binds data by name: the sizes, {@code index} data and {@code param}s of a structured model, or
   * the parameters of any. Names left out keep their values, and sizes are taken afresh from the
   * arrays. The limits are those that the model was parsed with.
   *
   * <pre>{@code
   * Model fitted = garch.withData(Map.of("r", returns));
   * }</pre>
   *
   * @param data a {@link Number} for each number, and for each array one of {@code double}, {@code
   *     int}, {@code float} or {@code long}, nested as deep as declared; they are copied
   * @return the same model with those inputs bound
   * @throws IllegalArgumentException with the line, the name and the numbers, if the model lacks a
   *     name, a value does not fit, a subscript would be wrong, or a limit is passed
   */
  public Model withData(Map<String, ?> data) {
    return new Model(binding().with(data, binding().caps()));
  }

  /**
   * Differentiates every output symbolically, as {@link Expr#derivative} does. A structured model
   * keeps its loops and functions, with a tangent beside each definition that needs one.
   *
   * @param variable a variable or a real parameter: one number, or one entry such as {@code W[1,
   *     2]}
   * @return a model of the derivatives, with the same inputs and the same data
   * @throws IllegalArgumentException if the model has no such input, or a partial is needed that a
   *     {@link UserFunction} did not supply
   */
  public Model derivative(Variable variable) {
    if (!binding().hasReal(variable.name())) {
      throw unknown(variable.name(), " is not one real number among the inputs");
    }
    return new Model(Reprint.derivative(binding(), variable.name()));
  }

  /**
   * Lists what the model computes. A structured model is written out in full for this, when it is
   * first asked, and bound data appears as constants.
   *
   * @return the outputs in order, unmodifiable; only a structured model can have none
   * @throws IllegalStateException if a size, {@code index} data or an array is not bound
   * @throws IllegalArgumentException if writing it out would pass the limit on nodes
   */
  public List<Expr> outputs() {
    List<Expr> known = outputs;
    if (known == null) {
      List<Expr> wrapped = new ArrayList<>();
      for (Node output : binding().outputs()) {
        wrapped.add(Expr.of(output));
      }
      known = List.copyOf(wrapped);
      outputs = known;
    }
    return known;
  }

  /**
   * Counts the outputs, without writing them out.
   *
   * @return how many there are
   * @throws IllegalStateException if some stand in a loop, and a size or {@code index} data is not
   *     bound
   */
  public int outputCount() {
    return binding().outputCount();
  }

  /**
   * Lists the inputs that derivatives are taken by. A declared array gives its entries row-major,
   * with names such as {@code W[1, 2]} that are built only as they are read.
   *
   * @return the variables in the order that kernels take them, unmodifiable
   * @throws IllegalStateException if that depends on a size that is not bound
   */
  public List<Variable> variables() {
    return new VariableList(binding().variableNames());
  }

  /**
   * Counts the variables.
   *
   * @return the length of a kernel's {@code x}
   * @throws IllegalStateException if that depends on a size that is not bound
   */
  public int variableCount() {
    return binding().variableCount();
  }

  /**
   * Finds a variable in a kernel's {@code x}.
   *
   * @param name that of a variable, such as {@code bias} or {@code W[1, 2]}, or of an array that is
   *     declared with {@code var}
   * @return the position of the variable, or of the array's first entry
   * @throws IllegalArgumentException if the model has no such variable
   * @throws IllegalStateException if that depends on a size that is not bound
   */
  public int offsetOf(String name) {
    int offset = binding().offsetOf(Objects.requireNonNull(name, "name"));
    if (offset < 0) {
      throw unknown(name, " is not a variable");
    }
    return offset;
  }

  /**
   * Gives the dimensions of a declared input.
   *
   * @param name that of an array or a number, declared with {@code var}, {@code param} or {@code
   *     index}
   * @return a new array of them, outermost first, which is empty for a number
   * @throws IllegalArgumentException if the model does not declare the name
   * @throws IllegalStateException if they depend on a size that is not bound
   */
  public int[] dimensionsOf(String name) {
    if (!binding().declarations().containsKey(Objects.requireNonNull(name, "name"))) {
      throw unknown(name, " is not declared with var, param or index");
    }
    return binding().dimensions(name).clone();
  }

  /**
   * Lists the other inputs that are single real numbers, and that {@link #withData} has not bound.
   *
   * @return the parameters in the order that {@code withParameters} takes them, unmodifiable
   */
  public List<Variable> parameters() {
    List<String> all = binding().parameterNames();
    int[] unbound = binding().unboundParameters();
    if (unbound.length == all.size()) {
      return new VariableList(all);
    }
    List<String> names = new ArrayList<>();
    for (int position : unbound) {
      names.add(all.get(position));
    }
    return new VariableList(names);
  }

  @Override
  @SuppressWarnings("exports") // users do not need the annotation
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Model that && binding().equals(that.binding()));
  }

  @Override
  public int hashCode() {
    return binding().isPlain()
        ? Objects.hash(outputs(), variables(), parameters())
        : binding().hashCode();
  }

  /**
   * Describes the model.
   *
   * @return for a structured model, its text, with a comment for each input that is bound; for any
   *     other, its inputs and then its outputs as formula text
   */
  @Override
  public String toString() {
    return ModelDescription.of(this);
  }

  /**
   * Hands serialization to a flat form.
   *
   * @return the object that is written in this one's place
   */
  private Object writeReplace() {
    return SerialCode.before(new SerialModel(this), ModelWriter.codeOf(this));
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

  private IllegalArgumentException unknown(String name, String fault) {
    Set<String> declared = binding().declarations().keySet();
    return declared.isEmpty()
        ? unknown(name, fault, binding().variableNames())
        : new IllegalArgumentException(
            (Names.quote(name)
                    + fault
                    + (declared.contains(name) ? "" : Names.suggestion(name, declared)))
                + ("; declared: " + Names.list(declared)));
  }

  private IllegalArgumentException unknown(String name, String fault, Iterable<String> known) {
    return new IllegalArgumentException(
        (Names.quote(name) + fault + Names.suggestion(name, known))
            + ("; variables: " + Names.list(binding().variableNames()))
            + ("; parameters: " + Names.list(binding().parameterNames())));
  }

  private static List<Node> requireOutputs(List<? extends Expr> outputs) {
    List<Node> trees = nodes(copy(outputs, "outputs"));
    if (trees.isEmpty()) {
      throw new IllegalArgumentException("a model needs at least 1 output, but was given 0");
    }
    return trees;
  }

  private static <T> List<T> copy(List<? extends T> items, String role) {
    for (T item : Objects.requireNonNull(items, role)) {
      if (item == null) {
        throw new NullPointerException("one of the " + role + " is null");
      }
    }
    return List.copyOf(items);
  }

  static List<String> names(List<Variable> inputs) {
    List<String> names = new ArrayList<>(inputs.size());
    for (Variable input : inputs) {
      names.add(input.name());
    }
    return names;
  }

  static List<Node> nodes(List<? extends Expr> expressions) {
    List<Node> nodes = new ArrayList<>(expressions.size());
    for (Expr expression : expressions) {
      nodes.add(expression.node);
    }
    return nodes;
  }

  private static final class Bridge implements Models.Access {
    @Override
    public Binding binding(Object model) {
      return ((Model) model).binding();
    }

    @Override
    public Object model(Binding binding) {
      return new Model(binding);
    }

    @Override
    public Caps caps(Object limits) {
      return ((Limits) limits).caps();
    }
  }

  private static final class Carried extends Carrier<Binding> {
    @SuppressWarnings("UnusedMethod") // Kryo calls it
    Carried() {
      super(null);
    }

    Carried(Binding state) {
      super(state);
    }

    @Override
    protected Serializable owner(Binding state) {
      return new Model(state);
    }

    @Override
    protected Binding stateOf(Object owner) {
      return ((Model) owner).binding();
    }
  }
}
