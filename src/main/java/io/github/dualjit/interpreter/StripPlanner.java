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
import org.jspecify.annotations.Nullable;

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
  private final BitSet storedArrays = new BitSet();
  // The lines that are needed in a strip, and not only as a table that can be read in place.
  private final BitSet inStrips = new BitSet();
  private int positionStrips;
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
      if (outline.line(i) instanceof Line.Store store) {
        storedArrays.set(store.array());
      }
    }
    for (int i = varying.nextSetBit(loop + 1); i >= 0; i = varying.nextSetBit(i + 1)) {
      int[] inputs = outline.inputs(i);
      Address at = addressOf(outline.line(i));
      // An address's lines come last, and one that reads a table has no other that is computed.
      int count = at == null || tableOf(at) == NONE ? inputs.length : outline.hasValue(i) ? 0 : 1;
      for (int k = 0; k < count; k++) {
        inStrips.set(inputs[k]);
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
        isMove(byArray),
        single);
  }

  private boolean isMove(List<StripAccess[]> byArray) {
    return values.size() == 1
        && values.get(0) instanceof StripAccess load
        && load.kind() == StripAccess.Kind.REAL
        && totals.isEmpty()
        && byArray.size() == 1
        && byArray.get(0).length == 1
        && byArray.get(0)[0].kind() == StripAccess.Kind.REAL
        && byArray.get(0)[0].strip() == load.strip();
  }

  /** What the planned loop needs. */
  Registers.Counts counts() {
    return new Registers.Counts(0, reals.count, wholes.count, positionStrips, arguments);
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
      if (inStrips.get(i)) {
        values.add(access(kindOf(i), load.array(), define(i), load.at()));
        releaseInputs(i);
      }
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
    int table = tableOf(at);
    int positions = table == NONE ? planPositions(at) : NONE;
    return new StripAccess(
        kind, array, new StripAddress(invariant, stride, table, positions), strip);
  }

  private static @Nullable Address addressOf(Line line) {
    return line instanceof Line.Load load
        ? load.at()
        : line instanceof Line.Store store
            ? store.at()
            : line instanceof Line.AddTo add ? add.at() : null;
  }

  /** The array of ints whose element at the loop's index is all that is computed of an address. */
  private int tableOf(Address at) {
    if (isComputed(at.base()) == isComputed(at.index())
        || (isComputed(at.index()) && at.stride() != 1)) {
      return NONE;
    }
    int table = BulkLoop.tableOf(outline, loop, isComputed(at.base()) ? at.base() : at.index());
    return table == NONE || storedArrays.get(table) ? NONE : table;
  }

  /** Returns the strip for the parts of an address that are computed, or none if none is. */
  private int planPositions(Address at) {
    boolean base = isComputed(at.base());
    boolean index = isComputed(at.index());
    if (!base && !index) {
      return NONE;
    }
    int first = stripOf(base ? at.base() : at.index());
    int second = stripOf(index ? at.index() : at.base());
    values.add(
        new StripLoop.Positions(
            positionStrips, base ? 1 : 0, first, index ? at.stride() : 0, second));
    return positionStrips++;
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
      if (isComputed(input) && inStrips.get(input) && lastUses.remove(input, line)) {
        supplyFor(input).free.add(stripOf(input));
      }
    }
  }

  private Supply supplyFor(int line) {
    return outline.isWhole(line) ? wholes : reals;
  }
}
