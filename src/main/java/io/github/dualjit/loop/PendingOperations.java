package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.loop.LaneOperation.Kind;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The lane operations that have not been written yet, and may still be put in another order. */
final class PendingOperations {
  /** With more additions into one array than this, comparing them all would take too long. */
  private static final int MOST_COMPARED = 32;

  private final Graph graph;
  private final Variation varying;
  private final List<LaneOperation> operations = new ArrayList<>();
  private final Set<Storage> loaded = new HashSet<>();
  private final Set<Storage> stored = new HashSet<>();
  private final Map<Storage, List<Access>> added = new HashMap<>();

  PendingOperations(Graph graph, Variation varying) {
    this.graph = graph;
    this.varying = varying;
  }

  void add(LaneOperation operation) {
    operations.add(operation);
    if (operation.command() instanceof Load load) {
      loaded.add(load.from().storage());
    } else if (operation.command() instanceof Store store) {
      stored.add(store.to().storage());
    } else if (operation.command() instanceof AddTo add) {
      added.putIfAbsent(add.to().storage(), new ArrayList<>());
      added.get(add.to().storage()).add(add.to());
    }
  }

  boolean writes(Storage storage) {
    return stored.contains(storage) || added.containsKey(storage);
  }

  /** Whether they have to be written before a further store or addition into an array. */
  boolean mustPrecede(Storage storage, boolean adds) {
    if (storage.isMutable && (loaded.contains(storage) || (!adds && writes(storage)))) {
      return true;
    }
    // Additions follow the store that they add to, and keep their order if values depend on it.
    return adds && (storage.isDerivative ? stored.contains(storage) : writes(storage));
  }

  /** Gives them all up. */
  List<LaneOperation> take() {
    List<LaneOperation> taken = new ArrayList<>();
    for (LaneOperation operation : operations) {
      boolean waits =
          operation.kind() == Kind.VECTOR
              && operation.command() instanceof AddTo add
              && meetsAnother(add.to());
      taken.add(waits ? operation.as(Kind.CLOSING) : operation);
    }
    operations.clear();
    loaded.clear();
    stored.clear();
    added.clear();
    return taken;
  }

  private boolean meetsAnother(Access access) {
    List<Access> all = Objects.requireNonNull(added.get(access.storage()));
    int meetings = 0;
    for (int i = 0; i < all.size() && all.size() <= MOST_COMPARED; i++) {
      meetings += Footprint.areApart(access, all.get(i), graph, varying) ? 0 : 1;
    }
    return meetings != 1;
  }
}
