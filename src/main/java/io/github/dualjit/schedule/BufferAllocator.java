package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.Simd;
import io.github.dualjit.program.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each family an array for as long as that is read. The writers of steps share one. */
final class BufferAllocator {
  final Families families;
  final Memory memory;
  final Simd simd;
  final Places places;
  final Destinations destinations;

  final List<Step> steps = new ArrayList<>();
  private final Graph graph;
  private final int stepBytes;
  private @Nullable CopyPlanner copies;
  private final Map<Family, Integer> readsLeft = new HashMap<>();

  private final IntList borrowed = new IntList();

  BufferAllocator(
      Graph graph,
      Families families,
      Memory memory,
      List<Targets.Output> copied,
      int stepBytes,
      Simd simd) {
    this.simd = simd;
    this.families = families;
    this.memory = memory;
    places = new Places(graph, families);
    destinations = new Destinations(families, copied);
    this.graph = graph;
    this.stepBytes = stepBytes;
  }

  /** Made on first need, since a small formula copies nothing. */
  CopyPlanner copies() {
    if (copies == null) {
      copies = new CopyPlanner(graph, places, memory, steps, stepBytes);
    }
    return copies;
  }

  void expectRead(Family family) {
    readsLeft.put(family, readsLeft.getOrDefault(family, 0) + 1);
  }

  /** Takes back one expected read, and frees the family's array if that was the last. */
  void finishRead(Family family) {
    int left = readsLeft.getOrDefault(family, 0) - 1;
    readsLeft.put(family, left);
    if (!isReadLater(family)
        && !destinations.awaits(family)
        && places.has(family)
        && places.array(family) >= Program.FIRST_FREE) {
      memory.release(places.array(family));
    }
  }

  boolean isReadLater(Family family) {
    return readsLeft.getOrDefault(family, 0) > 0;
  }

  /** An array that begins with the family's lanes: the caller's own, if an output begins so. */
  int arrayFor(Family family) {
    return arrayFor(family, false);
  }

  /** The same, or if {@code overwriting} one that this stage has borrowed for as many lanes. */
  int arrayFor(Family family, boolean overwriting) {
    Destinations.Destination destination = destinations.destinationOf(family);
    if (destination != null && destination.isAtStart()) {
      destinations.markWritten(family);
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
    int array = copies().existing(nodes);
    if (array == NONE) {
      array = borrow(nodes.length);
      copies().copy(nodes, null, array);
    }
    return array;
  }

  /** Fills an array with one scalar, and returns the array. */
  int broadcast(int node, int array, int count) {
    Lines lines = newLines();
    int value = lines.scalar(node);
    lines.store(array, Address.of(lines.beginLoop(count)), value);
    lines.endLoop();
    steps.add(lines.toStep());
    return array;
  }

  Lines newLines() {
    return new Lines(places, memory);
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
