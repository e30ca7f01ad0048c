package io.github.dualjit.interpreter;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns an independent loop into work on strips, which it reuses so that they stay in cache. */
final class StripPlanner {
  private static final int FEWEST_ARGUMENTS = 3;

  /** The strips of one type. */
  private static final class Supply {
    final IntList free = new IntList();
    int count;

    int take() {
      return free.isEmpty() ? count++ : free.removeLast();
    }
  }

  private final Outline outline;
  private final int loop;
  private final BitSet varying;
  private final int[] registers;
  private final Supply reals = new Supply();
  private final Supply wholes = new Supply();
  private final Map<Integer, Integer> strips = new HashMap<>();
  private final Map<Integer, Integer> lastUses = new HashMap<>();
  private final List<StripLoop.Broadcast> broadcasts = new ArrayList<>();
  private final List<Object> values = new ArrayList<>();
  private final Map<Integer, List<StripAccess>> writes = new LinkedHashMap<>();
  private final Map<Integer, IntList> totals = new LinkedHashMap<>();
  private int arguments = FEWEST_ARGUMENTS;

  /**
   * Prepares one loop.
   *
   * @param varying the loop's line, and those in it that have not run before the first strip
   * @param registers by line
   */
  StripPlanner(Outline outline, int loop, BitSet varying, int[] registers) {
    this.outline = outline;
    this.loop = loop;
    this.varying = varying;
    this.registers = registers;
    for (int i = varying.nextSetBit(loop + 1); i >= 0; i = varying.nextSetBit(i + 1)) {
      int use = outline.hasValue(i) ? i : outline.end(loop);
      for (int input : outline.inputs(i)) {
        lastUses.put(input, Math.max(use, lastUses.getOrDefault(input, use)));
      }
    }
  }

  StripLoop plan(boolean single) {
    for (int i = varying.nextSetBit(loop + 1); i >= 0; i = varying.nextSetBit(i + 1)) {
      plan(i, single);
    }
    List<StripAccess[]> byArray = new ArrayList<>();
    for (List<StripAccess> some : writes.values()) {
      byArray.add(some.toArray(new StripAccess[0]));
    }
    List<StripLoop.Total> byVariable = new ArrayList<>();
    for (Map.Entry<Integer, IntList> total : totals.entrySet()) {
      byVariable.add(new StripLoop.Total(registers[total.getKey()], total.getValue().toArray()));
    }
    int[] bounds = outline.inputs(loop);
    return new StripLoop(
        registers[bounds[0]],
        registers[bounds[1]],
        strips.getOrDefault(loop, NONE),
        broadcasts.toArray(new StripLoop.Broadcast[0]),
        values.toArray(),
        byArray.toArray(new StripAccess[0][]),
        byVariable.toArray(new StripLoop.Total[0]),
        single);
  }

  /** What the planned loop needs. An access without positions names whole strip 0. */
  Registers.Counts counts() {
    return new Registers.Counts(0, reals.count, Math.max(1, wholes.count), arguments);
  }

  private void plan(int i, boolean single) {
    Line line = outline.line(i);
    if (line instanceof Line.Compute compute) {
      int[] operands = new int[compute.operands().length];
      for (int k = 0; k < operands.length; k++) {
        operands[k] = stripOf(compute.operands()[k]);
      }
      arguments = Math.max(arguments, operands.length);
      values.add(new StripOperation(compute.op(), define(i), operands, single));
      releaseInputs(i);
    } else if (line instanceof Line.Load load) {
      values.add(access(kindOf(i), load.array(), define(i), load.at()));
      releaseInputs(i);
    } else if (line instanceof Line.Store store) {
      write(access(kindOf(store.value()), store.array(), stripOf(store.value()), store.at()));
    } else if (line instanceof Line.AddTo add) {
      write(access(StripAccess.Kind.ADDITION, add.array(), stripOf(add.value()), add.at()));
    } else {
      Line.Accumulate sum = (Line.Accumulate) line;
      IntList terms = totals.getOrDefault(sum.variable(), new IntList());
      terms.add(stripOf(sum.value()));
      totals.put(sum.variable(), terms);
    }
  }

  private StripAccess.Kind kindOf(int line) {
    return outline.isWhole(line) ? StripAccess.Kind.WHOLE : StripAccess.Kind.REAL;
  }

  private void write(StripAccess access) {
    List<StripAccess> some = writes.getOrDefault(access.array(), new ArrayList<>());
    some.add(access);
    writes.put(access.array(), some);
  }

  private StripAccess access(StripAccess.Kind kind, int array, int strip, Address at) {
    Address invariant =
        new Address(at.offset(), registerOf(at.base()), at.stride(), registerOf(at.index()));
    int stride = (at.base() == loop ? 1 : 0) + (at.index() == loop ? at.stride() : 0);
    if (isComputed(at.base()) && isComputed(at.index())) {
      return new StripAccess(kind, array, strip, invariant, stride, 1, combine(at));
    } else if (isComputed(at.base())) {
      return new StripAccess(kind, array, strip, invariant, stride, 1, stripOf(at.base()));
    } else if (isComputed(at.index())) {
      return new StripAccess(
          kind, array, strip, invariant, stride, at.stride(), stripOf(at.index()));
    }
    return new StripAccess(kind, array, strip, invariant, stride, 0, 0);
  }

  /** Computes {@code base + stride * index} where both differ from lane to lane. */
  private int combine(Address at) {
    int positions = wholes.count++;
    values.add(
        new StripLoop.Positions(positions, stripOf(at.base()), at.stride(), stripOf(at.index())));
    return positions;
  }

  private boolean isComputed(int line) {
    return line > loop && varying.get(line);
  }

  private int registerOf(int line) {
    return line == NONE || varying.get(line) ? Registers.ZERO : registers[line];
  }

  /**
   * The index and what comes from outside are filled in early, so their strips are never shared.
   */
  private int stripOf(int line) {
    Integer strip = strips.get(line);
    if (strip == null) {
      strip = supplyFor(line).count++;
      strips.put(line, strip);
      if (line != loop) {
        broadcasts.add(new StripLoop.Broadcast(outline.isWhole(line), registers[line], strip));
      }
    }
    return strip;
  }

  private int define(int line) {
    int strip = supplyFor(line).take();
    strips.put(line, strip);
    return strip;
  }

  private void releaseInputs(int line) {
    for (int input : outline.inputs(line)) {
      if (isComputed(input) && lastUses.remove(input, line)) {
        supplyFor(input).free.add(stripOf(input));
      }
    }
  }

  private Supply supplyFor(int line) {
    return outline.isWhole(line) ? wholes : reals;
  }
}
