package io.github.dualjit.binding;

import io.github.dualjit.binding.EntryNames.Run;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.ScriptFault;
import io.github.dualjit.tree.Statement;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import io.github.dualjit.tree.WriteOut;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A script that declares its inputs, with the sizes, index data and arrays bound so far. */
final class DeclaredForm extends Form {
  /** What does not change with the data. The inputs are in the order declared. */
  private record Fixed(
      Script script,
      List<Statement> prelude,
      Map<String, Declare> inputs,
      Structure structure,
      ModelSource source) {}

  private final Fixed fixed;
  private final DataSet data;
  private final Caps caps;

  // Each is worked out when data is bound, or else when it is first asked for.
  private volatile @Nullable Map<String, int[]> dimensions;
  private volatile @Nullable Shape shape;
  private volatile @Nullable List<String> variables;

  private DeclaredForm(Fixed fixed, List<String> parameters, DataSet data, Caps caps) {
    super(parameters);
    this.fixed = fixed;
    this.data = data;
    this.caps = caps;
  }

  static Form of(Script script, List<Statement> prelude, ModelSource source) {
    Map<String, Declare> inputs = new LinkedHashMap<>();
    List<String> parameters = new ArrayList<>();
    for (Statement statement : script.statements()) {
      if (statement instanceof Declare input) {
        inputs.put(input.name(), input);
        if (isScalarParameter(input)) {
          parameters.add(input.name());
        }
      }
    }
    Fixed fixed = new Fixed(script, prelude, inputs, Structure.of(script, source.caps()), source);
    DeclaredForm form =
        new DeclaredForm(fixed, List.copyOf(parameters), DataSet.NONE, source.caps());
    form.dimensions();
    if (parameters.isEmpty() && form.missing(false).isEmpty()) {
      form.shape();
    }
    if (source.isClosed()) {
      form.requireAgreement(source);
    }
    return form;
  }

  private static boolean isScalarParameter(Declare input) {
    return input.role() == Role.PARAM && input.dimensions().isEmpty();
  }

  private void requireAgreement(ModelSource given) {
    List<String> declared = namesOf(Role.VAR);
    boolean agrees =
        (given.variables().equals(declared)
                || (hasVariables() && given.variables().equals(variables())))
            && (given.parameters().equals(parameters)
                || given.parameters().equals(namesOf(Role.PARAM)));
    if (!agrees) {
      throw new ScriptFault(
          fixed.inputs.values().iterator().next().place(),
          ("the text declares the variables " + Names.list(declared) + " and the parameters ")
              + (Names.list(namesOf(Role.PARAM))
                  + ", but was given "
                  + Names.list(given.variables()))
              + (" and " + Names.list(given.parameters()) + "; parse it without the lists"));
    }
  }

  private List<String> namesOf(Role role) {
    List<String> names = new ArrayList<>();
    for (Declare input : fixed.inputs.values()) {
      if (input.role() == role) {
        names.add(input.name());
      }
    }
    return names;
  }

  Map<String, Declare> inputs() {
    return fixed.inputs;
  }

  /** What is unbound, other than scalar parameters. */
  List<String> missing(boolean wholesOnly) {
    List<String> names = new ArrayList<>();
    for (Declare input : fixed.inputs.values()) {
      boolean counts =
          input.role() == Role.PARAM
              ? !wholesOnly && !isScalarParameter(input)
              : input.role() != Role.VAR;
      if (counts && !data.has(input.name())) {
        names.add(input.name());
      }
    }
    return names;
  }

  private IllegalStateException unbound(String wanted, List<String> names) {
    List<String> shown = new ArrayList<>();
    for (String name : names) {
      shown.add(Names.quote(name) + givers(name));
    }
    return new IllegalStateException(
        (wanted + " not known, since nothing is bound to " + String.join(", ", shown))
            + "; call withData first");
  }

  /** For a size, an array that would give it. */
  private String givers(String size) {
    for (Declare input : fixed.inputs.values()) {
      for (Node dimension : input.dimensions()) {
        boolean isBare = dimension.isNamed() && dimension.arity() == 0;
        if (isBare && dimension.name().equals(size) && input.role() != Role.VAR) {
          return " (a dimension of " + Names.quote(input.name()) + ")";
        }
      }
    }
    return "";
  }

  private Map<String, int[]> dimensions() {
    Map<String, int[]> known = dimensions;
    if (known == null) {
      known = Dimensions.of(fixed.prelude, fixed.inputs, data, caps);
      dimensions = known;
    }
    return known;
  }

  int[] dimensions(String name) {
    int[] known = dimensions().get(name);
    if (known == null) {
      throw unbound("the dimensions of " + Names.quote(name) + " are", missing(true));
    }
    return known;
  }

  int offsetOf(String name) {
    List<String> declared = namesOf(Role.VAR);
    int which = Names.isValid(name) ? declared.indexOf(Names.stem(name)) : -1;
    int offset = 0;
    for (int i = 0; i < which; i++) {
      offset += (int) DataArray.entries(dimensions(declared.get(i)));
    }
    if (which < 0 || Names.isPlain(name)) {
      return which < 0 ? -1 : offset;
    }
    int position = DataArray.positionOf(Names.subscripts(name), dimensions(declared.get(which)));
    return position < 0 ? -1 : offset + position;
  }

  boolean hasReal(String name) {
    Declare input = fixed.inputs.get(Names.stem(name));
    int[] subscripts = Names.subscripts(name);
    if (input == null || (input.role() != Role.VAR && input.role() != Role.PARAM)) {
      return false;
    }
    int[] known = dimensions().get(input.name());
    return known == null
        ? subscripts.length == input.dimensions().size()
        : DataArray.positionOf(subscripts, known) >= 0;
  }

  private boolean hasVariables() {
    return dimensions().keySet().containsAll(namesOf(Role.VAR));
  }

  @Override
  List<String> variables() {
    List<String> known = variables;
    if (known == null) {
      if (!hasVariables()) {
        throw unbound("the variables are", missing(true));
      }
      List<Run> runs = new ArrayList<>();
      for (String name : namesOf(Role.VAR)) {
        runs.add(new Run(name, dimensions(name)));
      }
      known = new EntryNames(runs);
      variables = known;
    }
    return known;
  }

  @Override
  int outputCount() {
    int count = 0;
    for (Statement statement : fixed.script.statements()) {
      count += statement instanceof Statement.Output ? 1 : 0;
    }
    return hasOutputLoop() ? shape().outputCount() : count;
  }

  boolean hasOutputLoop() {
    boolean found = false;
    for (Statement statement : fixed.script.statements()) {
      found |= statement instanceof Statement.For loop && hasOutput(loop);
    }
    return found;
  }

  DeclaredForm withoutData() {
    return new DeclaredForm(fixed, parameters, DataSet.NONE, caps);
  }

  private static boolean hasOutput(Statement.For loop) {
    boolean found = false;
    for (Statement statement : loop.body()) {
      found |=
          statement instanceof Statement.Output
              || (statement instanceof Statement.For inner && hasOutput(inner));
    }
    return found;
  }

  @Override
  Shape shape() {
    Shape known = shape;
    if (known == null) {
      if (!missing(true).isEmpty()) {
        throw unbound("the model's loops and subscripts are", missing(true));
      }
      known = fixed.structure.check(data, caps);
      shape = known;
    }
    return known;
  }

  @Override
  Form with(Map<String, ?> others, Caps limits) {
    for (String name : others.keySet()) {
      requireData(name);
    }
    if (others.isEmpty() && limits.admitsAllOf(caps)) {
      if (shape == null && missing(true).isEmpty()) {
        shape();
      }
      return this;
    }
    DeclaredForm next =
        new DeclaredForm(fixed, parameters, data.with(fixed.inputs, others, limits), limits);
    next.dimensions();
    if (next.missing(true).isEmpty()) {
      boolean isSame =
          limits.admitsAllOf(caps) && next.data.hasSameWholes(data, fixed.inputs.values());
      next.shape = isSame ? shape : null;
      next.shape();
    }
    return next;
  }

  private void requireData(String name) {
    Declare input = fixed.inputs.get(name);
    if (input != null && input.role() == Role.VAR) {
      throw new ScriptFault(
          input.place(),
          Names.quote(name) + " is a variable, so it takes no data; declare it a param");
    }
    if (input == null) {
      List<String> known = new ArrayList<>(fixed.inputs.keySet());
      known.removeAll(namesOf(Role.VAR));
      String first = known.isEmpty() ? fixed.inputs.keySet().iterator().next() : known.get(0);
      String nearest = Names.nearest(name, known);
      throw new ScriptFault(
          Objects.requireNonNull(fixed.inputs.get(nearest == null ? first : nearest)).place(),
          ("the model declares no data named " + Names.quote(name) + Names.suggestion(name, known))
              + ("; it takes: " + Names.list(known)));
    }
  }

  @Override
  WrittenOut writeOut(Caps limits) {
    List<Node> outputs = WriteOut.outputs(fixed.script, leaves(null), limits.nodes());
    List<Run> runs = new ArrayList<>();
    for (String name : parameters) {
      runs.add(new Run(name));
    }
    long inputs = variables().size();
    for (Declare input : fixed.inputs.values()) {
      if (input.role() == Role.PARAM && !isScalarParameter(input)) {
        runs.add(new Run(input.name(), dimensions(input.name())));
      }
      inputs += input.role() == Role.PARAM ? DataArray.entries(dimensions(input.name())) : 0;
      if (inputs > limits.nodes()) {
        throw new ScriptFault(
            input.place(),
            "written out, the model has "
                + inputs
                + " inputs or more: the nodes limit is "
                + limits.nodes());
      }
    }
    return new WrittenOut(outputs, variables(), new EntryNames(runs));
  }

  @Override
  List<Node> outputs(Map<String, Node> bound, Caps limits) {
    if (!missing(false).isEmpty()) {
      throw unbound("the written-out outputs are", missing(false));
    }
    return WriteOut.outputs(fixed.script, leaves(bound), limits.nodes());
  }

  @Override
  Optional<String> locate(Node found) {
    return WriteOut.locate(fixed.script, leaves(null), found);
  }

  private DataLeaves leaves(@Nullable Map<String, Node> bound) {
    shape();
    return new DataLeaves(fixed.inputs, data, dimensions(), bound);
  }

  @Override
  Form withInputs(List<String> variables, List<String> parameters) {
    throw new IllegalArgumentException("expected no list of inputs, since the text declares them");
  }

  @Override
  Script script() {
    return fixed.script;
  }

  @Override
  ModelSource source() {
    return fixed.source;
  }

  @Override
  DataSet data() {
    return data;
  }
}
