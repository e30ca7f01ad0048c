package io.github.dualjit.interpreter;

import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.Part;
import io.github.dualjit.schedule.Address;
import io.github.dualjit.schedule.Line;
import io.github.dualjit.schedule.Program;
import io.github.dualjit.schedule.Step;
import java.util.ArrayList;
import java.util.List;

/** Runs steps on a register machine. A whole-block function runs as its scalar twin. */
public final class Interpreter extends Part {
  private final Step[] steps;
  private final Tape[] tapes;
  private final int registerCount;

  public Interpreter(List<Step> program, boolean single) {
    steps = new Step[program.size()];
    tapes = new Tape[steps.length];
    int registers = 0;
    for (int i = 0; i < steps.length; i++) {
      Step step = program.get(i);
      if (step instanceof Step.Straight straight) {
        tapes[i] = new Tape(straight.lines(), 1, single);
      } else if (step instanceof Step.Loop loop) {
        tapes[i] = new Tape(loop.lines(), loop.count(), single);
      } else if (step instanceof Step.Block block) {
        tapes[i] = new Tape(linesOf(block), block.count(), single);
      } else {
        steps[i] = step;
        continue;
      }
      registers = Math.max(registers, tapes[i].registerCount());
    }
    registerCount = registers;
  }

  private static List<Line> linesOf(Step.Block block) {
    List<Line> lines = new ArrayList<>();
    int[] operands = new int[block.arguments().length];
    for (int k = 0; k < operands.length; k++) {
      lines.add(new Line.Load(block.arguments()[k], Address.LANE));
      operands[k] = k;
    }
    lines.add(new Line.Compute(block.op(), operands));
    lines.add(new Line.Store(block.result(), Address.LANE, operands.length));
    return lines;
  }

  @Override
  public void steps(
      Object x, Object v, Object a, Object b, Object parameters, Object[] arrays, int rows) {
    Object known = arrays[Program.REGISTERS];
    if (known == null || Reals.length(known) < registerCount) {
      arrays[Program.REGISTERS] = new double[registerCount];
    }
    double[] registers = (double[]) arrays[Program.REGISTERS];
    for (int i = 0; i < steps.length; i++) {
      if (steps[i] instanceof Step.Move move) {
        move.transfer()
            .run(
                Tape.array(move.source(), x, v, a, b, parameters, arrays),
                Tape.array(move.target(), x, v, a, b, parameters, arrays));
      } else {
        tapes[i].run(registers, x, v, a, b, parameters, arrays, rows);
      }
    }
  }
}
