package io.github.dualjit.tree;

import org.jspecify.annotations.Nullable;

/** What a {@link WriteOut} puts for the names that no statement defines. */
public interface Leaves {
  /** For a reference. */
  default Node number(Node reference) {
    return reference;
  }

  /**
   * For an entry.
   *
   * @param isLeftOut whether to give null, rather than throw, if there is no such entry
   */
  @Nullable Node entry(Node entry, int[] subscripts, boolean isLeftOut);

  /** Whether the name is of whole-number data, for which the methods above give constants. */
  default boolean isWhole(String name) {
    return false;
  }

  /** Where to report a fault in one subscript of an entry, or in one bound of a range. */
  default Place placeOf(Node owner, int operand) {
    return owner.place();
  }
}
