package io.github.dualjit.loop;

import io.github.dualjit.graph.Widening;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Companions;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.BitSet;
import java.util.Map;

/**
 * Applies {@link Widening} to a routine without guards, whose additions are explicit. Its own
 * arrays keep fractions and exponents apart, and what it writes to a port is rounded.
 */
public final class RoutineWidening extends Companions {
  private final Widening widening;

  private RoutineWidening(Values values) {
    super(values);
    widening = new Widening(values.builder);
  }

  public static Routine of(Routine routine) {
    RoutineWidening pass = new RoutineWidening(routine.values());
    for (Map.Entry<Integer, Integer> leaf : pass.findLeaves(routine.body()).entrySet()) {
      pass.widening.define(leaf.getKey(), leaf.getValue());
    }
    pass.widening.widen(Nodes.order(pass.graph, new BitSet(), Commands.allUses(routine.body())));
    return routine.with(pass.body(routine.body()));
  }

  @Override
  protected boolean isAccompanied(Storage array) {
    return array.isScratch() && !array.isWhole();
  }

  @Override
  protected boolean isAccompanied(int leaf) {
    return !graph.isWhole(leaf);
  }

  @Override
  protected int[] kept(int node) {
    Widening.Pair pair = widening.stored(node);
    return new int[] {pair.fraction(), pair.exponent()};
  }

  @Override
  protected int intercept(int node) {
    return widening.narrowed(node);
  }
}
