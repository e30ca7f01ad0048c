package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entries that some commands read and write, in arrays that outlive them. */
final class Footprint {
  final Map<Storage, List<Access>> reads = new LinkedHashMap<>();
  final Map<Storage, List<Access>> writes = new LinkedHashMap<>();
  final Set<Storage> addedInto = new LinkedHashSet<>();

  /** The arrays whose life begins among the commands. */
  final Set<Storage> locals = new LinkedHashSet<>();

  private final Set<Storage> stored = new HashSet<>();

  boolean hasLoops;
  boolean hasBranches;

  Footprint(List<Command> body) {
    for (Command command : Commands.all(body)) {
      hasLoops |= command instanceof Loop;
      hasBranches |= command instanceof Branch;
      if (command instanceof Allocate allocate) {
        locals.add(allocate.storage());
      }
      if (command instanceof Store store) {
        stored.add(store.to().storage());
      }
      note(Commands.source(command), reads);
      note(Commands.target(command), writes);
      if (command instanceof AddTo add && !locals.contains(add.to().storage())) {
        addedInto.add(add.to().storage());
      }
    }
  }

  private void note(@Nullable Access access, Map<Storage, List<Access>> into) {
    if (access != null && !locals.contains(access.storage())) {
      into.putIfAbsent(access.storage(), new ArrayList<>());
      into.get(access.storage()).add(access);
    }
  }

  boolean readsWhatIsWrittenBy(Footprint other) {
    return !Collections.disjoint(reads.keySet(), other.writes.keySet());
  }

  /** Whether both write to a mutable array, and not only by adding. */
  boolean overwritesWhatIsWrittenBy(Footprint other) {
    boolean any = false;
    for (Storage storage : writes.keySet()) {
      any |=
          storage.isMutable
              && other.writes.containsKey(storage)
              && (stored.contains(storage) || other.stored.contains(storage));
    }
    return any;
  }

  /** Whether the order of its additions into arrays can change a value. */
  boolean addsIntoValues() {
    boolean any = false;
    for (Storage storage : addedInto) {
      any |= !storage.isDerivative;
    }
    return any;
  }

  /** Whether no step of a loop, whose body this is, needs what another step has computed. */
  boolean areStepsIndependent(Loop loop, Graph graph) {
    if (!loop.carries().isEmpty() || loop.range().stops()) {
      return false;
    }
    Variation inside = new Variation(graph, List.of(loop));
    for (Map.Entry<Storage, List<Access>> written : writes.entrySet()) {
      if (written.getKey().isMutable && !mayOverwriteInAnyOrder(written, loop, graph, inside)) {
        return false;
      }
      if (readsWhatItWrites(written.getKey(), graph, inside)
          && !ownsItsEntry(written.getKey(), loop, graph, inside)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the steps of a loop, whose body this is, may write entries that they read. */
  boolean updatesInPlace(Loop loop, Graph graph) {
    Variation inside = new Variation(graph, List.of(loop));
    boolean any = false;
    for (Storage storage : writes.keySet()) {
      any |= readsWhatItWrites(storage, graph, inside);
    }
    return any;
  }

  /** Whether it is a derivative that they write only by adding. */
  boolean isOnlyAddedInto(Storage storage) {
    return storage.isDerivative && !stored.contains(storage);
  }

  private boolean readsWhatItWrites(Storage storage, Graph graph, Variation inside) {
    for (Access read : reads.getOrDefault(storage, List.of())) {
      for (Access write : Objects.requireNonNull(writes.get(storage))) {
        if (!areApart(read, write, graph, inside)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether each step of a straight loop reads one entry of its own, and then writes it once. */
  private boolean ownsItsEntry(Storage storage, Loop loop, Graph graph, Variation inside) {
    Access entry = Objects.requireNonNull(writes.get(storage)).get(0);
    boolean owns =
        storage.isMutable
            && !storage.isWhole()
            && Windows.isStraight(loop)
            && moves(entry, loop, graph, inside);
    boolean isWritten = false;
    for (Command command : loop.body()) {
      Access access = Commands.entry(command);
      if (access != null && access.storage().equals(storage)) {
        owns &= !isWritten && Arrays.equals(entry.subscripts(), access.subscripts());
        isWritten = !(command instanceof Load);
      }
    }
    return owns;
  }

  static boolean moves(Access access, Loop loop, Graph graph, Variation inside) {
    boolean moves = false;
    for (int subscript : access.subscripts()) {
      moves |= Affine.of(graph, subscript).stride(loop.index(), inside) != 0;
    }
    return moves;
  }

  /** Either it is only added into, or each step has an entry of its own. */
  private boolean mayOverwriteInAnyOrder(
      Map.Entry<Storage, List<Access>> written, Loop loop, Graph graph, Variation inside) {
    if (!stored.contains(written.getKey())) {
      return true;
    }
    int[] first = written.getValue().get(0).subscripts();
    boolean moves = moves(written.getValue().get(0), loop, graph, inside);
    for (Access write : written.getValue()) {
      moves &= Arrays.equals(first, write.subscripts());
    }
    return moves;
  }

  /** Whether it undoes writes to an array that outlives it. */
  boolean restores() {
    boolean any = false;
    for (Storage storage : writes.keySet()) {
      any |= storage.isPast() && !locals.contains(storage.present());
    }
    return any;
  }

  /** Whether two accesses stay in different rows or columns throughout a loop. */
  static boolean areApart(Access a, Access b, Graph graph, Variation inside) {
    graph.budget().spend(1);
    for (int i = 0; i < a.subscripts().length; i++) {
      if (!inside.anyVaries(a.subscripts()[i], b.subscripts()[i])) {
        Affine gap = Affine.difference(graph, a.subscripts()[i], b.subscripts()[i]);
        if (gap.isConstant() && gap.constant() != 0) {
          return true;
        }
      }
    }
    return false;
  }
}
