package io.github.dualjit.binding;

import io.github.dualjit.tree.Names;
import java.util.AbstractList;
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
}
