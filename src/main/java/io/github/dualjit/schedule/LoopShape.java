package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Says which families may share a loop. C2 vectorizes only short loops without calls or branches.
 */
final class LoopShape {
  /**
   * Beyond this weight C2 stops unrolling, and so stops vectorizing. Both figures are fitted to a
   * few hundred random loops on JDK 17.
   */
  static final int HEAVIEST = 56;

  private static final int ACCESS_WEIGHT = 7;

  /** For each operation that cannot be vectorized, this many others are quicker done beside it. */
  private static final int MOST_UNVECTORIZED = 3;

  private LoopShape() {}

  /** Whether {@code added} has the lanes of a loop's members, and reads them only lane for lane. */
  static boolean areCompatible(List<Family> members, List<Family> added) {
    for (Family family : added) {
      if (!family.runsInLoop() || family.count != members.get(0).count) {
        return false;
      }
      for (Family input : family.indirectInputs) {
        if (members.contains(input) || added.contains(input)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether {@code added} can join the members of a loop, given what has been placed so far. */
  static boolean admits(
      List<Family> members, List<Family> added, Set<Family> placed, int heaviest) {
    if (!areCompatible(members, added)) {
      return false;
    }
    List<Family> all = new ArrayList<>(members);
    all.addAll(added);

    int vector = 0;
    int scalar = 0;
    int accesses = 0;
    Set<Integer> loaded = new HashSet<>();
    for (Family family : all) {
      boolean vectorizes = family.kind == Family.Kind.VECTOR && !family.isScattered;
      vector += vectorizes ? family.operations() : 0;
      scalar += vectorizes ? 0 : family.operations();
      accesses += isReadLater(family, all, placed) ? 1 : 0;
      for (Family.Source source : family.sources) {
        boolean isLoaded = source.uniform() == NONE && !all.contains(source.aligned());
        accesses += isLoaded && loaded.add(source.hash()) ? 1 : 0;
      }
    }
    return (scalar == 0 || vector <= MOST_UNVECTORIZED * scalar)
        && vector + scalar + ACCESS_WEIGHT * accesses <= heaviest;
  }

  private static boolean isReadLater(Family family, List<Family> loop, Set<Family> placed) {
    // Looking through thousands of users for each candidate would take quadratic time.
    if (family.isReadOutsideLoops || family.users.size() > HEAVIEST) {
      return true;
    }
    for (Family user : family.users) {
      if (!placed.contains(user) && !loop.contains(user)) {
        return true;
      }
    }
    return false;
  }
}
