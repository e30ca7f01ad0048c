package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lines of a step being written. */
final class Lines {
  private final Places places;
  private final Memory memory;
  private final List<Line> lines = new ArrayList<>();
  private final Map<Integer, Integer> lineOfNode = new HashMap<>();

  Lines(Places places, Memory memory) {
    this.places = places;
    this.memory = memory;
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

  int load(int array, Address at) {
    return add(new Line.Load(Element.REAL, array, at));
  }

  void store(int array, Address at, int value) {
    add(new Line.Store(Element.REAL, array, at, value));
  }

  int count(int lanes) {
    return add(new Line.Whole(lanes));
  }

  /** Begins a loop over independent lanes, and returns its index. */
  int beginLoop(int lanes) {
    return beginLoop(lanes, Line.Order.INDEPENDENT);
  }

  int beginLoop(int lanes, Line.Order order) {
    return add(new Line.Loop(count(0), count(lanes), order));
  }

  void endLoop() {
    add(new Line.End());
  }

  /**
   * The address that gives each lane of a loop its index, through a table if they are irregular.
   */
  Address address(int[] indices, int loop) {
    if (!Indices.areEvenlySpaced(indices)) {
      return new Address(0, lookUp(indices, loop), 0, NONE);
    }
    return indices[indices.length - 1] == indices[0]
        ? Address.fixed(indices[0])
        : new Address(indices[0], NONE, indices[1] - indices[0], loop);
  }

  /** The line that gives each lane of a loop its whole number. */
  int lookUp(int[] numbers, int loop) {
    return Indices.areEvenlySpaced(numbers) && numbers[numbers.length - 1] == numbers[0]
        ? add(new Line.Whole(numbers[0]))
        : add(new Line.Load(Element.INT, memory.newIndexTable(numbers), Address.of(loop)));
  }

  Step toStep() {
    return new Step(List.copyOf(lines));
  }
}
