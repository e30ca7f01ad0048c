package io.github.dualjit.loop;

import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Has mirrors put back what their origins overwrote in mutable arrays. A tape then takes a number
 * for each write, and none for each read, of which there are mostly far more.
 */
public final class Undoing {
  /** It restores the arrays under their {@link Storage#past} names. */
  public final Routine routine;

  /** They have to outlive pruning until {@link Taping} has said which are read. */
  public final Set<Storage> pasts = new LinkedHashSet<>();

  private final Values values;
  private final Set<Storage> readInside = new HashSet<>();

  /** Takes a routine whose mirrors have not been pruned. */
  public Undoing(Routine given) {
    values = given.values();
    for (Command top : given.body()) {
      if (!Commands.isMirror(top) && !Commands.bodies(top).isEmpty()) {
        noteReads(top);
      }
    }
    routine = readInside.isEmpty() ? given : given.with(top(given.body()));
  }

  private void noteReads(Command top) {
    for (Storage storage : new Footprint(List.of(top)).reads.keySet()) {
      if (storage.isMutable && !storage.isWhole()) {
        readInside.add(storage);
      }
    }
    for (Storage storage : new Footprint(List.of(top)).locals) {
      if (storage.isMutable && !storage.isWhole()) {
        readInside.add(storage);
      }
    }
  }

  private List<Command> top(List<Command> body) {
    int first = 0;
    while (first < body.size() && !Commands.isMirror(body.get(first))) {
      first++;
    }
    if (first == body.size()) {
      return body;
    }
    List<Command> forward = new ArrayList<>();
    List<Command> mirror = new ArrayList<>();
    pair(body.subList(0, first), body.subList(first, body.size()), forward, mirror);
    forward.addAll(mirror);
    return forward;
  }

  /** Copies a body and its mirror, which has the same loops and branches in the opposite order. */
  private void pair(
      List<Command> origin, List<Command> mirror, List<Command> forward, List<Command> back) {
    List<Command> reversed = new ArrayList<>();
    int next = mirror.size() - 1;
    for (Command command : origin) {
      if (Commands.bodies(command).isEmpty()) {
        save(command, forward, reversed);
        forward.add(command);
        continue;
      }
      for (; !Commands.isMirror(mirror.get(next)); next--) {
        reversed.add(mirror.get(next));
      }
      pair(command, mirror.get(next--), forward, reversed);
    }
    for (; next >= 0; next--) {
      reversed.add(mirror.get(next));
    }
    Collections.reverse(reversed);
    back.addAll(reversed);
  }

  private void pair(Command origin, Command mirror, List<Command> forward, List<Command> reversed) {
    List<List<Command>> own = List.of(new ArrayList<>(), new ArrayList<>());
    List<List<Command>> mirrored = List.of(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < Commands.bodies(origin).size(); i++) {
      pair(
          Commands.bodies(origin).get(i),
          Commands.bodies(mirror).get(i),
          own.get(i),
          mirrored.get(i));
    }
    forward.add(with(origin, own));
    reversed.add(with(mirror, mirrored));
  }

  private static Command with(Command command, List<List<Command>> bodies) {
    return command instanceof Loop loop
        ? loop.with(bodies.get(0))
        : ((Branch) command).with(bodies.get(0), bodies.get(1));
  }

  private void save(Command command, List<Command> forward, List<Command> reversed) {
    Access target = Commands.target(command);
    if (target != null && readInside.contains(target.storage())) {
      pasts.add(target.storage().past());
      reversed.add(new Store(target.in(target.storage().past()), values.load(target, forward)));
    }
  }

  /** Gives each array its one name again. */
  public Routine finish(Routine taped) {
    if (pasts.isEmpty()) {
      return taped;
    }
    Rewriter renaming =
        new CommandRewriter(values) {
          @Override
          public Storage storage(Storage storage) {
            return storage.present();
          }
        };
    return taped.with(renaming.body(taped.body()));
  }
}
