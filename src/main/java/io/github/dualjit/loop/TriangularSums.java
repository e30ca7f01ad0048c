package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Ops;
import io.github.dualjit.program.LoopWeights;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Reduce;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Has the costly inner sums of a triangle, such as all pairs, listed and then added in the order of
 * {@link Sums}. From the left, the additions would take longer than the vectorized terms. The loops
 * are chosen from the model alone, so that all its kernels add alike.
 */
public final class TriangularSums extends LoopPass {
  private final Values values;
  private final Graph graph;
  private final Set<Integer> origins = new HashSet<>();

  public TriangularSums(Routine model) {
    values = model.values();
    graph = values.graph;
    for (Command command : model.body()) {
      if (command instanceof Loop outer
          && new Footprint(outer.body()).areStepsIndependent(outer, graph)) {
        Variation inside = new Variation(graph, List.of(outer));
        for (Command step : outer.body()) {
          if (step instanceof Loop inner && grows(inner, outer, inside) && isCostly(inner)) {
            origins.add(inner.range().origin());
          }
        }
      }
    }
  }

  private boolean grows(Loop inner, Loop outer, Variation inside) {
    Range range = inner.range();
    return !range.isDynamic()
        && !outer.range().isDynamic()
        && Affine.difference(graph, range.to(), range.from()).stride(outer.index(), inside) != 0;
  }

  private boolean isCostly(Loop loop) {
    Variation inside = new Variation(graph, List.of(loop));
    IntList order = Nodes.order(graph, new BitSet(), Commands.yielded(loop, 0));
    boolean isCostly = false;
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      isCostly |=
          inside.varies(node)
              && (graph.op(node).blockOwner() != null
                  || LoopWeights.divides(graph.instruction(node)));
    }
    return isCostly && loop.carries().isEmpty();
  }

  public Routine apply(Routine routine) {
    return origins.isEmpty() ? routine : routine.with(body(routine.body()));
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    Range range = loop.range();
    if (!origins.contains(range.origin())) {
      into.add(descend(loop));
      return;
    }
    Wholes wholes = values.wholes;
    List<Command> body = new ArrayList<>(loop.body());
    List<Sum> sums = new ArrayList<>();
    List<Command> totalling = new ArrayList<>();
    List<Merge> merges = new ArrayList<>();
    for (Sum sum : loop.sums()) {
      if (!sum.isValue()) {
        sums.add(sum);
        continue;
      }
      int length = values.newSize(new Size.LongestRun(range.origin()));
      Access terms = Access.of(Storage.of("terms", Storage.Kind.SCRATCH, length), wholes.of(0));
      into.add(new Allocate(terms.storage(), false));
      body.add(new Store(terms.at(wholes.subtract(loop.index(), range.from())), sum.term()));
      int total = values.newReal();
      totalling.add(new Reduce(total, Reduction.SUM, terms, values.count(range)));
      merges.add(new Merge(sum.result(), graph.add(Ops.ADD, sum.initial(), total), sum.initial()));
    }
    into.add(new Loop(range, body, sums, loop.carries()));
    if (!merges.isEmpty()) {
      into.add(values.branch(wholes.less(range.from(), range.to()), totalling, List.of(), merges));
    }
  }
}
