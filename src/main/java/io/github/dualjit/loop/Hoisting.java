package io.github.dualjit.loop;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Moves loads and inner loops out of a loop whose steps all repeat them. They are guarded, since
 * binding checked them only if that loop has a step. Their adjoints then gather in registers.
 */
public final class Hoisting extends LoopPass {
  private final Values values;

  private Hoisting(Values values) {
    this.values = values;
  }

  public static Routine of(Routine routine) {
    return routine.with(new Hoisting(routine.values()).body(routine.body()));
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    hoist(descend(loop), into);
  }

  private void hoist(Loop loop, List<Command> into) {
    // A guard becomes part of an inner loop's bounds, which binding has to know.
    Range known = loop.range().outer() == null ? loop.range() : loop.range().outer();
    int runs = values.wholes.less(known.from(), known.to());
    BitSet stays = staying(loop, !known.isDynamic() || values.graph.isConstant(runs));
    List<Command> rest = new ArrayList<>();
    for (int i = 0; i < loop.body().size(); i++) {
      Command command = loop.body().get(i);
      if (stays.get(i)) {
        rest.add(command);
      } else {
        into.add(guarded(command, runs));
      }
    }
    into.add(loop.with(rest));
  }

  private Command guarded(Command command, int runs) {
    if (values.graph.isConstant(runs) && values.graph.value(runs) != 0) {
      return command;
    }
    if (command instanceof Load load) {
      return new Load(
          load.value(), load.from().guardedBy(values.builder.both(load.from().guard(), runs)));
    }
    if (command instanceof Loop loop) {
      Range range = loop.range();
      int zero = values.wholes.of(0);
      int from = values.wholes.select(runs, range.from(), zero);
      return loop.with(
          range.over(range.index(), from, values.wholes.select(runs, range.to(), zero)));
    }
    return command;
  }

  /** The places in a loop's body of the commands that its steps do not merely repeat. */
  private BitSet staying(Loop loop, boolean movesLoops) {
    List<Command> body = loop.body();
    BitSet leaves = new BitSet();
    for (int leaf : Commands.entering(loop)) {
      leaves.set(leaf);
    }
    Variation varying = new Variation(values.graph, leaves);
    Footprint whole = new Footprint(body);
    Set<Storage> changing = new HashSet<>(whole.writes.keySet());
    for (Storage local : whole.locals) {
      if (local.isMutable) {
        changing.add(local);
      }
    }
    BitSet stays = new BitSet();
    for (int before = -1; before != changing.size(); ) {
      before = changing.size();
      for (int i = stays.nextClearBit(0); i < body.size(); i = stays.nextClearBit(i + 1)) {
        List<Command> command = body.subList(i, i + 1);
        Footprint footprint = new Footprint(command);
        boolean movable =
            body.get(i) instanceof Load
                || (movesLoops && body.get(i) instanceof Loop)
                || body.get(i) instanceof Allocate;
        if (!movable
            || varying.anyVaries(Commands.allUses(command))
            || !Collections.disjoint(changing, footprint.reads.keySet())
            || !Collections.disjoint(changing, footprint.writes.keySet())
            || !Collections.disjoint(changing, footprint.locals)) {
          stays.set(i);
          changing.addAll(footprint.writes.keySet());
          for (int leaf : Commands.results(body.get(i))) {
            varying.add(leaf);
          }
        }
      }
    }
    return stays;
  }
}
