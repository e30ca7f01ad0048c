package io.github.dualjit.binding;

import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Node;
import java.util.List;

/** A model that is nothing but trees. */
final class WrittenForm extends Form {
  private final WrittenOut trees;

  WrittenForm(List<Node> outputs, List<String> variables, List<String> parameters) {
    super(parameters);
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
  Form withInputs(List<String> variables, List<String> parameters) {
    return new WrittenForm(trees.outputs(), variables, parameters);
  }
}
