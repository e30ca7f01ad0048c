package io.github.dualjit.loop;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Drops a load of an input that an earlier one has made, and a sum that its loop has already, as
 * after hoisting or fusing loops.
 */
public final class Sharing extends Rewriter {
  private final Map<List<Object>, Integer> loaded = new HashMap<>();

  private Sharing(Values values) {
    super(values, false);
  }

  public static Routine of(Routine routine) {
    return routine.with(new Sharing(routine.values()).body(routine.body()));
  }

  @Override
  public List<Command> body(List<Command> body) {
    List<Command> copy = super.body(body);
    for (Command command : copy) {
      if (command instanceof Load load) {
        loaded.remove(load.from().key());
      }
    }
    return copy;
  }

  @Override
  public Loop loop(Loop given) {
    Loop loop = super.loop(given);
    Map<List<Integer>, Integer> totals = new HashMap<>();
    for (Iterator<Sum> sums = loop.sums().iterator(); sums.hasNext(); ) {
      Sum sum = sums.next();
      Integer twin = totals.putIfAbsent(List.of(sum.initial(), sum.term()), sum.result());
      if (twin != null) {
        replace(sum.result(), twin);
        sums.remove();
      }
    }
    Range outer = loop.range().outer();
    return outer == null
        ? loop
        : loop.with(
            loop.range().within(outer.over(outer.index(), node(outer.from()), node(outer.to()))));
  }

  @Override
  protected void copy(Command command, List<Command> into) {
    if (command instanceof Load load && load.from().storage().isInput()) {
      Integer earlier = loaded.putIfAbsent(access(load.from()).key(), load.value());
      if (earlier != null) {
        replace(load.value(), earlier);
        return;
      }
    }
    super.copy(command, into);
  }
}
