package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Moves a mirrored loop's body into its origin's, where the adjoint is known before that starts.
 * Value and gradient then take one pass, and nothing is kept between them.
 */
public final class MirrorFusion {
  private final Graph graph;

  private MirrorFusion(Graph graph) {
    this.graph = graph;
  }

  public static Routine of(Routine routine) {
    return routine.with(new MirrorFusion(routine.graph()).body(routine.body()));
  }

  private List<Command> body(List<Command> given) {
    List<Command> body = new ArrayList<>(given);
    for (int i = 0; i < body.size(); i++) {
      if (body.get(i) instanceof Loop mirror && mirror.range().isMirror()) {
        int origin = i - 1;
        while (origin >= 0
            && !(body.get(origin) instanceof Loop loop
                && loop.index() == mirror.range().origin())) {
          origin--;
        }
        if (origin >= 0 && fuse(body.subList(origin, i + 1))) {
          i--;
        }
      }
    }
    return body;
  }

  /** Takes the commands from a loop to its mirror, and returns whether it has fused the two. */
  private boolean fuse(List<Command> span) {
    Loop loop = (Loop) span.get(0);
    Loop mirror = (Loop) span.get(span.size() - 1);
    if (!loop.carries().isEmpty() || !mirror.carries().isEmpty()) {
      return false;
    }
    BitSet results = new BitSet();
    for (int leaf : Commands.results(loop)) {
      results.set(leaf);
    }
    List<Command> lifted = new ArrayList<>();
    List<Command> passed = new ArrayList<>(List.of(loop));
    Variation late = new Variation(graph, results);
    for (Command command : span.subList(1, span.size() - 1)) {
      boolean lifts =
          command instanceof Allocate
              || (command instanceof Load load
                  && load.from().storage().isInput()
                  && !late.anyVaries(Commands.uses(load)));
      (lifts ? lifted : passed).add(command);
      for (int leaf : lifts ? new int[0] : Commands.results(command)) {
        late.add(leaf);
      }
    }
    Footprint moved = new Footprint(List.of(mirror));
    Footprint others = new Footprint(passed);
    if (late.anyVaries(Commands.allUses(List.of(mirror)))
        || moved.restores()
        || moved.overwritesWhatIsWrittenBy(others)
        || moved.readsWhatIsWrittenBy(moved)
        || moved.readsWhatIsWrittenBy(others)
        || others.readsWhatIsWrittenBy(moved)) {
      return false;
    }
    List<Command> both = new ArrayList<>(loop.body());
    both.addAll(mirror.body());
    List<Sum> sums = new ArrayList<>(loop.sums());
    sums.addAll(mirror.sums());
    passed.set(0, new Loop(loop.range(), body(both), sums, List.of()));
    span.clear();
    span.addAll(lifted);
    span.addAll(passed);
    return true;
  }
}
