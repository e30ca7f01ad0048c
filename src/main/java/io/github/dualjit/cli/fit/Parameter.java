package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.data.LabelColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name of the equation that is fitted.
 *
 * @param name as the parsed equation spells it
 * @param groups its rows' labels, or null if it is one number
 * @param offset the place of its first number among the unknowns
 */
record Parameter(String name, @Nullable LabelColumn groups, int offset) {
  String stem() {
    return Grouping.of(name).map(Grouping::stem).orElse(name);
  }

  /** The names of its results. */
  List<String> unknowns() {
    return groups == null
        ? List.of(name)
        : groups.names().stream().map(label -> stem() + "[" + label + "]").toList();
  }

  int size() {
    return groups == null ? 1 : groups.names().size();
  }

  /** The unknown that it stands for on a row. */
  int unknownAt(int row) {
    return groups == null ? offset : offset + groups.ofRow()[row];
  }
}
