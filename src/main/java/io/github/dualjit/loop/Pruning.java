package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Removes the commands on which nothing that is written to a view depends. */
public final class Pruning {
  private final Graph graph;
  private final @Nullable Storage unwanted;
  private final BitSet live = new BitSet();
  private final Set<Storage> liveArrays = new HashSet<>();
  private boolean changed;

  private Pruning(Graph graph, @Nullable Storage unwanted) {
    this.graph = graph;
    this.unwanted = unwanted;
  }

  public static Routine of(Routine routine) {
    return of(routine, null, List.of());
  }

  /**
   * Writes to an {@code unwanted} view go too, and those to scratch arrays that are {@code read}
   * from outside stay.
   */
  public static Routine of(Routine routine, @Nullable Storage unwanted, List<Storage> read) {
    Pruning pruning = new Pruning(routine.graph(), unwanted);
    pruning.liveArrays.addAll(read);
    return routine.with(pruning.prune(routine.body()));
  }

  /** The same for commands that need not be a whole routine. */
  public static List<Command> of(Graph graph, List<Command> body, List<Storage> read) {
    Pruning pruning = new Pruning(graph, null);
    pruning.liveArrays.addAll(read);
    return pruning.prune(body);
  }

  /** Removes from a loop's body the loads and branches that none of its writes or sums needs. */
  static Loop inside(Graph graph, Loop loop) {
    Pruning pruning = new Pruning(graph, null);
    pruning.liveArrays.addAll(new Footprint(loop.body()).writes.keySet());
    pruning.need(Commands.closing(loop, 0));
    return loop.with(pruning.prune(loop.body()));
  }

  private List<Command> prune(List<Command> body) {
    List<Command> kept;
    do {
      changed = false;
      kept = body(body);
    } while (changed);
    return kept;
  }

  /** Removes the writes to one array, and nothing else. */
  public static Routine withoutWrites(Routine routine, @Nullable Storage unwanted) {
    Rewriter filter =
        new CommandRewriter(routine.values()) {
          @Override
          protected void copy(Command command, List<Command> into) {
            Access target = Commands.target(command);
            if (target == null || !target.storage().equals(unwanted)) {
              super.copy(command, into);
            }
          }
        };
    return routine.with(filter.body(routine.body()));
  }

  private List<Command> body(List<Command> body) {
    List<Command> kept = new ArrayList<>();
    for (int i = body.size() - 1; i >= 0; i--) {
      Command command = body.get(i);
      Command pruned =
          command instanceof Loop loop
              ? loop(loop)
              : command instanceof Branch branch
                  ? branch(branch)
                  : isLive(command) ? command : null;
      if (pruned != null) {
        kept.add(pruned);
        need(Commands.uses(pruned));
        Access source = Commands.source(pruned);
        if (source != null) {
          changed |= liveArrays.add(source.storage());
          changed |= liveArrays.add(source.storage().present());
        }
      }
    }
    Collections.reverse(kept);
    return kept;
  }

  private void need(int... nodes) {
    changed |= !Nodes.claim(graph, live, nodes).isEmpty();
  }

  private boolean isLive(Command command) {
    if (command instanceof Allocate allocate) {
      return liveArrays.contains(allocate.storage());
    }
    Access target = Commands.target(command);
    if (target == null) {
      return live.get(Commands.results(command)[0]);
    }
    Storage storage = target.storage();
    return storage.isScratch() ? liveArrays.contains(storage) : !storage.equals(unwanted);
  }

  private @Nullable Loop loop(Loop loop) {
    List<Sum> sums = new ArrayList<>();
    for (Sum sum : loop.sums()) {
      if (live.get(sum.result())) {
        sums.add(sum);
        need(sum.term());
      }
    }
    List<Carry> carries = new ArrayList<>();
    for (Carry carry : loop.carries()) {
      if (live.get(carry.result()) || live.get(carry.current())) {
        carries.add(carry);
        need(carry.next());
      }
    }
    List<Command> body = body(loop.body());
    boolean isEmpty = body.isEmpty() && sums.isEmpty() && carries.isEmpty();
    return isEmpty && !live.get(loop.index()) ? null : new Loop(loop.range(), body, sums, carries);
  }

  private @Nullable Branch branch(Branch branch) {
    List<Merge> merges = new ArrayList<>();
    for (Merge merge : branch.merges()) {
      if (live.get(merge.result())) {
        merges.add(merge);
        need(merge.then(), merge.otherwise());
      }
    }
    List<Command> then = body(branch.then());
    List<Command> otherwise = body(branch.otherwise());
    return then.isEmpty() && otherwise.isEmpty() && merges.isEmpty()
        ? null
        : new Branch(branch.condition(), then, otherwise, merges, branch.label(), branch.place());
  }
}
