package io.github.dualjit.interpreter;

import io.github.dualjit.math.Reals;
import io.github.dualjit.op.Code;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.schedule.Address;
import java.util.Arrays;

/**
 * Runs a loop's tape a strip of lanes at a time, so that each instruction is decoded once for them
 * all. Register k is the elements from {@code k * WIDTH}.
 */
final class Strips {
  static final int WIDTH = 64;

  private Strips() {}

  /** How many doubles the registers take, with room after them for one call's arguments. */
  static int spaceFor(Tape tape) {
    return tape.registerCount * WIDTH + tape.mostArguments;
  }

  static void loadConstants(Tape tape, double[] r, int count) {
    for (int k = 0; k < tape.constants.length; k++) {
      Arrays.fill(r, k * WIDTH, k * WIDTH + Math.min(count, WIDTH), tape.constants[k]);
    }
  }

  static void load(
      Object array, Address at, Object[] arrays, double[] r, int target, int lane, int n) {
    if (at.stride() == 1) {
      Reals.copy(array, at.offset() + lane, r, target, n);
      return;
    }
    for (int i = 0; i < n; i++) {
      r[target + i] = Reals.get(array, index(at, arrays, lane + i));
    }
  }

  static void store(
      Object array, Address at, Object[] arrays, double[] r, int source, int lane, int n) {
    if (at.stride() == 1) {
      Reals.copy(r, source, array, at.offset() + lane, n);
      return;
    }
    for (int i = 0; i < n; i++) {
      Reals.set(array, index(at, arrays, lane + i), r[source + i]);
    }
  }

  private static int index(Address at, Object[] arrays, int lane) {
    return at.hasTable() ? ((int[]) arrays[at.table()])[lane] : at.offset() + at.stride() * lane;
  }

  /** Runs the instruction at {@code at}, which is neither a load nor a store, on n lanes. */
  static void compute(Tape tape, int at, double[] r, int lane, int n) {
    int opcode = tape.code[at];
    int t = tape.code[at + 1] * WIDTH;
    int a = tape.code[at + 2] * WIDTH;
    int second = tape.code[at + 3];
    switch (opcode) {
      case Tape.ADD, Tape.SUBTRACT, Tape.MULTIPLY, Tape.DIVIDE ->
          arithmetic(opcode, r, t, a, second * WIDTH, n);
      case Tape.MOVE -> System.arraycopy(r, a, r, t, n);
      case Tape.ACCUMULATE -> {
        double total = r[lane == 0 ? a : t + WIDTH - 1];
        for (int i = 0; i < n; i++) {
          total += r[second * WIDTH + i];
          total = tape.single ? (float) total : total;
          r[t + i] = total;
        }
      }
      case Tape.CALL -> call(tape, second, r, t, a, n);
      case Tape.NEGATE -> builtIn(Instruction.NEGATE, r, t, a, n);
      case Tape.PLUS_ZERO -> builtIn(Instruction.PLUS_ZERO, r, t, a, n);
      default -> builtIn(tape.calls[second].instruction(), r, t, a, n);
    }
    for (int i = 0; tape.single && i < n; i++) {
      r[t + i] = (float) r[t + i];
    }
  }

  private static void arithmetic(int opcode, double[] r, int t, int a, int b, int n) {
    if (opcode == Tape.ADD) {
      for (int i = 0; i < n; i++) {
        r[t + i] = r[a + i] + r[b + i];
      }
    } else if (opcode == Tape.SUBTRACT) {
      for (int i = 0; i < n; i++) {
        r[t + i] = r[a + i] - r[b + i];
      }
    } else if (opcode == Tape.DIVIDE) {
      for (int i = 0; i < n; i++) {
        r[t + i] = r[a + i] / r[b + i];
      }
    } else {
      for (int i = 0; i < n; i++) {
        r[t + i] = r[a + i] * r[b + i];
      }
    }
  }

  private static void call(Tape tape, int callee, double[] r, int t, int a, int n) {
    Code code = tape.calls[callee].code();
    int arity = tape.calls[callee].arity();
    int arguments = tape.registerCount * WIDTH;
    for (int i = 0; i < n; i++) {
      // Unrolled for the usual arities, since entering a short loop costs more than the call.
      r[arguments] = r[a + i];
      r[arguments + 1] = r[a + WIDTH + i];
      r[arguments + 2] = r[a + 2 * WIDTH + i];
      for (int k = 3; k < arity; k++) {
        r[arguments + k] = r[a + k * WIDTH + i];
      }
      r[t + i] = code.apply(r, arguments);
    }
  }

  private static void builtIn(Instruction instruction, double[] r, int t, int a, int n) {
    for (int i = 0; i < n; i++) {
      r[t + i] = instruction.apply(r[a + i], r[a + WIDTH + i], r[a + 2 * WIDTH + i]);
    }
  }
}
