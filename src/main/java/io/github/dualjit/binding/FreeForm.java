package io.github.dualjit.binding;

import io.github.dualjit.routine.FreeInputs;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Flat;
import io.github.dualjit.tree.Inputs;
import io.github.dualjit.tree.Leaves;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.RootScript;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.ScriptFault;
import io.github.dualjit.tree.ScriptParts;
import io.github.dualjit.tree.WriteOut;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A script without declarations. All its bounds are constants, so it is checked at once. */
final class FreeForm extends Form {
  /** One node for each entry, however often it is read. */
  private static final class Entries implements Leaves {
    private final Map<String, Node> inputs = new HashMap<>();

    @Override
    public Node entry(Node entry, int[] subscripts, boolean isLeftOut) {
      String name = Names.entry(entry.name(), subscripts);
      Node input = inputs.get(name);
      if (input == null) {
        input = Node.input(name);
        inputs.put(name, input);
      }
      return input;
    }
  }

  private final Script script;
  private final ModelSource source;
  private final Shape shape;
  private final FreeNames names;
  private volatile @Nullable List<Node> plainOutputs;

  private FreeForm(Script script, ModelSource source, Shape shape, FreeNames names) {
    super(names.parameters);
    this.script = script;
    this.source = source;
    this.shape = shape;
    this.names = names;
  }

  static Form of(Script script, Set<String> inputs, ModelSource source) {
    Shape shape = Structure.of(script, source.caps()).check(DataSet.NONE, source.caps());
    FreeNames names =
        source.isClosed()
            ? FreeNames.listed(
                inputs, shape.freeSubscripts(), source.variables(), source.parameters())
            : FreeNames.inNaturalOrder(inputs, shape.freeSubscripts());
    return new FreeForm(script, source, shape, names).requireListed();
  }

  /** For written-out trees that hold roots. It has no text. */
  static Form ofTrees(WrittenOut trees, Caps caps) {
    ModelSource source =
        new ModelSource("", trees.variables(), trees.parameters(), true, Map.of(), caps);
    Script script = RootScript.of(trees.outputs());
    return of(
        script,
        new HashSet<>(Inputs.sortedNames(new ScriptParts(script.statements()).trees())),
        source);
  }

  private FreeForm requireListed() {
    String name = names.unlisted;
    if (name == null) {
      return this;
    }
    Place place = Place.NOWHERE;
    Flat flat = Flat.of(new ScriptParts(script.statements()).trees());
    for (int id = flat.size() - 1; id >= 0; id--) {
      Node node = flat.node(id);
      if (node.isNamed() && node.arity() == 1 && node.name().equals(Names.stem(name))) {
        place = node.place();
      }
    }
    throw new ScriptFault(
        place,
        (Names.quote(name) + " is not declared; subscripts count from 0; variables: ")
            + (Names.list(names.variables) + "; parameters: " + Names.list(parameters)));
  }

  @Override
  List<String> variables() {
    return names.variables;
  }

  @Override
  int outputCount() {
    return shape.outputCount();
  }

  @Override
  WrittenOut writeOut(Caps caps) {
    List<Node> outputs = plainOutputs;
    if (outputs == null) {
      outputs = WriteOut.outputs(script, new Entries(), caps.nodes());
      // Equality and hashing ask again and again.
      plainOutputs = script.isPlain() ? outputs : null;
    }
    return new WrittenOut(outputs, names.variables, parameters);
  }

  @Override
  Form withInputs(List<String> variables, List<String> parameters) {
    return new FreeForm(script, source, shape, names.relisted(variables, parameters))
        .requireListed();
  }

  @Override
  Script script() {
    return script;
  }

  @Override
  ModelSource source() {
    return source;
  }

  @Override
  @Nullable FreeInputs freeInputs() {
    return names.isRegular ? names : null;
  }

  @Override
  Optional<String> locate(Node found) {
    return script.isPlain() ? Optional.empty() : WriteOut.locate(script, new Entries(), found);
  }

  @Override
  Shape shape() {
    return shape;
  }
}
