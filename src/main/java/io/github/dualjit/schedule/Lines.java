package io.github.dualjit.schedule;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lines of a step being written. */
final class Lines {
  private final Places places;
  private final List<Line> lines = new ArrayList<>();
  private final Map<Integer, Integer> lineOfNode = new HashMap<>();

  Lines(Places places) {
    this.places = places;
  }

  int add(Line line) {
    lines.add(line);
    return lines.size() - 1;
  }

  void define(int node, int line) {
    lineOfNode.put(node, line);
  }

  /** The line for a node that this step has computed, or else fetches. */
  int scalar(int node) {
    Integer line = lineOfNode.get(node);
    if (line == null) {
      line = add(places.fetch(node));
      define(node, line);
    }
    return line;
  }

  /** Adds an operation, or the additions of a short sum. */
  int compute(Op op, int[] operands) {
    if (op.arity() != Op.VARIADIC) {
      return add(new Line.Compute(op, operands));
    }
    int total = operands[0];
    for (int k = 1; k < operands.length; k++) {
      total = add(new Line.Compute(Ops.ADD, total, operands[k]));
    }
    return total;
  }

  List<Line> toList() {
    return List.copyOf(lines);
  }
}
