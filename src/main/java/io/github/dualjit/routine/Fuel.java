package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the loops of a Java method whose steps binding cannot count, and makes each of them end:
 * when a call has taken too many such steps, and when it has failed already.
 */
final class Fuel extends CommandRewriter {
  private final Wholes wholes;
  private final PointDependence dependence;
  private final Access failures;
  private final Access forPoint = Access.of(Storage.of("fuel", Storage.Kind.WHOLE_SCRATCH));
  private final Access forData = Access.of(Storage.of("fuel", Storage.Kind.WHOLE_SCRATCH));

  /** The nodes that binding can compute. */
  private final BitSet decided = new BitSet();

  private boolean isNeeded;

  private Fuel(Routine routine) {
    super(routine.values());
    wholes = values.wholes;
    dependence = new PointDependence(routine);
    failures = Failures.cellOf(routine);
  }

  /** Takes the most steps of loops that end on the point, and of those that end on data. */
  static Routine of(Routine routine, long iterations, long steps) {
    Fuel fuel = new Fuel(routine);
    List<Command> body = fuel.body(routine.body());
    if (fuel.isNeeded) {
      body.addAll(1, fuel.filling(fuel.forPoint, iterations));
      body.addAll(1, fuel.filling(fuel.forData, steps));
    }
    return routine.with(body);
  }

  private List<Command> filling(Access tank, long steps) {
    int amount = wholes.of(Math.min(steps, Range.FARTHEST - 2));
    return List.of(new Allocate(tank.storage(), false), new Store(tank, amount));
  }

  @Override
  protected void copy(Command command, List<Command> into) {
    if (command instanceof Load load && load.from().storage().kind == Storage.Kind.INDEX) {
      // Binding does not look at guards.
      decided.set(load.value(), load.from().guard() == NONE && areDecided(Commands.uses(load)));
    }
    super.copy(command, into);
  }

  private boolean areDecided(int... roots) {
    IntList order = Nodes.order(graph, decided, roots);
    for (int i = 0; i < order.size(); i++) {
      if (graph.isInput(order.get(i)) || !Wholes.isExact(graph, order.get(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public Loop loop(Loop given) {
    Range range = given.range();
    if (!range.stops() && areDecided(range.from(), range.to())) {
      decided.set(range.index());
      return super.loop(given);
    }
    isNeeded = true;
    Loop loop = super.loop(given);
    List<Command> body = loop.body();
    Access tank = dependence.controls(given) ? forPoint : forData;
    int left = wholes.plus(values.load(tank, body), -1);
    body.add(new Store(tank, left));
    Access failure = new Access(failures.storage(), new int[0], NONE, range.place());
    body.add(new AddTo(failure, wholes.less(left, wholes.of(0))));
    int hasFailed =
        values.builder.apply(Ops.NOT_EQUAL, values.load(failures, body), values.builder.zero());
    int stop = range.stops() ? values.builder.apply(Ops.OR, range.stop(), hasFailed) : hasFailed;
    int to = wholes.max(wholes.min(range.to(), wholes.of(Range.FARTHEST)), range.from());
    return loop.with(range.over(range.index(), range.from(), to).until(stop));
  }
}
