package io.github.dualjit.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lends sets of arrays, which compare by identity and never allocate. */
final class ArraySets extends Pool<ArraySets.Seen> {
  /** Must be cleared before it is given back, so that it keeps no caller's array alive. */
  static final class Seen {
    private final @Nullable Object[] slots;

    /** How many arrays have been compared, which tests hold to the number added. */
    long comparisons;

    private Seen(int most) {
      slots = new Object[4 * Integer.highestOneBit(most + 1)];
    }

    /** Returns whether the array is new. */
    boolean add(Object array) {
      int mask = slots.length - 1;
      for (int slot = System.identityHashCode(array) & mask; ; slot = (slot + 1) & mask) {
        comparisons++;
        if (slots[slot] == array) {
          return false;
        }
        if (slots[slot] == null) {
          slots[slot] = array;
          return true;
        }
      }
    }

    void clear() {
      Arrays.fill(slots, null);
    }
  }

  private final int most;

  /** Each set holds up to this many. */
  ArraySets(int most) {
    this.most = most;
  }

  @Override
  protected Seen create() {
    return new Seen(most);
  }
}
