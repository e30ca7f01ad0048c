package io.github.dualjit.sparse;

import io.github.dualjit.graph.IntList;

/** A list of updates {@code target[t] += cells[a]*cells[b]}, of which neighbours make stretches. */
final class Products {
  /** A shorter stretch is quicker as single updates. */
  private static final int SHORTEST_STRETCH = 6;

  private static final int SINGLE = 3;
  private static final int STRETCH = 4;

  private final int[] singles;
  private final int[] stretches;

  private Products(int[] singles, int[] stretches) {
    this.singles = singles;
    this.stretches = stretches;
  }

  /** Collects updates. */
  static final class Writer {
    private final IntList singles = new IntList();
    private final IntList stretches = new IntList();
    private final int shortestStretch;
    private int target;
    private int factor;
    private int source;
    private int length;

    /** If it {@code keepsOrder}, it makes no stretches, since those run last. */
    Writer(boolean keepsOrder) {
      shortestStretch = keepsOrder ? Integer.MAX_VALUE : SHORTEST_STRETCH;
    }

    void add(int t, int a, int b) {
      if (length == 0 || t != target + length || a != factor || b != source + length) {
        flush();
        target = t;
        factor = a;
        source = b;
      }
      length++;
    }

    private void flush() {
      if (length >= shortestStretch) {
        stretches.addAll(new int[] {target, factor, source, length});
      } else {
        for (int i = 0; i < length; i++) {
          singles.add(target + i);
          singles.add(factor);
          singles.add(source + i);
        }
      }
      length = 0;
    }

    long bytes() {
      return (long) Integer.BYTES * ((long) singles.size() + stretches.size());
    }

    Products finish() {
      flush();
      return new Products(singles.toArray(), stretches.toArray());
    }
  }

  void apply(Object cells, Object target) {
    if (cells instanceof double[] doubles) {
      apply(doubles, (double[]) target);
    } else {
      apply((float[]) cells, (float[]) target);
    }
  }

  private void apply(double[] cells, double[] target) {
    for (int i = 0; i < singles.length; i += SINGLE) {
      target[singles[i]] += cells[singles[i + 1]] * cells[singles[i + 2]];
    }
    for (int i = 0; i < stretches.length; i += STRETCH) {
      int to = stretches[i];
      double factor = cells[stretches[i + 1]];
      int from = stretches[i + 2];
      for (int k = 0, length = stretches[i + 3]; k < length; k++) {
        target[to + k] += factor * cells[from + k];
      }
    }
  }

  private void apply(float[] cells, float[] target) {
    for (int i = 0; i < singles.length; i += SINGLE) {
      target[singles[i]] += cells[singles[i + 1]] * cells[singles[i + 2]];
    }
    for (int i = 0; i < stretches.length; i += STRETCH) {
      int to = stretches[i];
      float factor = cells[stretches[i + 1]];
      int from = stretches[i + 2];
      for (int k = 0, length = stretches[i + 3]; k < length; k++) {
        target[to + k] += factor * cells[from + k];
      }
    }
  }
}
