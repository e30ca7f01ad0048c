package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Ops;
import io.github.dualjit.program.Simd;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Unrolls the light inner sums of a loop that is about to be vectorized, so that a pass over its
 * lanes adds several terms, as in a matrix times a vector. The terms keep their order.
 */
final class Jamming extends LoopPass {
  private static final int TERMS = 4;

  /** With more operations in a term, C2 would not vectorize the longer pass. */
  private static final int MOST_OPERATIONS = 2;

  private final Values values;
  private final Graph graph;
  private final Wholes wholes;
  private final Variation lanes;

  private Jamming(Values values, Loop outer) {
    this.values = values;
    graph = values.graph;
    wholes = values.wholes;
    lanes = new LaneVariation(graph, outer).nodes;
  }

  static Loop inside(Values values, Loop outer) {
    return new Jamming(values, outer).descend(outer);
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    if (!isLightSum(loop)) {
      into.add(descend(loop));
      return;
    }
    Range range = loop.range();
    Sum sum = loop.sums().get(0);
    int groups = wholes.divideUp(wholes.plus(values.count(range), 1 - TERMS), TERMS);
    Range over = values.newRange(wholes.of(0), groups);
    int first = wholes.add(range.from(), wholes.multiply(over.index(), wholes.of(TERMS)));
    int current = values.newReal();
    int next = current;
    List<Command> body = new ArrayList<>();
    for (int k = 0; k < TERMS; k++) {
      Rewriter step = new Rewriter(values, true);
      step.replace(range.index(), wholes.plus(first, k));
      body.addAll(step.body(loop.body()));
      next = graph.add(Ops.ADD, next, step.node(sum.term()));
    }
    Carry total = new Carry(values.newReal(), sum.initial(), current, next);
    into.add(new Loop(over, body, List.of(), List.of(total)));
    int rest = wholes.add(range.from(), wholes.multiply(groups, wholes.of(TERMS)));
    into.add(
        loop.over(rest, range.to()).between(new int[] {total.result()}, Commands.results(loop)));
  }

  private boolean isLightSum(Loop loop) {
    int loads = 0;
    for (Command command : loop.body()) {
      if (!(command instanceof Load load)) {
        return false;
      }
      loads += lanes.varies(load.value()) ? 1 : 0;
    }
    if (loads != 1
        || loop.sums().size() != 1
        || !loop.carries().isEmpty()
        || loop.range().descends()) {
      return false;
    }
    Variation inside = new Variation(graph, List.of(loop));
    IntList order = Nodes.order(graph, new BitSet(), loop.sums().get(0).term());
    int operations = 0;
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (!graph.isLeaf(node) && lanes.varies(node) && inside.varies(node)) {
        operations += Simd.AUTOMATIC.vectorizes(graph.op(node)) ? 1 : MOST_OPERATIONS + 1;
      }
    }
    return operations <= MOST_OPERATIONS;
  }
}
