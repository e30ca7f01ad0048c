package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the values of one place are said in numbers, which a loop can carry or memory can hold. */
sealed interface Shape {
  /** One of those numbers, with its bounds if it is whole; or an array of them. */
  record Lane(boolean isWhole, double least, double greatest, @Nullable Buffer buffer) {
    static final Lane REAL = new Lane(false, 0, 0, null);
  }

  /** Its type is {@code double}, {@code int} or {@code long}. */
  record Scalar(Class<?> type) implements Shape {}

  /** One of some objects that were there before, by its position. */
  record Picked(Members members) implements Shape {}

  /** A new object, or a short array if it has no layout, by what its cells hold. */
  record Copied(Class<?> type, @Nullable Layout layout, List<Shape> parts, boolean mayBeNull)
      implements Shape {}

  /** A new array of many numbers. */
  record Buffer(Class<?> type, int length, boolean mayBeNull) implements Shape {}

  /** Something that cannot be said so. That does no harm unless it is used. */
  record Lost(@Nullable Cause cause) implements Shape {}

  default List<Lane> lanes() {
    List<Lane> lanes = new ArrayList<>();
    if (this instanceof Scalar scalar) {
      double[] range = Bounds.of(scalar.type);
      lanes.add(Val.isReal(scalar.type) ? Lane.REAL : new Lane(true, range[0], range[1], null));
    } else if (this instanceof Picked picked && picked.members.size() > 1) {
      lanes.add(new Lane(true, 0, picked.members.size() - 1, null));
    }
    if (mayBeNull()) {
      lanes.add(Lane.REAL);
    }
    if (this instanceof Buffer buffer) {
      lanes.add(new Lane(false, 0, 0, buffer));
    }
    for (Shape part : parts()) {
      lanes.addAll(part.lanes());
    }
    return lanes;
  }

  /** Whether its first lane says if there is an object. */
  default boolean mayBeNull() {
    return false;
  }

  default List<Shape> parts() {
    return List.of();
  }

  /** How many objects it makes. */
  default int objects() {
    int count = this instanceof Copied || this instanceof Buffer ? 1 : 0;
    for (Shape part : parts()) {
      count += part.objects();
    }
    return count;
  }

  /** Whether nothing could tell a copy from the original, except by its identity. */
  default boolean isImmutable() {
    boolean all =
        this instanceof Copied copied
            ? copied.layout != null && copied.layout.isImmutable()
            : !(this instanceof Buffer || this instanceof Lost);
    for (Shape part : parts()) {
      all &= part.isImmutable();
    }
    return all;
  }
}
