package io.github.dualjit.routine;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies a routine with a second number beside some of its own, wherever those are kept: in arrays,
 * sums, carries and merges.
 */
public abstract class Companions extends Rewriter {
  private final Map<Storage, Storage> arrays = new HashMap<>();
  private final Map<Integer, Integer> leaves = new HashMap<>();

  protected Companions(Values values) {
    super(values, false);
  }

  protected abstract boolean isAccompanied(Storage array);

  /** Asked of the leaves that loops and branches define. */
  protected abstract boolean isAccompanied(int leaf);

  /** The two nodes that are kept for one of the given routine. */
  protected abstract int[] kept(int node);

  /** Makes the companion of each leaf that has one, and returns them by their leaves. */
  protected final Map<Integer, Integer> findLeaves(List<Command> body) {
    for (Command command : Commands.all(body)) {
      int[] defined = Commands.results(command);
      for (int leaf :
          command instanceof Loop loop
              ? IntList.joined(defined, Commands.entering(loop))
              : defined) {
        if (command instanceof Load load
            ? isAccompanied(load.from().storage())
            : isAccompanied(leaf)) {
          leaves.put(leaf, values.newReal());
        }
      }
    }
    return leaves;
  }

  private int companion(int leaf) {
    return leaves.containsKey(leaf) ? leaves.get(leaf) : values.newReal();
  }

  private Storage companion(Storage array) {
    arrays.putIfAbsent(array, array.reshaped(array.dimensions));
    return arrays.get(array);
  }

  @Override
  protected final void copy(Command command, List<Command> into) {
    Access entry = Commands.entry(command);
    if (command instanceof Branch branch) {
      into.add(branch(branch));
    } else if (entry != null && isAccompanied(entry.storage())) {
      Access first = access(entry);
      Access second = first.in(companion(entry.storage()));
      if (command instanceof Load load) {
        into.addAll(
            List.of(new Load(load.value(), first), new Load(companion(load.value()), second)));
      } else if (command instanceof Store store) {
        int[] kept = kept(store.value());
        into.addAll(List.of(new Store(first, kept[0]), new Store(second, kept[1])));
      } else {
        int[] kept = kept(((AddTo) command).value());
        into.addAll(List.of(new AddTo(first, kept[0]), new AddTo(second, kept[1])));
      }
    } else {
      super.copy(command, into);
      if (command instanceof Allocate allocate && isAccompanied(allocate.storage())) {
        into.add(new Allocate(companion(allocate.storage()), allocate.zeroed()));
      }
    }
  }

  private int[] parts(int node, boolean isAccompanied) {
    return isAccompanied ? kept(node) : new int[] {node(node)};
  }

  @Override
  public final Loop loop(Loop given) {
    List<Sum> sums = new ArrayList<>();
    for (Sum sum : given.sums()) {
      boolean isPair = leaves.containsKey(sum.result());
      int[] initial = parts(sum.initial(), isPair);
      int[] term = parts(sum.term(), isPair);
      for (int k = 0; k < term.length; k++) {
        int result = k == 0 ? sum.result() : companion(sum.result());
        sums.add(new Sum(result, initial[k], term[k], sum.isValue()));
      }
    }
    List<Carry> carries = new ArrayList<>();
    for (Carry carry : given.carries()) {
      boolean isPair = leaves.containsKey(carry.current());
      int[] initial = parts(carry.initial(), isPair);
      int[] next = parts(carry.next(), isPair);
      carries.add(new Carry(carry.result(), initial[0], carry.current(), next[0]));
      if (isPair) {
        carries.add(
            new Carry(companion(carry.result()), initial[1], companion(carry.current()), next[1]));
      }
    }
    Loop copy = super.loop(Loop.of(given.range(), given.body()));
    return new Loop(copy.range(), copy.body(), sums, carries);
  }

  private Branch branch(Branch given) {
    List<Merge> merges = new ArrayList<>();
    for (Merge merge : given.merges()) {
      boolean isPair = leaves.containsKey(merge.result());
      int[] then = parts(merge.then(), isPair);
      int[] otherwise = parts(merge.otherwise(), isPair);
      for (int k = 0; k < then.length; k++) {
        merges.add(
            new Merge(k == 0 ? merge.result() : companion(merge.result()), then[k], otherwise[k]));
      }
    }
    return new Branch(
        node(given.condition()),
        body(given.then()),
        body(given.otherwise()),
        merges,
        given.label(),
        given.place());
  }
}
