package io.github.dualjit.derive;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;

/** Tells a mirror where a loop has stopped. */
final class LoopEnds extends CommandRewriter {
  private LoopEnds(Values values) {
    super(values);
  }

  /** Gives each loop with a stop one more carry, which is the index after its last step. */
  static Routine carried(Routine routine) {
    for (Command command : Commands.all(routine.body())) {
      if (command instanceof Loop loop && loop.range().stops()) {
        return routine.with(new LoopEnds(routine.values()).body(routine.body()));
      }
    }
    return routine;
  }

  static int of(Loop loop) {
    return loop.range().stops()
        ? loop.carries().get(loop.carries().size() - 1).result()
        : loop.range().to();
  }

  @Override
  public Loop loop(Loop given) {
    Loop loop = super.loop(given);
    if (loop.range().stops()) {
      int next = values.wholes.plus(loop.index(), 1);
      loop.carries()
          .add(new Carry(values.newWhole(), loop.range().from(), values.newWhole(), next));
    }
    return loop;
  }
}
