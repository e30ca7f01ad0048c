package io.github.dualjit.binding;

import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A model that is nothing but trees. */
final class WrittenForm extends Form {
  private final WrittenOut trees;

  private final Map<Node, String> lines;

  WrittenForm(List<Node> outputs, List<String> variables, List<String> parameters) {
    this(outputs, variables, parameters, Map.of());
  }

  /** Takes the source lines of its subtrees. */
  WrittenForm(
      List<Node> outputs,
      List<String> variables,
      List<String> parameters,
      Map<Node, String> lines) {
    super(parameters);
    this.lines = lines;
    trees = new WrittenOut(outputs, variables, parameters);
  }

  @Override
  List<String> variables() {
    return trees.variables();
  }

  @Override
  int outputCount() {
    return trees.outputs().size();
  }

  @Override
  WrittenOut writeOut(Caps caps) {
    return trees;
  }

  @Override
  Optional<String> locate(Node found) {
    return Optional.ofNullable(lines.get(found));
  }

  @Override
  Form withInputs(List<String> variables, List<String> parameters) {
    return new WrittenForm(trees.outputs(), variables, parameters);
  }
}
