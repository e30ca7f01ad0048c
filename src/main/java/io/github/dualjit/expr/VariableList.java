package io.github.dualjit.expr;

import io.github.dualjit.tree.Node;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** Names as variables, each of them made when it is asked for. */
final class VariableList extends AbstractList<Variable> implements RandomAccess {
  private final List<String> names;

  VariableList(List<String> names) {
    this.names = names;
  }

  @Override
  public Variable get(int index) {
    return new Variable(Node.input(names.get(index)));
  }

  @Override
  public int size() {
    return names.size();
  }
}
