package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the writers of steps share. It gives each family an array for as long as that is read. */
final class Workshop {
  final Families families;
  final Memory memory;
  final Places places;
  final Deliveries deliveries;
  final Router router;
  final List<Step> steps = new ArrayList<>();
  private final Map<Family, Integer> readsLeft = new HashMap<>();
  private final Set<Family> kept = new HashSet<>();
  private final IntList borrowed = new IntList();

  Workshop(Graph graph, Families families, Memory memory, List<Targets.Output> copied) {
    this.families = families;
    this.memory = memory;
    places = new Places(graph, families);
    deliveries = new Deliveries(families, copied);
    router = new Router(graph, places, memory, steps);
  }

  void expectRead(Family family) {
    readsLeft.put(family, readsLeft.getOrDefault(family, 0) + 1);
  }

  /** Takes back one expected read, and frees the family's array if that was the last. */
  void finishRead(Family family) {
    int left = readsLeft.getOrDefault(family, 0) - 1;
    readsLeft.put(family, left);
    if (!isReadLater(family)
        && !deliveries.awaits(family)
        && places.has(family)
        && places.array(family) > Program.BLOCK_WORK) {
      memory.release(places.array(family));
    }
  }

  /** Never gives the family's array to another. */
  void keep(Family family) {
    kept.add(family);
  }

  boolean isReadLater(Family family) {
    return kept.contains(family) || readsLeft.getOrDefault(family, 0) > 0;
  }

  /** An array that begins with the family's lanes: the caller's own, if an output begins so. */
  int arrayFor(Family family) {
    return arrayFor(family, false);
  }

  /** The same, or if {@code overwriting} one that this stage has borrowed for as many lanes. */
  int arrayFor(Family family, boolean overwriting) {
    Deliveries.Destination destination = deliveries.destinationOf(family);
    if (destination != null && destination.isAtStart()) {
      deliveries.markDelivered(family);
      places.put(family, destination.array(), 0);
    } else {
      places.put(
          family,
          overwriting && !borrowed.isEmpty() ? borrowed.removeLast() : memory.take(family.count),
          0);
    }
    return places.array(family);
  }

  /** An array that begins with these nodes, until the stage ends. */
  int gather(int[] nodes) {
    int array = router.existing(nodes);
    if (array == NONE) {
      array = borrow(nodes.length);
      router.copy(nodes, null, array);
    }
    return array;
  }

  /** Fills an array with one scalar, and returns the array. */
  int broadcast(int node, int array, int count) {
    steps.add(
        new Step.Loop(count, List.of(places.fetch(node), new Line.Store(array, Address.LANE, 0))));
    return array;
  }

  int borrow(int count) {
    borrowed.add(memory.take(count));
    return borrowed.last();
  }

  void endStage() {
    while (!borrowed.isEmpty()) {
      memory.release(borrowed.removeLast());
    }
  }
}
