package io.github.dualjit.layout;

import io.github.dualjit.program.Line.Order;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.List;

/** Keeps in memory the sums, carries and merges of a command that has too many for one method. */
final class Spilling extends CommandRewriter {
  private final int most;

  Spilling(Values values, int most) {
    super(values);
    this.most = most;
  }

  @Override
  protected void copy(Command command, List<Command> into) {
    int[] results = Commands.results(command);
    if (results.length <= most || Commands.bodies(command).isEmpty()) {
      super.copy(command, into);
      return;
    }
    int length = values.wholes.of(results.length);
    Storage reals = Storage.of("spilled", Storage.Kind.SCRATCH, length);
    Storage wholes = Storage.of("spilled", Storage.Kind.WHOLE_SCRATCH, length);
    into.add(new Allocate(reals, false));
    into.add(new Allocate(wholes, false));
    Access[] cells = new Access[results.length];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = Access.of(graph.isWhole(results[i]) ? wholes : reals, values.wholes.of(i));
    }
    if (command instanceof Loop loop) {
      spill(loop, cells, into);
    } else {
      Branch branch = (Branch) command;
      into.add(
          values.branch(
              branch.condition(), arm(branch, 0, cells), arm(branch, 1, cells), List.of()));
    }
    for (int i = 0; i < cells.length; i++) {
      into.add(new Load(results[i], cells[i]));
    }
  }

  private List<Command> arm(Branch branch, int arm, Access[] cells) {
    List<Command> body = inside(branch, arm);
    int[] yielded = Commands.yielded(branch, arm);
    for (int i = 0; i < cells.length; i++) {
      body.add(new Store(cells[i], yielded[i]));
    }
    return body;
  }

  private void spill(Loop loop, Access[] cells, List<Command> into) {
    int[] initials = loop.initials();
    int[] yielded = Commands.yielded(loop, 0);
    int sums = loop.sums().size();
    List<Command> body = new ArrayList<>();
    for (int i = 0; i < cells.length; i++) {
      into.add(new Store(cells[i], initials[i]));
      if (i >= sums) {
        body.add(new Load(loop.carries().get(i - sums).current(), cells[i]));
      }
    }
    body.addAll(inside(loop, 0));
    for (int i = 0; i < cells.length; i++) {
      body.add(i < sums ? new AddTo(cells[i], yielded[i]) : new Store(cells[i], yielded[i]));
    }
    boolean keepsOrder = loop.carries().isEmpty() || loop.range().descends();
    into.add(Loop.of(keepsOrder ? loop.range() : loop.range().in(Order.ASCENDING), body));
  }
}
