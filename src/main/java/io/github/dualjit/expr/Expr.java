package io.github.dualjit.expr;

import static io.github.dualjit.expr.Functions.constant;

import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Derivative;
import io.github.dualjit.tree.Node;
import java.util.List;

/**
 * A formula whose value is a number. {@link Functions} has the leaves and the functions.
 *
 * <pre>{@code
 * Variable x = variable("x");
 * Expr f = sin(x).times(x).plus(1);   // sin(x)*x + 1
 * }</pre>
 *
 * <p>An expression keeps what was written: nothing is folded or regrouped, and arithmetic follows
 * IEEE 754. Expressions are immutable, have structural equality and may be shared between threads.
 * No method recurses, so their depth is limited only by memory. A null argument is a {@link
 * NullPointerException}.
 */
public sealed class Expr extends Term permits Variable {
  Expr(Node node) {
    super(node);
  }

  static Expr of(Node node) {
    return node.isInput() ? new Variable(node) : new Expr(node);
  }

  /**
   * Adds an expression.
   *
   * @param addend the right operand
   * @return {@code this + addend}
   */
  public final Expr plus(Expr addend) {
    return new Expr(Node.call(Ops.ADD, node, addend.node));
  }

  /**
   * Adds a number.
   *
   * @param addend the right operand
   * @return {@code this + addend}
   */
  public final Expr plus(double addend) {
    return plus(constant(addend));
  }

  /**
   * Subtracts an expression.
   *
   * @param subtrahend the right operand
   * @return {@code this - subtrahend}
   */
  public final Expr minus(Expr subtrahend) {
    return new Expr(Node.call(Ops.SUBTRACT, node, subtrahend.node));
  }

  /**
   * Subtracts a number.
   *
   * @param subtrahend the right operand
   * @return {@code this - subtrahend}
   */
  public final Expr minus(double subtrahend) {
    return minus(constant(subtrahend));
  }

  /**
   * Multiplies by an expression.
   *
   * @param factor the right operand
   * @return {@code this * factor}
   */
  public final Expr times(Expr factor) {
    return new Expr(Node.call(Ops.MULTIPLY, node, factor.node));
  }

  /**
   * Multiplies by a number.
   *
   * @param factor the right operand
   * @return {@code this * factor}
   */
  public final Expr times(double factor) {
    return times(constant(factor));
  }

  /**
   * Divides by an expression.
   *
   * @param divisor the right operand
   * @return {@code this / divisor}
   */
  public final Expr div(Expr divisor) {
    return new Expr(Node.call(Ops.DIVIDE, node, divisor.node));
  }

  /**
   * Divides by a number.
   *
   * @param divisor the right operand
   * @return {@code this / divisor}
   */
  public final Expr div(double divisor) {
    return div(constant(divisor));
  }

  /**
   * Raises to an expression.
   *
   * @param exponent the right operand
   * @return {@code this ^ exponent}
   */
  public final Expr pow(Expr exponent) {
    return new Expr(Node.call(Ops.POW, node, exponent.node));
  }

  /**
   * Raises to a number.
   *
   * @param exponent the right operand
   * @return {@code this ^ exponent}
   */
  public final Expr pow(double exponent) {
    return pow(constant(exponent));
  }

  /**
   * Changes the sign, of a zero too.
   *
   * @return {@code -this}
   */
  public final Expr negate() {
    return new Expr(Node.call(Ops.NEGATE, node));
  }

  /**
   * {@return {@code this % divisor}, which has the sign of this, unlike {@link Functions#mod}}
   *
   * @param divisor the right operand
   */
  public final Expr rem(Expr divisor) {
    // Multiplying by the sign keeps the slope at zero, which abs would lose.
    Expr sign = Functions.copysign(1, this);
    return sign.times(Functions.mod(sign.times(this), Functions.abs(divisor)));
  }

  /**
   * {@return {@code this % divisor}, as {@link #rem(Expr)}}
   *
   * @param divisor the right operand
   */
  public final Expr rem(double divisor) {
    return rem(constant(divisor));
  }

  /**
   * {@return {@link #rem(Expr)}, for Groovy 5's {@code %}}
   *
   * @param divisor the right operand
   */
  public final Expr remainder(Expr divisor) {
    return rem(divisor);
  }

  /**
   * {@return {@link #rem(double)}, for Groovy 5's {@code %}}
   *
   * @param divisor the right operand
   */
  public final Expr remainder(double divisor) {
    return remainder(constant(divisor));
  }

  /**
   * {@return {@link #times(Expr)}, for Groovy's {@code *}}
   *
   * @param factor the right operand
   */
  public final Expr multiply(Expr factor) {
    return times(factor);
  }

  /**
   * {@return {@link #times(double)}, for Groovy's {@code *}}
   *
   * @param factor the right operand
   */
  public final Expr multiply(double factor) {
    return multiply(constant(factor));
  }

  /**
   * {@return {@link #pow(Expr)}, for Groovy's {@code **}}
   *
   * @param exponent the right operand
   */
  public final Expr power(Expr exponent) {
    return pow(exponent);
  }

  /**
   * {@return {@link #pow(double)}, for Groovy's {@code **}}
   *
   * @param exponent the right operand
   */
  public final Expr power(double exponent) {
    return power(constant(exponent));
  }

  /** {@return {@link #negate()}, for Kotlin's unary {@code -}} */
  public final Expr unaryMinus() {
    return negate();
  }

  /** {@return this, for Kotlin's unary {@code +}} */
  public final Expr unaryPlus() {
    return this;
  }

  /** {@return {@link #negate()}, for Groovy's unary {@code -}} */
  public final Expr negative() {
    return negate();
  }

  /** {@return this, for Groovy's unary {@code +}} */
  public final Expr positive() {
    return this;
  }

  /**
   * Compares with an expression.
   *
   * @param other the right operand
   * @return {@code this < other}, which is false if either is NaN
   */
  public final Condition lessThan(Expr other) {
    return new Condition(Node.call(Ops.LESS, node, other.node));
  }

  /**
   * Compares with a number.
   *
   * @param other the right operand
   * @return {@code this < other}, which is false if either is NaN
   */
  public final Condition lessThan(double other) {
    return lessThan(constant(other));
  }

  /**
   * Compares with an expression.
   *
   * @param other the right operand
   * @return {@code this <= other}, which is false if either is NaN
   */
  public final Condition atMost(Expr other) {
    return new Condition(Node.call(Ops.AT_MOST, node, other.node));
  }

  /**
   * Compares with a number.
   *
   * @param other the right operand
   * @return {@code this <= other}, which is false if either is NaN
   */
  public final Condition atMost(double other) {
    return atMost(constant(other));
  }

  /**
   * Compares with an expression.
   *
   * @param other the right operand
   * @return {@code this > other}, which is false if either is NaN
   */
  public final Condition greaterThan(Expr other) {
    return new Condition(Node.call(Ops.GREATER, node, other.node));
  }

  /**
   * Compares with a number.
   *
   * @param other the right operand
   * @return {@code this > other}, which is false if either is NaN
   */
  public final Condition greaterThan(double other) {
    return greaterThan(constant(other));
  }

  /**
   * Compares with an expression.
   *
   * @param other the right operand
   * @return {@code this >= other}, which is false if either is NaN
   */
  public final Condition atLeast(Expr other) {
    return new Condition(Node.call(Ops.AT_LEAST, node, other.node));
  }

  /**
   * Compares with a number.
   *
   * @param other the right operand
   * @return {@code this >= other}, which is false if either is NaN
   */
  public final Condition atLeast(double other) {
    return atLeast(constant(other));
  }

  /**
   * Compares with an expression.
   *
   * @param other the right operand
   * @return {@code this == other}, which is false if either is NaN
   */
  public final Condition equalTo(Expr other) {
    return new Condition(Node.call(Ops.EQUAL, node, other.node));
  }

  /**
   * Compares with a number.
   *
   * @param other the right operand
   * @return {@code this == other}, which is false if either is NaN
   */
  public final Condition equalTo(double other) {
    return equalTo(constant(other));
  }

  /**
   * Compares with an expression.
   *
   * @param other the right operand
   * @return {@code this != other}, which is true if either is NaN
   */
  public final Condition notEqualTo(Expr other) {
    return new Condition(Node.call(Ops.NOT_EQUAL, node, other.node));
  }

  /**
   * Compares with a number.
   *
   * @param other the right operand
   * @return {@code this != other}, which is true if either is NaN
   */
  public final Condition notEqualTo(double other) {
    return notEqualTo(constant(other));
  }

  /**
   * Differentiates symbolically; repeat it for higher orders. The result is for reading and for
   * further use: constants are folded, and terms that are zero left out. It has none of a kernel's
   * masks and special cases, so at a singular point or outside a function's domain it can differ
   * from a kernel's derivative. Nothing of a {@code where} branch that is not taken reaches it.
   *
   * <p>It goes through ranges and entries, and takes every other name for independent. For a
   * product, max or min over a range, the result takes time in the square of the range's length;
   * {@link Model#derivative} of a structured model does not.
   *
   * @param variable what to differentiate by
   * @return the partial derivative, with a number of nodes proportional to this expression's
   * @throws IllegalArgumentException if it needs a partial that a {@link UserFunction} did not
   *     supply, or has a {@link Structures#call}
   */
  public final Expr derivative(Variable variable) {
    return of(Derivative.of(List.of(node), variable.name()).get(0));
  }
}
