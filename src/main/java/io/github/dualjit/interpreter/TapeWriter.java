package io.github.dualjit.interpreter;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Op;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Collects the code and the tables of a tape. A called step's code stands in place of its call. */
final class TapeWriter {
  final boolean single;
  private final IntList code = new IntList();
  private final List<Op> ops = new ArrayList<>();
  private final List<Address> addresses = new ArrayList<>();
  private final List<Line> lines = new ArrayList<>();
  private final List<StripLoop> stripLoops = new ArrayList<>();
  private final List<BulkLoop> bulkLoops = new ArrayList<>();
  private double[] constants = new double[16];
  private int constantCount;
  private Registers.Counts registers = Registers.Counts.LEAST;

  private TapeWriter(boolean single) {
    this.single = single;
  }

  static Tape write(List<Step> steps, boolean single) {
    TapeWriter writer = new TapeWriter(single);
    Deque<StepTranslator> callers = new ArrayDeque<>();
    for (Step step : steps) {
      callers.push(new StepTranslator(writer, step, Registers.ZERO + 1));
      while (!callers.isEmpty()) {
        Step called = callers.element().translateToNextCall();
        if (called == null) {
          callers.pop();
        } else {
          callers.push(new StepTranslator(writer, called, callers.element().firstFreeRegister()));
        }
      }
    }
    return writer.finish();
  }

  private Tape finish() {
    BlockCall[] blocks = new BlockCall[lines.size()];
    for (int i = 0; i < blocks.length; i++) {
      if (lines.get(i) instanceof Line.Block block) {
        blocks[i] = BlockCall.of(block.op(), single);
      }
    }
    int[] ends = new int[here() / Tape.WORDS];
    for (int i = ends.length - 1, end = here(); i >= 0; i--) {
      end = code.get(i * Tape.WORDS) > Tape.LAST_COMMON ? i * Tape.WORDS : end;
      ends[i] = end;
    }
    return new Tape(
        code.toArray(),
        ends,
        Arrays.copyOf(constants, constantCount),
        ops.toArray(new Op[0]),
        addresses.toArray(new Address[0]),
        lines.toArray(new Line[0]),
        blocks,
        stripLoops.toArray(new StripLoop[0]),
        bulkLoops.toArray(new BulkLoop[0]),
        registers);
  }

  /** Returns the instruction's place in the code. */
  int emit(int opcode, int target, int first, int second) {
    code.addAll(new int[] {opcode, target, first, second});
    return here() - Tape.WORDS;
  }

  int here() {
    return code.size();
  }

  /** Makes an earlier jump go to the next instruction. */
  void land(int jump) {
    code.set(jump + 1, here());
  }

  void need(Registers.Counts counts) {
    registers = registers.max(counts);
  }

  int constantCount() {
    return constantCount;
  }

  void addConstant(double value) {
    if (constantCount == constants.length) {
      constants = Arrays.copyOf(constants, 2 * constantCount);
    }
    constants[constantCount++] = single ? (float) value : value;
  }

  int placeOf(Op op) {
    return append(ops, op);
  }

  int placeOf(Address address) {
    return append(addresses, address);
  }

  int placeOf(Line line) {
    return append(lines, line);
  }

  int placeOf(StripLoop loop) {
    return append(stripLoops, loop);
  }

  int placeOf(BulkLoop loop) {
    return append(bulkLoops, loop);
  }

  private static <T> int append(List<T> table, T entry) {
    table.add(entry);
    return table.size() - 1;
  }
}
