package io.github.dualjit.tree;

import static io.github.dualjit.tree.Algebra.ONE;
import static io.github.dualjit.tree.Algebra.ZERO;

import io.github.dualjit.op.Ops;
import io.github.dualjit.op.ScriptOps;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The derivatives, by one variable, of what a {@link Derivative} cannot look into. As it stands it
 * serves a tree on its own, in which every other name is independent.
 */
class Tangents {
  final String variable;
  final String stem;

  /** Whether one tree stands for many steps, so that a partial may be absent at some of them. */
  final boolean isStructured;

  final FreshNames names;
  private final int[] subscripts;

  Tangents(String variable, boolean isStructured, FreshNames names) {
    this.names = names;
    this.isStructured = isStructured;
    this.variable = variable;
    stem = Names.stem(variable);
    subscripts = Names.subscripts(variable);
  }

  /** Of an input, a reference or an entry. */
  Differential ofLeaf(Node leaf) {
    Node isIt = Presence.of(isTheVariable(leaf));
    return new Differential(leaf, isIt, isIt);
  }

  private Node isTheVariable(Node leaf) {
    if (leaf.isName()) {
      return leaf.name().equals(variable) ? ONE : ZERO;
    }
    if (!leaf.name().equals(stem) || leaf.arity() != subscripts.length) {
      return ZERO;
    }
    Node isIt = ONE;
    for (int i = 0; i < subscripts.length; i++) {
      Node matches = Algebra.exact(Ops.EQUAL, leaf.operand(i), Node.constant(subscripts[i]));
      isIt = Algebra.exact(Ops.AND, isIt, matches);
    }
    return isIt;
  }

  /** Of a call of a script's function, given those of its arguments. */
  Differential ofCall(Node call, Differential[] arguments) {
    throw new IllegalArgumentException(
        ("only its model knows what " + Names.quote(call.name()) + " means; use Model.derivative"));
  }

  /**
   * Of a product, a max or a min over a range, given that of its term. Without an array for the
   * running result, each term needs a range over the others.
   *
   * @param indices those of the ranges around it that it uses
   */
  Node ofFold(Node range, Differential inner, Set<String> indices) {
    Node partial = inner.partial();
    Node index = Node.input(range.name());
    Node first = range.operand(0);
    Node last = range.operand(1);
    Node previous = Node.call(Ops.SUBTRACT, index, ONE);
    Node next = Node.call(Ops.ADD, index, ONE);
    Node term = range.operand(2);
    if (range.op().equals(ScriptOps.PROD)) {
      Node before = range.withOperands(first, previous, term);
      Node after = range.withOperands(next, last, term);
      Node product = Algebra.times(Algebra.times(before, Presence.unguarded(inner)), after);
      return sum(range, first, last, Presence.guard(inner.presence(), product));
    }
    // In a fold from the left, each tie halves the shares of all before it.
    Node ties = Node.call(Ops.EQUAL, term, range);
    Node one = Node.call(Ops.WHERE, ties, ONE, ZERO);
    Node joins = Node.call(Ops.named("min"), ONE, sum(range, first, previous, one));
    Node halvings = Node.call(Ops.ADD, joins, sum(range, next, last, one));
    Node share = Algebra.times(partial, Node.call(Ops.POW, Node.constant(0.5), halvings));
    return sum(range, first, last, Node.call(Ops.WHERE, ties, share, ZERO));
  }

  /**
   * Of a root, given that of its function at a fixed unknown.
   *
   * @param indices those of the ranges and roots around it that it uses
   */
  final Differential ofRoot(Node root, Differential f, Set<String> indices) {
    if (!f.varies()) {
      return Differential.constant(root, false);
    }
    String unknown = names.like(root.name() + "_free");
    Node function =
        Substitution.apply(List.of(f.value()), Map.of(root.name(), Node.input(unknown))).get(0);
    Node slope = by(unknown, FreeIndices.union(indices, Set.of(unknown))).slopeOf(function);
    Node presence = at(root, root.name(), f.presence());
    Node quotient =
        Algebra.exact(
            Ops.DIVIDE,
            Algebra.negate(at(root, root.name(), Presence.unguarded(f))),
            at(root, unknown, slope));
    return new Differential(root, Presence.guard(presence, quotient), presence);
  }

  /** The tangents by a new name, on which nothing but the trees themselves depends. */
  Tangents by(String unknown, Set<String> open) {
    return new Tangents(unknown, true, names);
  }

  private Node slopeOf(Node function) {
    return Derivative.of(List.of(function), this).get(0).partial();
  }

  /**
   * Puts a root in place of a name, where no range in the tree can capture one of its own names.
   */
  private Node at(Node root, String name, Node tree) {
    Flat both = Flat.of(List.of(root, tree));
    Set<String> free = new FreeIndices(both).of(both.root(0));
    return Substitution.apply(
            Substitution.unshadow(List.of(tree), free::contains, names), Map.of(name, root))
        .get(0);
  }

  /** A sum over the same index. */
  static Node sum(Node range, Node first, Node last, Node term) {
    return Node.named(ScriptOps.SUM, range.name(), range.place(), first, last, term);
  }
}
