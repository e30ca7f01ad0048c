package io.github.dualjit.tree;

import static io.github.dualjit.tree.Algebra.ONE;
import static io.github.dualjit.tree.Algebra.ZERO;
import static io.github.dualjit.tree.Place.NOWHERE;
import static io.github.dualjit.tree.ScriptDerivative.define;
import static io.github.dualjit.tree.ScriptDerivative.entry;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.ScriptOps;
import java.util.List;
import java.util.Set;

/** The tangent of a product, a max or a min over a range, in a script. */
final class FoldTangent {
  private FoldTangent() {}

  /**
   * Adds a function that runs the fold and its tangent as recurrences, and returns a call of it.
   */
  static Node call(
      Node range,
      Differential term,
      Set<String> indices,
      FreshNames names,
      List<Statement> statements) {
    Node first = range.operand(0);
    Node last = range.operand(1);
    String running = names.like(range.op().name() + "_" + range.name());
    String tangent = names.like("d_" + running);
    Node done = Algebra.tidy(Ops.SUBTRACT, Node.input(range.name()), first);
    Node next = Algebra.plus(done, ONE);
    Op op = range.op().equals(ScriptOps.PROD) ? Ops.MULTIPLY : ScriptOps.combiner(range.op());
    Node[] operands = {entry(running, done), range.operand(2)};
    Differential[] duals = {new Differential(operands[0], entry(tangent, done), ONE), term};
    Node slope = DifferentialRules.apply(op, duals, true).partial();
    List<Statement> step =
        List.of(
            define(entry(tangent, next), slope),
            define(entry(running, next), Node.call(op, operands)));
    Node terms = Algebra.plus(Algebra.tidy(Ops.SUBTRACT, last, first), ONE);
    List<Statement> body =
        List.of(
            define(entry(running, ZERO), Node.constant(ScriptOps.empty(range.op()))),
            define(entry(tangent, ZERO), ZERO),
            new Statement.For(NOWHERE, range.name(), first, last, step),
            new Statement.Output(
                NOWHERE, entry(tangent, Algebra.exact(Ops.named("max"), terms, ZERO))));
    return FreeIndices.call(names.like("d_" + range.op().name()), indices, body, statements);
  }
}
