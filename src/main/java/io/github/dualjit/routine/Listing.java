package io.github.dualjit.routine;

import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Caps;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The routine of a Java method as plain numbers, from which each compilation makes its own in its
 * own precision. Its lists and arrays must never be changed.
 *
 * @param words as {@link ListingWriter} describes them
 * @param names those of its arrays, and the source lines of its operations
 */
@SuppressWarnings("ArrayRecordComponent") // compared by content
public record Listing(int[] words, List<Op> operations, List<String> names) {
  /** The routine as it was read. Its first command allocates the cell for {@link Failures}. */
  public ListingReader open(Caps caps) {
    return new ListingReader(this, newBuilder(caps), Port.FIRST_OUTPUT.number(), false);
  }

  /** The same with its operations as the compiler has them. */
  public Routine simplified(Caps caps) {
    return new ListingReader(this, newBuilder(caps), Port.FIRST_OUTPUT.number(), true).routine;
  }

  /** The routine to compile, for a look at its loops. */
  public Routine load(Caps caps) {
    return load(newBuilder(caps), Port.FIRST_OUTPUT.number(), caps.iterations(), caps.steps());
  }

  private static Builder newBuilder(Caps caps) {
    return new Builder(new Graph(new Budget(caps.nodes(), true), 0), Arithmetic.of(false, null));
  }

  /** The routine to compile, which stores its outputs in the array with this number. */
  public Routine load(Builder builder, int outputArray, long iterations, long steps) {
    Routine routine = new ListingReader(this, builder, outputArray, true).routine;
    return Failures.reported(Fuel.of(routine, iterations, steps));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Listing that
        && Arrays.equals(words, that.words)
        && operations.equals(that.operations)
        && names.equals(that.names);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(words);
  }

  @Override
  public String toString() {
    return open(Caps.STANDARD).routine.toString();
  }
}
