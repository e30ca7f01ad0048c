package io.github.dualjit.loop;

import io.github.dualjit.program.Line.Order;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.List;

/** Gives another order to the innermost loops whose steps do not depend on each other. */
public final class Independence extends Rewriter {
  private final Order order;

  private Independence(Values values, Order order) {
    super(values, false);
    this.order = order;
  }

  /** Has them ascend, which C2 and the caches like better. */
  public static Routine ascend(Routine routine) {
    return routine.with(new Independence(routine.values(), Order.ASCENDING).body(routine.body()));
  }

  /** Lets the interpreter run them a strip at a time. */
  public static Routine mark(Routine routine) {
    return routine.with(new Independence(routine.values(), Order.INDEPENDENT).body(routine.body()));
  }

  @Override
  public Loop loop(Loop given) {
    Loop loop = super.loop(given);
    boolean isCandidate =
        order == Order.ASCENDING ? loop.range().descends() : !loop.range().descends();
    return isCandidate
            && Windows.isStraight(loop)
            && !Wholes.anyFromReals(graph, Commands.allUses(List.of(loop)))
            && new Footprint(loop.body()).areStepsIndependent(loop, graph)
        ? loop.with(loop.range().in(order))
        : loop;
  }
}
