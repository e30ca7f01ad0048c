package io.github.dualjit.routine;

import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Node;
import java.util.List;

/**
 * Turns a {@code root} into loops that find it and have no derivatives, followed by chord steps
 * that leave its value alone. Each of those makes one more order of derivatives the implicit
 * function's.
 */
final class RootLoader {
  private final ScriptLoader loader;
  private final ExpressionLoader expressions;
  private final Builder builder;

  RootLoader(ScriptLoader loader, ExpressionLoader expressions) {
    this.loader = loader;
    this.expressions = expressions;
    builder = loader.values.builder;
  }

  int load(Node tree, Scope scope) {
    Real first = new Real(builder, expressions.load(tree.operand(0), scope).real());
    Real second =
        tree.arity() == 2
            ? null
            : new Real(builder, expressions.load(tree.operand(1), scope).real());
    Equation f = new Equation(loader, expressions, tree, scope);
    if (loader.isForChecks) {
      return f.at(new Real(builder, loader.values.newReal()), 0).node;
    }
    Real root = (second == null ? near(f, first) : between(f, first, second)).detached();
    return loader.order == 0 ? root.node : moving(f, root);
  }

  private static Real near(Equation f, Real guess) {
    Real scale = guess.isZero().choose(guess.constant(1), guess.abs());
    return new BracketSearch(f, guess, scale).find().root(f, scale);
  }

  private Real between(Equation f, Real first, Real second) {
    Real far = first.constant(f.greatest);
    Real a = first.isFinite().or(first.is(first).not()).choose(first, far.withSignOf(first));
    Real b = second.isFinite().or(second.is(second).not()).choose(second, far.withSignOf(second));
    // A loop of two steps takes one copy of the function.
    Iteration ends = f.iterate(a.is(a).and(b.is(b)), 2);
    Iteration.Carried earlier = ends.carry(a.constant(Double.NaN));
    Iteration.Carried later = ends.carry(a.constant(Double.NaN));
    earlier.becomes(later.now);
    later.becomes(f.at(ends.isStep(0).choose(a, b), 0));
    ends.endWhen(ends.isStep(1));
    // A bracket that is tight already has no wide interval, so the change only must not grow.
    Real gap = later.last.minus(earlier.last).abs().times(4);
    return new Bracket(a, earlier.last, b, later.last, gap).root(f, a.abs().max(b.abs()));
  }

  private int moving(Equation f, Real root) {
    Real slope = slopeAt(f, root);
    Real factor = root.constant(-1).over(slope).minus(root.minus(root));
    if (builder.arithmetic().exponents() == Arithmetic.Exponents.GUARDED) {
      // A slope that has overflowed must not pass for a derivative of zero.
      factor = factor.minus(slope.minus(slope));
    }
    // At a multiple root the other partials may vanish too, and the mask would then claim a zero.
    Real beside = root.plus(f.probe(root.abs().max(root.constant(1))));
    int point = slope.isZero().choose(beside, root).node;
    Graph graph = builder.graph();
    for (int order = loader.order, step = 0; step < order; step++) {
      point = graph.add(Ops.MOVING, point, factor.node, f.at(new Real(builder, point), order).node);
    }
    return graph.add(Ops.MOVING, root.node, graph.constant(1), point);
  }

  private Real slopeAt(Equation f, Real root) {
    int unknown = loader.values.newReal();
    loader.body = new OpenBody(loader.body, false);
    int value = f.at(new Real(builder, unknown), 1).node;
    List<Command> block = loader.leave();
    int slope =
        loader.slopes().of(loader.values, block, unknown, value, root.node, loader.body.commands);
    return new Real(builder, slope).detached();
  }
}
