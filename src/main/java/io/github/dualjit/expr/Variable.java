package io.github.dualjit.expr;

import io.github.dualjit.tree.Node;

/**
 * A named input, made by {@link Functions#variable}. A {@link Model} decides whether it is a
 * variable to differentiate by or a parameter.
 *
 * <p>Variables with the same name are equal. They are immutable and may be shared between threads.
 */
public final class Variable extends Expr {
  Variable(Node node) {
    super(node);
  }

  /**
   * Gives the name.
   *
   * @return the name as formula text writes it, such as {@code x} or {@code x[3]}
   */
  public String name() {
    return node.name();
  }
}
