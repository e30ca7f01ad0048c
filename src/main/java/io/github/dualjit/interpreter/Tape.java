package io.github.dualjit.interpreter;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.schedule.Address;
import io.github.dualjit.schedule.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The lines of one step as register code. An instruction is four ints: what to do, the register to
 * write, and two operands. A load or store has an array and a place among the addresses; a call has
 * the first of its adjacent arguments and a place among the calls.
 *
 * <p>Registers are doubles. Rounding the double result of + - * / or sqrt to float gives exactly
 * the float result, so single precision is one cast.
 */
final class Tape {
  static final int ADD = 0;
  static final int SUBTRACT = 1;
  static final int MULTIPLY = 2;
  static final int DIVIDE = 3;
  static final int NEGATE = 4;
  static final int PLUS_ZERO = 5;
  static final int MOVE = 6;
  static final int LOAD = 7;
  static final int STORE = 8;
  static final int CLEAR = 9;
  static final int ACCUMULATE = 10;
  static final int CALL = 11;
  static final int BUILT_IN = 12;

  /** How many lanes it runs for, or zero for a straight step. */
  final int lanes;

  final boolean single;

  /** The lowest registers, so that one copy loads them all. */
  final double[] constants;

  final int[] code;
  final Op[] calls;
  final Address[] addresses;
  final int registerCount;
  final int mostArguments;

  Tape(List<Line> lines, int lanes, boolean single) {
    this.lanes = lanes;
    this.single = single;
    int[] registerOf = new int[lines.size()];
    double[] values = new double[lines.size()];
    int used = 0;
    int most = 3;
    for (int i = 0; i < registerOf.length; i++) {
      if (lines.get(i) instanceof Line.Constant constant) {
        values[used] = constant.value();
        registerOf[i] = used++;
      } else if (lines.get(i) instanceof Line.Compute compute) {
        most = Math.max(most, compute.operands().length);
      }
    }
    constants = Arrays.copyOf(values, used);
    Writer writer = new Writer(registerOf, lines.size());
    for (int i = 0; i < registerOf.length; i++) {
      if (!(lines.get(i) instanceof Line.Constant)) {
        registerOf[i] = used++;
        writer.write(lines.get(i), registerOf[i]);
      }
    }
    code = writer.words.toArray();
    calls = writer.calls.toArray(new Op[0]);
    addresses = writer.addresses.toArray(new Address[0]);
    mostArguments = most;
    registerCount = lines.size() + most;
  }

  private static final class Writer {
    final IntList words = new IntList();
    final List<Op> calls = new ArrayList<>();
    final List<Address> addresses = new ArrayList<>();
    private final int[] registerOf;
    private final int arguments;

    Writer(int[] registerOf, int arguments) {
      this.registerOf = registerOf;
      this.arguments = arguments;
    }

    void write(Line line, int register) {
      if (line instanceof Line.Load load) {
        access(LOAD, register, load.array(), load.at());
      } else if (line instanceof Line.Store store) {
        access(STORE, registerOf[store.value()], store.array(), store.at());
      } else if (line instanceof Line.Accumulate sum) {
        emit(ACCUMULATE, register, registerOf[sum.start()], registerOf[sum.value()]);
        access(STORE, register, sum.array(), Address.fixed(0));
      } else if (line instanceof Line.Clear clear) {
        emit(CLEAR, 0, clear.array(), 0);
      } else {
        compute((Line.Compute) line, register);
      }
    }

    private void compute(Line.Compute line, int target) {
      int[] operands = line.operands();
      int opcode = opcodeOf(line.op().instruction());
      if (opcode < CALL) {
        emit(opcode, target, registerOf[operands[0]], registerOf[operands[operands.length - 1]]);
        return;
      }
      for (int k = 0; operands.length > 1 && k < operands.length; k++) {
        emit(MOVE, arguments + k, registerOf[operands[k]], 0);
      }
      emit(
          opcode, target, operands.length == 1 ? registerOf[operands[0]] : arguments, calls.size());
      calls.add(line.op());
      if (opcode == CALL) {
        // Links a static method now, so that the first call allocates nothing.
        line.op().code().target();
      }
    }

    private void access(int opcode, int register, int array, Address at) {
      emit(opcode, register, array, addresses.size());
      addresses.add(at);
    }

    private void emit(int opcode, int target, int first, int second) {
      words.addAll(new int[] {opcode, target, first, second});
    }

    private static int opcodeOf(Instruction instruction) {
      return switch (instruction) {
        case ADD -> ADD;
        case SUBTRACT -> SUBTRACT;
        case MULTIPLY, SQUARE -> MULTIPLY;
        case DIVIDE -> DIVIDE;

        case NEGATE -> NEGATE;
        case PLUS_ZERO -> PLUS_ZERO;
        case CALL -> CALL;
        default -> BUILT_IN;
      };
    }
  }
}
