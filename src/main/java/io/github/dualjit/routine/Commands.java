package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Block;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Copy;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Reduce;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What commands read, define and hold. */
public final class Commands {
  private Commands() {}

  /** The bodies directly inside a command. */
  public static List<List<Command>> bodies(Command command) {
    if (command instanceof Loop loop) {
      return List.of(loop.body());
    }
    return command instanceof Branch branch
        ? List.of(branch.then(), branch.otherwise())
        : List.of();
  }

  public static boolean isMirror(Command command) {
    return command instanceof Loop loop
        ? loop.range().isMirror()
        : command instanceof Branch branch && branch.label() < 0;
  }

  /** A key for one of a command's bodies, which its mirror shares. The top level's is empty. */
  public static List<Integer> nameOf(Command command, int body) {
    if (command instanceof Branch branch) {
      return List.of(Math.max(branch.label(), ~branch.label()), body);
    }
    return List.of(((Loop) command).range().origin());
  }

  /** These commands and all inside them, each before those that it holds. */
  public static List<Command> all(List<Command> body) {
    List<Command> all = new ArrayList<>();
    collect(body, all);
    return all;
  }

  private static void collect(List<Command> body, List<Command> all) {
    for (Command command : body) {
      all.add(command);
      for (List<Command> inner : bodies(command)) {
        collect(inner, all);
      }
    }
  }

  /** The entry, or the first of the entries, that a command reads. */
  public static @Nullable Access source(Command command) {
    if (command instanceof Load load) {
      return load.from();
    }
    return command instanceof Reduce reduce
        ? reduce.from()
        : command instanceof Copy copy ? copy.from() : null;
  }

  /** The entry, or the first of the entries, that a command stores or adds into. */
  public static @Nullable Access target(Command command) {
    if (command instanceof Store store) {
      return store.to();
    }
    return command instanceof AddTo add
        ? add.to()
        : command instanceof Copy copy ? copy.to() : null;
  }

  /** All the places in arrays that a command names. */
  public static List<Access> accesses(Command command) {
    List<Access> accesses = new ArrayList<>(2);
    Access times = command instanceof Reduce reduce ? reduce.times() : null;
    for (Access access : new Access[] {source(command), times, target(command)}) {
      if (access != null) {
        accesses.add(access);
      }
    }
    return accesses;
  }

  /** The entry that a command loads, or else its {@link #target}. */
  public static @Nullable Access entry(Command command) {
    return command instanceof Load load ? load.from() : target(command);
  }

  /** The nodes that a command itself needs, without those of the commands inside it. */
  public static int[] uses(Command command) {
    IntList uses = new IntList();
    for (Access access : accesses(command)) {
      uses.addAll(access.subscripts());
      if (access.guard() != NONE) {
        uses.add(access.guard());
      }
    }
    if (command instanceof Store store) {
      uses.add(store.value());
    } else if (command instanceof AddTo add) {
      uses.add(add.value());
    } else if (command instanceof Reduce reduce) {
      uses.add(reduce.count());
    } else if (command instanceof Copy copy) {
      uses.add(copy.count());
    } else if (command instanceof Block block) {
      uses.add(block.count());
    } else if (command instanceof Loop loop) {
      uses.addAll(new int[] {loop.range().from(), loop.range().to()});
      if (loop.range().stops()) {
        uses.add(loop.range().stop());
      }
      for (Sum sum : loop.sums()) {
        uses.addAll(new int[] {sum.initial(), sum.term()});
      }
      for (Carry carry : loop.carries()) {
        uses.addAll(new int[] {carry.initial(), carry.next()});
      }
    } else if (command instanceof Branch branch) {
      uses.add(branch.condition());
      for (Merge merge : branch.merges()) {
        uses.addAll(new int[] {merge.then(), merge.otherwise()});
      }
    }
    return uses.toArray();
  }

  /** The nodes that these commands and all inside them need. */
  public static int[] allUses(List<Command> body) {
    IntList uses = new IntList();
    for (Command command : all(body)) {
      uses.addAll(uses(command));
    }
    return uses.toArray();
  }

  /** The leaves that a command defines for those after it. */
  public static int[] results(Command command) {
    IntList results = new IntList();
    if (command instanceof Load load) {
      results.add(load.value());
    } else if (command instanceof Reduce reduce) {
      results.add(reduce.value());
    } else if (command instanceof Loop loop) {
      for (Sum sum : loop.sums()) {
        results.add(sum.result());
      }
      for (Carry carry : loop.carries()) {
        results.add(carry.result());
      }
    } else if (command instanceof Branch branch) {
      for (Merge merge : branch.merges()) {
        results.add(merge.result());
      }
    }
    return results.toArray();
  }

  /** The nodes that one of a command's bodies hands to it: terms, next values or merged ones. */
  public static int[] yielded(Command command, int body) {
    IntList nodes = new IntList();
    if (command instanceof Loop loop) {
      for (Sum sum : loop.sums()) {
        nodes.add(sum.term());
      }
      for (Carry carry : loop.carries()) {
        nodes.add(carry.next());
      }
    } else if (command instanceof Branch branch) {
      for (Merge merge : branch.merges()) {
        nodes.add(body == 0 ? merge.then() : merge.otherwise());
      }
    }
    return nodes.toArray();
  }

  /** The nodes that are needed at the end of a body: what it yields, and a loop's stop. */
  public static int[] closing(Command command, int body) {
    int[] yielded = yielded(command, body);
    return command instanceof Loop loop && loop.range().stops()
        ? IntList.joined(yielded, new int[] {loop.range().stop()})
        : yielded;
  }

  /** The leaves that a loop defines for its body. */
  public static int[] entering(Loop loop) {
    int[] leaves = new int[1 + loop.carries().size()];
    leaves[0] = loop.index();
    for (int i = 1; i < leaves.length; i++) {
      leaves[i] = loop.carries().get(i - 1).current();
    }
    return leaves;
  }

  /** Every leaf that these commands and all inside them define. */
  public static BitSet allDefined(List<Command> body) {
    BitSet defined = new BitSet();
    for (Command command : all(body)) {
      for (int leaf : results(command)) {
        defined.set(leaf);
      }
      for (int leaf : command instanceof Loop loop ? entering(loop) : new int[0]) {
        defined.set(leaf);
      }
    }
    return defined;
  }
}
