package io.github.dualjit.derive;

import io.github.dualjit.binding.Structure;
import io.github.dualjit.tree.Heap;

/**
 * How many entries a Jacobian or a Hessian may have.
 *
 * @param nodes the limit on nodes, which counts them, or {@link #UNCOUNTED}
 * @param memory the limit on memory
 * @param entryBytes the least memory that one takes
 */
public record EntryLimit(boolean isHessian, long nodes, long memory, int entryBytes) {
  /** For entries that only memory limits. */
  public static final long UNCOUNTED = Structure.MOST_ENTRIES;

  public long most() {
    return Math.min(nodes, Math.min(memory, Heap.bytes()) / entryBytes);
  }

  /** Refuses a matrix that has at least this many, if they are too many. */
  public void require(long entries) {
    if (entries <= most()) {
      return;
    }
    String size =
        (isHessian ? "the Hessian has " : "the Jacobian has ")
            + (entries + " or more entries that are not structurally zero");
    String mend =
        isHessian ? "use hessianTimesVector" : "use jacobianTimesVector or vectorTimesJacobian";
    if (entries > nodes) {
      throw new IllegalArgumentException(
          nodes == UNCOUNTED
              ? size + ", more than an array can hold; " + mend
              : size + ", which pass the limit of " + nodes + " nodes (Limits.withNodes); " + mend);
    }
    Heap.require(size, entries * entryBytes, mend);
    throw new IllegalArgumentException(
        size
            + ", which pass the memory limit of "
            + memory
            + " bytes (Limits.withMemory); "
            + mend);
  }
}
