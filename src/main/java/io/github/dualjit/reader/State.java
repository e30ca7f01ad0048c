package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.MethodCode;
import java.util.Arrays;

/** One path through a method: where it is, under which guard, and its locals and its stack. */
final class State {
  /** The locals, and then the stack. A long or a double takes two. */
  final Val[] slots;

  int position;
  int guard;

  /** The first free slot. */
  int top;

  State(MethodCode code, int guard) {
    // A result or an exception is left on the stack, which the method may not have needed.
    this(new Val[code.locals + code.stack + 2], 0, guard, code.locals);
    Arrays.fill(slots, Val.Mark.VOID);
  }

  private State(Val[] slots, int position, int guard, int top) {
    this.slots = slots;
    this.position = position;
    this.guard = guard;
    this.top = top;
  }

  State copy() {
    return new State(slots.clone(), position, guard, top);
  }

  /** Whether a slot can matter from here on. */
  boolean isLive(int slot, MethodCode code) {
    return slot >= code.locals ? slot < top : code.isLive(position, slot);
  }

  void push(Val value) {
    slots[top++] = value;
  }

  void push(Val value, int size) {
    for (int i = 0; i < size; i++) {
      push(i == 0 ? value : Val.Mark.VOID);
    }
  }

  Val pop() {
    return slots[--top];
  }

  Val pop(int size) {
    top -= size;
    return slots[top];
  }

  /** Copies the top slots to a place this many slots further down. */
  void duplicate(int size, int under) {
    System.arraycopy(slots, top - size - under, slots, top - under, size + under);
    System.arraycopy(slots, top, slots, top - size - under, under == 0 ? 0 : size);
    top += size;
  }

  void replace(Val old, Val value) {
    for (int i = 0; i < top; i++) {
      slots[i] = Val.same(slots[i], old) ? value : slots[i];
    }
  }
}
