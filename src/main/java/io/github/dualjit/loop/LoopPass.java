package io.github.dualjit.loop;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Loop;
import java.util.ArrayList;
import java.util.List;

/** Rebuilds a routine's bodies from the outside in, and lets a pass replace the loops. */
abstract class LoopPass {
  List<Command> body(List<Command> body) {
    List<Command> result = new ArrayList<>();
    for (Command command : body) {
      copy(command, result);
    }
    return result;
  }

  final void copy(Command command, List<Command> into) {
    if (command instanceof Loop loop) {
      loop(loop, into);
    } else if (command instanceof Branch branch) {
      into.add(branch.with(body(branch.then()), body(branch.otherwise())));
    } else {
      into.add(command);
    }
  }

  /** Adds what stands for a loop to a body. */
  void loop(Loop loop, List<Command> into) {
    into.add(descend(loop));
  }

  /** The loop with the pass applied to its body. */
  final Loop descend(Loop loop) {
    return loop.with(body(loop.body()));
  }
}
