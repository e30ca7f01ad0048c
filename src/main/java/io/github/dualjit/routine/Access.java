package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.List;

/**
 * One entry of an array.
 *
 * @param guard a condition without which the entry may not exist: a load then gives zero, and an
 *     addition does nothing. None if it always exists
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Access(Storage storage, int[] subscripts, int guard, Place place) {
  public static Access of(Storage storage, int... subscripts) {
    return new Access(storage, subscripts, NONE, Place.NOWHERE);
  }

  /** The same entry of another array. */
  public Access in(Storage other) {
    return new Access(other, subscripts, guard, place);
  }

  public Access at(int... others) {
    return new Access(storage, others, guard, place);
  }

  public Access guardedBy(int condition) {
    return new Access(storage, subscripts, condition, place);
  }

  /** Equal for accesses to the same entry. */
  public List<Object> key() {
    List<Object> key = new ArrayList<>(subscripts.length + 2);
    key.add(storage);
    key.add(guard);
    for (int subscript : subscripts) {
      key.add(subscript);
    }
    return key;
  }
}
