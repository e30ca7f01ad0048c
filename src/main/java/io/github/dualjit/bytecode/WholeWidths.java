package io.github.dualjit.bytecode;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import java.util.BitSet;

/**
 * Finds the whole numbers of a step that have to be longs. The others are ints, because they are
 * known to fit or because only their low bits are used: C2 removes range checks only for ints.
 */
final class WholeWidths {
  private final Outline outline;
  private final BitSet fitting = new BitSet();
  // The range of each line that fits.
  private final long[] least;
  private final long[] greatest;
  private final BitSet longs = new BitSet();
  // Links a variable to one of its assignments, and each of those to another.
  private final int[] assignments;

  WholeWidths(Outline outline) {
    this.outline = outline;
    least = new long[outline.size()];
    greatest = new long[outline.size()];
    assignments = IntList.filled(outline.size(), NONE);
    IntList exact = new IntList();
    for (int i = 0; i < outline.size(); i++) {
      if (outline.isWhole(i)) {
        findRange(i);
      }
      Line line = outline.line(i);
      if (line instanceof Line.Assign assign) {
        assignments[i] = assignments[assign.variable()];
        assignments[assign.variable()] = i;
      } else if (line instanceof Line.Store store && store.element() == Element.LONG) {
        exact.add(store.value());
      } else if (line instanceof Line.Compute compute && usesAllBits(compute.op().instruction())) {
        exact.addAll(compute.operands());
      }
    }
    widen(exact);
  }

  boolean fitsInt(int line) {
    return fitting.get(line);
  }

  boolean isLong(int line) {
    return longs.get(line);
  }

  private static boolean usesAllBits(Instruction instruction) {
    return instruction == Instruction.WHOLE_LESS
        || instruction == Instruction.WHOLE_EQUAL
        || instruction == Instruction.WHOLE_CALL
        || instruction == Instruction.TO_REAL;
  }

  private void findRange(int i) {
    Line line = outline.line(i);
    if (line instanceof Line.Whole whole) {
      setRange(i, whole.value(), whole.value());
    } else if (line instanceof Line.Loop loop) {
      long first = fitsInt(loop.from()) ? least[loop.from()] : Integer.MIN_VALUE;
      long end = fitsInt(loop.to()) ? greatest[loop.to()] : Integer.MAX_VALUE;
      setRange(i, first, Math.max(first, end - 1));
    } else if (line instanceof Line.Reduce
        || (line instanceof Line.Load load && load.element() == Element.INT)) {
      setRange(i, Integer.MIN_VALUE, Integer.MAX_VALUE);
    } else if (line instanceof Line.Compute compute
        && compute.op().instruction().compareTo(Instruction.WHOLE_SELECT) <= 0) {
      int[] operands = compute.operands();
      int a = operands[operands.length - 2];
      int b = operands[operands.length - 1];
      if (fitsInt(a) && fitsInt(b)) {
        combineRanges(i, compute.op().instruction(), a, b);
      }
    }
  }

  private void combineRanges(int i, Instruction instruction, int a, int b) {
    switch (instruction) {
      case WHOLE_ADD -> setRange(i, least[a] + least[b], greatest[a] + greatest[b]);
      case WHOLE_SUBTRACT -> setRange(i, least[a] - greatest[b], greatest[a] - least[b]);
      case WHOLE_MULTIPLY -> {
        long size = Math.max(-least[a], greatest[a]) * Math.max(-least[b], greatest[b]);
        setRange(i, least[a] >= 0 && least[b] >= 0 ? 0 : -size, size);
      }
      default -> setRange(i, Math.min(least[a], least[b]), Math.max(greatest[a], greatest[b]));
    }
  }

  private void setRange(int line, long low, long high) {
    least[line] = low;
    greatest[line] = high;
    fitting.set(line, low >= Integer.MIN_VALUE && high <= Integer.MAX_VALUE);
  }

  /** Makes longs of the lines whose every bit is used, and of what those are computed from. */
  private void widen(IntList pending) {
    while (!pending.isEmpty()) {
      int i = pending.removeLast();
      if (!outline.isWhole(i) || fitsInt(i) || isLong(i)) {
        continue;
      }
      longs.set(i);
      if (!(outline.line(i) instanceof Line.Load)) {
        pending.addAll(outline.inputs(i));
      }
      for (int assign = assignments[i]; assign != NONE; assign = assignments[assign]) {
        pending.add(((Line.Assign) outline.line(assign)).value());
      }
    }
  }
}
