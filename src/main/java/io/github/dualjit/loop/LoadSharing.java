package io.github.dualjit.loop;

import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Range;

import io.github.dualjit.routine.Command;
import java.util.HashMap;
import java.util.List;
import io.github.dualjit.routine.Command.Load;
import java.util.Map;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;

/** Drops a load of an input that an earlier one has made, as after hoisting or fusing loops. */
public final class LoadSharing extends Rewriter {
  private final Map<List<Object>, Integer> loaded = new HashMap<>();

  private LoadSharing(Values values) {
    super(values, false);
  }

  public static Routine of(Routine routine) {
    return routine.with(new LoadSharing(routine.values()).body(routine.body()));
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
    Range outer = loop.range().outer();
    return outer == null
        ? loop
        : loop.with(loop.range().within(outer.over(outer.index(), node(outer.from()), node(outer.to()))));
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
