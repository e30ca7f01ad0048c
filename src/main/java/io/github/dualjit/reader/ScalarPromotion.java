package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Failures;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a sum of what a loop adds into one entry, as in {@code y[i] += a[i][j] * x[j]}. The entry
 * is then written once, so there is little to undo, and its array may turn out to be stored once.
 * For that, a store just before the loop joins the sum, and a load just after it takes the value.
 */
final class ScalarPromotion extends Rewriter {
  private final Bounds bounds;

  ScalarPromotion(Reading reading) {
    super(reading.values, false);
    bounds = reading.bounds;
  }

  @Override
  public List<Command> body(List<Command> given) {
    List<Command> body = new ArrayList<>();
    // For each array, a store that is its latest use.
    Map<Storage, Store> latest = new HashMap<>();
    Set<Command> absorbed = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Command command : given) {
      Store stored = command instanceof Load load ? latest.get(load.from().storage()) : null;
      if (command instanceof Load load && stored != null && isSame(stored, access(load.from()))) {
        replace(load.value(), stored.value());
        continue;
      }
      List<Command> copies = new ArrayList<>();
      copy(command, copies);
      for (Command copy : copies) {
        for (Command each : copy instanceof Loop loop ? promote(loop) : List.of(copy)) {
          body.add(absorb(each, latest, absorbed));
        }
      }
    }
    body.removeIf(absorbed::contains);
    return body;
  }

  private static boolean isSame(Store store, Access entry) {
    return entry.guard() == NONE && store.to().key().equals(entry.key());
  }

  /** An addition to an entry that has just been stored takes the place of that store. */
  private Command absorb(Command command, Map<Storage, Store> latest, Set<Command> absorbed) {
    Command result = command;
    Store stored = command instanceof AddTo add ? latest.get(add.to().storage()) : null;
    if (command instanceof AddTo add && stored != null && isSame(stored, add.to())) {
      absorbed.add(stored);
      result = new Store(add.to(), values.builder.apply(Ops.ADD, stored.value(), add.value()));
    }
    for (Command inner : Commands.all(List.of(command))) {
      Commands.accesses(inner).forEach(access -> latest.remove(access.storage()));
    }
    if (result instanceof Store store && isReal(store.to())) {
      latest.put(store.to().storage(), store);
    }
    return result;
  }

  private static boolean isReal(Access entry) {
    Storage array = entry.storage();
    return array.isMutable && !array.isWhole() && !Failures.isCell(array);
  }

  /** The loop, and then the additions that have left it. */
  private List<Command> promote(Loop loop) {
    Set<Storage> excluded = usedOtherwise(loop);
    Variation inside = new Variation(graph, List.of(loop));
    List<Command> rest = new ArrayList<>();
    List<Sum> sums = new ArrayList<>(loop.sums());
    List<Command> result = new ArrayList<>();
    for (Command command : loop.body()) {
      if (command instanceof AddTo add
          && isReal(add.to())
          && !loop.range().stops()
          && !excluded.contains(add.to().storage())
          && add.to().guard() == NONE
          && !inside.anyVaries(add.to().subscripts())
          && (bounds.least(loop.range().to()) > 0 || exists(add.to()))) {
        Sum sum = new Sum(values.newReal(), graph.constant(-0.0), add.value(), true);
        sums.add(sum);
        result.add(new AddTo(add.to(), sum.result()));
      } else {
        rest.add(command);
      }
    }
    result.add(0, new Loop(loop.range(), rest, sums, loop.carries()));
    return result;
  }

  /** The arrays that a loop does more with than add into. */
  private static Set<Storage> usedOtherwise(Loop loop) {
    Set<Storage> arrays = new HashSet<>();
    for (Command command : Commands.all(loop.body())) {
      if (command instanceof Allocate allocate) {
        arrays.add(allocate.storage());
      } else if (!(command instanceof AddTo)) {
        Commands.accesses(command).forEach(access -> arrays.add(access.storage()));
      }
    }
    return arrays;
  }

  /** Whether an entry is there even if the loop has no step. */
  private boolean exists(Access entry) {
    boolean exists = true;
    for (int i = 0; i < entry.subscripts().length; i++) {
      double last = bounds.least(entry.storage().dimensions[i]) - 1;
      exists &= bounds.isWithin(entry.subscripts()[i], new double[] {0, last});
    }
    return exists;
  }
}
