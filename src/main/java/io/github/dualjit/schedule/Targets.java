package io.github.dualjit.schedule;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Port;
import io.github.dualjit.graph.Walk;
import java.util.List;

/**
 * The nodes that a program must compute, and where each goes.
 *
 * @param values the model's own outputs, whose structure sets the order of the lanes
 * @param result the node to return, or none
 * @param checked nodes whose sum is the program's check
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Targets(int[] values, int result, List<Output> outputs, int[] checked) {
  /** Nodes for some positions of a port, ascending. The other positions are zero. */
  public record Output(Port port, int length, int[] positions, int[] nodes) {
    private static final int FEWEST_FOR_TEMPLATE = 256;

    /** Whether so much of it is constant that it is quickest begun as a copy of those entries. */
    boolean startsAsTemplate(Graph graph) {
      int constants = 0;
      for (int node : nodes) {
        constants += graph.isConstant(node) ? 1 : 0;
      }
      return constants >= Math.max(FEWEST_FOR_TEMPLATE, length / 5);
    }
  }

  /** Extends a walk over everything that is needed. */
  Walk reach(Walk walk) {
    if (result != Graph.NONE) {
      walk.from(result);
    }
    for (Output output : outputs) {
      walk.from(output.nodes());
    }
    return walk.from(checked);
  }
}
