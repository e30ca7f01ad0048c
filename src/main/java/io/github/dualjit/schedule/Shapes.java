package io.github.dualjit.schedule;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Op;
import java.util.Arrays;

/**
 * Sorts nodes by shape: their expression with the names and numbers left out. Nodes of one shape
 * are equally deep, so none depends on another. A sum's shape is its depth alone, because in an
 * irregular problem sums come in every length and mixture.
 */
final class Shapes {
  private static final int LEAF_SHAPES = Port.values().length + 1;

  private final Graph graph;
  private final int[] shapeOf;
  private final IntList examples = new IntList();
  private final IntList depths = new IntList();
  private final IntList hashes = new IntList();
  private final IntList sizes = new IntList();
  private final int[][] members;
  private int[] table = new int[64];
  private int firstDerivativeShape = LEAF_SHAPES;

  /** Sorts nodes that come each after its operands, the first {@code valueCount} being values. */
  Shapes(Graph graph, IntList order, int valueCount) {
    this.graph = graph;
    shapeOf = new int[graph.size()];
    for (int i = 0; i < LEAF_SHAPES; i++) {
      newShape(Graph.NONE, 0, 0);
    }
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      shapeOf[node] = graph.isLeaf(node) ? leafShape(node) : find(node, i < valueCount);
      sizes.set(shapeOf[node], sizes.get(shapeOf[node]) + 1);
      firstDerivativeShape = i < valueCount ? sizes.size() : firstDerivativeShape;
      graph.budget().spend(1);
    }
    members = new int[sizes.size()][];
    for (int shape = 0; shape < members.length; shape++) {
      members[shape] = new int[shape < LEAF_SHAPES ? 0 : sizes.get(shape)];
    }
    for (int i = order.size() - 1; i >= 0; i--) {
      int shape = shapeOf[order.get(i)];
      if (shape >= LEAF_SHAPES) {
        sizes.set(shape, sizes.get(shape) - 1);
        members[shape][sizes.get(shape)] = order.get(i);
      }
    }
  }

  int of(int node) {
    return shapeOf[node];
  }

  /** The nodes of a shape, in the order that they were given. */
  int[] members(int shape) {
    return members[shape];
  }

  /** The shapes of values, or those that only derivatives have, shallowest first. */
  int[] byDepth(boolean values) {
    int from = values ? LEAF_SHAPES : firstDerivativeShape;
    long[] keys = new long[(values ? firstDerivativeShape : members.length) - from];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = (long) depths.get(from + i) << 32 | (from + i);
    }
    Arrays.sort(keys);
    int[] shapes = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      shapes[i] = (int) keys[i];
    }
    return shapes;
  }

  private int leafShape(int node) {
    return graph.isConstant(node) ? 0 : 1 + graph.port(node).number();
  }

  private int find(int node, boolean isValue) {
    boolean isSum = graph.op(node).arity() == Op.VARIADIC;
    int depth = 0;
    int hash = graph.op(node).hashCode();
    for (int k = 0, arity = graph.arity(node); k < arity; k++) {
      int operand = shapeOf[graph.operand(node, k)];
      depth = Math.max(depth, depths.get(operand) + 1);
      hash = isSum ? hash : (hash + operand) * 0x9E3779B9;
    }
    hash = (hash + depth) * 0x9E3779B9;
    hash ^= hash >>> 15;
    int slot = hash & (table.length - 1);
    for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
      int shape = table[slot];
      if (hashes.get(shape) == hash
          && depths.get(shape) == depth
          && (isValue || shape >= firstDerivativeShape)
          && isLike(node, examples.get(shape), isSum)) {
        return shape;
      }
    }
    int shape = newShape(node, depth, hash);
    table[slot] = shape;
    if (2 * shape > table.length) {
      growTable();
    }
    return shape;
  }

  private boolean isLike(int node, int example, boolean isSum) {
    boolean alike = graph.op(node).equals(graph.op(example));
    for (int k = 0; alike && !isSum && k < graph.arity(node); k++) {
      alike = shapeOf[graph.operand(node, k)] == shapeOf[graph.operand(example, k)];
    }
    return alike;
  }

  private int newShape(int example, int depth, int hash) {
    examples.add(example);
    depths.add(depth);
    hashes.add(hash);
    sizes.add(0);
    return sizes.size() - 1;
  }

  private void growTable() {
    table = new int[2 * table.length];
    for (int shape = LEAF_SHAPES; shape < hashes.size(); shape++) {
      int slot = hashes.get(shape) & (table.length - 1);
      while (table[slot] != 0) {
        slot = (slot + 1) & (table.length - 1);
      }
      table[slot] = shape;
    }
  }
}
