package io.github.dualjit.binding;

import io.github.dualjit.routine.Size;
import io.github.dualjit.tree.Statement;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;

/** What a script's sizes and index data decide, once they have been found to fit it. */
public final class Shape {
  private final int outputCount;
  private final long steps;
  private final Map<String, BitSet> freeSubscripts;
  private final Map<String, long[]> dimensions;
  private final IdentityHashMap<Statement.NewArray, long[]> extents;

  Shape(
      int outputCount,
      long steps,
      Map<String, BitSet> freeSubscripts,
      Map<String, long[]> dimensions,
      IdentityHashMap<Statement.NewArray, long[]> extents) {
    this.outputCount = outputCount;
    this.steps = steps;
    this.freeSubscripts = freeSubscripts;
    this.dimensions = dimensions;
    this.extents = extents;
  }

  public int outputCount() {
    return outputCount;
  }

  /** The steps that all loops take in one call. */
  public long steps() {
    return steps;
  }

  /** The subscripts that are read from each free array. */
  public Map<String, BitSet> freeSubscripts() {
    return freeSubscripts;
  }

  /** Those of a declared array. */
  public long[] dimensions(String array) {
    return Objects.requireNonNull(dimensions.get(array));
  }

  long extent(Size.Extent size) {
    long[] known = extents.get(size.array());
    return known == null ? 0 : known[size.dimension()];
  }
}
