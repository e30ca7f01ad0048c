package io.github.dualjit.interpreter;

import io.github.dualjit.math.Reals;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.program.Program;
import io.github.dualjit.runtime.StreamWorkers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a wide batch's operations in turn, each on a whole strip of rows. */
final class RowTable implements StreamWorkers.Source {
  /** How many buffers, from the first free array on, are kept for spreading registers. */
  static final int SPARES = 3;

  /** An operand is a buffer, or the complement of a register of {@link RowConstants}. */
  sealed interface Entry {}

  record Load(int column, int buffer) implements Entry {}

  record Emit(int result, int operand) implements Entry {}

  static final class Operation implements Entry {
    private final Op op;
    private final Instruction instruction;
    private final @Nullable BlockCall block;
    private final int result;
    private final int[] operands;

    // An operation with fewer than three operands has its last again.
    private final int first;
    private final int second;
    private final int third;

    Operation(Op op, int result, int[] operands, boolean single) {
      this.op = op;
      this.result = result;
      this.operands = operands;
      instruction = op.instruction();
      block = op.blockOwner() == null ? null : BlockCall.of(op, single);
      int swap = instruction == Instruction.MULTIPLY && operands[1] < 0 ? 1 : 0;
      first = operands[swap];
      second = operands[Math.min(1 - swap, operands.length - 1)];
      third = operands[Math.min(2, operands.length - 1)];
    }
  }

  private final Entry[] entries;

  RowTable(List<Entry> entries) {
    this.entries = entries.toArray(new Entry[0]);
  }

  @Override
  public void run(Object[] columns, int start, int n, Object[] arrays, StreamWorkers.Sink sink) {
    double[] registers = (double[]) arrays[Program.REGISTERS];
    for (Entry entry : entries) {
      if (entry instanceof Operation operation) {
        run(operation, arrays, registers, n);
      } else if (entry instanceof Load load) {
        Reals.copy(columns[load.column], start, arrays[load.buffer], 0, n);
      } else if (entry instanceof Emit emit) {
        sink.accept(emit.result, buffer(emit.operand, 0, arrays, registers, n));
      }
    }
  }

  private static void run(Operation entry, Object[] arrays, double[] registers, int n) {
    Object t = arrays[entry.result];
    if (entry.instruction == Instruction.MULTIPLY && entry.first < 0) {
      BlockArithmetic.scale(t, registers[~entry.first], arrays[entry.second], n);
      return;
    }
    if (entry.instruction == Instruction.CALL && entry.block == null) {
      call(entry, t, arrays, registers, n);
      return;
    }
    Object a = buffer(entry.first, 0, arrays, registers, n);
    Object b = buffer(entry.second, 1, arrays, registers, n);
    if (entry.block != null) {
      entry.block.run(a, b, t, arrays[Program.BLOCK_WORK], n);
    } else {
      Object c = entry.third == entry.second ? b : buffer(entry.third, 2, arrays, registers, n);
      BlockArithmetic.apply(entry.instruction, t, a, b, c, n);
    }
  }

  /** A register is spread over the spare buffer that goes with the operand's position. */
  private static Object buffer(int operand, int k, Object[] arrays, double[] registers, int n) {
    if (operand >= 0) {
      return arrays[operand];
    }
    Object spare = arrays[Program.FIRST_FREE + k];
    BlockArithmetic.fill(spare, registers[~operand], n);
    return spare;
  }

  private static void call(Operation entry, Object t, Object[] arrays, double[] registers, int n) {
    for (int row = 0; row < n; row++) {
      for (int k = 0; k < entry.operands.length; k++) {
        int operand = entry.operands[k];
        registers[k] = operand < 0 ? registers[~operand] : Reals.get(arrays[operand], row);
      }
      Reals.set(t, row, entry.op.code().apply(registers, 0));
    }
  }
}
