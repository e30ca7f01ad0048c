package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which families make up the outputs, and which of them a step has written there itself. */
final class Destinations {
  /** Where in a port each lane of a family goes. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Destination(int array, int[] positions) {
    boolean isAtStart() {
      return positions[0] == 0 && isContiguous();
    }

    boolean isContiguous() {
      return positions[positions.length - 1] - positions[0] == positions.length - 1
          && Indices.areEvenlySpaced(positions);
    }
  }

  private final Families families;
  private final List<Targets.Output> outputs;
  private final Map<Family, Destination> destinations = new HashMap<>();
  private final Set<Family> repeated = new HashSet<>();
  private final Set<Family> written = new HashSet<>();

  /** Takes the parts of the outputs that are not stored as scalars. */
  Destinations(Families families, List<Targets.Output> outputs) {
    this.families = families;
    this.outputs = outputs;
    for (Targets.Output output : outputs) {
      for (int i = 0; i < output.nodes().length; i++) {
        note(output.nodes()[i], output.port().number(), output.positions()[i]);
      }
    }
    for (Family family : families.all()) {
      Destination destination = destinations.get(family);
      for (int position : destination == null ? new int[0] : destination.positions()) {
        if (position == NONE) {
          destinations.remove(family);
          repeated.add(family);
          break;
        }
      }
    }
  }

  private void note(int node, int port, int position) {
    Family family = families.of(node);
    if (family == null) {
      return;
    }
    Destination first = destinations.get(family);
    if (first == null) {
      first = new Destination(port, IntList.filled(family.count, NONE));
      destinations.put(family, first);
    }
    if (first.array() == port && first.positions()[families.laneOf(node)] == NONE) {
      first.positions()[families.laneOf(node)] = position;
    } else {
      repeated.add(family);
    }
  }

  /** Where the whole family goes, if it does. */
  @Nullable Destination destinationOf(Family family) {
    return destinations.get(family);
  }

  void markWritten(Family family) {
    written.add(family);
  }

  /** Whether some of the family has still to be copied to an output. */
  boolean awaits(Family family) {
    return repeated.contains(family)
        || (destinations.containsKey(family) && !written.contains(family));
  }

  /** What no step has written. */
  List<Targets.Output> remaining() {
    List<Targets.Output> remaining = new ArrayList<>();
    for (Targets.Output output : outputs) {
      IntList positions = new IntList();
      IntList nodes = new IntList();
      for (int i = 0; i < output.nodes().length; i++) {
        int node = output.nodes()[i];
        Family family = families.of(node);
        Destination done = written.contains(family) ? destinations.get(family) : null;
        if (done == null
            || done.array() != output.port().number()
            || done.positions()[families.laneOf(node)] != output.positions()[i]) {
          positions.add(output.positions()[i]);
          nodes.add(node);
        }
      }
      remaining.add(
          new Targets.Output(output.port(), output.length(), positions.toArray(), nodes.toArray()));
    }
    return remaining;
  }
}
