package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Loading;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The slope of a few commands by one number: a forward sweep in which all else stands still. */
public final class BlockSlopes implements Loading.Slopes, Directions {
  private final Storage unknowns = Storage.view("unknown", Port.POINT.number(), NONE, NONE);
  private final Storage results = Storage.view("result", Port.FIRST_OUTPUT.number(), NONE, NONE);
  private final Storage slopes = results.shadow(".", Port.SECOND_OUTPUT.number(), NONE);

  private final boolean pins;

  /** If it {@code pins}, an infinity from data has no slope, as {@link Pinning} says. */
  public BlockSlopes(boolean pins) {
    this.pins = pins;
  }

  @Override
  public int of(
      Values values, List<Command> block, int unknown, int value, int at, List<Command> into) {
    int start = values.wholes.of(0);
    List<Command> body = new ArrayList<>(block);
    body.add(0, new Command.Load(unknown, Access.of(unknowns, start)));
    body.add(new Command.Store(Access.of(results, start), value));
    if (pins) {
      body = RoutinePinning.bodyOf(new Routine(values, body, results, List.of(unknowns)));
    }
    List<Command> swept =
        RoutineForward.masked(new Routine(values, body, results, List.of()), this);
    int count = swept.size();
    Rewriter placed = new Rewriter(values, false);
    placed.replace(unknown, at);
    into.addAll(placed.body(swept.subList(1, count - 2)));
    return placed.node(((Command.Store) swept.get(count - 1)).value());
  }

  @Override
  public int count() {
    return 1;
  }

  @Override
  public Map<Storage, Long> inputs() {
    return Map.of(unknowns, 1L);
  }

  @Override
  public @Nullable Access seed(Access input, int direction) {
    return null;
  }

  @Override
  public Set<Storage> wanted() {
    return Set.of(results);
  }

  @Override
  public Access result(Access wanted, int direction) {
    return wanted.in(slopes);
  }
}
