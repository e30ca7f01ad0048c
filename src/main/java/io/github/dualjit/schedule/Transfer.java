package io.github.dualjit.schedule;

import io.github.dualjit.math.Sums;

/**
 * Carries numbers from one array to another of the same type, by a table. Irregular indices end
 * here, so the loops themselves stay regular. They are records because HotSpot treats the fields of
 * a constant record as constants.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public sealed interface Transfer {
  void run(Object source, Object target);

  /** Copies runs of neighbours, each given as source index, target index and length. */
  record Contiguous(int[] runs) implements Transfer {
    @Override
    public void run(Object source, Object target) {
      // The casts spare arraycopy its type checks.
      if (source instanceof double[] in) {
        for (int r = 0; r < runs.length; r += 3) {
          System.arraycopy(in, runs[r], (double[]) target, runs[r + 1], runs[r + 2]);
        }
      } else {
        for (int r = 0; r < runs.length; r += 3) {
          System.arraycopy((float[]) source, runs[r], (float[]) target, runs[r + 1], runs[r + 2]);
        }
      }
    }
  }

  /** Copies element {@code from[i]} to {@code offset + i}. */
  record Gather(int[] from, int offset) implements Transfer {
    @Override
    public void run(Object source, Object target) {
      if (source instanceof double[] in) {
        double[] out = (double[]) target;
        for (int i = 0; i < from.length; i++) {
          out[offset + i] = in[from[i]];
        }
      } else {
        float[] in = (float[]) source;
        float[] out = (float[]) target;
        for (int i = 0; i < from.length; i++) {
          out[offset + i] = in[from[i]];
        }
      }
    }
  }

  /** Copies element {@code from[i]} to {@code to[i]}. */
  record Scatter(int[] from, int[] to) implements Transfer {
    @Override
    public void run(Object source, Object target) {
      if (source instanceof double[] in) {
        double[] out = (double[]) target;
        for (int i = 0; i < from.length; i++) {
          out[to[i]] = in[from[i]];
        }
      } else {
        float[] in = (float[]) source;
        float[] out = (float[]) target;
        for (int i = 0; i < from.length; i++) {
          out[to[i]] = in[from[i]];
        }
      }
    }
  }

  /** Writes to element i the sum of {@code counts[i]} elements from {@code starts[i]}. */
  record Totals(int[] starts, int[] counts, boolean ordered) implements Transfer {
    @Override
    public void run(Object source, Object target) {
      if (source instanceof double[] in) {
        double[] out = (double[]) target;
        for (int i = 0; i < starts.length; i++) {
          out[i] =
              ordered
                  ? Sums.ordered(in, starts[i], counts[i])
                  : Sums.unordered(in, starts[i], counts[i]);
        }
      } else {
        float[] in = (float[]) source;
        float[] out = (float[]) target;
        for (int i = 0; i < starts.length; i++) {
          out[i] =
              ordered
                  ? Sums.ordered(in, starts[i], counts[i])
                  : Sums.unordered(in, starts[i], counts[i]);
        }
      }
    }
  }
}
