package io.github.dualjit.cli.inputs;

import io.github.dualjit.cli.data.DataTable;
import io.github.dualjit.cli.data.DataTable.Gap;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Statement;
import io.github.dualjit.tree.Statement.Declare;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Refuses a left-out row if the rows below it would move up against other data. */
final class Alignment {
  private record Source(Declare array, String origin, List<Gap> gaps) {}

  private final Map<String, Source> sources = new LinkedHashMap<>();

  /** Notes an array that has all its rows, unless a table gave it. */
  void add(Declare array, String origin) {
    sources.putIfAbsent(array.name(), new Source(array, origin, List.of()));
  }

  void add(Declare array, String origin, DataTable table) {
    sources.put(array.name(), new Source(array, origin, table.gaps()));
  }

  void check(List<Statement> model) {
    List<Source> gapped = sources.values().stream().filter(s -> !s.gaps.isEmpty()).toList();
    if (gapped.isEmpty()) {
      return;
    }
    Axes axes = new Axes(model);
    for (Source source : gapped) {
      Optional<String> pointer = axes.pointerInto(source.array.name());
      if (pointer.isPresent()) {
        String name = Names.quote(pointer.get());
        throw fault(
            source,
            source.gaps.get(0),
            "change the rows that " + name + " points to",
            "delete the row and renumber " + name);
      }
      sources.values().forEach(other -> compare(source, other, axes));
    }
  }

  private static void compare(Source source, Source other, Axes axes) {
    for (int axis = 0; axis < other.array.dimensions().size(); axis++) {
      if (!axes.areInStep(source.array.name(), other.array.name(), axis)) {
        continue;
      }
      List<Gap> theirs = axis == 0 ? other.gaps : List.of();
      for (int i = 0; i < source.gaps.size(); i++) {
        Gap gap = source.gaps.get(i);
        // If theirs comes first, it is reported in its own turn.
        if (i >= theirs.size() || gap.row() < theirs.get(i).row()) {
          throw fault(
              source,
              gap,
              ("pair the rows below with the wrong ones of " + Names.quote(other.array.name()))
                  + (" from " + other.origin),
              "delete the row from both, or make them columns of one table, with one length");
        }
        if (gap.row() != theirs.get(i).row()) {
          break;
        }
      }
    }
  }

  private static IllegalArgumentException fault(Source source, Gap gap, String harm, String mend) {
    return new IllegalArgumentException(
        (source.origin + ", line " + gap.line() + ": a value is missing, and leaving the row out")
            + (" of " + Names.quote(source.array.name()) + " would " + harm)
            + ("; fill it in, or " + mend));
  }
}
