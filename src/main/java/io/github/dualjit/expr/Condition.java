package io.github.dualjit.expr;

import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Node;

/**
 * A formula that is true or false: the first argument of {@link Functions#where}.
 *
 * <pre>{@code
 * Expr bump = where(x.greaterThan(0).and(x.lessThan(1)), x, 0);
 * }</pre>
 *
 * <p>A condition is not a number and has no derivative. Conditions are immutable, have structural
 * equality and may be shared between threads.
 */
public final class Condition extends Term {
  Condition(Node node) {
    super(node);
  }

  /**
   * Requires both conditions.
   *
   * @param other the second condition
   * @return {@code this && other}
   */
  public Condition and(Condition other) {
    return new Condition(Node.call(Ops.AND, node, other.node));
  }

  /**
   * Requires either condition.
   *
   * @param other the second condition
   * @return {@code this || other}
   */
  public Condition or(Condition other) {
    return new Condition(Node.call(Ops.OR, node, other.node));
  }

  /**
   * Gives the opposite. Where {@code x} is NaN, {@code !(x < 0)} is true and {@code x >= 0} is not.
   *
   * @return {@code !this}
   */
  public Condition not() {
    return new Condition(Node.call(Ops.NOT, node));
  }
}
