package io.github.dualjit.compile;

import io.github.dualjit.derive.Derivatives;
import io.github.dualjit.derive.PositiveZeros;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Lowering;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.graph.Widening;
import io.github.dualjit.schedule.Scheduler;
import org.jspecify.annotations.Nullable;

/** The nodes that a kernel computes, in a graph that is ready to be scheduled. */
final class Results {
  /** A graph this many times the unrolling limit is not worth walking to see what is live. */
  private static final int SURELY_LARGE = 16;

  final Graph graph;
  final int[] values;
  final int[] roots;
  final int[] first;
  final int[] second;
  final int fewestLanes;
  final int[] guards;
  final int[] factors;

  Results(
      Builder builder,
      int[] values,
      int[] roots,
      @Nullable Derivatives derivatives,
      Tuning tuning,
      boolean forRows) {

    int[] none = {};
    int[][] nodes =
        derivatives == null
            ? new int[][] {values, roots, none, none, none, none}
            : new int[][] {
              values,
              roots,
              derivatives.first().nodes(),
              derivatives.second().nodes(),
              derivatives.guards(),
              derivatives.factors()
            };
    Graph built = builder.graph();
    boolean loops =
        builder.usesLoopForms()
            || built.size() > SURELY_LARGE * (long) tuning.largestUnrolled()
            || walk(built, nodes).operations() > tuning.largestUnrolled();
    fewestLanes = loops ? tuning.fewestLanes() : Scheduler.NO_LOOPS;
    boolean unrollSums = forRows || fewestLanes == Scheduler.NO_LOOPS;
    Builder last = builder;
    if (Lowering.isNeeded(builder, unrollSums)) {
      Lowering lowering = new Lowering(builder, walk(built, nodes).order(), unrollSums);
      last = lowering.builder();
      built = last.graph();
      for (int i = 0; i < nodes.length; i++) {
        nodes[i] = lowering.of(nodes[i]);
      }
    }
    if (last.arithmetic().isWide()) {
      Widening widening = new Widening(last);
      widening.widen(walk(built, nodes).order());
      for (int i = 0; i < nodes.length; i++) {
        nodes[i] = nodes[i].clone();
        for (int k = 0; k < nodes[i].length; k++) {
          nodes[i][k] = widening.narrowed(nodes[i][k]);
        }
      }
    }
    graph = built;
    this.values = nodes[0];
    this.roots = nodes[1];
    first = nodes[2];
    second = nodes[3];
    guards = nodes[4];
    factors = nodes[5];
  }

  private static Walk walk(Graph graph, int[][] nodes) {
    Walk walk = new Walk(graph);
    for (int[] some : nodes) {
      walk.from(some);
    }
    return walk;
  }

  long operations() {
    return walk(graph, new int[][] {values, roots, first, second}).operations();
  }

  void makeZerosPositive() {
    for (int[] partials : new int[][] {first, second}) {
      for (int i = 0; i < partials.length; i++) {
        partials[i] = PositiveZeros.withPositiveZero(graph, partials[i]);
      }
    }
  }
}
