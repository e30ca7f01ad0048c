package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.op.Instruction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Says which families may share a loop. C2 vectorizes only short loops without calls or branches. A
 * loop that is scalar anyway can be long, and take in as much arithmetic as its slow parts hide.
 */
final class LoopShape {
  /**
   * Beyond this weight C2 stops unrolling, and so stops vectorizing. Both figures are fitted to a
   * few hundred random loops on JDK 17.
   */
  private static final int HEAVIEST_VECTOR = 56;

  private static final int ACCESS_WEIGHT = 7;

  /** A scalar loop heavier than this runs out of registers. */
  static final int HEAVIEST_SCALAR = 200;

  // How many vectorizable operations are quicker done beside each slow part than in another loop.
  private static final int HIDDEN_BY_ACCESS = 6;
  private static final int HIDDEN_BY_OPERATION = 3;
  private static final int DIVISION_WEIGHT = 40;

  /** Looking through thousands of users for each candidate would take quadratic time. */
  private static final int MOST_USERS = 32;

  private int operations;
  private int vectorWork;
  private int hidden;
  private int accesses;
  private boolean mustBeScalar;

  /** Measures a loop, given the families that have been placed so far. */
  LoopShape(List<Family> members, Set<Family> placed) {
    Set<Integer> loaded = new HashSet<>();
    for (Family family : members) {
      operations += family.operations();
      Instruction instruction = family.op.instruction();
      if (family.kind != Family.Kind.VECTOR) {
        hidden += HIDDEN_BY_OPERATION;
      } else {
        boolean divides = instruction == Instruction.DIVIDE || instruction == Instruction.SQRT;
        vectorWork += divides ? DIVISION_WEIGHT : family.operations();
      }
      hidden += family.isScattered ? HIDDEN_BY_ACCESS : 0;
      mustBeScalar |= family.isScattered || family.kind != Family.Kind.VECTOR;
      accesses += isReadLater(family, members, placed) ? 1 : 0;
      for (Family.Source source : family.sources) {
        if (source.uniform() == NONE
            && !members.contains(source.aligned())
            && loaded.add(source.hash())) {
          accesses++;
          hidden += source.scattered() ? HIDDEN_BY_ACCESS : 0;
        }
      }
    }
  }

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

  /** Whether {@code added} can join the members of a loop that may weigh at most {@code most}. */
  static boolean admits(List<Family> members, List<Family> added, Set<Family> placed, int most) {
    if (!areCompatible(members, added)) {
      return false;
    }
    List<Family> all = new ArrayList<>(members);
    all.addAll(added);
    LoopShape shape = new LoopShape(all, placed);
    return shape.weight() <= most && (shape.vectorizes() || shape.vectorWork <= shape.hidden);
  }

  boolean vectorizes() {
    return !mustBeScalar && weight() <= HEAVIEST_VECTOR;
  }

  private int weight() {
    return operations + ACCESS_WEIGHT * accesses;
  }

  private static boolean isReadLater(Family family, List<Family> loop, Set<Family> placed) {
    if (family.isReadOutsideLoops || family.users.size() > MOST_USERS) {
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
