package io.github.dualjit.reader;

import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Quantization;
import io.github.dualjit.op.WideForms;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import org.jspecify.annotations.Nullable;

/** Java's arithmetic and comparisons on {@code double}s and {@code float}s. */
final class RealArithmetic {
  private final Emitter emitter;
  private final Choices choices;
  private final Guards guards;
  private final Graph graph;
  private @Nullable Op rounding;

  RealArithmetic(Emitter emitter, Choices choices, Guards guards) {
    this.emitter = emitter;
    this.choices = choices;
    this.guards = guards;
    graph = emitter.values.graph;
  }

  /** An operation of the table, or one of the user's, as it stands. */
  Val apply(Op op, Val... operands) {
    double[] numbers = new double[operands.length];
    int known = 0;
    while (known < operands.length && operands[known] instanceof Val.Real real) {
      numbers[known++] = real.value();
    }
    if (known == operands.length) {
      return folded(op, operands, numbers, op.evaluate(numbers));
    }
    emitter.work++;
    return new Val.Symbol(node(op, operands));
  }

  private Val folded(Op op, Val[] operands, double[] numbers, double result) {
    boolean isLost = WideForms.hasLeftRange(op, numbers, result, false);
    for (Val operand : operands) {
      isLost |= ((Val.Real) operand).origin() != Graph.NONE;
    }
    return isLost && op.key() == null && !op.instruction().isCondition()
        ? new Val.Real(result, node(op, operands))
        : new Val.Real(result);
  }

  private int node(Op op, Val[] operands) {
    int[] nodes = new int[operands.length];
    for (int k = 0; k < nodes.length; k++) {
      nodes[k] = choices.node(operands[k]);
    }
    return graph.add(op, nodes);
  }

  Val call(String function, Val... operands) {
    return apply(Ops.named(function), operands);
  }

  /** Java's remainder has the sign of the dividend, and that of the table the divisor's. */
  Val remainder(Val a, Val b) {
    if (a instanceof Val.Real x && b instanceof Val.Real y) {
      return new Val.Real(x.value() % y.value());
    }
    Val size = call("abs", b);
    Val below = apply(Ops.NEGATE, call("mod", apply(Ops.NEGATE, a), size));
    Val wrapped =
        choices.choose(compare(Ops.LESS, a, new Val.Real(0)), below, call("mod", a, size));
    return choices.choose(compare(Ops.LESS, call("abs", a), size), a, wrapped);
  }

  Val toFloat(Val value) {
    if (value instanceof Val.Real real) {
      return new Val.Real((float) real.value());
    }
    if (rounding == null) {
      rounding = Quantization.of(FloatFormat.BINARY32.rounder(RoundMode.TIES_TO_EVEN, false));
    }
    return apply(rounding, value);
  }

  Val fromWhole(Val whole, boolean toFloat) {
    return choices.each(
        whole,
        each -> {
          if (each instanceof Val.Whole known) {
            return new Val.Real(toFloat ? (float) known.value() : (double) known.value());
          }
          emitter.work++;
          Val real = new Val.Symbol(emitter.values.wholes.toReal(choices.node(each)));
          return toFloat ? toFloat(real) : real;
        });
  }

  /** The guard of {@code <}, {@code <=} or {@code ==}. */
  int compare(Op comparison, Val a, Val b) {
    Val result = apply(comparison, choices.resolve(a), choices.resolve(b));
    if (result instanceof Val.Real known) {
      return known.value() != 0 ? Guards.ALWAYS : Guards.NEVER;
    }
    int node = choices.node(result);
    return isRuledOut(node) ? Guards.NEVER : guards.of(node);
  }

  /** Whether the path has found the opposite order, which ends some recursions. */
  private boolean isRuledOut(int comparison) {
    Op op = graph.op(comparison);
    if (op.equals(Ops.EQUAL) || emitter.guard == Guards.ALWAYS) {
      return false;
    }
    Op opposite = op.equals(Ops.LESS) ? Ops.AT_MOST : Ops.LESS;
    return guards.implies(
        emitter.guard,
        graph.add(opposite, graph.operand(comparison, 1), graph.operand(comparison, 0)));
  }

  /**
   * The guard that a jump is taken on the sign that {@code dcmpl} or {@code dcmpg} gives.
   *
   * @param unordered the sign for a NaN
   */
  int jumps(int opcode, int unordered, Val a, Val b) {
    if (opcode == IFEQ || opcode == IFNE) {
      int equal = compare(Ops.EQUAL, a, b);
      return opcode == IFEQ ? equal : guards.not(equal);
    }
    boolean wantsLess = opcode == IFLT || opcode == IFLE;
    boolean isStrict = opcode == IFLT || opcode == IFGT;
    Val low = wantsLess ? a : b;
    Val high = wantsLess ? b : a;
    return wantsLess == (unordered < 0)
        ? guards.not(compare(isStrict ? Ops.AT_MOST : Ops.LESS, high, low))
        : compare(isStrict ? Ops.LESS : Ops.AT_MOST, low, high);
  }
}
