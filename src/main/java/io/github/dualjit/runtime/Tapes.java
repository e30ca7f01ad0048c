package io.github.dualjit.runtime;

import io.github.dualjit.binding.Structure;
import io.github.dualjit.math.Reals;
import io.github.dualjit.program.Program;
import io.github.dualjit.routine.TapeFull;

/** Lengthens the tapes of dynamic loops, within a limit on their memory. */
public final class Tapes {
  /** After a call that has failed, longer tapes than this are given back. */
  private static final int LONGEST_KEPT = 1 << 16;

  private final int[] numbers;
  private final int[] capacities;
  private final long mostBytes;

  /** Takes each tape's number among the arrays, and that of its capacity among the sizes. */
  public Tapes(int[] numbers, int[] capacities, long mostBytes) {
    this.numbers = numbers;
    this.capacities = capacities;
    this.mostBytes = mostBytes;
  }

  /** Returns false if there is no room. */
  boolean lengthen(Object[] arrays, TapeFull full) {
    long[] sizes = (long[]) arrays[Program.WHOLES];
    long free = mostBytes;
    long entryBytes = 0;
    for (int i = 0; i < numbers.length; i++) {
      int bytes = arrays[numbers[i]] instanceof float[] ? Float.BYTES : Double.BYTES;
      if (capacities[i] == full.size) {
        entryBytes += bytes;
      } else {
        free -= bytes * sizes[capacities[i]];
      }
    }
    long most = Math.min(free / Math.max(1, entryBytes), Structure.MOST_ENTRIES);
    if (full.needed > most) {
      return false;
    }
    resize(arrays, full.size, 0);
    try {
      resize(arrays, full.size, (int) Math.min(most, 2 * full.needed));
      return true;
    } catch (OutOfMemoryError e) {
      resize(arrays, full.size, 0);
      return false;
    }
  }

  void release(Object[] arrays) {
    for (int size : capacities) {
      if (((long[]) arrays[Program.WHOLES])[size] > LONGEST_KEPT) {
        resize(arrays, size, TapeFull.FIRST_CAPACITY);
      }
    }
  }

  private void resize(Object[] arrays, int size, int length) {
    for (int i = 0; i < numbers.length; i++) {
      if (capacities[i] == size) {
        Object old = arrays[numbers[i]];
        arrays[numbers[i]] =
            old instanceof long[]
                ? new long[length]
                : Reals.newArray(old instanceof float[], length);
      }
    }
    ((long[]) arrays[Program.WHOLES])[size] = length;
  }
}
