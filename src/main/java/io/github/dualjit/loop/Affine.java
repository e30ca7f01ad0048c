package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.Map;
import java.util.TreeMap;

/** A whole number as a constant plus multiples of nodes that are not sums themselves. */
public final class Affine {
  /** Bounds the walk, since subtrees can be shared. */
  private static final int MOST_VISITS = 200;

  private final TreeMap<Integer, Long> terms = new TreeMap<>();
  private long constant;
  private int visits;

  private Affine() {}

  public static Affine of(Graph graph, int node) {
    Affine form = new Affine();
    form.add(graph, node, 1);
    return form;
  }

  public static Affine difference(Graph graph, int a, int b) {
    Affine form = of(graph, a);
    form.visits = 0;
    form.add(graph, b, -1);
    return form;
  }

  private void add(Graph graph, int node, long factor) {
    Instruction instruction = ++visits > MOST_VISITS ? Instruction.INPUT : graph.instruction(node);
    if (graph.isWholeConstant(node)) {
      constant += factor * graph.whole(node);
    } else if (instruction == Instruction.WHOLE_ADD || instruction == Instruction.WHOLE_SUBTRACT) {
      add(graph, graph.operand(node, 0), factor);
      add(graph, graph.operand(node, 1), instruction == Instruction.WHOLE_ADD ? factor : -factor);
    } else if (instruction == Instruction.WHOLE_MULTIPLY
        && graph.isWholeConstant(graph.operand(node, 0))) {
      add(graph, graph.operand(node, 1), factor * graph.whole(graph.operand(node, 0)));
    } else if (instruction == Instruction.WHOLE_MULTIPLY
        && graph.isWholeConstant(graph.operand(node, 1))) {
      add(graph, graph.operand(node, 0), factor * graph.whole(graph.operand(node, 1)));
    } else if (coefficient(node) + factor == 0) {
      terms.remove(node);
    } else {
      terms.put(node, coefficient(node) + factor);
    }
  }

  public long constant() {
    return constant;
  }

  public boolean isConstant() {
    return terms.isEmpty();
  }

  public long coefficient(int node) {
    return terms.getOrDefault(node, 0L);
  }

  public Map<Integer, Long> terms() {
    return terms;
  }

  /** How far it moves from one index to the next, or zero unless only the index makes it vary. */
  long stride(int index, Variation inside) {
    for (int node : terms.keySet()) {
      if (node != index && inside.varies(node)) {
        return 0;
      }
    }
    return coefficient(index);
  }

  boolean isMultipleOf(long divisor) {
    boolean divides = constant % divisor == 0;
    for (long coefficient : terms.values()) {
      divides &= coefficient % divisor == 0;
    }
    return divides;
  }

  /** The node for its quotient, rounded down, by a divisor of all its coefficients. */
  public int over(long divisor, Wholes wholes) {
    int sum = wholes.of(0);
    for (Map.Entry<Integer, Long> term : terms.entrySet()) {
      sum = wholes.add(sum, wholes.multiply(term.getKey(), wholes.of(term.getValue() / divisor)));
    }
    return wholes.plus(sum, Math.floorDiv(constant, divisor));
  }

  /** The sum of all but the multiple of one node, times a factor. */
  public int without(int left, long factor, Wholes wholes) {
    int sum = wholes.of(0);
    for (Map.Entry<Integer, Long> term : terms.entrySet()) {
      if (term.getKey() != left) {
        sum = wholes.add(sum, wholes.multiply(term.getKey(), wholes.of(factor * term.getValue())));
      }
    }
    return wholes.plus(sum, factor * constant);
  }
}
