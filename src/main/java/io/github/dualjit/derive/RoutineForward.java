package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Forward dual arithmetic on a routine: beside each command stands one for each direction in which
 * its value moves.
 */
public final class RoutineForward implements LeafPartials {
  private final Values values;
  private final Directions directions;
  private final Activity activity;
  private final int[] leaves;
  private final Map<Integer, int[]> tangents = new HashMap<>();
  private final Map<Storage, Storage[]> shadows = new HashMap<>();
  private final Map<Integer, Integer> rows = new HashMap<>();
  private final IntList roots = new IntList();
  private final Set<Storage> written = new LinkedHashSet<>();
  private Matrix partials = new Matrix();
  private boolean storesZeros;

  private RoutineForward(Routine routine, Directions directions) {
    this.directions = directions;
    values = routine.values();
    activity = new Activity(routine, directions.inputs(), directions.wanted());
    leaves = activity.leaves();
  }

  /**
   * Differentiates a routine, and resolves whatever an earlier transform has deferred in it.
   *
   * @param deferred whether the result will be differentiated again
   */
  public static RoutineDerivative of(
      Routine routine, Directions directions, boolean masked, boolean deferred) {
    RoutineForward forward = new RoutineForward(routine, directions);
    ChainRule chain = new ChainRule(routine.values().builder, masked, new BitSet());
    Routine result = routine.with(forward.sweep(routine, chain, deferred));
    return new RoutineDerivative(result, forward.storesZeros, chain.masks(), forward.written);
  }

  /** The definition's sweep over a part of a routine, which may use leaves from the rest. */
  static List<Command> masked(Routine part, Directions directions) {
    ChainRule chain = new ChainRule(part.values().builder, true, new BitSet());
    return new RoutineForward(part, directions).sweep(part, chain, false);
  }

  private List<Command> sweep(Routine routine, ChainRule chain, boolean deferred) {
    for (Command command : Commands.all(routine.body())) {
      prepare(command);
    }
    Resolution resolution =
        deferred ? null : new Resolution(chain, Commands.allUses(routine.body()));
    Dependence dependence = new Dependence(routine.graph(), leaves);
    partials =
        new Forward(chain, dependence, deferred, resolution)
            .differentiate(roots.toArray(), this, false);
    return new Writer(resolution).body(routine.body());
  }

  /**
   * Resolves the terms that a masked sweep has deferred, so that one back can differentiate the
   * tangents of the outputs.
   */
  public static Routine tangentsOf(RoutineDerivative deferred) {
    Routine routine = deferred.routine();
    ChainRule chain = new ChainRule(routine.values().builder, true, new BitSet());
    Resolution resolution = Resolution.moving(chain, Commands.allUses(routine.body()));
    Rewriter rewriter =
        new Rewriter(routine.values(), false) {
          @Override
          protected int intercept(int node) {
            return resolution.of(node);
          }
        };
    Storage tangents = deferred.written().iterator().next();
    return new Routine(
        routine.values(), rewriter.body(routine.body()), tangents, routine.variables());
  }

  @Override
  public void plant(Graph graph, int variable, Matrix row) {
    int leaf = leaves[variable];
    for (int k : each(activity.of(leaf))) {
      row.add(k, tangent(leaf, k));
    }
  }

  private static int[] each(long directions) {
    int[] all = new int[Long.bitCount(directions)];
    long rest = directions;
    for (int i = 0; i < all.length; i++, rest &= rest - 1) {
      all[i] = Long.numberOfTrailingZeros(rest);
    }
    return all;
  }

  private int tangent(int leaf, int direction) {
    if (!tangents.containsKey(leaf)) {
      tangents.put(leaf, IntList.filled(directions.count(), NONE));
    }
    int[] known = tangents.get(leaf);
    if (known[direction] == NONE) {
      known[direction] = values.newReal();
    }
    return known[direction];
  }

  /** Lists the nodes whose partials a command needs. */
  private void prepare(Command command) {
    if (command instanceof Load load && load.from().storage().isInput()) {
      for (int k : each(activity.of(load.value()))) {
        if (directions.seed(load.from(), k) == null) {
          tangents.put(load.value(), IntList.filled(directions.count(), values.graph.constant(1)));
        }
      }
    } else if (command instanceof Store store) {
      need(activity.of(store.to().storage()), store.value());
    } else if (command instanceof AddTo add) {
      need(activity.of(add.to().storage()), add.value());
    } else if (command instanceof Loop loop) {
      for (Sum sum : loop.sums()) {
        need(activity.of(sum.result()), sum.initial(), sum.term());
      }
      for (Carry carry : loop.carries()) {
        need(activity.of(carry.current()), carry.initial(), carry.next());
      }
    } else if (command instanceof Branch branch) {
      for (Merge merge : branch.merges()) {
        need(activity.of(merge.result()), merge.then(), merge.otherwise());
      }
    }
  }

  private void need(long active, int... nodes) {
    for (int node : nodes) {
      if (active != 0 && rows.putIfAbsent(node, roots.size()) == null) {
        roots.add(node);
      }
    }
  }

  private int partialOrNone(int node, int direction) {
    Integer row = rows.get(node);
    for (int i = row == null ? 0 : partials.start(row); row != null && i < partials.end(row); i++) {
      if (partials.column(i) == direction) {
        return partials.node(i);
      }
    }
    return NONE;
  }

  /** A partial that a later command will take for a number, even if it is structurally zero. */
  private int partial(int node, int direction) {
    int partial = partialOrNone(node, direction);
    storesZeros |= partial == NONE;
    return partial == NONE ? values.builder.zero() : partial;
  }

  private Storage shadow(Storage storage, int direction) {
    if (!shadows.containsKey(storage)) {
      shadows.put(storage, new Storage[directions.count()]);
    }
    Storage[] known = shadows.get(storage);
    if (known[direction] == null) {
      known[direction] = storage.shadow(directions.count() == 1 ? "." : "." + direction);
    }
    return known[direction];
  }

  private Access tangent(Access access, int direction) {
    if (access.storage().isScratch()) {
      return access.in(shadow(access.storage(), direction));
    }
    Access result = directions.result(access, direction);
    written.add(result.storage());
    return result;
  }

  /** Copies the commands, each with its tangents. */
  private final class Writer extends Rewriter {
    private final @Nullable Resolution resolution;

    Writer(@Nullable Resolution resolution) {
      super(RoutineForward.this.values, false);
      this.resolution = resolution;
    }

    @Override
    protected int intercept(int node) {
      return resolution == null ? node : resolution.of(node);
    }

    @Override
    protected void copy(Command command, List<Command> into) {
      super.copy(command, into);
      Command copy = into.get(into.size() - 1);
      if (command instanceof Allocate allocate) {
        for (int k : each(activity.of(allocate.storage()))) {
          into.add(new Allocate(shadow(allocate.storage(), k), allocate.zeroed()));
        }
      } else if (command instanceof Load load) {
        addLoads(load, into);
      } else if (command instanceof Store store) {
        addStores(store, into);
      } else if (command instanceof AddTo add) {
        for (int k : each(activity.of(add.to().storage()))) {
          if (partialOrNone(add.value(), k) != NONE) {
            into.add(new AddTo(tangent(add.to(), k), partial(add.value(), k)));
          }
        }
      } else if (command instanceof Loop loop) {
        addTangents(loop, (Loop) copy);
      } else if (command instanceof Branch branch) {
        for (Merge merge : branch.merges()) {
          for (int k : each(activity.of(merge.result()))) {
            int result = tangent(merge.result(), k);
            ((Branch) copy)
                .merges()
                .add(new Merge(result, partial(merge.then(), k), partial(merge.otherwise(), k)));
          }
        }
      }
    }

    private void addLoads(Load load, List<Command> into) {
      for (int k : each(activity.of(load.value()))) {
        Access from = load.from();
        from = from.storage().isInput() ? directions.seed(from, k) : tangent(from, k);
        if (from != null) {
          into.add(new Load(tangent(load.value(), k), from));
          storesZeros |= from.storage().isScratch();
        }
      }
    }

    private void addStores(Store store, List<Command> into) {
      Storage storage = store.to().storage();
      boolean isResult = directions.wanted().contains(storage);
      for (int k : each(isResult ? (1L << directions.count()) - 1 : activity.of(storage))) {
        int partial = partialOrNone(store.value(), k);
        if (partial == NONE) {
          partial = values.builder.zero();
        }
        into.add(new Store(tangent(store.to(), k), partial));
      }
    }

    private void addTangents(Loop loop, Loop copy) {
      for (Sum sum : loop.sums()) {
        for (int k : each(activity.of(sum.result()))) {
          int result = tangent(sum.result(), k);
          copy.sums()
              .add(new Sum(result, partial(sum.initial(), k), partial(sum.term(), k), false));
        }
      }
      for (Carry carry : loop.carries()) {
        for (int k : each(activity.of(carry.current()))) {
          copy.carries()
              .add(
                  new Carry(
                      tangent(carry.result(), k),
                      partial(carry.initial(), k),
                      tangent(carry.current(), k),
                      partial(carry.next(), k)));
        }
      }
    }
  }
}
