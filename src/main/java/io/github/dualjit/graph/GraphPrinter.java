package io.github.dualjit.graph;

import java.util.Locale;
import java.util.StringJoiner;

/**
 * Writes a node for a person to read. Leaves are written where they are used; {@code %7} is node 7.
 */
final class GraphPrinter {
  private GraphPrinter() {}

  /** The line of a node that is not a leaf. */
  static String definition(Graph graph, int node) {
    String op = graph.op(node).name();
    int[] operands = graph.operands(node);
    return ("%" + node + " = ")
        + (operands.length == 2 && !Character.isLetter(op.charAt(0))
            ? name(graph, operands[0]) + " " + op + " " + name(graph, operands[1])
            : op + arguments(graph, operands));
  }

  private static String arguments(Graph graph, int[] nodes) {
    StringJoiner list = new StringJoiner(", ", "(", ")");
    for (int node : nodes) {
      list.add(name(graph, node));
    }
    return list.toString();
  }

  private static String name(Graph graph, int node) {
    if (node < 0 || node >= graph.size() || !graph.isLeaf(node)) {
      return "%" + node;
    }
    if (graph.isInput(node)) {
      return graph.port(node).name().toLowerCase(Locale.ROOT) + "[" + graph.position(node) + "]";
    }
    return graph.isWholeConstant(node)
        ? String.valueOf(graph.whole(node))
        : String.valueOf(graph.value(node));
  }
}
