package io.github.dualjit.bytecode;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Decides which values of a step get a local, and for how long. A value that is used once is
 * computed on the operand stack where it is used, unless that would take it into a loop or a
 * branch, or past a write that could change it.
 */
final class Locals {
  /** Bounds the emitter's recursion, and the operand stack in the generated method. */
  private static final int DEEPEST_INLINE = 20;

  // In place of an element's index: a write to any element, and one to an unknown element.
  private static final int ANY = -1;
  private static final int UNKNOWN = -2;

  private final Outline outline;
  private final int[] uses;
  private final int[] users;
  private final BitSet needed = new BitSet();
  // The line in whose turn each line's code is emitted.
  private final int[] turns;
  // Lists, by line, of the locals that die with it.
  private final int[] firstDying;
  private final int[] nextDying;
  private final int[] slots;
  private final BitSet doubleSlots = new BitSet();
  private final BitSet taken = new BitSet();

  // While going backward: the nearest write to each element and variable, and the nearest call.
  private final Map<Long, Integer> nextWrite = new HashMap<>();
  private final int[] nextAssignment;
  private int nextCall = Integer.MAX_VALUE;

  /** The lines in {@code heldBack} are emitted after all the others. */
  Locals(Outline outline, BitSet heldBack) {
    this.outline = outline;
    int size = outline.size();
    uses = new int[size];
    users = new int[size];
    turns = new int[size];
    slots = IntList.filled(size, NONE);
    firstDying = IntList.filled(size + 1, NONE);
    nextDying = new int[size];
    nextAssignment = IntList.filled(size, Integer.MAX_VALUE);
    countUses();
    chooseByUses();
    chooseTurns(heldBack);
    findLifetimes();
  }

  private boolean isLive(int line) {
    return uses[line] > 0 || !outline.hasValue(line) || outline.isLoop(line);
  }

  private void countUses() {
    for (int i = outline.size() - 1; i >= 0; i--) {
      if (isLive(i)) {
        for (int input : outline.inputs(i)) {
          uses[input]++;
          users[input] = i;
        }
      }
    }
  }

  private void chooseByUses() {
    int[] depths = new int[outline.size()];
    for (int i = 0; i < depths.length; i++) {
      for (int input : outline.inputs(i)) {
        depths[i] = Math.max(depths[i], needed.get(input) ? 1 : depths[input] + 1);
      }
      if (outline.isLoop(i)) {
        needed.set(i);
      } else if (uses[i] > 0 && !outline.isConstant(i)) {
        needed.set(
            i,
            uses[i] > 1
                || depths[i] >= DEEPEST_INLINE
                || outline.isVariable(i)
                || outline.isLoop(users[i])
                || outline.scope(users[i]) != outline.scope(i));
      }
    }
  }

  private void chooseTurns(BitSet heldBack) {
    for (int i = outline.size() - 1; i >= 0; i--) {
      turns[i] = heldBack.get(i) ? outline.size() : i;
      if (!outline.hasValue(i)) {
        noteWrite(i);
      } else if (uses[i] == 1 && !needed.get(i) && !outline.isConstant(i)) {
        if (nextChangeOf(outline.line(i)) < turns[users[i]]) {
          needed.set(i);
        } else {
          turns[i] = turns[users[i]];
        }
      }
    }
  }

  private void noteWrite(int i) {
    Line line = outline.line(i);
    if (line instanceof Line.Store store) {
      noteWrite(i, store.array(), indexOf(store.at()));
    } else if (line instanceof Line.Clear clear) {
      noteWrite(i, clear.array(), UNKNOWN);
    } else if (line instanceof Line.AddTo add) {
      noteWrite(i, add.array(), indexOf(add.at()));
    } else if (line instanceof Line.Copy copy) {
      noteWrite(i, copy.target(), UNKNOWN);
    } else if (line instanceof Line.Block block) {
      noteWrite(i, block.result(), UNKNOWN);
    } else if (line instanceof Line.Assign || line instanceof Line.Accumulate) {
      nextAssignment[outline.inputs(i)[0]] = i;
    } else if (line instanceof Line.Call) {
      nextCall = i;
    }
  }

  private void noteWrite(int line, int array, int index) {
    nextWrite.put(key(array, ANY), line);
    nextWrite.put(key(array, index), line);
  }

  private int nextChangeOf(Line line) {
    if (line instanceof Line.Compute) {
      return Integer.MAX_VALUE;
    } else if (line instanceof Line.Load load) {
      return load.at().isFixed()
          ? Math.min(nextWrite(load.array(), load.at().offset()), nextWrite(load.array(), UNKNOWN))
          : nextWrite(load.array(), ANY);
    } else if (line instanceof Line.Read read) {
      return nextAssignment[read.variable()];
    } else if (line instanceof Line.Dot dot) {
      return Math.min(nextWrite(dot.left(), ANY), nextWrite(dot.right(), ANY));
    }
    return nextWrite(((Line.Reduce) line).array(), ANY);
  }

  private int nextWrite(int array, int index) {
    return Math.min(nextCall, nextWrite.getOrDefault(key(array, index), Integer.MAX_VALUE));
  }

  private static int indexOf(Address at) {
    return at.isFixed() ? at.offset() : UNKNOWN;
  }

  private static long key(int array, int index) {
    return (long) array << 32 | Integer.toUnsignedLong(index);
  }

  private void findLifetimes() {
    int[] last = new int[outline.size()];
    for (int i = 0; i < last.length; i++) {
      last[i] = outline.isLoop(i) ? outline.end(i) : i;
      if (isLive(i)) {
        for (int input : outline.inputs(i)) {
          last[input] = Math.max(last[input], lastNeed(input, i));
        }
      }
    }
    for (int i = needed.nextSetBit(0); i >= 0; i = needed.nextSetBit(i + 1)) {
      nextDying[i] = firstDying[last[i]];
      firstDying[last[i]] = i;
    }
  }

  /** A use within a loop that began after the value is needed until that loop ends. */
  private int lastNeed(int value, int user) {
    int last = turns[user];
    for (int scope = outline.isLoop(user) ? user : outline.scope(user);
        scope > value;
        scope = outline.scope(scope)) {
      last = outline.isLoop(scope) ? outline.end(scope) : last;
    }
    return last;
  }

  boolean isNeededBy(int line) {
    return needed.get(line);
  }

  /** The local that a line has been given, or none. */
  int slotOf(int line) {
    return slots[line];
  }

  /** Sets aside locals for the whole method, and returns the first. */
  int reserve(int count) {
    int first = taken.length();
    taken.set(first, first + count);
    return first;
  }

  /** Gives a line a local of one slot or two. */
  int assign(int line, int size) {
    int slot = taken.nextClearBit(0);
    while (taken.get(slot + size - 1)) {
      slot = taken.nextClearBit(slot + size);
    }
    taken.set(slot, slot + size);
    doubleSlots.set(line, size == 2);
    slots[line] = slot;
    return slot;
  }

  /** Frees the locals that nothing reads once this line's code has been emitted. */
  void releaseAfter(int line) {
    for (int dead = firstDying[line]; dead != NONE; dead = nextDying[dead]) {
      taken.clear(slots[dead], slots[dead] + (doubleSlots.get(dead) ? 2 : 1));
    }
  }
}
