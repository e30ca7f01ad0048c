package io.github.dualjit.interpreter;

import io.github.dualjit.graph.Port;
import io.github.dualjit.math.Reals;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.program.Program;
import io.github.dualjit.runtime.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out what depends on no row, into the registers that a {@link RowTable} reads. */
final class RowConstants extends Part {
  /** What one register gets. An operand is the complement of an earlier register. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Entry(@Nullable Op op, int[] operands, @Nullable Port port, int position, double value) {
    private static final int[] NO_OPERANDS = {};

    static Entry constant(double value) {
      return new Entry(null, NO_OPERANDS, null, 0, value);
    }

    static Entry input(Port port, int position) {
      return new Entry(null, NO_OPERANDS, port, position, 0);
    }

    static Entry operation(Op op, int[] operands) {
      return new Entry(op, operands, null, 0, 0);
    }
  }

  private final Entry[] entries;
  private final int first;
  private final boolean single;

  /** Takes an entry for each register from {@code first} on. Those before hold arguments. */
  RowConstants(List<Entry> entries, int first, boolean single) {
    this.entries = entries.toArray(new Entry[0]);
    this.first = first;
    this.single = single;
  }

  @Override
  public void steps(Object x, Object v, Object a, Object b, Object parameters, Object[] arrays) {
    if (arrays[Program.REGISTERS] == null) {
      arrays[Program.REGISTERS] = new double[first + entries.length];
    }
    double[] registers = (double[]) arrays[Program.REGISTERS];
    for (int i = 0; i < entries.length; i++) {
      Entry entry = entries[i];
      double value = entry.value;
      if (entry.op != null) {
        for (int k = 0; k < entry.operands.length; k++) {
          registers[k] = registers[~entry.operands[k]];
        }
        value = apply(entry.op, registers);
      } else if (entry.port != null) {
        value = Reals.get(entry.port == Port.POINT ? x : parameters, entry.position);
      }
      registers[first + i] = single ? (float) value : value;
    }
  }

  /** An operation on the first registers, which is yet to be rounded to a float. */
  private double apply(Op op, double[] registers) {
    Instruction instruction = op.instruction();
    if (instruction == Instruction.CALL) {
      return op.code().apply(registers, 0);
    }
    return single && instruction == Instruction.FUSED
        ? Math.fma((float) registers[0], (float) registers[1], (float) registers[2])
        : instruction.apply(registers[0], registers[1], registers[2]);
  }
}
