package io.github.dualjit.binding;

import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.tree.Interrupts;
import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Counts the steps of loops, or the outputs. A loop whose steps are all alike is counted by
 * multiplying. One that data does not decide counts as a single run of its body.
 */
final class Census {
  private static final int EVERY_LOOP = -2;
  private static final int OUTPUTS = -3;

  /** The part of a skeleton that a count needs. */
  private static final class Part {
    final Task task;
    final List<Part> body;
    final List<Part> otherwise;
    boolean holdsTarget;
    // The loops on which the count inside it depends.
    long dependence;

    Part(Task task, List<Part> body, List<Part> otherwise, boolean isTarget) {
      this.task = task;
      this.body = body;
      this.otherwise = otherwise;
      holdsTarget = isTarget;
      for (List<Part> arm : List.of(body, otherwise)) {
        for (Part inner : arm) {
          holdsTarget |= inner.holdsTarget;
          dependence |= inner.holdsTarget ? inner.dependence | inner.task.dependence() : 0;
        }
      }
    }
  }

  private final Skeleton skeleton;
  private final int target;
  private final long limit;
  private final Set<Task> separate = new HashSet<>();
  private Place passedAt = Place.NOWHERE;
  private long polls;

  private Census(Skeleton skeleton, int target, long limit) {
    this.skeleton = skeleton;
    this.target = target;
    this.limit = limit;
  }

  /** Counts all steps, and stops once they are past the limit. */
  static Census ofSteps(Skeleton skeleton, long limit) {
    return new Census(skeleton, EVERY_LOOP, limit);
  }

  static long outputs(Skeleton skeleton) {
    return new Census(skeleton, OUTPUTS, Long.MAX_VALUE).count();
  }

  /** The most steps of a loop within one step of {@code within}, or of the call if that is none. */
  static long steps(Skeleton skeleton, int loop, int within) {
    Census census = new Census(skeleton, loop, Long.MAX_VALUE);
    census.findEnclosing(skeleton.tasks, within, true);
    return census.count();
  }

  static long longestRun(Skeleton skeleton, int loop) {
    Census census = new Census(skeleton, loop, Long.MAX_VALUE);
    census.findEnclosing(skeleton.tasks, loop, false);
    return census.count();
  }

  /** The steps of a loop at the top level and of all inside it. */
  static long work(Skeleton skeleton, int loop) {
    Census census = ofSteps(skeleton, Long.MAX_VALUE);
    List<Task> tasks = new ArrayList<>();
    for (Task task : skeleton.tasks) {
      if (task.givesWhole() || isLoop(task, loop)) {
        tasks.add(task);
      }
    }
    return census.count(tasks);
  }

  private static boolean isLoop(Task task, int origin) {
    return task.command instanceof Loop loop && loop.range().origin() == origin;
  }

  /** Marks the loops around one, whose steps are not added up but compared. */
  private boolean findEnclosing(List<Task> tasks, int loop, boolean itself) {
    for (Task task : tasks) {
      boolean isIt = isLoop(task, loop);
      if (isIt
          || findEnclosing(task.body, loop, itself)
          || findEnclosing(task.otherwise, loop, itself)) {
        if (itself || !isIt) {
          separate.add(task);
        }
        return true;
      }
    }
    return false;
  }

  long count() {
    return count(skeleton.tasks);
  }

  /** The loop at which the count passed its limit. */
  Place passedAt() {
    return passedAt;
  }

  private long count(List<Task> tasks) {
    return total(select(tasks), 0);
  }

  private List<Part> select(List<Task> tasks) {
    List<Part> parts = new ArrayList<>();
    for (Task task : tasks) {
      Part part = new Part(task, select(task.body), select(task.otherwise), isTarget(task));
      boolean declares = task.command instanceof Allocate && task.isDecided();
      if (part.holdsTarget || task.givesWhole() || declares) {
        parts.add(part);
      }
    }
    return parts;
  }

  private boolean isTarget(Task task) {
    if (target == OUTPUTS) {
      return task.command instanceof Store store
          && store.to().storage().equals(skeleton.routine.outputs());
    }
    return target == EVERY_LOOP ? task.command instanceof Loop : isLoop(task, target);
  }

  /** Counts on from {@code before}. */
  private long total(List<Part> parts, long before) {
    long total = before;
    for (int i = 0; i < parts.size() && total <= limit; i++) {
      Part part = parts.get(i);
      Task task = part.task;
      if (task.command instanceof Loop loop) {
        total = task.isDecided() ? loop(part, total) : total(part.body, total);
        if (total > limit && passedAt.line() == 0) {
          passedAt = loop.range().place();
        }
      } else if (task.command instanceof Branch) {
        total = branch(part, total);
      } else if (task.command instanceof Allocate) {
        skeleton.declare(task);
      } else if (task.command instanceof Load) {
        skeleton.load(task);
      } else {
        total++;
      }
    }
    return total;
  }

  @SuppressWarnings("ReferenceEquality") // the arms may be equal lists
  private long branch(Part part, long before) {
    if (!part.task.isDecided()) {
      return total(part.otherwise, total(part.body, before));
    }
    List<Task> arm = skeleton.arm(part.task);
    long total = total(arm == part.task.body ? part.body : part.otherwise, before);
    skeleton.merge(part.task, arm);
    return total;
  }

  private long loop(Part part, long before) {
    Task task = part.task;
    long from = skeleton.value(task, 0, ((Loop) task.command).range().place());
    long steps = Math.max(0, skeleton.value(task, 1, ((Loop) task.command).range().place()) - from);
    long total = before + (isTarget(task) ? steps : 0);
    if (steps == 0 || total > limit) {
      return total;
    }
    skeleton.bound(task, 0);
    skeleton.bound(task, 1);
    boolean compares = separate.contains(task);
    boolean alike = (part.dependence & task.bit) == 0;
    int index = ((Loop) task.command).index();
    long start = total;
    skeleton.enter(task);
    for (long step = 0; step < (alike ? 1 : steps) && total <= limit; step++) {
      Interrupts.poll(polls++);
      skeleton.machine.set(index, from + step);
      total = compares ? Math.max(total, total(part.body, start)) : total(part.body, total);
    }
    skeleton.leave();
    return alike && !compares
        ? (long) Math.min(0x1p62, (double) start + (double) (total - start) * (double) steps)
        : total;
  }
}
