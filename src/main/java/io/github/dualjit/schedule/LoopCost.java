package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.program.LoopWeights;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a loop would cost, and so which families may share one and whether it should be scalar. C2
 * vectorizes only short loops without calls or branches, whose scattered operands and results have
 * to be copied. A scalar loop reaches them where they are, can be long, and can take in as much
 * arithmetic as its slow parts hide.
 */
final class LoopCost {
  /** Looking through thousands of users for each candidate would take quadratic time. */
  private static final int MOST_USERS = 32;

  /** From this many lanes, a loop's arrays have left the nearest caches and copying costs more. */
  private static final int LONG_LOOP = 8192;

  private final int count;
  private int operations;
  private int divisions;
  private int vectorWork;
  private int hidden;
  private int accesses;
  private boolean mustBeScalar;

  // Rough cycles for each lane, spent on memory. They are known only once arrays have been chosen.
  private double vectorMemory;
  private double scalarMemory;
  private double copying;

  /** Measures a loop, given the families that have been placed so far. */
  LoopCost(List<Family> members, Set<Family> placed) {
    count = members.get(0).count;
    Set<Integer> loaded = new HashSet<>();
    for (Family family : members) {
      operations += family.operations();
      divisions += family.divides() ? 1 : 0;
      if (family.kind != Family.Kind.VECTOR) {
        hidden += LoopWeights.HIDDEN_BY_OPERATION;
      } else {
        vectorWork += family.divides() ? LoopWeights.DIVISION_WEIGHT : family.operations();
      }
      hidden += family.isScattered ? LoopWeights.HIDDEN_BY_ACCESS : 0;
      mustBeScalar |= family.isScattered || family.kind != Family.Kind.VECTOR;
      accesses += isReadLater(family, members, placed) ? 1 : 0;
      for (Family.Operand operand : family.operands) {
        if (operand.uniform() == NONE
            && !members.contains(operand.aligned())
            && loaded.add(operand.hash())) {
          accesses++;
          hidden += operand.scattered() ? LoopWeights.HIDDEN_BY_ACCESS : 0;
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
    LoopCost cost = new LoopCost(all, placed);
    return cost.weight() <= most && (cost.vectorizes() || cost.vectorWork <= cost.hidden);
  }

  /** An array that is read or written lane for lane. */
  void addPlainAccess() {
    vectorMemory += pass();
    scalarMemory += 0.3;
  }

  /** An array that is read or written at these indices. */
  void addAccess(int[] indices) {
    addPlainAccess();
    copying += Math.min(1.4, 20.0 * Indices.blocks(indices) / count) + 2 * pass();
    scalarMemory += Indices.areEvenlySpaced(indices) ? 0 : 0.7;
  }

  /** A running total, whose additions wait for each other unless other work comes between. */
  void addRunningTotal() {
    copying += 3;
  }

  /** Whether, with the accesses that have been added, it is quicker as scalar code. */
  boolean favoursScalar() {
    double divider = 5.0 * divisions;
    double scalar = Math.max(0.28 * operations + scalarMemory, divider);
    double vector = Math.max(0.08 * operations + vectorMemory, divider / 4);
    return !vectorizes() || scalar < copying + vector;
  }

  private double pass() {
    return count < LONG_LOOP ? 0.16 : 0.4;
  }

  private boolean vectorizes() {
    return !mustBeScalar && weight() <= LoopWeights.HEAVIEST_VECTOR;
  }

  private int weight() {
    return operations + LoopWeights.ACCESS_WEIGHT * accesses;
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
