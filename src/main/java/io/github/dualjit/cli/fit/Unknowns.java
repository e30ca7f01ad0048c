package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.Bounds;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.tree.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the options say about each number that is fitted.
 *
 * @param start inside the bounds; ones if there was no {@code --start}
 * @param bounds equal ends hold a group's entry that {@code --param} fixes
 * @param fixed all that {@code --param} fixes, by name
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Unknowns(
    List<String> names,
    double[] start,
    boolean hasStart,
    Bounds.Ends bounds,
    Map<String, Double> fixed) {
  static Unknowns of(
      Problem problem, Assignments start, Assignments param, Bounds option, Terminal terminal) {
    List<String> names = problem.unknowns();
    List<String> all = Stream.concat(names.stream(), problem.held().keySet().stream()).toList();
    for (Assignments given : List.of(start, param)) {
      given.requireAmong(all, "is not in the equation, whose parameters are");
      given.requireFinite();
    }
    for (String name : param.names()) {
      if (start.names().contains(name)) {
        throw param.fault(Names.quote(name) + " is in --start too; it is either held or fitted");
      }
    }
    boolean hasStart = !start.names().isEmpty();
    Bounds.Ends bounds = option.of(names);
    Map<String, Double> fixed = new LinkedHashMap<>(problem.held());
    double[] values = new double[names.size()];
    for (int j = 0; j < values.length; j++) {
      String name = names.get(j);
      OptionalDouble held = param.valueOf(name);
      if (held.isPresent()) {
        fixed.put(name, held.getAsDouble());
        values[j] = held.getAsDouble();
        bounds.lower()[j] = values[j];
        bounds.upper()[j] = values[j];
      } else if (hasStart && start.valueOf(name).isEmpty()) {
        throw start.fault(
            "there is no value for "
                + name
                + "; "
                + Names.stem(name)
                + "=1 starts every group that has none of its own");
      } else {
        values[j] = start.valueOf(name).orElse(1);
      }
    }
    if (fixed.size() == all.size()) {
      throw param.fault("it holds every parameter, so there is nothing to fit");
    }
    return new Unknowns(
        names,
        hasStart ? bounds.admit(values, names, terminal) : bounds.clamp(values),
        hasStart,
        bounds,
        fixed);
  }

  /** The places of those that {@code --param} does not fix. */
  int[] fitted() {
    return IntStream.range(0, names.size()).filter(j -> !fixed.containsKey(names.get(j))).toArray();
  }
}
