package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins neighbouring sums over the same range into one loop, in which they can share their loads
 * and what is computed from those. Each sum keeps its order. Stores between them move behind.
 */
public final class SiblingFusion extends LoopPass {
  private final Values values;

  private SiblingFusion(Values values) {
    this.values = values;
  }

  public static Routine of(Routine routine) {
    return routine.with(new SiblingFusion(routine.values()).body(routine.body()));
  }

  @Override
  List<Command> body(List<Command> given) {
    List<Command> body = new ArrayList<>();
    // The place of the last loop, if only loads of inputs and stores have followed it.
    int open = NONE;
    List<Command> stores = new ArrayList<>();
    for (Command command : given) {
      if (open != NONE
          && command instanceof Loop loop
          && canJoin(body.subList(open, body.size()), loop)
          && !new Footprint(loop.body()).readsWhatIsWrittenBy(new Footprint(stores))) {
        body.add(join((Loop) body.remove(open), loop));
        open = body.size() - 1;
      } else if (open != NONE && command instanceof Store) {
        // It may need the loop's sums, so it waits until no other can join that.
        stores.add(command);
      } else if (command instanceof Load load && load.from().storage().isInput()) {
        body.add(command);
      } else {
        body.addAll(stores);
        stores.clear();
        open = command instanceof Loop loop && onlySums(loop) ? body.size() : NONE;
        body.add(command);
      }
    }
    body.addAll(stores);
    return super.body(body);
  }

  private static boolean onlySums(Loop loop) {
    Footprint footprint = new Footprint(loop.body());
    return loop.carries().isEmpty() && footprint.writes.isEmpty() && footprint.locals.isEmpty();
  }

  /** Takes the first loop with the loads that it would have to pass. */
  private boolean canJoin(List<Command> span, Loop second) {
    Loop first = (Loop) span.get(0);
    List<Command> later = new ArrayList<>(span.subList(1, span.size()));
    later.add(second);
    return first.range().from() == second.range().from()
        && first.range().to() == second.range().to()
        && onlySums(second)
        && !new Variation(values.graph, List.of(first)).anyVaries(Commands.allUses(later));
  }

  private Loop join(Loop first, Loop second) {
    Rewriter rewriter = new Rewriter(values, false);
    rewriter.replace(second.index(), first.index());
    Loop renamed = rewriter.loop(second);
    List<Command> body = new ArrayList<>(first.body());
    body.addAll(renamed.body());
    List<Sum> sums = new ArrayList<>(first.sums());
    sums.addAll(renamed.sums());
    return new Loop(first.range(), body, sums, List.of());
  }
}
