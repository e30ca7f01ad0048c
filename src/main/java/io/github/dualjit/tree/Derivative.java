package io.github.dualjit.tree;

import io.github.dualjit.op.ScriptOps;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Differentiates a tree into a readable tree, in one pass over its distinct subtrees. */
public final class Derivative {
  private final Flat flat;
  private final Tangents tangents;
  private final Differential[] duals;
  private final boolean[] isFixed;
  private @Nullable FreeIndices indices;

  private Derivative(Flat flat, Tangents tangents) {
    this.flat = flat;
    this.tangents = tangents;
    duals = new Differential[flat.size()];
    isFixed = new boolean[flat.size()];
  }

  /** The derivative of each root, where all other names are independent. */
  public static List<Node> of(List<Node> roots, String name) {
    boolean isStructured = Node.anyStructured(roots);
    List<Node> clear = roots;
    FreshNames names = new FreshNames(List.of(name));
    if (isStructured) {
      names.avoid(Flat.of(roots));
      clear = Substitution.unshadow(roots, name::equals, names);
    }
    List<Node> partials = new ArrayList<>();
    for (Differential dual : of(clear, new Tangents(name, isStructured, names))) {
      partials.add(dual.partial());
    }
    return partials;
  }

  /** No index may hide a name that has a tangent, or a name in its own bounds. */
  static List<Differential> of(List<Node> roots, Tangents tangents) {
    Derivative pass = new Derivative(Flat.of(roots), tangents);
    boolean[] needed = pass.needed(roots.size());
    for (int id = 0; id < needed.length; id++) {
      Interrupts.poll(id);
      pass.duals[id] = pass.dual(id, needed[id]);
    }
    List<Differential> results = new ArrayList<>();
    for (int i = 0; i < roots.size(); i++) {
      Differential root = pass.duals[pass.flat.root(i)];
      results.add(root.varies() ? root : Differential.constant(root.value(), root.isFixed()));
    }
    return results;
  }

  private Differential dual(int id, boolean isNeeded) {
    Node node = flat.node(id);
    Differential[] operands = new Differential[node.arity()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = duals[flat.operand(id, i)];
    }
    if (node.arity() > 0 && !node.isNamed()) {
      return isNeeded
          ? DifferentialRules.apply(node.op(), operands, tangents.isStructured)
          : Differential.constant(DifferentialRules.value(node.op(), operands), isFixed[id]);
    }
    Node value = node.withOperands(DifferentialRules.values(operands));
    if (!isNeeded) {
      return Differential.constant(value, isFixed[id]);
    }
    if (node.isRoot()) {
      return tangents.ofRoot(value, operands[operands.length - 1], indices().of(id));
    }
    if (node.isRange()) {
      Differential term = operands[2];
      return new Differential(
          value, ofRange(id, value, term), Presence.ofRange(value, term.presence()));
    }
    return isCall(node) ? tangents.ofCall(value, operands) : tangents.ofLeaf(value);
  }

  private static boolean isCall(Node node) {
    return node.isNamed() && node.op().equals(ScriptOps.INVOKE);
  }

  private Node ofRange(int id, Node range, Differential inner) {
    if (!inner.varies()) {
      return Algebra.ZERO;
    }
    boolean isSum = range.op().equals(ScriptOps.SUM);
    if (isSum || range.op().equals(ScriptOps.LOGSUMEXP)) {
      Node term = isSum ? inner.partial() : DifferentialRules.share(inner, range);
      return Tangents.sum(range, range.operand(0), range.operand(1), term);
    }
    return tangents.ofFold(range, inner, indices().of(id));
  }

  private FreeIndices indices() {
    if (indices == null) {
      indices = new FreeIndices(flat);
    }
    return indices;
  }

  /** The names that are a range's index wherever they stand. */
  private Set<String> boundIndices(int roots) {
    Set<String> bound = new HashSet<>();
    for (int id = 0; id < flat.size(); id++) {
      if (flat.node(id).isRange()) {
        bound.add(flat.node(id).name());
      }
    }
    for (int i = 0; i < roots && !bound.isEmpty(); i++) {
      bound.removeAll(indices().of(flat.root(i)));
    }
    return bound;
  }

  /**
   * The subtrees whose derivative counts, since a user's function elsewhere need not have one. It
   * also finds the fixed ones.
   */
  private boolean[] needed(int roots) {
    boolean[] depends = new boolean[flat.size()];
    Set<String> bound = boundIndices(roots);
    Set<String> unknowns = new HashSet<>();
    for (int id = 0; id < depends.length; id++) {
      if (flat.node(id).isRoot()) {
        unknowns.add(flat.node(id).name());
      }
    }
    for (int id = 0; id < depends.length; id++) {
      Node node = flat.node(id);
      isFixed[id] = !isCall(node) && !node.isRoot();
      for (int i = 0; i < node.arity(); i++) {
        depends[id] |= depends[flat.operand(id, i)] && passesOn(node, i);
        isFixed[id] &= isFixed[flat.operand(id, i)];
      }
      if (isCall(node) && !depends[id]) {
        Differential[] arguments = new Differential[node.arity()];
        for (int i = 0; i < arguments.length; i++) {
          arguments[i] = Differential.constant(node.operand(i), isFixed[flat.operand(id, i)]);
        }
        depends[id] = tangents.ofCall(node, arguments).varies();
      } else if (!isCall(node) && !node.binds() && (node.isInput() || node.isNamed())) {
        Differential leaf = tangents.ofLeaf(node);
        depends[id] = leaf.varies();
        isFixed[id] =
            (leaf.isFixed() || (node.isName() && bound.contains(node.name())))
                && !unknowns.contains(node.name());
      }
    }
    boolean[] needed = new boolean[flat.size()];
    for (int i = 0; i < roots; i++) {
      needed[flat.root(i)] = depends[flat.root(i)];
    }
    for (int id = needed.length - 1; id >= 0; id--) {
      Node node = flat.node(id);
      for (int i = 0; needed[id] && i < node.arity(); i++) {
        int operand = flat.operand(id, i);
        needed[operand] |=
            depends[operand]
                && (node.isNamed()
                    ? passesOn(node, i)
                    : node.op().isMacro() || node.op().slope(i) != null);
      }
    }
    return needed;
  }

  /** A root does not move with its guess or its bracket. */
  private static boolean passesOn(Node node, int operand) {
    return !node.isRoot() || node.bindsIn(operand);
  }
}
