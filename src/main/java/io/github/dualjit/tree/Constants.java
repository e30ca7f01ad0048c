package io.github.dualjit.tree;

import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Objects;

/**
 * Works out trees such as {@code 2*5} where a subscript or a bound needs their value. That is done
 * in doubles, which are exact for whole numbers below 2^53.
 */
public final class Constants {
  /** Stands for the value of what depends on an input. It is not {@link #isExact}. */
  public static final double UNKNOWN = -Double.MAX_VALUE;

  private final IdentityHashMap<Node, Double> values = new IdentityHashMap<>();
  private final boolean runsUserCode;

  public Constants(boolean runsUserCode) {
    this.runsUserCode = runsUserCode;
  }

  public static boolean isExact(double value) {
    return Math.abs(value) < 0x1p53;
  }

  /** The message for a step that is not {@link #isExact}. */
  public static String inexact(double value) {
    return "expected whole-number arithmetic below 2^53, but this reaches "
        + NumberText.text(value);
  }

  /** The value, which need not be whole, or else that of a step that is not {@link #isExact}. */
  public double valueOf(Node root) {
    if (root.arity() == 0 || root.isStructured()) {
      return root.isConstant() ? root.value() : UNKNOWN;
    }
    Double known = values.get(root);
    if (known == null) {
      known = workOut(root);
      values.put(root, known);
    }
    return known;
  }

  private double workOut(Node root) {
    ArrayDeque<Node> pending = new ArrayDeque<>();
    pending.push(root);
    for (long step = 0; !pending.isEmpty(); step++) {
      Interrupts.poll(step);
      Node node = pending.pop();
      if (node.isInput() || (node.op().key() != null && !runsUserCode)) {
        return UNKNOWN;
      }
      if (values.containsKey(node)) {
        continue;
      }
      pending.push(node);
      double[] operands = new double[node.arity()];
      boolean ready = true;
      for (int i = 0; i < operands.length; i++) {
        Node operand = node.operand(i);
        if (operand.isConstant() || values.containsKey(operand)) {
          operands[i] = valueOf(operand);
          if (!isExact(operands[i])) {
            return operands[i];
          }
        } else {
          pending.push(operand);
          ready = false;
        }
      }
      if (ready) {
        values.put(node, apply(node.op(), operands, 0, operands.length));
      }
    }
    return Objects.requireNonNull(values.get(root));
  }

  /** Applies an operation. A sum or a product stops at a step that is not {@link #isExact}. */
  static double apply(Op op, double[] operands, int from, int arity) {
    if (op.equals(Ops.SUM) || op.equals(Ops.PROD)) {
      double total = operands[from];
      for (int i = 1; i < arity && isExact(total); i++) {
        total = op.equals(Ops.SUM) ? total + operands[from + i] : total * operands[from + i];
      }
      return total;
    }
    Instruction instruction = op.instruction();
    if (instruction == Instruction.CALL || instruction == Instruction.REWRITTEN) {
      return op.evaluate(Arrays.copyOfRange(operands, from, from + arity));
    }
    int last = from + arity - 1;
    return instruction.apply(operands[from], operands[Math.min(from + 1, last)], operands[last]);
  }

  /** Whether the value can be a subscript, or else a bound. */
  static boolean isValid(double value, boolean isSubscript) {
    return isSubscript
        ? value >= 0 && value == (int) value
        : isExact(value) && value == Math.rint(value);
  }

  static String invalid(double value) {
    if (!isExact(value)) {
      return inexact(value);
    }
    return value == Math.rint(value)
        ? "expected a subscript from 0 to " + Integer.MAX_VALUE + ", but this is " + (long) value
        : "expected a whole number, but this is "
            + NumberText.text(value)
            + "; to round down, write floor(...)";
  }
}
