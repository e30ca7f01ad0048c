package io.github.dualjit.interpreter;

import io.github.dualjit.op.Code;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.WholeFunction;

/** An operation on each lane of a strip. */
final class StripOperation {
  private final Op op;
  private final Instruction instruction;
  private final int result;
  private final int[] operands;
  // An operation with fewer than three operands has its last again.
  private final int first;
  private final int second;
  private final int third;
  private final boolean single;

  /** The result and the operands are strips, each of the type that the operation has there. */
  StripOperation(Op op, int result, int[] operands, boolean single) {
    this.op = op;
    this.result = result;
    this.operands = operands;
    this.single = single;
    instruction = op.instruction();
    first = operands[0];
    second = operands[Math.min(1, operands.length - 1)];
    third = operands[Math.min(2, operands.length - 1)];
  }

  void run(Registers registers, int n) {
    if (instruction.isWhole()) {
      giveWholes(registers, registers.wholeStrips[result], n);
      return;
    }
    double[] t = registers.realStrips[result];
    if (instruction.takesWhole(0)) {
      takeWholes(t, registers.wholeStrips[first], registers.wholeStrips[second], n);
      return;
    }
    double[] a = registers.realStrips[first];
    double[] b = registers.realStrips[second];
    switch (instruction) {
      case ADD -> add(t, a, b, n);
      case SUBTRACT -> subtract(t, a, b, n);
      case MULTIPLY, SQUARE -> multiply(t, a, b, n);
      case DIVIDE -> divide(t, a, b, n);
      case CALL -> call(registers, t, n);
      default -> builtIn(t, a, b, registers.realStrips[third], n);
    }
    if (single) {
      round(t, n);
    }
  }

  private static void add(double[] t, double[] a, double[] b, int n) {
    for (int k = 0; k < n; k++) {
      t[k] = a[k] + b[k];
    }
  }

  private static void subtract(double[] t, double[] a, double[] b, int n) {
    for (int k = 0; k < n; k++) {
      t[k] = a[k] - b[k];
    }
  }

  private static void multiply(double[] t, double[] a, double[] b, int n) {
    for (int k = 0; k < n; k++) {
      t[k] = a[k] * b[k];
    }
  }

  private static void divide(double[] t, double[] a, double[] b, int n) {
    for (int k = 0; k < n; k++) {
      t[k] = a[k] / b[k];
    }
  }

  private static void round(double[] t, int n) {
    for (int k = 0; k < n; k++) {
      t[k] = (float) t[k];
    }
  }

  private void builtIn(double[] t, double[] a, double[] b, double[] c, int n) {
    if (single && instruction == Instruction.FUSED) {
      for (int k = 0; k < n; k++) {
        t[k] = Math.fma((float) a[k], (float) b[k], (float) c[k]);
      }
      return;
    }
    Instruction applied = instruction;
    for (int k = 0; k < n; k++) {
      t[k] = applied.apply(a[k], b[k], c[k]);
    }
  }

  private void call(Registers registers, double[] t, int n) {
    Code code = op.code();
    double[][] strips = registers.realStrips;
    double[] arguments = registers.arguments;
    double[] a = strips[first];
    double[] b = strips[second];
    double[] c = strips[third];
    for (int k = 0; k < n; k++) {
      // Unrolled for the usual arities, since entering a short loop costs more than the call.
      arguments[0] = a[k];
      arguments[1] = b[k];
      arguments[2] = c[k];
      for (int more = 3; more < operands.length; more++) {
        arguments[more] = strips[operands[more]][k];
      }
      t[k] = code.apply(arguments, 0);
    }
  }

  private void takeWholes(double[] t, long[] a, long[] b, int n) {
    for (int k = 0; k < n; k++) {
      t[k] =
          switch (instruction) {
            case WHOLE_LESS -> a[k] < b[k] ? 1 : 0;
            case WHOLE_EQUAL -> a[k] == b[k] ? 1 : 0;
            default -> single ? (float) a[k] : (double) a[k];
          };
    }
  }

  private void giveWholes(Registers registers, long[] t, int n) {
    long[] b = registers.wholeStrips[second];
    long[] c = registers.wholeStrips[third];
    if (instruction == Instruction.WHOLE_SELECT) {
      double[] condition = registers.realStrips[first];
      for (int k = 0; k < n; k++) {
        t[k] = condition[k] != 0 ? b[k] : c[k];
      }
      return;
    }
    long[] a = registers.wholeStrips[first];
    for (int k = 0; k < n; k++) {
      t[k] =
          switch (instruction) {
            case WHOLE_ADD -> a[k] + b[k];
            case WHOLE_SUBTRACT -> a[k] - b[k];
            case WHOLE_MULTIPLY -> a[k] * b[k];
            default -> WholeFunction.of(op).apply(a[k], b[k], c[k]);
          };
    }
  }
}
