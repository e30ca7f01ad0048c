package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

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
 * @param stop a condition from inside the body under which a step is the last, or none
 * @param isDynamic whether binding cannot tell how many steps it takes
 */
public record Range(
    int index,
    int from,
    int to,
    Order order,
    int origin,
    boolean isMirror,
    @Nullable Range outer,
    int stop,
    boolean isDynamic,
    String name,
    Place place) {
  /** No bound is as far from zero as this. A loop that only its stop ends goes up to it. */
  public static final int FARTHEST = 1 << 30;

  public static Range of(int index, int from, int to, String name, Place place) {
    return new Range(
        index, from, to, Order.ASCENDING, index, false, null, NONE, false, name, place);
  }

  /** A loop that is made from this one. */
  public Range over(int other, int first, int limit) {
    return new Range(
        other, first, limit, order, origin, isMirror, outer, stop, isDynamic, name, place);
  }

  public Range in(Order other) {
    return new Range(index, from, to, other, origin, isMirror, outer, stop, isDynamic, name, place);
  }

  public Range within(Range other) {
    return new Range(index, from, to, order, origin, isMirror, other, stop, isDynamic, name, place);
  }

  public Range until(int condition) {
    return new Range(index, from, to, order, origin, isMirror, outer, condition, true, name, place);
  }

  /** Takes the index that the loop has stopped short of. */
  public Range mirror(int other, int end) {
    return new Range(
        other, from, end, Order.DESCENDING, index, true, outer, NONE, isDynamic, name, place);
  }

  public boolean stops() {
    return stop != NONE;
  }

  public boolean descends() {
    return order == Order.DESCENDING;
  }
}
