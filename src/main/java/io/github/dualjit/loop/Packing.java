package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the inner loop of a triangle, such as all pairs, its spaced entries side by side. They are
 * copied before the outer loop, and what is added into them is handed on after it.
 */
public final class Packing extends LoopPass {
  /**
   * A packed array begins with up to this many unused entries, so as to be indexed like its loop.
   */
  private static final int MOST_UNUSED = 16;

  private final Values values;
  private final Graph graph;
  private final Wholes wholes;

  private Packing(Values values) {
    this.values = values;
    graph = values.graph;
    wholes = values.wholes;
  }

  public static Routine of(Routine routine) {
    return routine.with(new Packing(routine.values()).body(routine.body()));
  }

  @Override
  void loop(Loop given, List<Command> into) {
    Loop outer = descend(given);
    List<Command> body = new ArrayList<>();
    List<Command> after = new ArrayList<>();
    for (Command command : outer.body()) {
      body.add(
          command instanceof Loop inner && Windows.isStraight(inner) && !outer.range().isDynamic()
              ? new Nest(outer, inner).pack(into, after)
              : command);
    }
    into.add(outer.with(body));
    into.addAll(after);
  }

  private final class Nest {
    private final Loop outer;
    private final Loop inner;
    private final Variation inOuter;

    Nest(Loop outer, Loop inner) {
      this.outer = outer;
      this.inner = inner;
      inOuter = new Variation(graph, List.of(outer));
    }

    /** The inner loop's range in the step where it is longest, or null unless that holds all. */
    private @Nullable Range widest() {
      Range range = inner.range();
      if (range.isDynamic() || inOuter.varies(range.from()) == inOuter.varies(range.to())) {
        return null;
      }
      long growth =
          Affine.difference(graph, range.to(), range.from()).stride(outer.index(), inOuter);
      if (growth == 0) {
        return null;
      }
      Range steps = outer.range();
      int step = growth > 0 ? wholes.plus(steps.to(), -1) : steps.from();
      int from = at(range.from(), step);
      int runs = wholes.less(steps.from(), steps.to());
      return values.newRange(from, wholes.select(runs, at(range.to(), step), from));
    }

    private int at(int bound, int step) {
      Affine form = Affine.of(graph, bound);
      return wholes.add(
          form.without(outer.index(), 1, wholes),
          wholes.multiply(step, wholes.of(form.coefficient(outer.index()))));
    }

    /** Whether an entry follows the inner index alone, and not in steps of one. */
    private boolean isSpaced(Access access, LaneVariation lanes) {
      boolean follows = access.guard() == NONE && !access.storage().isWhole();
      for (int subscript : access.subscripts()) {
        for (int term : Affine.of(graph, subscript).terms().keySet()) {
          follows &= term == inner.index() || !inOuter.varies(term);
        }
      }
      return follows && lanes.varies(access) && !lanes.isSequential(access);
    }

    Loop pack(List<Command> before, List<Command> after) {
      Range all = widest();
      if (all == null || !new Footprint(inner.body()).areStepsIndependent(inner, graph)) {
        return inner;
      }
      int isNear =
          values.builder.both(
              wholes.less(wholes.of(-1), all.from()),
              wholes.less(all.from(), wholes.of(MOST_UNUSED + 1)));
      int first = wholes.select(isNear, wholes.of(0), all.from());
      int length =
          wholes.plus(values.newSize(new Size.LongestRun(inner.range().origin())), MOST_UNUSED);
      Footprint around = new Footprint(outer.body());
      LaneVariation lanes = new LaneVariation(graph, inner);
      List<Command> allocations = new ArrayList<>();
      List<Command> filling = new ArrayList<>();
      List<Command> body = new ArrayList<>();
      List<Command> emptying = new ArrayList<>();
      int place = wholes.subtract(inner.index(), first);
      for (Command command : inner.body()) {
        if (command instanceof Load load
            && isSpaced(load.from(), lanes)
            && around.reads.containsKey(load.from().storage())
            && !around.writes.containsKey(load.from().storage())) {
          Access packed = Access.of(Storage.of("packed", Storage.Kind.SCRATCH, length), place);
          allocations.add(new Allocate(packed.storage(), false));
          filling.addAll(List.of(load, new Store(packed, load.value())));
          body.add(new Load(load.value(), packed));
        } else if (command instanceof AddTo add
            && isSpaced(add.to(), lanes)
            && around.addedInto.contains(add.to().storage())
            && around.isOnlyAddedInto(add.to().storage())
            && !around.reads.containsKey(add.to().storage())) {
          Storage sums = Storage.of("packed", Storage.Kind.SCRATCH, length).shadow("'");
          Access packed = Access.of(sums, place);
          allocations.add(new Allocate(sums, false));
          filling.add(new Store(packed, values.builder.zero()));
          body.add(new AddTo(packed, add.value()));
          emptying.add(new AddTo(add.to(), values.load(packed, emptying)));
        } else {
          body.add(command);
        }
      }
      Loop packed = inner.with(body);
      if (filling.isEmpty() || !new LaneVariation(graph, packed).isWorthwhile()) {
        return inner;
      }
      before.addAll(allocations);
      before.add(over(all, filling));
      if (!emptying.isEmpty()) {
        after.add(over(values.newRange(all.from(), all.to()), emptying));
      }
      return packed;
    }

    private Loop over(Range range, List<Command> body) {
      Rewriter copy = new Rewriter(values, true);
      copy.replace(inner.index(), range.index());
      return Loop.of(range, copy.body(body));
    }
  }
}
