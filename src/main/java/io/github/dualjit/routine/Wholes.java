package io.github.dualjit.routine;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.WholeFunction;
import io.github.dualjit.op.WholeOps;
import java.util.BitSet;

/** Builds whole-number arithmetic, with constants folded. */
public final class Wholes {
  private final Builder builder;
  private final Graph graph;

  Wholes(Builder builder) {
    this.builder = builder;
    graph = builder.graph();
  }

  public int of(long value) {
    return graph.wholeConstant(value);
  }

  public boolean is(int node, long value) {
    return graph.isWholeConstant(node) && graph.whole(node) == value;
  }

  private boolean areConstant(int a, int b) {
    return graph.isWholeConstant(a) && graph.isWholeConstant(b);
  }

  public int add(int a, int b) {
    if (areConstant(a, b)) {
      return of(graph.whole(a) + graph.whole(b));
    }
    return is(a, 0) ? b : is(b, 0) ? a : graph.add(WholeOps.ADD, a, b);
  }

  public int plus(int a, long constant) {
    boolean undoes =
        graph.instruction(a) == Instruction.WHOLE_SUBTRACT && is(graph.operand(a, 1), constant);
    return undoes ? graph.operand(a, 0) : add(a, of(constant));
  }

  public int subtract(int a, int b) {
    if (areConstant(a, b)) {
      return of(graph.whole(a) - graph.whole(b));
    }
    return is(b, 0) ? a : graph.add(WholeOps.SUBTRACT, a, b);
  }

  public int multiply(int a, int b) {
    if (areConstant(a, b)) {
      return of(graph.whole(a) * graph.whole(b));
    }
    if (is(a, 0) || is(b, 0)) {
      return of(0);
    }
    return is(a, 1) ? b : is(b, 1) ? a : graph.add(WholeOps.MULTIPLY, a, b);
  }

  public int product(int[] factors) {
    int product = of(1);
    for (int factor : factors) {
      product = multiply(product, factor);
    }
    return product;
  }

  public int min(int a, int b) {
    return call(WholeFunctions.MIN, a, b);
  }

  public int max(int a, int b) {
    return call(WholeFunctions.MAX, a, b);
  }

  /** The quotient, rounded up. */
  public int divideUp(int a, int divisor) {
    return call(WholeFunctions.FLOOR_DIVIDE, plus(a, divisor - 1), of(divisor));
  }

  public int call(WholeFunction function, int a, int b) {
    return areConstant(a, b) && function.fault(graph.whole(a), graph.whole(b), 0) == null
        ? of(function.apply(graph.whole(a), graph.whole(b), 0))
        : graph.add(function.op(), a, b);
  }

  public int mod(int a, int divisor) {
    return call(WholeFunctions.MOD, a, of(divisor));
  }

  public int less(int a, int b) {
    return areConstant(a, b)
        ? truth(graph.whole(a) < graph.whole(b))
        : graph.add(WholeOps.LESS, a, b);
  }

  public int equal(int a, int b) {
    return areConstant(a, b) || a == b ? truth(a == b) : graph.add(WholeOps.EQUAL, a, b);
  }

  public int not(int condition) {
    return builder.apply(Ops.NOT, condition);
  }

  public int truth(boolean holds) {
    return graph.constant(holds ? 1 : 0);
  }

  public int select(int condition, int a, int b) {
    if (graph.isConstant(condition)) {
      return graph.value(condition) != 0 ? a : b;
    }
    return a == b ? a : graph.add(WholeOps.SELECT, condition, a, b);
  }

  /** A real number as Java casts it to a {@code long}. */
  public int fromReal(int real) {
    return graph.isConstant(real)
        ? of((long) graph.value(real))
        : graph.add(WholeOps.FROM_REAL, real);
  }

  /** Whether a node is computed from whole numbers alone, if its operands are. */
  public static boolean isExact(Graph graph, int node) {
    Instruction instruction = graph.instruction(node);
    return graph.isWhole(node)
        ? instruction != Instruction.WHOLE_FROM_REAL
        : graph.isConstant(node)
            || (instruction.isCondition() && instruction.compareTo(Instruction.WHOLE_LESS) >= 0);
  }

  /** Whether these nodes are computed from whole numbers alone. */
  public static boolean areExact(Graph graph, int... roots) {
    IntList order = Nodes.order(graph, new BitSet(), roots);
    boolean exact = true;
    for (int i = 0; i < order.size(); i++) {
      exact &= isExact(graph, order.get(i));
    }
    return exact;
  }

  /** Whether some whole number that these nodes need is computed from a real one. */
  public static boolean anyFromReals(Graph graph, int... roots) {
    IntList order = Nodes.order(graph, new BitSet(), roots);
    BitSet inexact = new BitSet();
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      inexact.set(node, !isExact(graph, node));
      for (int k = 0; k < graph.arity(node); k++) {
        inexact.set(node, inexact.get(node) || inexact.get(graph.operand(node, k)));
      }
      if (inexact.get(node) && graph.isWhole(node)) {
        return true;
      }
    }
    return false;
  }

  /** The same number in the routine's precision. */
  public int toReal(int whole) {
    return graph.isWholeConstant(whole)
        ? builder.constant((double) graph.whole(whole))
        : graph.add(WholeOps.TO_REAL, whole);
  }
}
