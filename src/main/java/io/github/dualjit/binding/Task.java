package io.github.dualjit.binding;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import java.util.ArrayList;
import java.util.List;

/** A command of a {@link Skeleton}, with its whole numbers ready to be computed. */
final class Task {
  final Command command;

  /** For subscripts, dimensions, bounds or a condition. Empty if data does not decide them. */
  final int[][] plans;

  /** For each plan, the enclosing loops whose indices it depends on, a bit for each depth. */
  final long[] loops;

  /** The enclosing loops whose indices decide whether the command runs at all. */
  final long control;

  /** For a loop, its own bit. */
  final long bit;

  final List<Task> body = new ArrayList<>();
  final List<Task> otherwise = new ArrayList<>();

  /** A branch's whole results, each with its plans from the two arms. */
  final IntList merged = new IntList();

  final List<int[][]> mergePlans = new ArrayList<>();

  Task(Command command, int[][] plans, long[] loops, long control, long bit) {
    this.command = command;
    this.plans = plans;
    this.loops = loops;
    this.control = control;
    this.bit = bit;
  }

  boolean isDecided() {
    return plans.length > 0;
  }

  /** The loops that any of its plans depends on, or that decide whether it runs. */
  long dependence() {
    long all = control;
    for (long some : loops) {
      all |= some;
    }
    return all;
  }

  /** Whether later whole numbers may depend on it. */
  boolean givesWhole() {
    return !merged.isEmpty()
        || (isDecided() && command instanceof Load load && load.from().storage().isWhole());
  }
}
