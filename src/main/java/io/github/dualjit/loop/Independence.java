package io.github.dualjit.loop;

import io.github.dualjit.program.Line.Order;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;

/** Marks the innermost loops that the interpreter can run a strip at a time. */
public final class Independence extends Rewriter {
  private Independence(Values values) {
    super(values, false);
  }

  public static Routine mark(Routine routine) {
    return routine.with(new Independence(routine.values()).body(routine.body()));
  }

  @Override
  public Loop loop(Loop given) {
    Loop loop = super.loop(given);
    boolean isIndependent =
        Windows.isStraight(loop)
            && !loop.range().descends()
            && new Footprint(loop.body()).areStepsIndependent(loop, graph);
    return isIndependent ? loop.with(loop.range().in(Order.INDEPENDENT)) : loop;
  }
}
