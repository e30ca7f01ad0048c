package io.github.dualjit.interpreter;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.math.Reals;
import io.github.dualjit.op.Code;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.schedule.Address;
import io.github.dualjit.schedule.Line;
import io.github.dualjit.schedule.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The lines of one step as register code. Each line has a register. An instruction is four ints:
 * what to do, the register to write, and two operands.
 *
 * <p>Registers are doubles. Rounding the double result of + - * / or sqrt to float gives exactly
 * the float result, so single precision is one cast.
 */
final class Tape {
  private static final int ADD = 0;
  private static final int SUBTRACT = 1;
  private static final int MULTIPLY = 2;
  private static final int DIVIDE = 3;
  private static final int SQUARE = 4;
  private static final int NEGATE = 5;
  private static final int PLUS_ZERO = 6;
  private static final int MOVE = 7;
  private static final int LOAD = 8;
  private static final int STORE = 9;
  private static final int CLEAR = 10;
  private static final int ACCUMULATE = 11;
  private static final int CALL = 12;
  private static final int BUILT_IN = 13;
  private static final Instruction[] INSTRUCTIONS = Instruction.values();

  private final int lanes;
  private final boolean single;
  private final double[] constants;
  private final int[] code;
  private final Code[] calls;
  private final Address[] addresses;
  private final int registerCount;

  Tape(List<Line> lines, int lanes, boolean single) {
    this.lanes = lanes;
    this.single = single;
    // Constants take the lowest registers, so that one copy loads them all.
    int[] registerOf = new int[lines.size()];
    double[] values = new double[lines.size()];
    int used = 0;
    for (int i = 0; i < registerOf.length; i++) {
      if (lines.get(i) instanceof Line.Constant constant) {
        values[used] = constant.value();
        registerOf[i] = used++;
      }
    }
    constants = Arrays.copyOf(values, used);
    IntList words = new IntList();
    List<Code> callees = new ArrayList<>();
    List<Address> varying = new ArrayList<>();
    int arguments = lines.size();
    int mostArguments = 3;
    for (int i = 0; i < registerOf.length; i++) {
      Line line = lines.get(i);
      if (line instanceof Line.Load load) {
        registerOf[i] = used++;
        emitAccess(words, LOAD, registerOf[i], load.array(), load.at(), varying);
      } else if (line instanceof Line.Store store) {
        emitAccess(words, STORE, registerOf[store.value()], store.array(), store.at(), varying);
      } else if (line instanceof Line.Accumulate sum) {
        registerOf[i] = used++;
        emit(words, ACCUMULATE, registerOf[i], registerOf[sum.start()], registerOf[sum.value()]);
        emit(words, STORE, registerOf[i], sum.array(), 0);
      } else if (line instanceof Line.Clear clear) {
        emit(words, CLEAR, 0, clear.array(), 0);
      } else if (line instanceof Line.Compute compute) {
        registerOf[i] = used++;
        mostArguments = Math.max(mostArguments, compute.operands().length);
        emit(words, compute, registerOf, registerOf[i], arguments, callees);
      }
    }
    code = words.toArray();
    calls = callees.toArray(new Code[0]);
    addresses = varying.toArray(new Address[0]);
    registerCount = arguments + mostArguments;
  }

  @SuppressWarnings("EnumOrdinal") // read back in the same run
  private static void emit(
      IntList words,
      Line.Compute line,
      int[] registerOf,
      int target,
      int arguments,
      List<Code> callees) {
    int[] operands = line.operands();
    Instruction instruction = line.op().instruction();
    int opcode = opcodeOf(instruction);
    if (opcode < CALL) {
      emit(
          words,
          opcode,
          target,
          registerOf[operands[0]],
          registerOf[operands[operands.length - 1]]);
      return;
    }
    int first = operands.length == 1 ? registerOf[operands[0]] : arguments;
    for (int k = 0; operands.length > 1 && k < operands.length; k++) {
      emit(words, MOVE, arguments + k, registerOf[operands[k]], 0);
    }
    emit(words, opcode, target, first, opcode == CALL ? callees.size() : instruction.ordinal());
    if (opcode == CALL) {
      Code callee = line.op().code();
      // Links a static method now, so that the first call allocates nothing.
      callee.target();
      callees.add(callee);
    }
  }

  private static void emit(IntList words, int opcode, int target, int first, int second) {
    words.addAll(new int[] {opcode, target, first, second});
  }

  /** The last word is a fixed index, or the complement of a place among the addresses. */
  private static void emitAccess(
      IntList words, int opcode, int register, int array, Address at, List<Address> varying) {
    emit(words, opcode, register, array, at.isFixed() ? at.offset() : ~varying.size());
    if (!at.isFixed()) {
      varying.add(at);
    }
  }

  private int index(int word, int lane, Object[] arrays) {
    if (word >= 0) {
      return word;
    }
    Address at = addresses[~word];
    return at.hasTable() ? ((int[]) arrays[at.table()])[lane] : at.offset() + at.stride() * lane;
  }

  private static int opcodeOf(Instruction instruction) {
    return switch (instruction) {
      case ADD -> ADD;
      case SUBTRACT -> SUBTRACT;
      case MULTIPLY -> MULTIPLY;
      case DIVIDE -> DIVIDE;
      case SQUARE -> SQUARE;
      case NEGATE -> NEGATE;
      case PLUS_ZERO -> PLUS_ZERO;
      case CALL -> CALL;
      default -> BUILT_IN;
    };
  }

  int registerCount() {
    return registerCount;
  }

  /** Chooses among the ports rather than storing them, so that no caller's array is kept. */
  static Object array(
      int number, Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
    if (number >= Port.ARGUMENTS) {
      return arrays[number];
    }
    return number == 0 ? x : number == 1 ? v : number == 2 ? a : number == 3 ? b : p;
  }

  void run(
      double[] r, Object x, Object v, Object a, Object b, Object p, Object[] arrays, int rows) {
    System.arraycopy(constants, 0, r, 0, constants.length);
    int[] words = code;
    boolean narrow = single;
    for (int lane = 0, count = lanes == Step.ROWS ? rows : lanes; lane < count; lane++) {
      for (int at = 0; at < words.length - 3; at += 4) {
        int target = words[at + 1];
        int first = words[at + 2];
        int second = words[at + 3];
        double result;
        switch (words[at]) {
          case ADD -> result = r[first] + r[second];
          case SUBTRACT -> result = r[first] - r[second];
          case MULTIPLY -> result = r[first] * r[second];
          case DIVIDE -> result = r[first] / r[second];
          case SQUARE -> result = r[first] * r[first];
          case NEGATE -> result = -r[first];
          case PLUS_ZERO -> result = r[first] + 0.0;
          case MOVE -> result = r[first];
          case LOAD ->
              result = Reals.get(array(first, x, v, a, b, p, arrays), index(second, lane, arrays));
          case STORE -> {
            Reals.set(array(first, x, v, a, b, p, arrays), index(second, lane, arrays), r[target]);
            continue;
          }
          case CLEAR -> {
            Reals.clear(array(first, x, v, a, b, p, arrays));
            continue;
          }
          case ACCUMULATE -> result = r[lane == 0 ? first : target] + r[second];
          case CALL -> result = calls[second].apply(r, first);
          default -> result = INSTRUCTIONS[second].apply(r[first], r[first + 1], r[first + 2]);
        }
        r[target] = narrow ? (float) result : result;
      }
    }
  }
}
