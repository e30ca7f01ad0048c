package io.github.dualjit.sparse;

import io.github.dualjit.binding.Sizes;
import java.util.Map;

/** The runs of one site under a binding. */
final class Occurrences {
  final Site.Role role;
  final int count;

  /** How many neighbouring entries each has. */
  final int width;

  /** Whether it is the second derivative by one slot, rather than by two. */
  final boolean isSquare;

  private final int base;
  private final int stride;
  private final long[] records;
  private final int rows;
  private final int columns;
  private final long rowShift;
  private final long columnShift;

  /** Takes the number of the first member of each space that does not start at 0. */
  Occurrences(Site site, Sizes sizes, long[] records, Map<Space, Integer> firsts) {
    this.records = records;
    role = site.role();
    count = (int) sizes.of(site.body().length);
    width = site.nodes().length;
    base = (int) sizes.of(site.base());
    stride = site.stride();
    isSquare = site.row().slot().equals(site.column().slot());
    rows = (int) sizes.of(site.row().base());
    columns = (int) sizes.of(site.column().base());
    rowShift = site.row().shift() + firsts.getOrDefault(site.row().slot().space, 0) - 1;
    columnShift = site.column().shift() + firsts.getOrDefault(site.column().slot().space, 0) - 1;
  }

  boolean isPresent(int run) {
    return records[rows + run] != 0;
  }

  /** Where a run stands among the places or the cells. */
  int index(int run) {
    return base + stride * run;
  }

  int row(int run) {
    return (int) (records[rows + run] + rowShift);
  }

  int column(int run) {
    return (int) (records[columns + run] + columnShift);
  }
}
