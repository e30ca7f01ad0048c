package io.github.dualjit.sparse;

import io.github.dualjit.graph.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The variables that a value may depend on. A large union is only noted, and worked out when it is
 * asked for, so that a long sum takes time in proportion to its terms.
 */
final class VariableSet {
  static final VariableSet EMPTY = new VariableSet(new int[0]);

  private static final int LONGEST_MERGED = 64;

  private int @Nullable [] members;
  private List<VariableSet> parts = List.of();

  VariableSet(int... members) {
    this.members = members;
  }

  private VariableSet(VariableSet a, VariableSet b) {
    parts = List.of(a, b);
  }

  VariableSet plus(VariableSet other) {
    if (equals(other) || other.equals(EMPTY) || equals(EMPTY)) {
      return equals(EMPTY) ? other : this;
    }
    boolean isSmall =
        members != null
            && other.members != null
            && members.length + other.members.length <= LONGEST_MERGED;
    return isSmall ? merged(other) : new VariableSet(this, other);
  }

  /** The union, which is this very set if the other adds nothing. */
  VariableSet merged(VariableSet other) {
    int[] a = members();
    int[] b = other.members();
    int[] both = new int[a.length + b.length];
    int size = 0;
    for (int i = 0, j = 0; i < a.length || j < b.length; size++) {
      both[size] = j == b.length || (i < a.length && a[i] < b[j]) ? a[i] : b[j];
      i += i < a.length && a[i] == both[size] ? 1 : 0;
      j += j < b.length && b[j] == both[size] ? 1 : 0;
    }
    return size == a.length
        ? this
        : size == b.length ? other : new VariableSet(Arrays.copyOf(both, size));
  }

  /** In ascending order. */
  int[] members() {
    if (members == null) {
      IntList found = new IntList();
      Set<VariableSet> seen = new HashSet<>();
      for (List<VariableSet> open = new ArrayList<>(parts); !open.isEmpty(); ) {
        VariableSet part = open.remove(open.size() - 1);
        if (seen.add(part)) {
          open.addAll(part.parts);
          found.addAll(part.members == null ? new int[0] : part.members);
        }
      }
      members = distinct(found.toArray());
      parts = List.of();
    }
    return members;
  }

  private static int[] distinct(int[] all) {
    Arrays.sort(all);
    int size = 0;
    for (int member : all) {
      if (size == 0 || all[size - 1] != member) {
        all[size++] = member;
      }
    }
    return Arrays.copyOf(all, size);
  }
}
