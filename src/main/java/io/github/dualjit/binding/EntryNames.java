package io.github.dualjit.binding;

import io.github.dualjit.tree.Names;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The names of numbers and of arrays' entries, each of them built only when it is asked for. */
final class EntryNames extends AbstractList<String> implements RandomAccess {
  /** The names of one array, or one name. */
  static final class Run {
    final String stem;
    final int count;
    private final int[] dimensions;
    private final int first;
    private final int @Nullable [] subscripts;

    /** Every entry, row-major. There must not be more than an array holds. */
    Run(String stem, int... dimensions) {
      this(stem, dimensions, 0, null);
    }

    /** Entries with one subscript: those listed, or else as many in a row from the first. */
    Run(String stem, int first, int count, int @Nullable [] subscripts) {
      this(stem, new int[] {count}, first, subscripts);
    }

    private Run(String stem, int[] dimensions, int first, int @Nullable [] subscripts) {
      this.stem = stem;
      this.dimensions = dimensions;
      this.first = first;
      this.subscripts = subscripts;
      count = (int) DataArray.entries(dimensions);
    }

    boolean isSameAs(Run other) {
      return stem.equals(other.stem)
          && first == other.first
          && Arrays.equals(dimensions, other.dimensions)
          && Arrays.equals(subscripts, other.subscripts);
    }

    String name(int position) {
      if (dimensions.length == 1) {
        return Names.entry(stem, subscripts == null ? first + position : subscripts[position]);
      }
      return Names.entry(stem, DataArray.subscriptsOf(position, dimensions));
    }
  }

  private final List<Run> runs;
  private final int[] starts;

  EntryNames(List<Run> runs) {
    this.runs = runs;
    starts = new int[runs.size() + 1];
    for (int i = 0; i < runs.size(); i++) {
      starts[i + 1] = Math.addExact(starts[i], runs.get(i).count);
    }
  }

  @Override
  public String get(int index) {
    Objects.checkIndex(index, size());
    int low = 0;
    int high = runs.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (starts[middle] <= index) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return runs.get(low).name(index - starts[low]);
  }

  @Override
  public int size() {
    return starts[runs.size()];
  }

  /** Like runs are not spelt out, as they may hold a billion names. */
  @Override
  public boolean equals(@Nullable Object other) {
    boolean hasSameRuns = false;
    if (other instanceof EntryNames that && runs.size() == that.runs.size()) {
      hasSameRuns = true;
      for (int i = 0; hasSameRuns && i < runs.size(); i++) {
        hasSameRuns = runs.get(i).isSameAs(that.runs.get(i));
      }
    }
    return hasSameRuns || super.equals(other);
  }

  @Override
  public int hashCode() {
    return super.hashCode();
  }
}
