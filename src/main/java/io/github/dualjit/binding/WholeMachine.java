package io.github.dualjit.binding;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.WholeFunction;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.TextArithmetic;
import io.github.dualjit.tree.NumberText;
import java.util.BitSet;

/** Computes a routine's whole numbers, and its conditions on them, while data is being bound. */
final class WholeMachine {
  /** Stands for a number that text's arithmetic refuses. It is a fault only if it is used. */
  private static final long REFUSED = 0xFFF8_0000_DEAD_0001L;

  private final Graph graph;
  private final long[] values;
  private final Instruction[] instructions;
  private final int[] operands;
  private String fault = "";

  /** Whether the arithmetic is Java's, which refuses nothing. */
  final boolean wraps;

  WholeMachine(Graph graph, boolean wraps) {
    this.wraps = wraps;
    this.graph = graph;
    values = new long[graph.size()];
    instructions = new Instruction[values.length];
    operands = new int[3 * values.length];
  }

  /** The operations that a node takes, in order. */
  int[] plan(int root) {
    IntList order = Nodes.order(graph, new BitSet(), root);
    IntList plan = new IntList();
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (graph.isWholeConstant(node)) {
        values[node] = graph.whole(node);
      } else if (graph.isConstant(node)) {
        values[node] = (long) graph.value(node);
      } else if (!graph.isLeaf(node)) {
        instructions[node] = graph.instruction(node);
        for (int k = 0; k < 3; k++) {
          operands[3 * node + k] = graph.operand(node, Math.min(k, graph.arity(node) - 1));
        }
        plan.add(node);
      }
    }
    plan.add(root);
    return plan.toArray();
  }

  void set(int leaf, long value) {
    values[leaf] = value;
  }

  long get(int leaf) {
    return values[leaf];
  }

  /** The value of a plan's node, which may be refused. */
  long run(int[] plan) {
    for (int i = 0; i < plan.length - 1; i++) {
      values[plan[i]] = compute(plan[i]);
    }
    return values[plan[plan.length - 1]];
  }

  static boolean isRefused(long value) {
    return value == REFUSED;
  }

  /** Why the last refused number was. */
  String fault() {
    return fault;
  }

  private long compute(int node) {
    long a = values[operands[3 * node]];
    long b = values[operands[3 * node + 1]];
    long c = values[operands[3 * node + 2]];
    Instruction instruction = instructions[node];
    if (instruction == Instruction.WHOLE_SELECT && a != REFUSED) {
      return a != 0 ? b : c;
    }
    if ((instruction == Instruction.AND && (a == 0 || b == 0))
        || (instruction == Instruction.OR && (a == 1 || b == 1))) {
      return instruction == Instruction.OR ? 1 : 0;
    }
    if (a == REFUSED || b == REFUSED || c == REFUSED) {
      return REFUSED;
    }
    return switch (instruction) {
      case WHOLE_ADD -> exact(a + b);
      case WHOLE_SUBTRACT -> exact(a - b);
      case WHOLE_MULTIPLY ->
          wraps || Math.abs((double) a * (double) b) < 0x1p62
              ? exact(a * b)
              : tooLarge((double) a * (double) b);
      case WHOLE_LESS -> a < b ? 1 : 0;
      case WHOLE_EQUAL -> a == b ? 1 : 0;
      case AND, OR -> a;
      case NOT -> 1 - a;
      default -> call(graph.op(node), a, b, c);
    };
  }

  private long call(Op op, long a, long b, long c) {
    WholeFunction function = WholeFunction.of(op);
    String refusal = function.fault(a, b, c);
    if (refusal != null && !wraps) {
      fault = refusal;
      return REFUSED;
    }
    long result = function.apply(a, b, c);
    return TextArithmetic.givesBits(op) ? result : exact(result);
  }

  private long exact(long value) {
    return wraps || (value < TextArithmetic.LIMIT && value > -TextArithmetic.LIMIT)
        ? value
        : tooLarge((double) value);
  }

  private long tooLarge(double value) {
    fault =
        "expected whole-number arithmetic below 2^53, but this reaches " + NumberText.text(value);
    return REFUSED;
  }
}
