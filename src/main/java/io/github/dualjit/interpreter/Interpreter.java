package io.github.dualjit.interpreter;

import static io.github.dualjit.interpreter.Elements.array;

import io.github.dualjit.math.Adder;
import io.github.dualjit.math.Reals;
import io.github.dualjit.op.WholeFunction;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.ProgramVerifier;
import io.github.dualjit.program.Step;
import io.github.dualjit.runtime.Part;
import java.util.List;

/** Runs steps on a register machine. Independent loops run a strip of indices at a time. */
public final class Interpreter extends Part {
  private final Tape tape;
  private final boolean single;

  public Interpreter(List<Step> steps, boolean single) {
    assert ProgramVerifier.verify(steps);
    this.single = single;
    tape = TapeWriter.write(steps, single);
  }

  @Override
  public void steps(Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
    Registers registers = Registers.of(arrays, tape.registers());
    int[] code = tape.code();
    for (int at = 0; at < code.length; ) {
      at =
          code[at] <= Tape.LAST_COMMON
              ? runCommon(at, registers.reals, x, v, a, b, p, arrays)
              : runOther(at, registers, x, v, a, b, p, arrays);
    }
  }

  /**
   * Runs the instructions of unrolled code, and returns the place of the first other instruction.
   * Apart from the rest, it is a counted loop that C2 keeps in registers.
   */
  private int runCommon(
      int from, double[] r, Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
    int[] code = tape.code();
    boolean rounds = single;
    int end = tape.ends()[from / Tape.WORDS];
    for (int at = from; at < end - 3; at += Tape.WORDS) {
      int target = code[at + 1];
      int first = code[at + 2];
      int second = code[at + 3];
      double result;
      switch (code[at]) {
        case Tape.ADD -> result = r[first] + r[second];
        case Tape.SUBTRACT -> result = r[first] - r[second];
        case Tape.MULTIPLY -> result = r[first] * r[second];
        case Tape.DIVIDE -> result = r[first] / r[second];
        case Tape.NEGATE -> result = -r[first];
        case Tape.PLUS_ZERO -> result = r[first] + 0.0;
        case Tape.MOVE -> result = r[first];
        case Tape.LOAD_FIXED -> result = Reals.get(array(first, x, v, a, b, p, arrays), second);
        case Tape.STORE_FIXED -> {
          Reals.set(array(first, x, v, a, b, p, arrays), second, r[target]);
          continue;
        }
        case Tape.CALL -> result = tape.ops()[second].code().apply(r, first);
        default ->
            result = tape.ops()[second].instruction().apply(r[first], r[first + 1], r[first + 2]);
      }
      r[target] = rounds ? (float) result : result;
    }
    return end;
  }

  private int index(Registers registers, int address) {
    return registers.index(tape.addresses()[address]);
  }

  /** Runs the other instructions, and returns the place of the first common one. */
  private int runOther(
      int from,
      Registers registers,
      Object x,
      Object v,
      Object a,
      Object b,
      Object p,
      Object[] arrays) {
    int[] code = tape.code();
    double[] r = registers.reals;
    long[] w = registers.wholes;
    int at = from;
    while (at < code.length && code[at] > Tape.LAST_COMMON) {
      int target = code[at + 1];
      int first = code[at + 2];
      int second = code[at + 3];
      boolean jumps = false;
      switch (code[at]) {
        case Tape.LOAD ->
            r[target] = Reals.get(array(first, x, v, a, b, p, arrays), index(registers, second));
        case Tape.STORE ->
            Reals.set(array(first, x, v, a, b, p, arrays), index(registers, second), r[target]);
        case Tape.ADD_TO -> {
          Object array = array(first, x, v, a, b, p, arrays);
          int index = index(registers, second);
          Reals.set(array, index, Reals.get(array, index) + r[target]);
        }
        case Tape.FUSED_FLOATS ->
            r[target] = Math.fma((float) r[first], (float) r[first + 1], (float) r[first + 2]);
        case Tape.CONSTANTS -> System.arraycopy(tape.constants(), first, r, target, second);
        case Tape.LOAD_WHOLE ->
            w[target] =
                Elements.whole(array(first, x, v, a, b, p, arrays), index(registers, second));
        case Tape.STORE_WHOLE ->
            Elements.setWhole(
                array(first, x, v, a, b, p, arrays), index(registers, second), w[target]);
        case Tape.WHOLE_CALL ->
            w[target] =
                WholeFunction.of(tape.ops()[second]).apply(w[first], w[first + 1], w[first + 2]);
        case Tape.WHOLE_ADD -> w[target] = w[first] + w[second];
        case Tape.WHOLE_SUBTRACT -> w[target] = w[first] - w[second];
        case Tape.WHOLE_MULTIPLY -> w[target] = w[first] * w[second];
        case Tape.WHOLE_LESS -> r[target] = w[first] < w[second] ? 1 : 0;
        case Tape.WHOLE_EQUAL -> r[target] = w[first] == w[second] ? 1 : 0;
        case Tape.TO_REAL -> r[target] = single ? (float) w[first] : (double) w[first];
        case Tape.WHOLE_MOVE -> w[target] = w[first];
        case Tape.WHOLE_MOVE_IF -> w[target] = r[first] != 0 ? w[second] : w[target];
        case Tape.WHOLE_CONSTANT -> w[target] = (long) first << 32 | Integer.toUnsignedLong(second);
        case Tape.BULK -> runBulk(first, target, registers, x, v, a, b, p, arrays);
        case Tape.BULK_LOOP ->
            tape.bulkLoops()[target].run((int) w[first], (int) w[second], x, v, a, b, p, arrays);
        case Tape.FROM_REAL -> w[target] = (long) r[first];
        case Tape.JUMP -> jumps = true;
        case Tape.JUMP_IF -> jumps = r[first] != 0;
        case Tape.JUMP_UNLESS -> jumps = r[first] == 0;
        case Tape.JUMP_UNLESS_LESS -> jumps = w[first] >= w[second];
        case Tape.NEXT -> jumps = ++w[first] < w[second];
        case Tape.PREVIOUS -> jumps = --w[first] < w[second];
        case Tape.STRIPS -> jumps = tape.stripLoops()[first].run(registers, x, v, a, b, p, arrays);
        default -> throw new IllegalStateException("no instruction has the code " + code[at]);
      }
      at = jumps ? target : at + Tape.WORDS;
    }
    return at;
  }

  private void runBulk(
      int place,
      int result,
      Registers registers,
      Object x,
      Object v,
      Object a,
      Object b,
      Object p,
      Object[] arrays) {
    Line line = tape.lines()[place];
    long[] w = registers.wholes;
    if (line instanceof Line.Copy copy) {
      System.arraycopy(
          array(copy.source(), x, v, a, b, p, arrays),
          registers.index(copy.from()),
          array(copy.target(), x, v, a, b, p, arrays),
          registers.index(copy.to()),
          (int) w[copy.count()]);
    } else if (line instanceof Line.Reduce reduce) {
      Object array = array(reduce.array(), x, v, a, b, p, arrays);
      double value =
          reduce.reduction().apply(array, registers.index(reduce.from()), (int) w[reduce.count()]);
      if (reduce.reduction().isWhole()) {
        w[result] = (long) value;
      } else {
        registers.reals[result] = value;
      }
    } else if (line instanceof Line.Dot dot) {
      registers.reals[result] =
          Adder.SCALAR.dot(
              (double[]) array(dot.left(), x, v, a, b, p, arrays),
              registers.index(dot.leftFrom()),
              (double[]) array(dot.right(), x, v, a, b, p, arrays),
              registers.index(dot.rightFrom()),
              (int) w[dot.count()]);
    } else if (line instanceof Line.Block block) {
      int[] arguments = block.arguments();
      tape.blocks()[place].run(
          array(arguments[0], x, v, a, b, p, arrays),
          array(arguments[arguments.length - 1], x, v, a, b, p, arrays),
          array(block.result(), x, v, a, b, p, arrays),
          arrays[Program.BLOCK_WORK],
          (int) w[block.count()]);
    } else {
      Reals.clear(array(((Line.Clear) line).array(), x, v, a, b, p, arrays));
    }
  }
}
