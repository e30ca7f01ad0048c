package io.github.dualjit.loop;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes out the additions that commands make by themselves, so that an emulated format can round
 * each, and wide arithmetic can align its terms.
 */
public final class ExplicitAdditions extends Rewriter {
  private final @Nullable Op rounding;

  private ExplicitAdditions(Values values) {
    super(values, false);
    rounding = values.builder.arithmetic().rounding();
  }

  public static Routine of(Routine routine) {
    return routine.with(new ExplicitAdditions(routine.values()).body(routine.body()));
  }

  private int add(int a, int b) {
    int sum = graph.add(Ops.ADD, a, b);
    return rounding == null ? sum : graph.add(rounding, sum);
  }

  @Override
  protected void copy(Command command, List<Command> into) {
    if (command instanceof AddTo addition
        && (rounding != null || addition.to().storage().isScratch())) {
      int before = values.load(addition.to(), into);
      into.add(new Store(addition.to(), add(before, addition.value())));
    } else {
      super.copy(command, into);
    }
  }

  @Override
  public Loop loop(Loop given) {
    Loop loop = super.loop(given);
    List<Carry> carries = new ArrayList<>(loop.carries());
    for (Sum sum : loop.sums()) {
      int current = values.newReal();
      carries.add(new Carry(sum.result(), sum.initial(), current, add(current, sum.term())));
    }
    return new Loop(loop.range(), loop.body(), List.of(), carries);
  }
}
