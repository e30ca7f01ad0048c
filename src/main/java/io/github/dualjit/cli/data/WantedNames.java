package io.github.dualjit.cli.data;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The headings and column numbers that may be asked for, by which a header is known. */
final class WantedNames {
  private final Set<String> spelled = new HashSet<>();
  private final Set<String> lowered = new HashSet<>();
  private int numbers;

  WantedNames(Collection<String> names) {
    for (String name : names) {
      if (Cell.parse(name) == null) {
        spelled.add(Headings.normalize(name));
        lowered.add(Headings.normalize(name).toLowerCase(Locale.ROOT));
      } else {
        numbers++;
      }
    }
  }

  int count() {
    return lowered.size();
  }

  /** Whether so many columns go by number that the names may all be parameters. */
  boolean goByNumber() {
    return numbers >= 2;
  }

  /** The columns whose headings resemble a name. */
  List<Integer> columnsIn(Header header) {
    return IntStream.range(0, header.width())
        .filter(column -> nameOf(header.headings().get(column)) != null)
        .boxed()
        .toList();
  }

  /** How many different names the header has. */
  int countIn(Header header) {
    return (int)
        header.headings().stream().map(this::nameOf).filter(Objects::nonNull).distinct().count();
  }

  boolean isAnySpelledIn(Header header) {
    return !Collections.disjoint(spelled, header.headings());
  }

  private @Nullable String nameOf(String heading) {
    for (String form :
        List.of(heading, Headings.withoutUnit(heading), Headings.quantity(heading))) {
      String name = form.toLowerCase(Locale.ROOT);
      if (lowered.contains(name)) {
        return name;
      }
    }
    return null;
  }
}
