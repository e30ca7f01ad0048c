package io.github.dualjit.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The distinct subtrees of some trees, numbered so that operands come before their users. Equal
 * trees get the same numbering, however they share their nodes.
 */
public final class Flat {
  private final List<Node> nodes = new ArrayList<>();
  private final int[] roots;
  private int[] firstOperand = new int[16];
  private int[] operands = new int[16];

  private Flat(int rootCount) {
    roots = new int[rootCount];
  }

  public static Flat of(List<Node> roots) {
    Flat flat = new Flat(roots.size());
    Numbering numbering = flat.new Numbering();
    for (int i = 0; i < roots.size(); i++) {
      flat.roots[i] = numbering.walk(roots.get(i));
    }
    return flat;
  }

  public int size() {
    return nodes.size();
  }

  public Node node(int id) {
    return nodes.get(id);
  }

  public int operand(int id, int index) {
    return operands[firstOperand[id] + index];
  }

  public int root(int index) {
    return roots[index];
  }

  private static int[] withRoom(int[] array, int length) {
    return length <= array.length ? array : Arrays.copyOf(array, length + length / 2);
  }

  /** The tables that are needed only while numbering. */
  private final class Numbering {
    private final IdentityHashMap<Node, Integer> visited = new IdentityHashMap<>();
    private final Map<String, Integer> names = new HashMap<>();
    private final Map<Double, Integer> numbers = new HashMap<>();

    // Open addressing; a slot holds an id plus one.
    private int[] calls = new int[32];
    private int[] results = new int[16];
    private int resultCount;
    private int[] progress = new int[16];
    private long steps;

    int walk(Node root) {
      List<Node> path = new ArrayList<>();
      enter(root, path);
      while (!path.isEmpty()) {
        Interrupts.poll(steps++);
        int top = path.size() - 1;
        Node node = path.get(top);
        if (progress[top] < node.arity()) {
          enter(node.operand(progress[top]++), path);
        } else {
          path.remove(top);
          resultCount -= node.arity();
          int id = numberCall(node);
          if (node.treeSize() > Node.SMALL) {
            visited.put(node, id);
          }
          pushResult(id);
        }
      }
      return results[--resultCount];
    }

    private void enter(Node node, List<Node> path) {
      Integer id = node.treeSize() > Node.SMALL ? visited.get(node) : null;
      if (node.arity() == 0 && !node.isNamed()) {
        id =
            node.isInput()
                ? names.putIfAbsent(node.name(), size())
                : numbers.putIfAbsent(node.value(), size());
        pushResult(id == null ? append(node) : id);
      } else if (id != null) {
        pushResult(id);
      } else {
        progress = withRoom(progress, path.size() + 1);
        progress[path.size()] = 0;
        path.add(node);
      }
    }

    private void pushResult(int id) {
      results = withRoom(results, resultCount + 1);
      results[resultCount++] = id;
    }

    /** Numbers a call whose operands' ids lie just past the top of the results. */
    private int numberCall(Node node) {
      if (2L * size() >= calls.length) {
        calls = new int[4 * Integer.highestOneBit(size())];
        for (int id = 0; id < size(); id++) {
          if (node(id).arity() > 0 || node(id).isNamed()) {
            calls[slot(node(id), operands, firstOperand[id])] = id + 1;
          }
        }
      }
      int slot = slot(node, results, resultCount);
      if (calls[slot] == 0) {
        calls[slot] = append(node) + 1;
      }
      return calls[slot] - 1;
    }

    // Hashes the ids, because names can be chosen so that the nodes' own hashes collide.
    private int slot(Node node, int[] ids, int from) {
      int to = from + node.arity();
      Object detail = node.isNamed() ? node.name() : node.op().key();
      int hash = Node.mix(node.op().hashCode(), Objects.hashCode(detail));
      for (int i = from; i < to; i++) {
        hash = Node.mix(hash, ids[i]);
      }
      int slot = hash & (calls.length - 1);
      for (; calls[slot] != 0; slot = (slot + 1) & (calls.length - 1)) {
        int id = calls[slot] - 1;
        if (Arrays.equals(ids, from, to, operands, firstOperand[id], firstOperand[id + 1])
            && node(id).op().equals(node.op())
            && (!node.isNamed() || node.name().equals(node(id).name()))) {
          break;
        }
      }
      return slot;
    }

    private int append(Node node) {
      int id = size();
      nodes.add(node);
      firstOperand = withRoom(firstOperand, id + 2);
      firstOperand[id + 1] = firstOperand[id] + node.arity();
      operands = withRoom(operands, firstOperand[id + 1]);
      System.arraycopy(results, resultCount, operands, firstOperand[id], node.arity());
      return id;
    }
  }
}
