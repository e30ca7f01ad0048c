package io.github.dualjit.schedule;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Sums;
import io.github.dualjit.op.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Divides each shape into families, and orders their lanes so that one family reads another lane
 * for lane wherever it can. Any division gives the same numbers; a good one saves copying.
 *
 * <p>Values are divided from the top down, by the part that they play in a term. Derivatives are
 * divided from the bottom up, following the values that they are made from.
 */
final class FamilyFinder {
  /** The most families that one shape is cut into by any one rule. */
  private static final int MOST_PARTS = 8;

  /** Claims double at each level of a tree of like operations, such as a long product. */
  private static final int MOST_CLAIMS = 16;

  private final Graph graph;
  private final Families families;
  private final Shapes shapes;
  private final int fewestLanes;
  private final Map<Integer, List<int[]>> claims = new HashMap<>();
  private final BitSet claimed = new BitSet();

  FamilyFinder(Graph graph, Families families, Shapes shapes, int fewestLanes) {
    this.graph = graph;
    this.families = families;
    this.shapes = shapes;
    this.fewestLanes = fewestLanes;
  }

  void find() {
    int[] values = shapes.byDepth(true);
    for (int i = values.length - 1; i >= 0; i--) {
      divideValues(values[i]);
    }
    for (int shape : shapes.byDepth(false)) {
      for (int[] nodes : byArity(shapes.members(shape))) {
        divideDerivatives(nodes);
      }
    }
  }

  private void divideValues(int shape) {
    List<int[]> parts = new ArrayList<>();
    List<int[]> made = claims.remove(shape);
    for (int[] claim : made == null || made.size() > MOST_CLAIMS ? List.<int[]>of() : made) {
      if (grant(claim)) {
        parts.add(claim);
      }
    }
    IntList rest = new IntList();
    for (int node : shapes.members(shape)) {
      if (!claimed.get(node)) {
        rest.add(node);
      }
    }
    parts.add(rest.toArray());
    for (int[] part : parts) {
      for (int[] lanes : byArity(part)) {
        claimOperands(families.add(lanes));
      }
    }
  }

  /** Grants a claim if its nodes are all different and all free. */
  private boolean grant(int[] claim) {
    for (int i = 0; i < claim.length; i++) {
      if (claimed.get(claim[i])) {
        for (int j = 0; j < i; j++) {
          claimed.clear(claim[j]);
        }
        return false;
      }
      claimed.set(claim[i]);
    }
    return true;
  }

  private void claimOperands(Family family) {
    if (family.kind == Family.Kind.TOTALS) {
      claimByShape(families.terms(family));
    } else {
      for (int position = 0; position < graph.arity(family.lanes[0]); position++) {
        claimByShape(families.operands(family, position));
      }
    }
  }

  private void claimByShape(int[] nodes) {
    int[] keys = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      keys[i] = shapes.of(nodes[i]);
    }
    for (int[] part : partition(nodes, keys)) {
      if (part.length >= fewestLanes && !graph.isLeaf(part[0])) {
        List<int[]> made = claims.getOrDefault(shapes.of(part[0]), new ArrayList<>());
        made.add(part);
        claims.put(shapes.of(part[0]), made);
      }
    }
  }

  /** The parts of some nodes that are worth a family: short sums of a common length stand apart. */
  private List<int[]> byArity(int[] nodes) {
    if (nodes.length == 0 || graph.op(nodes[0]).arity() != Op.VARIADIC) {
      return nodes.length >= fewestLanes ? List.of(nodes) : List.of();
    }
    int[] keys = new int[nodes.length];
    int[] counts = new int[Sums.LONGEST_FOLD + 2];
    for (int i = 0; i < nodes.length; i++) {
      keys[i] = Math.min(graph.arity(nodes[i]), Sums.LONGEST_FOLD + 1);
      counts[keys[i]]++;
    }
    for (int i = 0; i < nodes.length; i++) {
      boolean common = counts[keys[i]] >= Math.max(fewestLanes, nodes.length / 3);
      keys[i] = common ? keys[i] : Sums.LONGEST_FOLD + 1;
    }
    List<int[]> parts = new ArrayList<>();
    for (int[] part : partition(nodes, keys)) {
      if (part.length >= fewestLanes) {
        parts.add(part);
        continue;
      }
      for (int node : part) {
        if (graph.arity(node) > Sums.LONGEST_FOLD) {
          parts.add(new int[] {node});
        }
      }
    }
    return parts;
  }

  /** Divides sums by the family of their terms, and by whether those need any copying. */
  private void divideTotals(int[] nodes) {
    int[] keys = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      int first = graph.operand(nodes[i], 0);
      int last = graph.operand(nodes[i], graph.arity(nodes[i]) - 1);
      int family = families.numberOf(first);
      boolean together =
          families.laneOf(last) - families.laneOf(first) == graph.arity(nodes[i]) - 1;
      keys[i] = family != families.numberOf(last) ? 0 : together ? family : -family;
    }

    List<int[]> parts = partition(nodes, keys);
    for (int[] part : parts.size() <= MOST_PARTS ? parts : List.of(nodes)) {
      families.add(part);
    }
  }

  private void divideDerivatives(int[] nodes) {
    if (families.kindOf(nodes) == Family.Kind.TOTALS) {
      divideTotals(nodes);
      return;
    }
    int[] keys = new int[nodes.length];
    for (int k = 0; k < graph.arity(nodes[0]); k++) {
      boolean few = hasFewOperands(nodes, k);
      for (int i = 0; i < nodes.length; i++) {
        int operand = graph.operand(nodes[i], k);
        keys[i] = (keys[i] + (few ? operand : families.numberOf(operand))) * 0x9E3779B9;
      }
    }
    List<int[]> parts = partition(nodes, keys);
    for (int[] part : parts.size() > MOST_CLAIMS ? List.<int[]>of() : parts) {
      if (part.length >= fewestLanes && !align(part) && part.length >= nodes.length / MOST_PARTS) {
        families.add(part);
      }
    }
    IntList rest = new IntList();
    for (int node : nodes) {
      if (families.numberOf(node) == 0) {
        rest.add(node);
      }
    }
    if (rest.size() >= fewestLanes) {
      families.add(rest.toArray());
    }
  }

  /** Whether an operand is one of a few, such as the factors of different derivatives. */
  private boolean hasFewOperands(int[] nodes, int position) {
    Set<Integer> seen = new HashSet<>();
    for (int i = 0; i < nodes.length && seen.size() <= MOST_PARTS / 2; i++) {
      int operand = graph.operand(nodes[i], position);
      if (i == 0 || operand != graph.operand(nodes[i - 1], position)) {
        seen.add(operand);
      }
    }
    return seen.size() <= MOST_PARTS / 2;
  }

  /** Makes families that follow an operand's lanes, if every lane is used equally often. */
  private boolean align(int[] nodes) {
    for (int copies = 1; copies <= MOST_PARTS; copies++) {
      for (int position = 0; position < graph.arity(nodes[0]); position++) {
        Family lead = families.of(graph.operand(nodes[0], position));
        if (lead != null
            && lead.count >= fewestLanes
            && (long) lead.count * copies == nodes.length
            && follow(nodes, position, lead, copies)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean follow(int[] nodes, int position, Family lead, int copies) {
    int[][] parts = new int[copies][lead.count];
    byte[] uses = new byte[lead.count];
    for (int node : nodes) {
      int operand = graph.operand(node, position);
      if (!lead.equals(families.of(operand)) || uses[families.laneOf(operand)] == copies) {
        return false;
      }
      int lane = families.laneOf(operand);
      parts[uses[lane]++][lane] = node;
    }
    for (int[] part : parts) {
      families.add(part);
    }
    return true;
  }

  /** The nodes with each key, in their order. */
  private static List<int[]> partition(int[] nodes, int[] keys) {
    if (Arrays.equals(keys, 0, keys.length - 1, keys, 1, keys.length)) {
      return List.of(nodes);
    }
    Map<Integer, IntList> byKey = new LinkedHashMap<>();
    IntList current = new IntList();
    for (int i = 0; i < nodes.length; i++) {
      if (i == 0 || keys[i] != keys[i - 1]) {
        IntList known = byKey.get(keys[i]);
        current = known == null ? new IntList() : known;
        byKey.put(keys[i], current);
      }
      current.add(nodes[i]);
    }
    List<int[]> parts = new ArrayList<>();
    for (IntList part : byKey.values()) {
      parts.add(part.toArray());
    }
    return parts;
  }
}
