package io.github.dualjit.binding;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.routine.FreeInputs;
import io.github.dualjit.routine.Listing;
import io.github.dualjit.routine.Loading;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.ScriptLoader;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Equality;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.RootScript;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.ScriptParts;
import io.github.dualjit.tree.Statement;
import io.github.dualjit.tree.Statement.Declare;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A model and the data bound to it: what a {@code Model} holds, and a kernel binds anew. It is
 * immutable, so the arrays and lists that go in or come out must never be changed.
 */
public final class Binding {
  private final Form form;
  private final ParameterValues scalars;

  private Binding(Form form, ParameterValues scalars) {
    this.form = form;
    this.scalars = scalars;
  }

  private static Binding of(Form form) {
    return new Binding(form, ParameterValues.allUnbound(form.parameters.size()));
  }

  /** A written-out model, whose lists hold all the names in its outputs. */
  public static Binding of(List<Node> outputs, List<String> variables, List<String> parameters) {
    return of(new WrittenForm(outputs, variables, parameters));
  }

  /**
   * A script without declarations.
   *
   * @param inputs the names of its input nodes
   * @throws io.github.dualjit.tree.ScriptFault if it is not sound
   */
  public static Binding ofFree(Script script, Set<String> inputs, ModelSource source) {
    Binding model = of(FreeForm.of(script, inputs, source));
    return source.isClosed() ? model : source.reorder(model);
  }

  /** Checks a script without declarations as {@link #ofFree} does. */
  public static void requireSound(Script script, Caps caps) {
    Structure.of(script, caps).check(DataSet.NONE, caps);
  }

  /**
   * A script with declarations.
   *
   * @param prelude those, and the statements that their dimensions use
   * @throws io.github.dualjit.tree.ScriptFault if it is not sound
   */
  public static Binding ofDeclared(Script script, List<Statement> prelude, ModelSource source) {
    return of(DeclaredForm.of(script, prelude, source));
  }

  /**
   * A Java method's routine with the data that it captured.
   *
   * @param variables null for the entries of {@code x}
   * @throws IllegalArgumentException if they do not fit, or pass a limit
   */
  public static Binding ofCode(
      Listing listing,
      Map<String, DataArray> data,
      @Nullable List<String> variables,
      List<String> parameters,
      Caps caps) {
    return of(CodeForm.of(listing, data, variables, parameters, caps));
  }

  /** Null unless it was read from a Java method. */
  public @Nullable CodeForm code() {
    return form instanceof CodeForm code ? code : null;
  }

  /** A method with only a range of its outputs. */
  public Binding withOutputs(int from, int to) {
    return new Binding(((CodeForm) form).withOutputs(from, to), scalars);
  }

  /** For a method, the steps that it takes at a point, as trees that know their lines. */
  public Binding at(double[] x) {
    return form instanceof CodeForm code ? new Binding(code.at(x, scalars.values), scalars) : this;
  }

  /** The routine of a script or a method, as {@link ScriptLoader#load} describes it. */
  public Routine load(Builder builder, Loading loading, Caps limits) {
    if (form instanceof CodeForm code) {
      long iterations =
          Caps.chosen(limits.iterations(), caps().iterations(), Caps.STANDARD.iterations());
      return code.listing.load(builder, loading.outputArray(), iterations, caps().steps());
    }
    Script script = Objects.requireNonNull(script());
    return ScriptLoader.load(script, builder, freeInputs(), loading);
  }

  /** Null for a written-out model, and for a method. */
  public @Nullable Script script() {
    return form.script();
  }

  /** What the script was read from. Null for a written-out model. */
  public @Nullable ModelSource source() {
    return form.source();
  }

  /** The limits that the model was read with. */
  public Caps caps() {
    return form.caps();
  }

  /** Whether it has no structure but ranges, so that it is known by its written-out form. */
  public boolean isPlain() {
    Script script = form.script();
    return script == null ? code() == null : script.isPlain();
  }

  public boolean isDeclared() {
    return form instanceof DeclaredForm;
  }

  /** The declared inputs by name, in order. */
  public Map<String, Declare> declarations() {
    return form instanceof DeclaredForm declared ? declared.inputs() : Map.of();
  }

  /**
   * For a script without declarations. Null if an array's entries are partly parameters, or lie far
   * apart: then only the written-out form can be compiled.
   */
  public @Nullable FreeInputs freeInputs() {
    return form.freeInputs();
  }

  /** Whether the name is that of one real input, as far as the dimensions are known. */
  public boolean hasReal(String name) {
    return form instanceof DeclaredForm declared
        ? declared.hasReal(name)
        : form.positionOf(name) != null || variableNames().contains(name);
  }

  /** All the scalar real parameters, bound or not. */
  public List<String> parameterNames() {
    return form.parameters;
  }

  /** In that order, with zeros for the unbound. */
  public double[] parameterValues() {
    return scalars.values;
  }

  /** Their positions among the {@link #parameterNames()}, in ascending order. */
  public int[] unboundParameters() {
    return scalars.unbound;
  }

  /** Binds the parameters at these positions, and checks nothing. The arguments are not kept. */
  public Binding withParameters(int[] which, double[] given) {
    return new Binding(form, scalars.with(which, given));
  }

  /**
   * Binds inputs by name, and checks the model against all that is then bound. With no data, it
   * checks what is bound against these limits.
   *
   * @throws IllegalArgumentException if the data does not fit, or passes a limit
   */
  public Binding with(Map<String, ?> data, Caps caps) {
    Map<String, Object> others = new LinkedHashMap<>();
    int[] which = new int[Objects.requireNonNull(data, "data").size()];
    double[] given = new double[which.length];
    int count = 0;
    for (Map.Entry<String, ?> entry : data.entrySet()) {
      String name = Objects.requireNonNull(entry.getKey(), "a name in the data is null");
      Object value = entry.getValue();
      if (value == null) {
        throw new NullPointerException("the data for " + name + " is null");
      }
      Integer position = form.positionOf(name);
      if (position == null) {
        others.put(name, value);
      } else {
        which[count] = position;
        given[count++] = numberOf(name, value);
      }
    }
    return new Binding(form.with(others, caps), scalars.with(Arrays.copyOf(which, count), given));
  }

  private double numberOf(String name, Object value) {
    Declare input = declarations().get(name);
    if (input != null) {
      return DataSet.numberOf(input, value);
    }
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    throw new IllegalArgumentException(DataSet.notNumber(name, value));
  }

  /** A model without declarations, with its inputs in other lists. Bound parameters stay bound. */
  public Binding withInputs(List<String> variables, List<String> parameters) {
    return of(form.withInputs(variables, parameters)).with(boundParameters(), caps());
  }

  /** All that is unbound, scalar parameters too. */
  public List<String> missing() {
    List<String> names =
        form instanceof DeclaredForm declared ? declared.missing(false) : new ArrayList<>();
    for (int position : scalars.unbound) {
      names.add(form.parameters.get(position));
    }
    return names;
  }

  /** All that is bound, as {@link #with} takes it: numbers and {@link DataArray}s. */
  public Map<String, Object> data() {
    Map<String, Object> all = new LinkedHashMap<>();
    DataSet data = form.data();
    for (String name : declarations().keySet()) {
      if (data.has(name)) {
        all.put(name, data.wholes.containsKey(name) ? (Object) data.whole(name) : data.array(name));
      }
    }
    all.putAll(boundParameters());
    return all;
  }

  private Map<String, Double> boundParameters() {
    return scalars.byName(form.parameters);
  }

  /** Whether all sizes and {@code index} data are bound. */
  public boolean hasShape() {
    return !(form instanceof DeclaredForm declared) || declared.missing(true).isEmpty();
  }

  /** Whether all is bound but perhaps scalar parameters. */
  public boolean hasArrays() {
    return !(form instanceof DeclaredForm declared) || declared.missing(false).isEmpty();
  }

  /** True for a binding that was made from this one by binding nothing but scalar parameters. */
  public boolean hasSameArrays(Binding other) {
    return form.equals(other.form);
  }

  /** Whether the outputs can be counted whatever is bound. */
  public boolean hasFixedOutputs() {
    return !(form instanceof DeclaredForm declared) || !declared.hasOutputLoop();
  }

  /** The model alone, for code that outlives the data that it was first compiled with. */
  public Binding withoutData() {
    return form instanceof DeclaredForm declared ? of(declared.withoutData()) : this;
  }

  /** The values of the parameters of {@link #writeOut}, with zeros for unbound scalars. */
  public double[] writtenOutParameters() {
    return scalars.followedBy(realArrays()).values;
  }

  private List<double[]> realArrays() {
    List<double[]> arrays = new ArrayList<>();
    for (Declare input : declarations().values()) {
      if (input.role() == Statement.Role.PARAM && !input.dimensions().isEmpty()) {
        arrays.add(reals(input.name()));
      }
    }
    return arrays;
  }

  /** The same model as trees, in which each entry of real data is a scalar parameter. */
  public Binding writtenOut(Caps caps) {
    WrittenOut trees = writeOut(caps);
    return new Binding(
        new WrittenForm(trees.outputs(), trees.variables(), trees.parameters()),
        scalars.followedBy(realArrays()));
  }

  public boolean holdsRoot() {
    Script script = script();
    return code() == null
        && RootScript.holdsRoot(
            script == null
                ? writeOut(caps()).outputs()
                : new ScriptParts(script.statements()).trees());
  }

  /**
   * A model without declarations as a script of its written-out trees, in which a root can be
   * solved.
   */
  public Binding asScriptOfTrees(Caps caps) {
    return new Binding(FreeForm.ofTrees(writeOut(caps), caps), scalars);
  }

  /**
   * That of a script. It is the same object as long as the sizes and index data are the same.
   *
   * @throws IllegalStateException naming what is unbound
   */
  public Shape shape() {
    return form.shape();
  }

  public WholeData wholes() {
    return form.data();
  }

  /** The entries of a bound {@code param} array, row-major. */
  public double[] reals(String name) {
    return form.data().array(name).reals();
  }

  /** Those of a declared input. Like the next four, it may throw as {@link #shape()} does. */
  public int[] dimensions(String name) {
    return ((DeclaredForm) form).dimensions(name);
  }

  /** Where a variable, or the first entry of a declared array, stands among them; or else -1. */
  public int offsetOf(String name) {
    return form instanceof DeclaredForm declared
        ? declared.offsetOf(name)
        : variableNames().indexOf(name);
  }

  public List<String> variableNames() {
    return form.variables();
  }

  public int variableCount() {
    return form.variables().size();
  }

  public int outputCount() {
    return form.outputCount();
  }

  /** It needs only {@link #hasShape()}. */
  public WrittenOut writeOut(Caps caps) {
    return form.writeOut(caps);
  }

  /** The outputs written out, with all that is bound as constants. Every array must be bound. */
  public List<Node> outputs() {
    Map<String, Node> constants = new HashMap<>();
    for (Map.Entry<String, Double> bound : boundParameters().entrySet()) {
      constants.put(bound.getKey(), Node.constant(bound.getValue()));
    }
    return form.outputs(constants, caps());
  }

  /** Where a subtree of {@link #writeOut} comes from, as in "line 6, t = 17: log(h[t])". */
  public Optional<String> locate(Node found) {
    return form.locate(found);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Binding that
        && isPlain() == that.isPlain()
        && form.parameters.equals(that.form.parameters)
        && scalars.equals(that.scalars)
        && (isPlain() || (parts().equals(that.parts()) && form.data().equals(that.form.data())))
        && (isDeclared() || variableNames().equals(that.variableNames()))
        && (!isPlain()
            || Equality.holds(writeOut(caps()).outputs(), that.writeOut(that.caps()).outputs()));
  }

  /** For a plain model it is cheap, and leaves the trees out. */
  @Override
  public int hashCode() {
    int hash = 31 * form.parameters.hashCode() + scalars.hashCode();
    return isPlain() ? hash : Objects.hash(hash, parts(), form.data());
  }

  private Object parts() {
    return form instanceof CodeForm code
        ? code.listing
        : new ScriptParts(Objects.requireNonNull(script()).statements());
  }
}
