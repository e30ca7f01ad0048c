package io.github.dualjit.routine;

import io.github.dualjit.program.Line.Order;
import io.github.dualjit.tree.Place;
import org.jspecify.annotations.Nullable;

/**
 * The indices of a loop: from {@code from} up to but not including {@code to}.
 *
 * @param index the leaf that has each index in turn
 * @param order {@link Order#INDEPENDENT} only once the loop is known to be so
 * @param origin the index of the model's loop from which this one was made; its own if it is that
 * @param isMirror whether it is the adjoint of its origin, and may name the values that the origin
 *     had at the same index
 * @param outer if the bounds depend on the point, a range that holds them and depends only on data
 */
public record Range(
    int index,
    int from,
    int to,
    Order order,
    int origin,
    boolean isMirror,
    @Nullable Range outer,
    String name,
    Place place) {

  public static Range of(int index, int from, int to, String name, Place place) {
    return new Range(index, from, to, Order.ASCENDING, index, false, null, name, place);
  }

  /** A loop that is made from this one. */
  public Range over(int otherIndex, int otherFrom, int otherTo) {
    return new Range(otherIndex, otherFrom, otherTo, order, origin, isMirror, outer, name, place);
  }

  public Range in(Order other) {
    return new Range(index, from, to, other, origin, isMirror, outer, name, place);
  }

  public Range within(Range otherOuter) {
    return new Range(index, from, to, order, origin, isMirror, otherOuter, name, place);
  }

  public Range mirror(int otherIndex) {
    return new Range(otherIndex, from, to, Order.DESCENDING, index, true, outer, name, place);
  }

  public boolean descends() {
    return order == Order.DESCENDING;
  }
}
