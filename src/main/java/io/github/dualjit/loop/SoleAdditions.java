package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.derive.PositiveZeros;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Turns an addition into a store where its entry of the gradient gets no other. That spares reading
 * the zeros that the gradient starts as.
 */
public final class SoleAdditions extends LoopPass {
  private final Graph graph;

  /** The arrays that one straight outermost loop fills, with each addition moving along. */
  private final Set<Storage> filledOnce = new HashSet<>();

  /** Takes a gradient's routine before its loops are cut. */
  public SoleAdditions(Routine routine) {
    graph = routine.graph();
    Set<Storage> seen = new HashSet<>();
    for (Command command : routine.body()) {
      Footprint footprint = new Footprint(List.of(command));
      for (Map.Entry<Storage, List<Access>> written : footprint.writes.entrySet()) {
        Storage array = written.getKey();
        if (seen.add(array)
            && array.isViewOf(Port.FIRST_OUTPUT)
            && command instanceof Loop loop
            && Windows.isStraight(loop)
            && allMove(written.getValue(), loop)) {
          filledOnce.add(array);
        } else {
          filledOnce.remove(array);
        }
      }
    }
  }

  private boolean allMove(List<Access> entries, Loop loop) {
    Variation inside = new Variation(graph, List.of(loop));
    boolean all = true;
    for (Access entry : entries) {
      all &= entry.guard() == NONE && Footprint.moves(entry, loop, graph, inside);
    }
    return all;
  }

  /** Takes the same routine once {@link Coalescing} has joined the terms of each entry. */
  public Routine apply(Routine routine) {
    return filledOnce.isEmpty() ? routine : routine.with(body(routine.body()));
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    if (!Windows.isStraight(loop)) {
      into.add(descend(loop));
      return;
    }
    Map<Storage, List<Access>> writes = new Footprint(loop.body()).writes;
    List<Command> body = new ArrayList<>();
    for (Command command : loop.body()) {
      body.add(
          command instanceof AddTo add
                  && filledOnce.contains(add.to().storage())
                  && Objects.requireNonNull(writes.get(add.to().storage())).size() == 1
              ? new Store(add.to(), PositiveZeros.withPositiveZero(graph, add.value()))
              : command);
    }
    into.add(loop.with(body));
  }
}
