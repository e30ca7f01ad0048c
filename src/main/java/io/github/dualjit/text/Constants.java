package io.github.dualjit.text;

import io.github.dualjit.tree.Interrupts;
import io.github.dualjit.tree.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out definitions such as {@code n = 2*5} where a subscript or a bound needs their value. */
final class Constants {
  private final Source source;
  private final IdentityHashMap<Node, Node> values = new IdentityHashMap<>();

  Constants(Source source) {
    this.source = source;
  }

  /** The value as a constant node, or null if the tree has an input. It need not be whole. */
  @Nullable Node valueOf(Node root, int offset) {
    ArrayDeque<Node> pending = new ArrayDeque<>();
    pending.push(root);
    for (long step = 0; !pending.isEmpty(); step++) {
      Interrupts.poll(step);
      Node node = pending.pop();
      if (node.isInput()) {
        return null;
      }
      if (known(node) != null) {
        continue;
      }
      pending.push(node);
      List<Step> steps = new ArrayList<>();
      for (int i = 0; i < node.arity(); i++) {
        Node value = known(node.operand(i));
        if (value == null) {
          pending.push(node.operand(i));
        } else {
          steps.add(new Step.Push(value));
        }
      }
      if (steps.size() == node.arity()) {
        steps.add(new Step.Call(node.op(), node.arity()));
        values.put(node, Node.constant(new WholeNumber(source, offset, steps).unrounded()));
      }
    }
    return known(root);
  }

  private @Nullable Node known(Node node) {
    return node.isConstant() ? node : values.get(node);
  }
}
