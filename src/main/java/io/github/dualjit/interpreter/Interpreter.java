package io.github.dualjit.interpreter;

import io.github.dualjit.graph.Port;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.Part;
import io.github.dualjit.schedule.Address;
import io.github.dualjit.schedule.Program;
import io.github.dualjit.schedule.Step;
import java.util.List;

/** Runs steps on a register machine. Loops run a strip of lanes at a time. */
public final class Interpreter extends Part {
  private final Step[] steps;
  private final Tape[] tapes;
  private final BlockCall[] blocks;
  private final int registerCount;

  public Interpreter(List<Step> program, boolean single) {
    steps = new Step[program.size()];
    tapes = new Tape[steps.length];
    blocks = new BlockCall[steps.length];
    int registers = 0;
    for (int i = 0; i < steps.length; i++) {
      Step step = program.get(i);
      if (step instanceof Step.Straight straight) {
        tapes[i] = new Tape(straight.lines(), 0, single);
      } else if (step instanceof Step.Loop loop) {
        tapes[i] = new Tape(loop.lines(), loop.count(), single);
      } else {
        if (step instanceof Step.Block block) {
          blocks[i] = BlockCall.of(block, single);
        }
        steps[i] = step;
        continue;
      }
      registers =
          Math.max(
              registers, tapes[i].lanes == 0 ? tapes[i].registerCount : Strips.spaceFor(tapes[i]));
    }
    registerCount = registers;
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
                array(move.source(), x, v, a, b, parameters, arrays),
                array(move.target(), x, v, a, b, parameters, arrays));
      } else if (steps[i] instanceof Step.Block block) {
        int[] arguments = block.arguments();
        blocks[i].run(
            array(arguments[0], x, v, a, b, parameters, arrays),
            array(arguments[arguments.length - 1], x, v, a, b, parameters, arrays),
            array(block.result(), x, v, a, b, parameters, arrays),
            arrays[Program.BLOCK_WORK],
            block.count() == Step.ROWS ? rows : block.count());
      } else if (tapes[i].lanes == 0) {
        runStraight(tapes[i], registers, x, v, a, b, parameters, arrays);
      } else {
        runLoop(tapes[i], registers, x, v, a, b, parameters, arrays, rows);
      }
    }
  }

  /** Chooses among the ports rather than storing them, so that no caller's array is kept. */
  private static Object array(
      int number, Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
    if (number >= Port.ARGUMENTS) {
      return arrays[number];
    }
    return number == 0 ? x : number == 1 ? v : number == 2 ? a : number == 3 ? b : p;
  }

  private static void runStraight(
      Tape tape, double[] r, Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
    System.arraycopy(tape.constants, 0, r, 0, tape.constants.length);
    int[] words = tape.code;
    boolean single = tape.single;
    for (int at = 0; at < words.length - 3; at += 4) {
      int target = words[at + 1];
      int first = words[at + 2];
      int second = words[at + 3];
      double result;
      switch (words[at]) {
        case Tape.ADD -> result = r[first] + r[second];
        case Tape.SUBTRACT -> result = r[first] - r[second];
        case Tape.MULTIPLY -> result = r[first] * r[second];
        case Tape.DIVIDE -> result = r[first] / r[second];
        case Tape.NEGATE -> result = -r[first];
        case Tape.PLUS_ZERO -> result = r[first] + 0.0;
        case Tape.MOVE -> result = r[first];
        case Tape.LOAD ->
            result =
                Reals.get(array(first, x, v, a, b, p, arrays), tape.addresses[second].offset());
        case Tape.STORE -> {
          Reals.set(
              array(first, x, v, a, b, p, arrays), tape.addresses[second].offset(), r[target]);
          continue;
        }
        case Tape.CLEAR -> {
          Reals.clear(array(first, x, v, a, b, p, arrays));
          continue;
        }
        case Tape.CALL -> result = tape.calls[second].code().apply(r, first);
        default ->
            result = tape.calls[second].instruction().apply(r[first], r[first + 1], r[first + 2]);
      }
      r[target] = single ? (float) result : result;
    }
  }

  private static void runLoop(
      Tape tape,
      double[] r,
      Object x,
      Object v,
      Object a,
      Object b,
      Object p,
      Object[] arrays,
      int rows) {
    int count = tape.lanes == Step.ROWS ? rows : tape.lanes;
    int[] words = tape.code;
    Strips.loadConstants(tape, r, count);
    for (int lane = 0; lane < count; lane += Strips.WIDTH) {
      int n = Math.min(Strips.WIDTH, count - lane);
      for (int at = 0; at < words.length; at += 4) {
        if (words[at] != Tape.LOAD && words[at] != Tape.STORE) {
          Strips.compute(tape, at, r, lane, n);
          continue;
        }
        Object array = array(words[at + 2], x, v, a, b, p, arrays);
        Address address = tape.addresses[words[at + 3]];
        if (words[at] == Tape.LOAD) {
          Strips.load(array, address, arrays, r, words[at + 1] * Strips.WIDTH, lane, n);
        } else {
          Strips.store(array, address, arrays, r, words[at + 1] * Strips.WIDTH, lane, n);
        }
      }
    }
  }
}
