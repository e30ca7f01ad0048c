package io.github.dualjit.loop;

import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Has each step of a straight loop load an entry once, and add into a derivative's entry once.
 * Peeling and gathering leave many of each.
 */
public final class Coalescing extends Rewriter {
  private Coalescing(Values values) {
    super(values, false);
  }

  public static Routine of(Routine routine) {
    return routine.with(new Coalescing(routine.values()).body(routine.body()));
  }

  @Override
  protected List<Command> inside(Command command, int body) {
    if (command instanceof Loop loop && Windows.isStraight(loop)) {
      Footprint footprint = new Footprint(loop.body());
      if (footprint.areStepsIndependent(loop, graph) && !footprint.updatesInPlace(loop, graph)) {
        return coalesce(loop.body(), footprint);
      }
    }
    return super.inside(command, body);
  }

  private List<Command> coalesce(List<Command> body, Footprint footprint) {
    List<Command> result = new ArrayList<>();
    Map<List<Object>, Integer> loaded = new HashMap<>();
    Map<List<Object>, Integer> places = new HashMap<>();

    BitSet isDropped = new BitSet();
    for (Command command : body) {
      if (command instanceof Load load) {
        Integer earlier = loaded.putIfAbsent(key(load.from()), load.value());
        if (earlier != null) {
          replace(load.value(), earlier);
          continue;
        }
      }
      copy(command, result);
      if (command instanceof AddTo add && footprint.isOnlyAddedInto(add.to().storage())) {
        int last = result.size() - 1;
        Integer earlier = places.put(key(add.to()), last);
        if (earlier != null) {
          int total =
              values.builder.apply(
                  Ops.ADD, ((AddTo) result.get(earlier)).value(), node(add.value()));
          result.set(last, new AddTo(access(add.to()), total));
          isDropped.set(earlier);
        }
      }
    }
    List<Command> kept = new ArrayList<>();
    for (int i = isDropped.nextClearBit(0); i < result.size(); i = isDropped.nextClearBit(i + 1)) {
      kept.add(result.get(i));
    }
    return kept;
  }

  private List<Object> key(Access access) {
    List<Object> key = new ArrayList<>(List.of(access.storage()));
    for (int subscript : access(access).subscripts()) {
      Affine form = Affine.of(graph, subscript);
      key.add(form.terms());
      key.add(form.constant());
    }
    return key;
  }
}
