package io.github.dualjit.schedule;

import io.github.dualjit.derive.FinitenessCheck;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Sums;
import io.github.dualjit.op.Ops;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/** Builds the node that is not finite if any checked node is not, or none if none is checked. */
final class Check {
  private final Graph graph;
  private final int[] checked;
  private final boolean single;

  Check(Graph graph, int[] checked, boolean single) {
    this.graph = graph;
    this.checked = checked;
    this.single = single;
  }

  /** Takes the nodes in the order in which they are computed, so that none is kept waiting. */
  int inOrder(IntList order) {
    BitSet wanted = new BitSet();
    for (int node : checked) {
      wanted.set(node);
    }
    IntList sorted = new IntList();
    for (int i = 0; i < order.size(); i++) {
      if (wanted.get(order.get(i))) {
        sorted.add(order.get(i));
      }
    }
    return total(sorted.toArray());
  }

  /** Sums the nodes of each family first, in the order of its lanes. */
  int byFamily(Families families) {
    IntList terms = new IntList();
    Map<Family, boolean[]> checkedLanes = new LinkedHashMap<>();
    for (int node : checked) {
      Family family = families.of(node);
      if (family == null) {
        terms.add(node);
        continue;
      }
      if (!checkedLanes.containsKey(family)) {
        checkedLanes.put(family, new boolean[family.count]);
      }
      checkedLanes.get(family)[families.laneOf(node)] = true;
    }
    for (Map.Entry<Family, boolean[]> entry : checkedLanes.entrySet()) {
      IntList lanes = new IntList();
      for (int lane = 0; lane < entry.getValue().length; lane++) {
        if (entry.getValue()[lane]) {
          lanes.add(entry.getKey().lanes[lane]);
        }
      }
      if (lanes.size() <= Sums.LONGEST_FOLD) {
        terms.addAll(lanes.toArray());
        continue;
      }
      terms.add(graph.add(Ops.SUM, lanes.toArray()));
      if (families.of(terms.last()) == null) {
        families.add(new int[] {terms.last()});
      }
    }
    return total(terms.toArray());
  }

  private int total(int[] nodes) {
    return FinitenessCheck.total(graph, nodes, single);
  }
}
