package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Fused;
import io.github.dualjit.math.Sums;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the arithmetic of derivatives in fewer operations, and leaves that of values alone. A
 * product that only one sum needs is fused into it, unless another term shares one of its factors:
 * those are the terms that cancel exactly. So are the two of a difference of products.
 */
public final class Contraction {
  /** The most terms of a sum that are compared for shared factors, and fused. */
  private static final int MOST_TERMS = 32;

  /** Says which divisors are worth inverting, since many quotients share the one division. */
  public interface Divisors {
    boolean isShared(int quotient);
  }

  private final Graph graph;
  private final BitSet written;
  private final @Nullable Divisors divisors;
  private final int[] users;
  private final int[] results;
  // The sums that are part of a larger one.
  private final BitSet inner = new BitSet();
  private final BitSet inverted = new BitSet();

  /**
   * Rewrites some nodes.
   *
   * @param order all that are needed, each after its operands
   * @param roots those that are read from outside, once for each time
   * @param written those that must stay as they are written, with their operands
   * @param divisors null unless results that are not finite will be computed again, which allows
   *     rewrites that are wrong only in giving such results
   */
  public Contraction(
      Graph graph, IntList order, int[] roots, BitSet written, @Nullable Divisors divisors) {
    this.graph = graph;
    this.written = written;
    this.divisors = divisors;
    users = new int[graph.size()];
    results = new int[graph.size()];
    for (int root : roots) {
      users[root]++;
    }
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      for (int operand : graph.operands(node)) {
        users[operand]++;
      }
      if (graph.instruction(node) == Instruction.DIVIDE && isOne(graph.operand(node, 0))) {
        inverted.set(graph.operand(node, 1));
      }
    }
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      for (int operand : isSum(node) ? graph.operands(node) : new int[0]) {
        inner.set(operand, users[operand] == 1 && isSum(operand));
      }
    }
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      results[node] = written.get(node) || graph.isLeaf(node) ? node : rewrite(node);
    }
  }

  /** Whether the numbers are plain doubles, and the processor can fuse them. */
  public static boolean isPossible(Arithmetic arithmetic) {
    return Fused.IN_HARDWARE && !arithmetic.single() && arithmetic.isNative();
  }

  public int of(int node) {
    return results[node];
  }

  private boolean isOne(int node) {
    return graph.isConstant(node) && graph.value(node) == 1;
  }

  private boolean isSum(int node) {
    Instruction instruction = graph.instruction(node);
    return !written.get(node)
        && (instruction == Instruction.ADD
            || instruction == Instruction.SUBTRACT
            || instruction == Instruction.PLUS_ZERO
            || (instruction == Instruction.SUM && graph.arity(node) <= Sums.LONGEST_FOLD));
  }

  private int rewrite(int node) {
    int[] operands = graph.operands(node);
    for (int k = 0; k < operands.length; k++) {
      operands[k] = results[operands[k]];
    }
    Instruction instruction = graph.instruction(node);
    if (divisors != null && instruction == Instruction.NAN_WITH) {
      return graph.add(Ops.FUSED, operands[0], graph.constant(0), operands[1]);
    }
    if (divisors != null
        && instruction == Instruction.DIVIDE
        && !isOne(operands[0])
        && (inverted.get(graph.operand(node, 1)) || divisors.isShared(node))) {

      return graph.add(
          Ops.MULTIPLY, operands[0], graph.add(Ops.DIVIDE, graph.constant(1), operands[1]));
    }
    int fused = isSum(node) && !inner.get(node) ? fuse(node) : NONE;
    return fused != NONE ? fused : graph.add(graph.op(node), operands);
  }

  /** The sum with its products fused, or none if it has none to fuse. */
  private int fuse(int sum) {
    // A subtracted term is the complement of its node.
    IntList terms = new IntList();
    IntList open = new IntList();
    open.add(sum);
    boolean signsZero = false;
    while (!open.isEmpty() && terms.size() + open.size() <= MOST_TERMS) {
      int term = open.removeLast();
      int node = Math.max(term, ~term);
      Instruction instruction = graph.instruction(node);
      if (node != sum && (!inner.get(node) || instruction == Instruction.PLUS_ZERO)) {
        terms.add(term);
        continue;
      }
      signsZero |= instruction == Instruction.PLUS_ZERO;
      for (int k = graph.arity(node) - 1; k >= 0; k--) {
        boolean isSubtracted = term < 0 != (k == 1 && instruction == Instruction.SUBTRACT);
        open.add(isSubtracted ? ~graph.operand(node, k) : graph.operand(node, k));
      }
    }
    return open.isEmpty() && !shareFactor(terms) && !areOpposed(terms)
        ? total(terms, signsZero)
        : NONE;
  }

  private boolean isProduct(int node) {
    return graph.instruction(node) == Instruction.MULTIPLY
        || graph.instruction(node) == Instruction.SQUARE;
  }

  private boolean areOpposed(IntList terms) {
    if (terms.size() != 2) {
      return false;
    }
    int added = Math.max(terms.get(0), terms.get(1));
    int subtracted = ~Math.min(terms.get(0), terms.get(1));
    return added >= 0 && subtracted >= 0 && isProduct(added) && isProduct(subtracted);
  }

  private boolean shareFactor(IntList terms) {
    Set<Integer> factors = new HashSet<>();
    for (int i = 0; i < terms.size(); i++) {
      int node = Math.max(terms.get(i), ~terms.get(i));
      Set<Integer> own = new HashSet<>(List.of(node));
      for (int factor : isProduct(node) ? graph.operands(node) : new int[0]) {
        own.add(factor);
      }
      if (!Collections.disjoint(factors, own)) {
        return true;
      }
      factors.addAll(own);
    }
    return false;
  }

  private boolean isFusable(int term) {
    int node = Math.max(term, ~term);
    return isProduct(node) && users[node] == 1 && !written.get(node);
  }

  private int total(IntList terms, boolean signsZero) {
    int total = NONE;
    IntList products = new IntList();
    for (int i = 0; i < terms.size(); i++) {
      if (isFusable(terms.get(i))) {
        products.add(terms.get(i));
      }
    }
    if (products.isEmpty()) {
      return NONE;
    }
    for (int i = 0; i < terms.size(); i++) {
      int term = terms.get(i);
      if (!isFusable(term)) {
        total = total == NONE && term >= 0 ? results[term] : join(total, term);
      }
    }
    for (int i = 0; i < products.size(); i++) {
      int term = products.get(i);
      if (total == NONE && term >= 0) {
        total = results[term];
        continue;
      }
      int node = Math.max(term, ~term);
      int factor = results[graph.operand(node, 0)];
      total =
          graph.add(
              Ops.FUSED,
              term < 0 ? negated(factor) : factor,
              results[graph.operand(node, graph.arity(node) - 1)],
              total == NONE ? graph.constant(0) : total);
    }
    // A fused product that underflows keeps its sign, whatever zero it is added to.
    return signsZero ? graph.add(Ops.PLUS_ZERO, total) : total;
  }

  private int join(int total, int term) {
    int before = total == NONE ? graph.constant(0) : total;
    return graph.add(term < 0 ? Ops.SUBTRACT : Ops.ADD, before, results[Math.max(term, ~term)]);
  }

  private int negated(int node) {
    return graph.isConstant(node)
        ? graph.constant(-graph.value(node))
        : graph.add(Ops.NEGATE, node);
  }
}
