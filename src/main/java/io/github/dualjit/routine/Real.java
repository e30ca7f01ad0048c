package io.github.dualjit.routine;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;

/** A number or a condition in a graph, so that an algorithm's nodes read as its formulas. */
final class Real {
  final int node;
  private final Builder builder;

  Real(Builder builder, int node) {
    this.builder = builder;
    this.node = node;
  }

  /** It is not rounded, since a format may lack it. */
  Real constant(double value) {
    return new Real(
        builder, builder.graph().constant(builder.arithmetic().single() ? (float) value : value));
  }

  private Real apply(Op op, Real... others) {
    int[] operands = new int[others.length + 1];
    operands[0] = node;
    for (int i = 0; i < others.length; i++) {
      operands[i + 1] = others[i].node;
    }
    return new Real(builder, builder.apply(op, operands));
  }

  Real plus(Real other) {
    return apply(Ops.ADD, other);
  }

  Real minus(Real other) {
    return apply(Ops.SUBTRACT, other);
  }

  Real times(Real other) {
    return apply(Ops.MULTIPLY, other);
  }

  Real times(double factor) {
    return times(constant(factor));
  }

  Real over(Real other) {
    return apply(Ops.DIVIDE, other);
  }

  Real negated() {
    return apply(Ops.NEGATE);
  }

  Real abs() {
    return apply(Ops.named("abs"));
  }

  Real min(Real other) {
    return apply(Ops.named("min"), other);
  }

  Real max(Real other) {
    return apply(Ops.named("max"), other);
  }

  Real withSignOf(Real other) {
    return apply(Ops.named("copysign"), other);
  }

  Real detached() {
    return apply(Ops.named("detach"));
  }

  Real below(Real other) {
    return apply(Ops.LESS, other);
  }

  Real atMost(Real other) {
    return apply(Ops.AT_MOST, other);
  }

  Real is(Real other) {
    return apply(Ops.EQUAL, other);
  }

  Real isZero() {
    return is(constant(0));
  }

  Real isFinite() {
    return abs().below(constant(Double.POSITIVE_INFINITY));
  }

  /** Whether it lies strictly between two numbers, in either order. */
  Real isBetween(Real a, Real b) {
    return a.below(this).and(below(b)).or(b.below(this).and(below(a)));
  }

  /** Whether one of the two is positive and the other negative. */
  Real opposes(Real other) {
    return constant(0).isBetween(this, other);
  }

  Real and(Real other) {
    return apply(Ops.AND, other);
  }

  Real or(Real other) {
    return apply(Ops.OR, other);
  }

  Real not() {
    return apply(Ops.NOT);
  }

  /** The first where this condition holds, and else the second. */
  Real choose(Real then, Real otherwise) {
    return apply(Ops.WHERE, then, otherwise);
  }
}
