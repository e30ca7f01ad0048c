package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.reader.classes.Callee;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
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

  private final CollectionRoots roots = new CollectionRoots();
  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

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

  static boolean mayChange(Callee method) {
    return holds(method.owner) && !READING.contains(method.name) && !method.name.equals("iterator");
  }

  private List<Object> rootsOf(Val receiver) {
    List<Object> all = new ArrayList<>();
    for (Object each :
        receiver instanceof Val.Pick pick
            ? pick.members().all
            : new Object[] {Members.keyOf(receiver)}) {
      all.add(each instanceof Obj ? each : roots.of(Objects.requireNonNull(each)));
    }
    return all;
  }

  Val call(Callee method, Val[] arguments) {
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
      } else if (!reads
          && (collection instanceof CollectionRoots.Unseen || collection instanceof Object[])) {
        throw reading.refusal(
            method + " may change a view of something that is captured; use an array", 0);
      } else if (!reads) {
        reading.captured.noteWrite(collection, CapturedState.CONTENTS);
      }
      isStale |=
          collection instanceof Object[]
              ? !reading.heap.isPristine(collection)
              : reading.captured.isWritten(collection, CapturedState.CONTENTS);
    }
    if (isStale) {
      return reading.jdk.unmade(
          method,
          arguments,
          JdkCalls.isHarmless(method),
          reading.heap.stale("a captured collection"));
    }
    Map<Boolean, List<Object>> arrays =
        collections.stream().collect(Collectors.partitioningBy(Object[].class::isInstance));
    arrays.forEach(
        (areArrays, some) ->
            reading.captured.noteColumn(some.toArray(), areArrays ? NONE : CapturedState.CONTENTS));
    if (standIn != null) {
      return reading.runner.call(standIn, arguments);
    }
    return reading.realCalls.canCall(method, arguments, true)
        ? reading.realCalls.call(method, arguments)
        : reading.jdk.unmade(method, arguments, JdkCalls.isHarmless(method));
  }

  private static Val[] with(Val[] arguments, Val receiver) {
    Val[] own = arguments.clone();
    own[0] = receiver;
    return own;
  }

  /**
   * What to call a method on. A look-up may reorder a {@link LinkedHashMap}, so it goes to a copy.
   */
  Object receiverFor(Callee method, Object receiver) {
    return receiver instanceof Map<?, ?> map
            && method.name.startsWith("get")
            && roots.of(map) instanceof LinkedHashMap<?, ?>
        ? copies.computeIfAbsent(map, key -> new LinkedHashMap<>(map))
        : receiver;
  }

  /** Takes note of what a call on a collection has returned. */
  void noteResult(Callee method, Object receiver, @Nullable Object result) {
    boolean isView = method.name.matches("values|reversed|.*(Set|Map|List)");
    if (result != null && isView && holds(receiver.getClass())) {
      roots.noteView(result, receiver);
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
        Objects.requireNonNull(collection),
        key -> {
          Object[] elements = ((Collection<?>) key).toArray();
          for (int i = 0; key instanceof Set<?> && i < elements.length; i++) {
            if (elements[i] instanceof Map.Entry<?, ?>) {
              roots.noteView(elements[i], key);
            }
          }
          return elements;
        });
  }
}
