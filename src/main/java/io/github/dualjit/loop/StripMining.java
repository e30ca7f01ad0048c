package io.github.dualjit.loop;

import io.github.dualjit.math.Reduction;
import io.github.dualjit.math.Sums;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Reduce;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts each outermost loop into strips. A sum is added up within each strip and then over the
 * strips, in the order of {@link Sums}. That order is the same whether a strip is vectorized or
 * not, and whichever thread runs it.
 */
public final class StripMining {
  /** The steps in a strip. */
  public static final int WIDTH = 1024;

  /** By origin, the node for the first index of each loop that is one strip long at most. */
  final Map<Integer, Integer> strips = new HashMap<>();

  private final List<SharedLoop> shared = new ArrayList<>();
  private final Values values;
  private final Wholes wholes;

  public StripMining(Values values) {
    this.values = values;
    wholes = values.wholes;
  }

  public Routine apply(Routine routine) {
    return routine.with(body(routine.body(), true));
  }

  /** The loops over strips that threads can share, in their order. */
  public List<SharedLoop> shared() {
    return shared;
  }

  private List<Command> body(List<Command> body, boolean isTop) {
    List<Command> result = new ArrayList<>();
    for (Command command : body) {
      if (command instanceof Loop loop && !loop.range().isDynamic()) {
        Footprint footprint = new Footprint(loop.body());
        boolean independent = footprint.areStepsIndependent(loop, values.graph);
        boolean addsValues = false;
        for (Sum sum : loop.sums()) {
          addsValues |= sum.isValue();
        }
        if (independent || addsValues) {
          mine(
              loop,
              isTop && independent && !footprint.addsIntoValues() && loop.range().outer() == null,
              result);
        } else {
          result.add(loop);
        }
      } else if (command instanceof Branch branch) {
        result.add(branch.with(body(branch.then(), false), body(branch.otherwise(), false)));
      } else {
        result.add(command);
      }
    }
    return result;
  }

  private void mine(Loop loop, boolean isShared, List<Command> into) {
    Range range = loop.range();
    int count = wholes.divideUp(values.count(range), WIDTH);
    int most = wholes.divideUp(values.newSize(new Size.LongestRun(range.origin())), WIDTH);
    Range over =
        isShared
            ? values.newRange(
                values.newSize(new Size.Share(false)), values.newSize(new Size.Share(true)))
            : values.newRange(wholes.of(0), count);
    int start = wholes.add(range.from(), wholes.multiply(over.index(), wholes.of(WIDTH)));
    int end = wholes.min(range.to(), wholes.plus(start, WIDTH));
    List<Command> before = new ArrayList<>();
    List<Command> step = new ArrayList<>(loop.body());
    List<Command> after = new ArrayList<>();
    List<Sum> sums = new ArrayList<>();
    List<Command> totalling = new ArrayList<>();
    int zero = wholes.of(0);
    for (Sum sum : loop.sums()) {
      Storage totals = Storage.of("totals", Storage.Kind.SCRATCH, wholes.plus(most, 1));
      into.add(new Allocate(totals, false));
      into.add(new Store(Access.of(totals, zero), sum.initial()));
      int total = values.newReal();
      if (sum.isValue()) {
        Storage terms = Storage.of("terms", Storage.Kind.BUFFER, wholes.of(WIDTH));
        before.add(new Allocate(terms, false));
        step.add(new Store(Access.of(terms, wholes.subtract(loop.index(), start)), sum.term()));
        after.add(
            new Reduce(total, Reduction.SUM, Access.of(terms, zero), wholes.subtract(end, start)));
      } else {
        sums.add(new Sum(total, values.builder.zero(), sum.term(), false));
      }
      after.add(new Store(Access.of(totals, wholes.plus(over.index(), 1)), total));
      totalling.add(
          new Reduce(sum.result(), Reduction.SUM, Access.of(totals, zero), wholes.plus(count, 1)));
    }
    Range strip = values.newRange(start, end).over(range.index(), start, end);
    strips.put(strip.origin(), start);
    List<Carry> within = new ArrayList<>();
    List<Carry> across = new ArrayList<>();
    for (Carry carry : loop.carries()) {
      int entering = values.newLike(carry.result());
      int leaving = values.newLike(carry.result());
      within.add(new Carry(leaving, entering, carry.current(), carry.next()));
      across.add(new Carry(carry.result(), carry.initial(), entering, leaving));
    }
    before.add(new Loop(strip, step, sums, within));
    before.addAll(after);
    into.add(new Loop(over, before, List.of(), across));
    into.addAll(totalling);
    if (isShared) {
      shared.add(SharedLoop.of(loop, over, most, values.graph));
    }
  }
}
