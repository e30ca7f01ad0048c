package io.github.dualjit.reader;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The top level or a loop's step, whose commands are being written. */
final class Body {
  final @Nullable Body parent;
  final int depth;
  final List<Command> commands = new ArrayList<>();

  /** The guard under which it runs at all. */
  final int guard;

  /** The objects from this birth on are made inside it. */
  final long firstBirth;

  /** The site of its loop, and the leaf of the index. */
  final long site;

  final int index;

  /** The node that each entry is known to hold. */
  final Map<Storage, Map<List<Object>, Integer>> known = new HashMap<>();

  /** For each array, its latest store if nothing has read the array since. */
  final Map<Storage, Emitter.Write> unread = new HashMap<>();

  /** The conditions for which it has failed already. */
  final Set<Integer> failures = new HashSet<>();

  /** The new object that each step puts at its index in an array from outside. */
  final Map<ArrayObj, Val> fills = new LinkedHashMap<>();

  Body(@Nullable Body parent, int guard, long firstBirth, long site, int index) {
    this.parent = parent;
    this.guard = guard;
    this.firstBirth = firstBirth;
    this.site = site;
    this.index = index;
    depth = parent == null ? 0 : parent.depth + 1;
  }

  Body outer() {
    return Objects.requireNonNull(parent);
  }

  boolean holds(Obj object) {
    return object.birth >= firstBirth;
  }

  /** Forgets what scratch memory holds. */
  void forget() {
    known.keySet().removeIf(Storage::isScratch);
    unread.clear();
  }
}
