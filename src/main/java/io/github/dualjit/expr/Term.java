package io.github.dualjit.expr;

import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.op.UserOps;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.ScriptPrinter;
import io.github.dualjit.tree.Trees;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node of an expression tree, for reading: an {@link Expr} or a {@link Condition}.
 *
 * <pre>{@code
 * Term term = sin(variable("x")).plus(2);
 * term.operation();                       // "+"
 * term.operands().get(0).operation();     // "sin"
 * term.operands().get(1).constantValue(); // OptionalDouble[2.0]
 * }</pre>
 *
 * <p>Terms are immutable and may be shared between threads. A tree can be millions of nodes deep
 * and use one subtree many times, so a general walk needs a stack of its own and a set of the terms
 * that it has seen.
 */
public abstract sealed class Term permits Expr, Condition {
  static {
    Trees.install(new Bridge());
  }

  final Node node;

  Term(Node node) {
    this.node = node;
  }

  /**
   * Names what this node does.
   *
   * @return {@code "constant"}, {@code "variable"}, {@code "negate"}, {@code "pow"}, an operator as
   *     formula text writes it ({@code "+"}, {@code "<="}, {@code "!"}), a function's name; and for
   *     what {@link Structures} builds, {@code "entry"}, {@code "call"}, {@code "root"}, or a
   *     range's function and {@code " over"}, as in {@code "sum over"}
   */
  public final String operation() {
    if (node.isRange()) {
      return node.op().name() + " over";
    }
    if (node.isNamed() && !node.isRoot()) {
      return node.op().equals(ScriptOps.ENTRY) ? "entry" : "call";
    }
    return node.isInput() ? "variable" : node.op().name();
  }

  /**
   * Lists what the operation is applied to.
   *
   * @return the operands in order, unmodifiable; none for a constant or a {@link Variable}. For an
   *     entry, a call, a range or a root, a variable with the name of the array, the function, the
   *     index or the unknown comes first
   */
  public final List<Term> operands() {
    int named = node.isNamed() ? 1 : 0;
    Term[] operands = new Term[named + node.arity()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = wrap(i < named ? Node.input(node.name()) : node.operand(i - named));
    }
    return List.of(operands);
  }

  /**
   * Reads a constant.
   *
   * @return the number if this node is a constant, and otherwise nothing
   */
  public final OptionalDouble constantValue() {
    return node.isConstant() ? OptionalDouble.of(node.value()) : OptionalDouble.empty();
  }

  /**
   * Compares structure: {@code x + y} differs from {@code y + x}, and {@code 0.0} from {@code
   * -0.0}, while NaN equals NaN. It does not matter which subtrees are shared.
   *
   * @param other any object
   * @return whether it is a term with the same operation and equal operands
   */
  @Override
  @SuppressWarnings("exports") // users do not need the annotation
  public final boolean equals(@Nullable Object other) {
    return other instanceof Term term && node.equals(term.node);
  }

  /**
   * Hashes the structure, in constant time.
   *
   * @return a hash code that agrees with {@link #equals}
   */
  @Override
  public final int hashCode() {
    return node.hashCode();
  }

  /**
   * Writes formula text. Shared subexpressions and deep chains become definitions, so the length
   * grows only with the number of distinct nodes.
   *
   * @return text that, for an {@link Expr}, parses back to an equal one, given the names of its
   *     variables and any user's functions
   */
  @Override
  public final String toString() {
    return ScriptPrinter.print(List.of(node), Set.of());
  }

  private static Term wrap(Node node) {
    return node.isCondition() ? new Condition(node) : Expr.of(node);
  }

  private static final class Bridge implements Trees.Access {
    @Override
    public Node node(Object term) {
      return ((Term) term).node;
    }

    @Override
    public Object wrap(Node node) {
      return Term.wrap(node);
    }

    @Override
    public UserOps operations(Object userFunction) {
      return ((UserFunction) userFunction).ops;
    }
  }
}
