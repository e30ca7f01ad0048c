package io.github.dualjit.tree;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.ScriptOps;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable node, exactly as the user wrote it, with structural equality. Nodes may be shared,
 * so a tree is really a directed acyclic graph. A node of one or two operands takes 32 bytes.
 */
public abstract sealed class Node {
  /** Walking a node of at most this {@link #treeSize()} again is cheaper than remembering it. */
  public static final int SMALL = 32;

  /** The memory of a node of one or two operands. */
  static final int BYTES = 32;

  private final Op op;
  private final int hash;
  // Negative if the node is structured, since another field would take it past 32 bytes.
  private final int treeSize;

  private Node(Op op, int hash, long treeSize, boolean structured) {
    this.op = op;
    this.hash = hash;
    this.treeSize = (int) Math.min(treeSize, Integer.MAX_VALUE) * (structured ? -1 : 1);
  }

  /** A number. Every NaN becomes {@link Double#NaN}. */
  public static Node constant(double value) {
    return new Constant(Double.isNaN(value) ? Double.NaN : value);
  }

  /** A variable or parameter. The name is not checked. */
  public static Node input(String name) {
    return new Input(name);
  }

  public static Node call(Op op, Node operand) {
    requireArity(op, 1);
    return new Narrow(op, operand, null, mix(op.hashCode(), operand.hash), 1L + operand.treeSize());
  }

  public static Node call(Op op, Node first, Node second) {
    requireArity(op, 2);
    int hash = mix(mix(op.hashCode(), first.hash), second.hash);
    return new Narrow(op, first, second, hash, 1L + first.treeSize() + second.treeSize());
  }

  /** Takes over the array, which the caller must not change afterwards. */
  public static Node call(Op op, Node... operands) {
    requireArity(op, operands.length);
    if (operands.length <= 2) {
      return operands.length == 1 ? call(op, operands[0]) : call(op, operands[0], operands[1]);
    }
    return new Wide(op, operands, op.hashCode(), false);
  }

  /** A node whose operation is one of the {@link ScriptOps}. It takes over the array. */
  public static Node named(Op op, String name, Place place, Node... operands) {
    return new Named(op, name, place, operands);
  }

  /** The same operation on other operands. It takes over the array. */
  @SuppressWarnings("ReferenceEquality") // only to save a copy
  public final Node withOperands(Node... operands) {
    for (int i = 0; i < operands.length; i++) {
      if (operands[i] != operand(i)) {
        return isNamed() ? named(op, name(), place(), operands) : call(op, operands);
      }
    }
    return this;
  }

  public static boolean anyStructured(List<Node> nodes) {
    return holdsStructured(nodes.toArray(new Node[0]));
  }

  private static int hashOf(int seed, Node[] operands) {
    int hash = seed;
    for (Node operand : operands) {
      hash = mix(hash, operand.hash);
    }
    return hash;
  }

  private static long sizeOf(Node[] operands) {
    long size = 1;
    for (Node operand : operands) {
      size += operand.treeSize();
    }
    return size;
  }

  private static boolean holdsStructured(Node[] operands) {
    boolean any = false;
    for (Node operand : operands) {
      any |= operand.isStructured();
    }
    return any;
  }

  private static void requireArity(Op op, int given) {
    if (given == 0 || (op.arity() != given && op.arity() != Op.VARIADIC)) {
      String expected = op.arity() == Op.VARIADIC ? "1 or more" : Integer.toString(op.arity());
      throw new IllegalArgumentException(
          op + " takes " + expected + " argument(s), but was given " + given);
    }
  }

  // A constant is mixed in so that a deep chain does not settle on a fixed point.
  static int mix(int seed, int next) {
    long product = (((long) seed << 32) ^ (next & 0xFFFFFFFFL) ^ 0x2545F491L) * 0x9E3779B97F4A7C15L;
    return (int) (((product ^ (product >>> 32)) * 0xD6E8FEB86659FD93L) >>> 32);
  }

  /** {@link Ops#CONSTANT} for a number and {@link Ops#INPUT} for a name. */
  public final Op op() {
    return op;
  }

  public final int arity() {
    if (this instanceof Narrow narrow) {
      return narrow.second == null ? 1 : 2;
    }
    return this instanceof Wide wide ? wide.operands.length : 0;
  }

  public final Node operand(int index) {
    if (this instanceof Narrow narrow) {
      if (index == 0) {
        return narrow.first;
      }
      if (index == 1 && narrow.second != null) {
        return narrow.second;
      }
    }
    Objects.checkIndex(index, arity());
    return ((Wide) this).operands[index];
  }

  public final boolean isConstant() {
    return this instanceof Constant;
  }

  public final boolean isInput() {
    return this instanceof Input;
  }

  /** Whether the node is true or false rather than a number. */
  public final boolean isCondition() {
    return op.instruction().isCondition();
  }

  /** The value of a number. */
  public final double value() {
    return ((Constant) this).value;
  }

  /** The name of an input, or the one that a {@link #named} node was given. */
  public final String name() {
    return this instanceof Named named ? named.name : ((Input) this).name;
  }

  /** Where a {@link #named} node was written. Equality ignores it. */
  public final Place place() {
    return ((Named) this).place;
  }

  public final boolean isNamed() {
    return this instanceof Named;
  }

  /** Whether it is an input or a reference. */
  public final boolean isName() {
    return isInput() || (isNamed() && op.equals(ScriptOps.REFERENCE));
  }

  public final boolean isRange() {
    return isNamed() && ScriptOps.RANGES.contains(op);
  }

  public final boolean isRoot() {
    return isNamed() && op.equals(ScriptOps.ROOT);
  }

  /** Whether it gives its name a meaning of its own, as an index or an unknown. */
  public final boolean binds() {
    return isRange() || isRoot();
  }

  /** Whether that meaning holds in this operand. */
  public final boolean bindsIn(int operand) {
    return operand == arity() - 1 && binds();
  }

  /** A new array of them. */
  public final Node[] operands() {
    Node[] operands = new Node[arity()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = operand(i);
    }
    return operands;
  }

  /** Whether it holds a {@link #named} node, and so has a meaning only in its script. */
  public final boolean isStructured() {
    return treeSize < 0;
  }

  /** The node count with shared nodes counted at each use, at most {@link Integer#MAX_VALUE}. */
  public final int treeSize() {
    return Math.abs(treeSize);
  }

  /** Whether the two nodes are equal if their operands are. */
  final boolean hasSameHead(Node other) {
    if (hash != other.hash || !op.equals(other.op) || arity() != other.arity()) {
      return false;
    }
    if (isConstant()) {
      return Double.compare(value(), other.value()) == 0;
    }
    return !(isInput() || isNamed()) || name().equals(other.name());
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Node node
        && hasSameHead(node)
        && (arity() == 0 || Equality.holds(List.of(this), List.of(node)));
  }

  @Override
  public final int hashCode() {
    return hash;
  }

  private static final class Constant extends Node {
    final double value;

    Constant(double value) {
      super(Ops.CONSTANT, hashOfBits(Double.doubleToLongBits(value)), 1, false);
      this.value = value;
    }

    private static int hashOfBits(long bits) {
      return mix((int) (bits >>> 32), (int) bits);
    }
  }

  private static final class Input extends Node {
    final String name;

    Input(String name) {
      super(Ops.INPUT, mix(1, name.hashCode()), 1, false);
      this.name = name;
    }
  }

  private static final class Narrow extends Node {
    final Node first;
    final @Nullable Node second;

    Narrow(Op op, Node first, @Nullable Node second, int hash, long treeSize) {
      super(op, hash, treeSize, first.isStructured() || (second != null && second.isStructured()));
      this.first = first;
      this.second = second;
    }
  }

  private static sealed class Wide extends Node {
    final Node[] operands;

    Wide(Op op, Node[] operands, int seed, boolean structured) {
      super(op, hashOf(seed, operands), sizeOf(operands), structured || holdsStructured(operands));
      this.operands = operands;
    }
  }

  private static final class Named extends Wide {
    final String name;
    final Place place;

    Named(Op op, String name, Place place, Node[] operands) {
      super(op, operands, mix(op.hashCode(), name.hashCode()), true);
      this.name = name;
      this.place = place;
    }
  }
}
