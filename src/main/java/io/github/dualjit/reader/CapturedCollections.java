package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.Callee;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Calls on the user's own collections: those that only read are made, and the rest are state. */
final class CapturedCollections {
  private static final Set<String> READING =
      Set.of(
          "get",
          "getOrDefault",
          "size",
          "isEmpty",
          "contains",
          "containsKey",
          "containsValue",
          "containsAll",
          "indexOf",
          "lastIndexOf",
          "keySet",
          "values",
          "entrySet",
          "subList",
          "reversed",
          "getKey",
          "getValue",
          "getFirst",
          "getLast",
          "peek",
          "peekFirst",
          "peekLast",
          "first",
          "last",
          "firstKey",
          "lastKey",
          "firstEntry",
          "lastEntry",
          "floor",
          "ceiling",
          "lower",
          "higher",
          "floorKey",
          "ceilingKey",
          "lowerKey",
          "higherKey",
          "floorEntry",
          "ceilingEntry",
          "lowerEntry",
          "higherEntry",
          "headMap",
          "tailMap",
          "subMap",
          "headSet",
          "tailSet",
          "subSet",
          "descendingMap",
          "descendingSet",
          "isPresent",
          "orElse",
          "orElseThrow",
          "getAsDouble",
          "getAsInt",
          "getAsLong",
          "cardinality",
          "length",
          "nextSetBit",
          "equals",
          "hashCode",
          "toString");

  private final Reading reading;

  /** For a view, the collection that it is a view of. */
  private final IdentityHashMap<Object, Object> roots = new IdentityHashMap<>();

  private final IdentityHashMap<Object, Object[]> snapshots = new IdentityHashMap<>();

  CapturedCollections(Reading reading) {
    this.reading = reading;
  }

  static boolean holds(Class<?> type) {
    return Collection.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)
        || Map.Entry.class.isAssignableFrom(type)
        || type == BitSet.class
        || type.getName().startsWith("java.util.Optional");
  }

  private List<Object> rootsOf(Val receiver) {
    List<Object> all = new ArrayList<>();
    for (Object each :
        receiver instanceof Val.Pick pick
            ? pick.members().all
            : new Object[] {Members.keyOf(receiver)}) {
      all.add(roots.getOrDefault(each, Objects.requireNonNull(each)));
    }
    return all;
  }

  Val call(Callee method, Val[] arguments) {
    Class<?> result = Calls.primitiveOf(method.result);
    Callee standIn =
        reading.standIns.forCaptured(method, reading.references.sample(arguments[0]).type());
    List<Object> collections = rootsOf(arguments[0]);
    boolean reads = standIn != null || READING.contains(method.name);
    boolean isStale = !reads;
    for (Object collection : collections) {
      if (collection instanceof Obj) {
        return reading.references.eachMember(
            (Val.Pick) arguments[0],
            "is a collection",
            one -> reading.calls.dispatch(method, with(arguments, one)));
      } else if (!reads) {
        reading.captured.noteWrite(collection, CapturedState.CONTENTS);
      }
      isStale |= reading.captured.isWritten(collection, CapturedState.CONTENTS);
    }
    if (isStale) {
      return reading.poison(result, reading.heap.stale("a captured collection"));
    }
    reading.captured.noteColumn(collections.toArray(), CapturedState.CONTENTS);
    if (standIn != null) {
      return reading.runner.call(standIn, arguments);
    }
    return reading.realCalls.canCall(method, arguments, true)
        ? reading.realCalls.call(method, arguments)
        : reading.jdk.unmade(method, arguments, true);
  }

  private static Val[] with(Val[] arguments, Val receiver) {
    Val[] own = arguments.clone();
    own[0] = receiver;
    return own;
  }

  /** Takes note of what a call on a collection has returned. */
  void noteResult(Callee method, Object receiver, @Nullable Object result) {
    boolean isView = result != null && method.name.matches("values|reversed|.*(Set|Map|List)");
    if (isView && holds(receiver.getClass())) {
      roots.put(result, roots.getOrDefault(receiver, receiver));
    }
  }

  /** The elements of a collection, or of each of a pick's, as a captured array. */
  Val elements(Val collection) {
    if (collection instanceof Val.Pick pick) {
      Members all = pick.members();
      Members arrays =
          all.recall(
              "elements",
              0,
              Members.class,
              () -> new Members(Arrays.stream(all.all).map(this::snapshot).toArray()));
      return reading.references.pick(arrays, pick.index());
    }
    return reading.heap.wrap(snapshot(Members.keyOf(collection)));
  }

  private Object[] snapshot(@Nullable Object collection) {
    return snapshots.computeIfAbsent(
        Objects.requireNonNull(collection), key -> ((Collection<?>) key).toArray());
  }
}
