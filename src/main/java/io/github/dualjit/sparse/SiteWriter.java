package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Copies a routine, with commands at the end of each body for its sites. */
abstract class SiteWriter extends CommandRewriter {
  final Wholes wholes;
  final Sites sites;
  private final Map<List<Integer>, Body> bodies;
  private final Map<Integer, Body> byStart;

  SiteWriter(SlotForward forward, Sites sites) {
    super(forward.routine.values());
    bodies = forward.bodies;
    byStart = forward.byStart;
    this.sites = sites;
    wholes = values.wholes;
  }

  /** Adds what ends a body or its mirror. */
  abstract void finish(Body body, boolean isMirror, List<Command> into);

  /** Adds what defines the start of a run of a loop, which is one of those in its parent's. */
  abstract void start(Body loop, Sites.Starts starts, Body parent, List<Command> into);

  final List<Command> write(Routine routine) {
    List<Command> commands = body(routine.body());
    Body top = Objects.requireNonNull(bodies.get(List.of()));
    finish(top, false, commands);
    finish(top, true, commands);
    return commands;
  }

  final Body bodyOf(Command command, int arm) {
    return Objects.requireNonNull(bodies.get(Commands.nameOf(command, arm)));
  }

  /** The entry for this run of a body, in a stretch of a table. */
  final Access entry(Storage table, int base, Body body) {
    return Access.of(table, wholes.add(base, body.position));
  }

  /** Where commands go that are to run only if a guard holds. */
  final List<Command> under(int guard, Map<Integer, List<Command>> open, List<Command> into) {
    if (guard == NONE) {
      return into;
    }
    if (!open.containsKey(guard)) {
      open.put(guard, new ArrayList<>());
      into.add(values.branch(guard, open.get(guard), List.of(), List.of()));
    }
    return open.get(guard);
  }

  @Override
  protected final void copy(Command command, List<Command> into) {
    Body loop = command instanceof Load load ? byStart.get(load.value()) : null;
    Sites.Starts starts = loop == null ? null : sites.starts.get(loop);
    if (loop != null && starts != null) {
      start(loop, starts, Objects.requireNonNull(loop.parent), into);
    } else {
      super.copy(command, into);
    }
  }

  @Override
  protected final List<Command> inside(Command command, int arm) {
    List<Command> commands = super.inside(command, arm);
    finish(bodyOf(command, arm), Commands.isMirror(command), commands);
    return commands;
  }
}
