package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Failures;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the arrays that are used as those of text are: each entry is stored once, and read only
 * when it is complete. They need no undoing, and have sparse derivatives. One that holds a single
 * constant goes altogether, and one that is only copied to the outputs becomes those.
 */
final class SingleAssignment extends ArrayRenaming {
  private final Storage outputs;
  private final Map<Storage, Integer> constants = new HashMap<>();
  private final Map<Integer, Integer> knownLeaves = new HashMap<>();
  private @Nullable Command copying;

  SingleAssignment(Values values, Storage outputs) {
    super(values);
    this.outputs = outputs;
  }

  List<Command> apply(List<Command> body) {
    survey(body, true);
    return body(body);
  }

  private void survey(List<Command> body, boolean isTop) {
    Map<Storage, IntList> uses = ArrayVersions.usesIn(body);
    for (Command command : body) {
      if (command instanceof Allocate allocate && uses.containsKey(allocate.storage())) {
        List<Command> users = new ArrayList<>();
        Arrays.stream(uses.get(allocate.storage()).toArray())
            .forEach(place -> users.add(body.get(place)));
        classify(allocate.storage(), users, isTop);
      }
      Commands.bodies(command).forEach(inner -> survey(inner, false));
    }
  }

  private void classify(Storage array, List<Command> users, boolean isTop) {
    StoredEntries stored = new StoredEntries(graph, array);
    Set<Integer> storedValues = new HashSet<>();
    List<Command> readers = new ArrayList<>();
    boolean hasAdditions = false;
    for (Command user : users) {
      boolean stores = false;
      boolean adds = false;
      boolean reads = false;
      for (Command command : Commands.all(List.of(user))) {
        reads |= command instanceof Load load && load.from().storage().equals(array);
        adds |= command instanceof AddTo add && add.to().storage().equals(array);
        if (command instanceof Store store && store.to().storage().equals(array)) {
          stores = true;
          storedValues.add(store.value());
        }
      }
      hasAdditions |= adds;
      if (reads) {
        readers.add(user);
      }
      if ((stores && hasAdditions) || ((stores || adds) && !readers.isEmpty())) {
        return;
      }
      stored.add(user);
    }
    if (stored.areDistinct) {
      choose(array, stored.coverAll() && !hasAdditions, storedValues, isTop ? readers : List.of());
    }
  }

  private void choose(
      Storage array, boolean isOnlyStored, Set<Integer> storedValues, List<Command> readers) {
    if (isOnlyStored && readers.size() == 1 && isCopyToOutputs(readers.get(0), array)) {
      copying = readers.get(0);
      rename(array, outputs);
      return;
    }
    if (isOnlyStored
        && storedValues.size() == 1
        && graph.isConstant(storedValues.iterator().next())) {
      constants.put(array, storedValues.iterator().next());
    }
    rename(array, Storage.of(array.name, array.kind, array.dimensions));
  }

  private boolean isCopyToOutputs(Command command, Storage array) {
    return command instanceof Loop loop
        && Arrays.equals(array.dimensions, outputs.dimensions)
        && loop.body().size() == 2
        && loop.body().get(0) instanceof Load load
        && loop.body().get(1) instanceof Store store
        && store.to().storage().equals(outputs)
        && store.value() == load.value()
        && Arrays.equals(load.from().subscripts(), store.to().subscripts());
  }

  /** A test of whether an object is there, on a number that is now known. */
  @Override
  protected int intercept(int node) {
    Integer known =
        graph.instruction(node) == Instruction.EQUAL
            ? knownLeaves.get(graph.operand(node, 0))
            : null;
    return known != null && graph.isConstant(graph.operand(node, 1))
        ? values.builder.apply(Ops.EQUAL, known, graph.operand(node, 1))
        : knownLeaves.getOrDefault(node, NONE);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // it is that very loop
  protected void copy(Command command, List<Command> into) {
    if (command instanceof Load load
        && constants.containsKey(load.from().storage())
        && load.from().guard() == NONE) {
      knownLeaves.put(load.value(), constants.get(load.from().storage()));
    } else if (command != copying && !isIdle(command)) {
      super.copy(command, into);
    }
  }

  private boolean isIdle(Command command) {
    return command instanceof AddTo add
        ? Failures.isCell(add.to().storage()) && node(add.value()) == values.builder.zero()
        : command instanceof Allocate allocate && storage(allocate.storage()).equals(outputs);
  }
}
