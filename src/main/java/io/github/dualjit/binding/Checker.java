package io.github.dualjit.binding;

import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.tree.Interrupts;
import io.github.dualjit.tree.ScriptFault;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks a routine's steps in order, and refuses a subscript outside its array, an entry that is
 * read before it is defined, and one that is defined twice. A check is not repeated for the steps
 * of a loop that it does not depend on, nor made where {@link Intervals} show that it holds.
 */
final class Checker {
  /** What is known of an array that the script defines. */
  private static final class Defined {
    final long[] extents;
    final BitSet entries = new BitSet();

    Defined(int rank) {
      extents = new long[rank];
    }

    boolean isFull() {
      long count = 1;
      for (long extent : extents) {
        count *= extent;
      }
      return entries.nextClearBit(0) >= count;
    }
  }

  /** A task as one pass needs it. */
  private static final class Check {
    final Task task;
    final @Nullable Access access;
    Check[] body = {};
    Check[] otherwise = {};
    long @Nullable [] lengths;
    @Nullable Defined defined;
    @Nullable BitSet used;
    // For each check at or inside it, the loops in whose later steps that must be made again.
    long[] repeats = {};

    Check(Task task) {
      this.task = task;
      access = task.command instanceof Load load ? load.from() : Commands.target(task.command);
    }

    /** Adds the repeats of the checks inside it to its own. */
    void gather(Set<Long> own) {
      for (Check[] arm : new Check[][] {body, otherwise}) {
        for (Check inner : arm) {
          for (long loops : inner.repeats) {
            own.add(loops);
          }
        }
      }
      repeats = new long[own.size()];
      int next = 0;
      for (long loops : own) {
        repeats[next++] = loops;
      }
    }

    boolean isNeeded(long moved) {
      for (long loops : repeats) {
        if ((moved & ~loops) == 0) {
          return true;
        }
      }
      return false;
    }
  }

  private static final long ALWAYS = -1;

  final Map<String, BitSet> freeSubscripts = new HashMap<>();

  private final Skeleton skeleton;
  private final Map<Storage, Defined> defined = new HashMap<>();
  private boolean isMeasuring;
  private boolean skipsToEnds;
  private long polls;

  Checker(Skeleton skeleton) {
    this.skeleton = skeleton;
  }

  /** Finds the extents of the defined arrays. */
  void measure() {
    isMeasuring = true;
    run(select(skeleton.tasks), 0);
  }

  /** Finds extents that the arrays have at least, from the first and last step of each loop. */
  void measureEnds() {
    skipsToEnds = true;
    try {
      measure();
    } catch (ScriptFault fault) {
      // A skipped step may have an earlier fault, so the full walk is left to report one.
    } finally {
      skipsToEnds = false;
    }
  }

  void check() {
    isMeasuring = false;
    run(select(skeleton.tasks), 0);
  }

  long[] extents(Storage storage) {
    return definedOf(storage).extents;
  }

  private Defined definedOf(Storage storage) {
    Defined known = defined.get(storage);
    if (known == null) {
      known = new Defined(storage.dimensions.length);
      defined.put(storage, known);
    }
    return known;
  }

  private Check[] select(List<Task> tasks) {
    List<Check> checks = new ArrayList<>();
    for (Task task : tasks) {
      Check check = new Check(task);
      check.body = select(task.body);
      check.otherwise = select(task.otherwise);
      Set<Long> repeats = new HashSet<>();
      addOwnRepeats(check, repeats);
      check.gather(repeats);
      if (check.repeats.length > 0 || task.givesWhole()) {
        checks.add(check);
      }
    }
    return checks.toArray(new Check[0]);
  }

  private void addOwnRepeats(Check check, Set<Long> repeats) {
    Task task = check.task;
    Storage storage =
        task.command instanceof Allocate allocate
            ? allocate.storage()
            : check.access == null ? null : check.access.storage();
    if (storage != null && storage.isScratch()) {
      check.defined = definedOf(storage);
      if (!isMeasuring || task.command instanceof Store) {
        boolean changes = task.command instanceof Store || task.command instanceof Allocate;
        repeats.add(changes && !isMeasuring ? ALWAYS : task.dependence());
      }
    } else if (isMeasuring) {
      return;
    } else if (storage == null || storage.isWhole()) {
      repeats.add(task.dependence());
    } else if (check.access != null && storage.isInput()) {
      check.lengths = skeleton.dimensions(storage);
      if (check.lengths == null && task.isDecided()) {
        freeSubscripts.putIfAbsent(storage.name, new BitSet());
        check.used = freeSubscripts.get(storage.name);
      }
      for (long loops : task.loops) {
        repeats.add(loops | task.control);
      }
    }
  }

  /** Drops those of a check, and of all inside it, that cannot fail. */
  private void excuse(Check check, Intervals intervals, Set<Storage> locals) {
    Set<Long> repeats = new HashSet<>();
    if (!holds(check, intervals, locals)) {
      addOwnRepeats(check, repeats);
    }
    for (Check[] arm : new Check[][] {check.body, check.otherwise}) {
      for (Check inner : arm) {
        excuse(inner, intervals, locals);
      }
    }
    check.gather(repeats);
  }

  private boolean holds(Check check, Intervals intervals, Set<Storage> locals) {
    Command command = check.task.command;
    if (command instanceof Allocate allocate) {
      locals.add(allocate.storage());
    }
    List<Intervals.Interval> bounds = new ArrayList<>();
    for (int[] plan : check.task.plans) {
      Intervals.Interval known = intervals.ofPlan(plan);
      if (known == null) {
        return false;
      }
      bounds.add(known);
    }
    if (bounds.isEmpty() || check.access == null) {
      if (command instanceof Loop loop && !bounds.isEmpty()) {
        intervals.set(
            loop.index(), new Intervals.Interval(bounds.get(0).low(), bounds.get(1).high() - 1));
        return bounds.get(0).join(bounds.get(1)).isWithin(1 - Range.FARTHEST, Range.FARTHEST);
      }
      return !bounds.isEmpty();
    }
    Storage storage = check.access.storage();
    long[] lengths = skeleton.dimensions(storage);
    if (check.defined != null) {
      boolean isSettled = !(command instanceof Store) && !locals.contains(storage);
      lengths = isSettled && check.defined.isFull() ? check.defined.extents : null;
    } else if (command instanceof Load load && check.task.givesWhole()) {
      intervals.set(load.value(), Intervals.of(skeleton.entries(storage)));
    }
    for (int i = 0; lengths != null && i < lengths.length; i++) {
      if (!bounds.get(i).isWithin(0, lengths[i])) {
        return false;
      }
    }
    return lengths != null;
  }

  /** Runs checks, where {@code moved} has the loops that are past their first step. */
  private void run(Check[] checks, long moved) {
    for (Check check : checks) {
      Task task = check.task;
      if (!check.isNeeded(moved) && !task.givesWhole()) {
        continue;
      }
      if (check.access != null) {
        visit(check, check.access);
      } else if (task.command instanceof Loop loop) {
        if (task.bit == 1 && !isMeasuring) {
          excuse(check, new Intervals(skeleton, loop), new HashSet<>());
        }
        loop(check, loop.index(), moved);
      } else if (task.command instanceof Branch) {
        branch(check, moved);
      } else if (check.defined != null) {
        check.defined.entries.clear();
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // the arms may be equal lists
  private void branch(Check check, long moved) {
    List<Task> arm = skeleton.arm(check.task);
    run(arm == check.task.body ? check.body : check.otherwise, moved);
    skeleton.merge(check.task, arm);
  }

  private void loop(Check check, int index, long moved) {
    Task task = check.task;
    long from = skeleton.bound(task, 0);
    long to = skeleton.bound(task, 1);
    long end = check.isNeeded(moved | task.bit) ? to : Math.min(to, from + 1);
    skeleton.enter(task);
    long stride = skipsToEnds ? Math.max(1, end - 1 - from) : 1;
    try {
      for (long i = from; i < end; i += stride) {
        Interrupts.poll(polls++);
        skeleton.machine.set(index, i);
        run(check.body, i == from ? moved : moved | task.bit);
      }
    } finally {
      skeleton.leave();
    }
  }

  private void visit(Check check, Access access) {
    Task task = check.task;
    if (check.defined != null) {
      visitDefined(task, access, check.defined);
    } else if (task.givesWhole()) {
      skeleton.load(task);
    } else {
      for (int i = 0; i < task.plans.length; i++) {
        long subscript = skeleton.value(task, i, access.place());
        if (subscript < 0
            || subscript >= (check.lengths == null ? Integer.MAX_VALUE : check.lengths[i])) {
          throw skeleton.outside(task, access, check.lengths);
        }
        if (check.used != null) {
          check.used.set((int) subscript);
        }
      }
    }
  }

  private void visitDefined(Task task, Access access, Defined array) {
    long position = 0;
    boolean exists = true;
    for (int i = 0; i < array.extents.length; i++) {
      long subscript = skeleton.value(task, i, access.place());
      if (subscript < 0) {
        throw skeleton.outside(task, access, null);
      }
      if (isMeasuring) {
        array.extents[i] = Math.max(array.extents[i], subscript + 1);
      }
      exists &= subscript < array.extents[i];
      position = position * array.extents[i] + subscript;
    }
    boolean defines = task.command instanceof Store;
    if (!isMeasuring && defines == (exists && array.entries.get((int) position))) {
      String fault =
          defines
              ? " is defined twice"
              : task.command instanceof Load
                  ? " is read before it is defined"
                  : " is added into before it is defined";
      throw skeleton.fault(access.place(), skeleton.entry(task, access) + fault);
    }
    if (defines && !isMeasuring) {
      array.entries.set((int) position);
    }
  }
}
