package io.github.dualjit.binding;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on the whole numbers inside one outermost loop, which can show that a subscript is safe at
 * every step without walking them. The machine has the numbers from outside it.
 */
final class Intervals {
  /** From the least to the greatest. */
  record Interval(long low, long high) {
    Interval join(Interval other) {
      return new Interval(Math.min(low, other.low), Math.max(high, other.high));
    }

    boolean isWithin(long from, long to) {
      return low >= from && high < to;
    }
  }

  /** Products of numbers below this cannot be refused. */
  private static final long SMALL = 1L << 26;

  private static final long LARGE = 1L << 40;
  private static final Interval TRUTH = new Interval(0, 1);

  private final Graph graph;
  private final WholeMachine machine;
  private final BitSet inside;
  private final Map<Integer, Interval> known = new HashMap<>();

  Intervals(Skeleton skeleton, Loop outermost) {
    graph = skeleton.routine.graph();
    machine = skeleton.machine;
    inside = Commands.allDefined(List.of(outermost));
  }

  static Interval of(int[] entries) {
    int low = Integer.MAX_VALUE;
    int high = Integer.MIN_VALUE;
    for (int entry : entries) {
      low = Math.min(low, entry);
      high = Math.max(high, entry);
    }
    return new Interval(low, high);
  }

  void set(int leaf, Interval bounds) {
    known.put(leaf, bounds);
  }

  /** Null if there are no bounds, or if the number might be refused. */
  @Nullable Interval ofPlan(int[] plan) {
    for (int node : plan) {
      Interval bounds = graph.isLeaf(node) ? null : compute(node);
      if (bounds != null && bounds.isWithin(-LARGE, LARGE)) {
        known.put(node, bounds);
      }
    }
    return of(plan[plan.length - 1]);
  }

  private @Nullable Interval of(int node) {
    if (!graph.isLeaf(node) || inside.get(node)) {
      return known.get(node);
    }
    Interval fixed = new Interval(machine.get(node), machine.get(node));
    return fixed.isWithin(-LARGE, LARGE) ? fixed : null;
  }

  private @Nullable Interval compute(int node) {
    int last = graph.arity(node) - 1;
    Interval a = of(graph.operand(node, 0));
    Interval b = of(graph.operand(node, Math.min(1, last)));
    Interval c = of(graph.operand(node, last));
    if (a == null || b == null || c == null) {
      return null;
    }
    return switch (graph.instruction(node)) {
      case WHOLE_ADD -> new Interval(a.low + b.low, a.high + b.high);
      case WHOLE_SUBTRACT -> new Interval(a.low - b.high, a.high - b.low);
      case WHOLE_MULTIPLY ->
          a.join(b).isWithin(-SMALL, SMALL) ? times(a, b.low).join(times(a, b.high)) : null;
      case WHOLE_SELECT -> b.join(c);
      case WHOLE_LESS, WHOLE_EQUAL, AND, OR, NOT -> TRUTH;
      default -> null;
    };
  }

  private static Interval times(Interval a, long factor) {
    return new Interval(
        Math.min(a.low * factor, a.high * factor), Math.max(a.low * factor, a.high * factor));
  }
}
