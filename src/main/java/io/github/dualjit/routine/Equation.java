package io.github.dualjit.routine;

import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.tree.Node;

/** The function whose root is sought, and the numbers that it is computed in. */
final class Equation {
  /** The spacing of the numbers above 1. */
  final double epsilon;

  final double leastNormal;
  final double greatest;

  private final ScriptLoader loader;
  private final ExpressionLoader expressions;
  private final Node root;
  private final Scope scope;

  Equation(ScriptLoader loader, ExpressionLoader expressions, Node root, Scope scope) {
    this.loader = loader;
    this.expressions = expressions;
    this.root = root;
    this.scope = scope;
    Arithmetic arithmetic = loader.values.builder.arithmetic();
    double spacing = 1;
    while (1 + spacing / 2 > 1 && arithmetic.round(1 + spacing / 2) == 1 + spacing / 2) {
      spacing /= 2;
    }
    epsilon = spacing;
    leastNormal = lastPower(arithmetic, 0.5) / epsilon;
    greatest = lastPower(arithmetic, 2);
  }

  /** The farthest power of the factor that the arithmetic holds. */
  private static double lastPower(Arithmetic arithmetic, double factor) {
    double power = 1;
    for (double next = factor;
        next > 0 && Double.isFinite(next) && arithmetic.round(next) == next;
        next *= factor) {
      power = next;
    }
    return power;
  }

  /** Adds a copy of the function to the open body, for derivatives up to this order. */
  Real at(Real z, int order) {
    Scope inner = new Scope(scope);
    inner.define(root.name(), Value.inexact(z.node, root.name()));
    int around = loader.order;
    loader.order = order;
    int value = expressions.load(root.operand(root.arity() - 1), inner).real();
    loader.order = around;
    return new Real(loader.values.builder, value);
  }

  Iteration iterate(Real runs, int mostSteps) {
    return new Iteration(loader, runs, mostSteps, root.place());
  }

  /** A step that is small beside the scale, and far above rounding. */
  Real probe(Real scale) {
    return scale.times(Math.sqrt(Math.sqrt(epsilon)));
  }

  /** Whether two points near {@code z} are far enough apart to show the function's slope. */
  Real isWide(Real distance, Real z, Real scale) {
    return z.abs()
        .max(scale.min(z.constant(1)))
        .times(Math.pow(epsilon, 0.4))
        .below(distance.abs());
  }
}
