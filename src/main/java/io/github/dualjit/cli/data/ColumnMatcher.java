package io.github.dualjit.cli.data;

import io.github.dualjit.tree.Names;
import java.util.Collection;
import java.util.HashSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/** Gives a formula's names their columns in one file, by heading. */
public final class ColumnMatcher {
  private final DataFile file;
  private final Collection<String> names;
  private final Collection<Integer> named;
  private final Consumer<String> notes;
  private final Set<Integer> matched = new HashSet<>();

  /**
   * Starts with nothing matched.
   *
   * @param names all of the formula's, each of which keeps a heading that spells it exactly
   * @param named the columns that {@code --column} took, whose headings no longer count
   * @param notes is told of each match that is not exact
   */
  public ColumnMatcher(
      DataFile file, Collection<String> names, Collection<Integer> named, Consumer<String> notes) {
    this.file = file;
    this.names = names;
    this.named = named;
    this.notes = notes;
  }

  /** The column whose heading is the name, or resembles it and is nobody else's. */
  public OptionalInt match(String name) {
    return take(name, file.resembling(name));
  }

  /** As {@link #match}, but {@code a} never takes a column {@code A}. */
  public OptionalInt matchInSameCase(String name) {
    return take(name, file.resembling(name, false));
  }

  private OptionalInt take(String name, OptionalInt found) {
    if (found.isEmpty() || named.contains(found.getAsInt())) {
      return OptionalInt.empty();
    }
    String heading = file.headings().get(found.getAsInt());
    if (!heading.equals(name)) {
      if (names.contains(heading) || matched.contains(found.getAsInt())) {
        return OptionalInt.empty(); // as in T = a*t, where only T is a heading
      }
      notes.accept("took " + Names.quote(name) + " for " + file.describe(found.getAsInt()));
    }
    matched.add(found.getAsInt());
    return found;
  }
}
