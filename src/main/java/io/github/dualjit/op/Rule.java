package io.github.dualjit.op;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A small formula in an operation's arguments and result, which the tree and the graph both know
 * how to build. Rules are data rather than lambdas because linking two hundred lambdas would take
 * longer than the rest of a first compilation.
 */
public final class Rule {
  /** What a rule stands for. */
  public enum Kind {
    ARGUMENT,
    RESULT,
    /** The incoming partial, in {@link Op#scaling()}. */
    PARTIAL,
    NUMBER,
    CALL
  }

  static final Rule X = argument(0);
  static final Rule Y = argument(1);
  static final Rule Z = argument(2);
  static final Rule RESULT = new Rule(Kind.RESULT, 0, null, List.of());
  static final Rule PARTIAL = new Rule(Kind.PARTIAL, 0, null, List.of());
  static final Rule ZERO = number(0);
  static final Rule ONE = number(1);

  private final Kind kind;
  private final double number;
  // An Op, or its name: rules refer to entries that are defined after them.
  private final @Nullable Object callee;
  private final List<Rule> operands;

  private Rule(Kind kind, double number, @Nullable Object callee, List<Rule> operands) {
    this.kind = kind;
    this.number = number;
    this.callee = callee;
    this.operands = operands;
  }

  static Rule argument(int index) {
    return new Rule(Kind.ARGUMENT, index, null, List.of());
  }

  static Rule[] arguments(int count) {
    Rule[] arguments = new Rule[count];
    for (int k = 0; k < count; k++) {
      arguments[k] = argument(k);
    }
    return arguments;
  }

  static Rule number(double value) {
    return new Rule(Kind.NUMBER, value, null, List.of());
  }

  static Rule call(String name, Rule... operands) {
    return new Rule(Kind.CALL, 0, name, List.of(operands));
  }

  static Rule call(Op op, Rule... operands) {
    return new Rule(Kind.CALL, 0, op, List.of(operands));
  }

  /** Calls a static method that has no name in formulas and is never differentiated. */
  static Rule helper(Class<?> owner, String method, Rule... operands) {
    Entry entry = Entry.internal(method, operands.length).calls(owner, method);
    return call(entry.hidingNaN().define(), operands);
  }

  static Rule where(Rule condition, Rule chosen, Rule otherwise) {
    return call("where", condition, chosen, otherwise);
  }

  Rule plus(Rule other) {
    return call("+", this, other);
  }

  Rule minus(Rule other) {
    return call("-", this, other);
  }

  Rule times(Rule other) {
    return call("*", this, other);
  }

  Rule times(double factor) {
    return number(factor).times(this);
  }

  Rule over(Rule other) {
    return call("/", this, other);
  }

  Rule negate() {
    return call("negate", this);
  }

  Rule square() {
    return call("square", this);
  }

  Rule abs() {
    return call("abs", this);
  }

  /**
   * This size, or infinity where dividing by it leaves a numerator so small that a further division
   * could underflow.
   */
  Rule orInfiniteIfFaint(Rule numerator, Rule quotient) {
    Rule isFaint = call("&&", call("!=", numerator, ZERO), call("==", quotient.square(), ZERO));
    return where(call("&&", isFaint, call(">", this, ONE)), number(Double.POSITIVE_INFINITY), this);
  }

  public Kind kind() {
    return kind;
  }

  /** Which argument an {@link Kind#ARGUMENT} is. */
  public int index() {
    return (int) number;
  }

  /** The value of a {@link Kind#NUMBER}. */
  public double value() {
    return number;
  }

  /** The operation of a {@link Kind#CALL}. */
  public Op op() {
    return callee instanceof Op op ? op : Ops.named((String) Objects.requireNonNull(callee));
  }

  public List<Rule> operands() {
    return operands;
  }
}
