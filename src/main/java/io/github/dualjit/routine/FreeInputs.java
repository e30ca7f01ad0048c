package io.github.dualjit.routine;

import org.jspecify.annotations.Nullable;

/** Where a kernel finds the inputs of a script that declares none. */
public interface FreeInputs {
  /**
   * The places of the used entries of one free array, or of one name.
   *
   * @param isParameter whether they stand among the parameters rather than the variables
   * @param first the least subscript, or 0 for a name
   * @param position where the entry with the least subscript stands
   * @param positions null if each next subscript stands one further; otherwise the position for
   *     each subscript from the least on
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Location(boolean isParameter, int first, int position, int @Nullable [] positions) {}

  /** For the name of an input node, which may end in a subscript. */
  Location ofName(String name);

  Location ofArray(String stem);
}
