package io.github.dualjit.routine;

import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Sum;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What in a routine can change from call to call, by its value or by whether it is reached. */
public final class PointDependence {
  private final Routine routine;
  private final Variation nodes;
  private final Set<Storage> arrays = new HashSet<>();
  private boolean changed;

  public PointDependence(Routine routine) {
    this.routine = routine;
    nodes = new Variation(routine.graph(), new BitSet());
    do {
      changed = false;
      spread(routine.body(), false);
    } while (changed);
  }

  private void spread(List<Command> body, boolean isControlled) {
    for (Command command : body) {
      Access target = Commands.target(command);
      if (command instanceof Load load) {
        Storage from = load.from().storage();
        boolean varies = from.kind == Storage.Kind.VIEW || arrays.contains(from);
        mark(load.value(), varies || nodes.anyVaries(Commands.uses(load)));
      } else if (target != null && (isControlled || nodes.anyVaries(Commands.uses(command)))) {
        changed |= arrays.add(target.storage());
      }
      boolean controls = controls(command);
      for (List<Command> inner : Commands.bodies(command)) {
        spread(inner, isControlled || controls);
      }
      if (command instanceof Loop loop) {
        for (Sum sum : loop.sums()) {
          mark(sum.result(), controls || nodes.anyVaries(sum.initial(), sum.term()));
        }
        for (Carry carry : loop.carries()) {
          mark(carry.current(), nodes.anyVaries(carry.initial(), carry.next()));
          mark(carry.result(), controls || nodes.varies(carry.current()));
        }
      } else if (command instanceof Branch branch) {
        for (Merge merge : branch.merges()) {
          mark(merge.result(), controls || nodes.anyVaries(merge.then(), merge.otherwise()));
        }
      }
    }
  }

  private void mark(int leaf, boolean varies) {
    changed |= varies && nodes.add(leaf);
  }

  /** Whether the point decides which arm a branch takes, or how many steps a loop does. */
  boolean controls(Command command) {
    return command instanceof Loop loop
        ? nodes.anyVaries(loop.range().to(), loop.range().stop())
        : command instanceof Branch branch && nodes.varies(branch.condition());
  }

  /** Whether, as in text, every call reads and writes the same entries, and overwrites none. */
  public boolean isRegular() {
    for (Command command : Commands.all(routine.body())) {
      Access access = command instanceof Load load ? load.from() : Commands.target(command);
      if (controls(command)
          || (command instanceof Loop loop && loop.range().isDynamic())
          || (access != null && (access.storage().isMutable || varies(access)))) {
        return false;
      }
      for (int leaf : Commands.results(command)) {
        if (routine.graph().isWhole(leaf) && nodes.varies(leaf)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean varies(Access access) {
    return nodes.anyVaries(access.subscripts()) || nodes.varies(access.guard());
  }
}
