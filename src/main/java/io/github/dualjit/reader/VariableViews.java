package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Port;
import io.github.dualjit.loop.Affine;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Storage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Cuts the point into the arrays that the code takes it for, which are then known to be apart. */
final class VariableViews extends ArrayRenaming {
  /** So few variables, if all are read at constant subscripts, are each a number by itself. */
  private static final int MOST_SCALARS = 16;

  private final Entries entries;
  private final TreeMap<Integer, Storage> views = new TreeMap<>();

  VariableViews(Reading reading, List<Command> body) {
    super(reading.values);
    entries = reading.entries;
    int count = (int) graph.whole(entries.point.dimensions[0]);
    TreeMap<Integer, Integer> stretches = new TreeMap<>();
    for (Command command : Commands.all(body)) {
      if (command instanceof Load load
          && load.from().storage().equals(entries.point)
          && !(graph.isWholeConstant(load.from().subscripts()[0]) && load.from().guard() == NONE)) {
        int[] reach = reachOf(load);
        stretches.merge(reach[0], reach[1] + 1, Math::max);
      }
    }
    for (int i = 0; stretches.isEmpty() && count <= MOST_SCALARS && i < count; i++) {
      views.put(i, Storage.view("x[" + i + "]", Port.POINT.number(), values.wholes.of(i)));
    }
    if (views.isEmpty()) {
      cut(stretches, count);
    }
  }

  private int[] reachOf(Load load) {
    return Objects.requireNonNull(entries.reaches.get(load.value()));
  }

  private void cut(SortedMap<Integer, Integer> stretches, int count) {
    TreeSet<Integer> cuts = new TreeSet<>(List.of(0, count));
    int end = 0;
    for (Map.Entry<Integer, Integer> stretch : stretches.entrySet()) {
      if (stretch.getKey() >= end) {
        cuts.addAll(List.of(end, stretch.getKey()));
      }
      end = Math.max(end, stretch.getValue());
    }
    cuts.add(Math.min(end, count));
    for (int start : cuts.headSet(count)) {
      int length = Objects.requireNonNull(cuts.higher(start)) - start;
      views.put(
          start,
          Storage.view(
              start == 0 ? "x" : "x" + start,
              Port.POINT.number(),
              values.wholes.of(start),
              values.wholes.of(length)));
    }
  }

  List<Storage> all() {
    return List.copyOf(views.values());
  }

  @Override
  protected void copy(Command command, List<Command> into) {
    if (!(command instanceof Load load && load.from().storage().equals(entries.point))) {
      super.copy(command, into);
      return;
    }
    Map.Entry<Integer, Storage> view = Objects.requireNonNull(views.floorEntry(reachOf(load)[0]));
    Access from = load.from().in(view.getValue());
    int subscript =
        Affine.of(graph, values.wholes.plus(from.subscripts()[0], -view.getKey()))
            .without(NONE, 1, values.wholes);
    into.add(
        new Load(
            load.value(), view.getValue().dimensions.length == 0 ? from.at() : from.at(subscript)));
  }
}
