package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a {@link Val.Pick} is one of. Each is null, the user's own, or an {@link Obj}.
 */
final class Members {
  private record Survey(boolean isOfOneKind, boolean hasObjs, long youngest) {}

  final @Nullable Object[] all;

  /** Those of which they are a range, or else these. */
  final Members whole;

  /** What has been worked out about them, by what was asked. */
  private final Map<Object, Object> known = new HashMap<>();

  private final Map<Object, Long> stamps = new HashMap<>();
  private @Nullable IdentityHashMap<@Nullable Object, Integer> positions;
  private @Nullable Survey survey;

  /** The array is kept, and must not be changed. */
  Members(@Nullable Object[] all) {
    this(all, null);
  }

  private Members(@Nullable Object[] all, @Nullable Members whole) {
    this.all = all;
    this.whole = whole == null ? this : whole;
  }

  Members range(int from, int to) {
    return recall(
        List.of(from, to),
        0,
        Members.class,
        () -> new Members(Arrays.copyOfRange(all, from, to), whole));
  }

  /** An object or null as a member. */
  static @Nullable Object keyOf(Val value) {
    return value instanceof Obj object ? (object.host == null ? object : object.host) : null;
  }

  /** Objects that are of one kind have the same fields and methods. */
  static Object kindOf(@Nullable Object member) {
    if (member instanceof Instance own) {
      return own.layout.lambda == null ? own.type() : own.layout;
    }
    return member instanceof Obj own ? own.type() : member == null ? void.class : member.getClass();
  }

  int size() {
    return all.length;
  }

  Val get(int position, ObjectHeap heap) {
    return all[position] instanceof Obj own ? own : heap.wrap(all[position]);
  }

  /** The first position of a member, or none. */
  int positionOf(@Nullable Object member) {
    if (positions == null) {
      positions = new IdentityHashMap<>();
      for (int i = all.length - 1; i >= 0; i--) {
        positions.put(all[i], i);
      }
    }
    return positions.getOrDefault(member, NONE);
  }

  /** These and then the others that are new. It is this very object if none is. */
  Members plus(Members others) {
    List<@Nullable Object> more = new ArrayList<>();
    for (int i = 0; !equals(others) && i < others.size(); i++) {
      if (positionOf(others.all[i]) == NONE && others.positionOf(others.all[i]) == i) {
        more.add(others.all[i]);
      }
    }
    more.addAll(0, more.isEmpty() ? List.of() : Arrays.asList(all));
    return more.isEmpty() ? this : new Members(more.toArray());
  }

  boolean areOfOneKind() {
    return survey().isOfOneKind;
  }

  /** Whether any is an {@link Obj}, rather than null or the user's own. */
  boolean hasObjs() {
    return survey().hasObjs;
  }

  /** The greatest birth among them. */
  long youngest() {
    return survey().youngest;
  }

  /** One pass for all three, since each visit to a million objects misses the cache. */
  private Survey survey() {
    if (survey == null) {
      Object first = all.length == 0 ? void.class : kindOf(all[0]);
      boolean isOfOneKind = true;
      boolean hasObjs = false;
      long youngest = 0;
      for (Object member : all) {
        isOfOneKind &= kindOf(member).equals(first);
        if (member instanceof Obj own) {
          hasObjs = true;
          youngest = Math.max(youngest, own.birth);
        }
      }
      survey = new Survey(isOfOneKind, hasObjs, youngest);
    }
    return survey;
  }

  /** Works something out once, or again if the stamp has changed. */
  <T> T recall(Object question, long stamp, Class<T> type, Supplier<T> work) {
    if (!Long.valueOf(stamp).equals(stamps.get(question))) {
      known.put(question, work.get());
      stamps.put(question, stamp);
    }
    return type.cast(Objects.requireNonNull(known.get(question)));
  }
}
