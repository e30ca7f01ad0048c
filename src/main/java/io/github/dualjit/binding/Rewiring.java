package io.github.dualjit.binding;

import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Listing;
import io.github.dualjit.routine.ListingReader;
import io.github.dualjit.routine.ListingWriter;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives a method other inputs or fewer outputs, by copies around its routine. */
final class Rewiring extends CommandRewriter {
  private final ListingReader method;
  private final Routine routine;
  private final Wholes wholes;
  private final Map<Storage, Storage> copies = new HashMap<>();
  private final List<Command> body = new ArrayList<>();

  Rewiring(ListingReader method) {
    super(method.routine.values());
    this.method = method;
    routine = method.routine;
    wholes = values.wholes;
    body.add(routine.body().get(0));
  }

  @Override
  public Storage storage(Storage storage) {
    return copies.getOrDefault(storage, storage);
  }

  private Storage replace(Storage view) {
    Storage copy = Storage.of(view.name, Storage.Kind.SCRATCH, view.dimensions);
    copies.put(view, copy);
    body.add(new Allocate(copy, false));
    return copy;
  }

  private void copyRoutine() {
    body.addAll(body(routine.body().subList(1, routine.body().size())));
  }

  Listing outputs(int from, int to) {
    Storage all = replace(routine.outputs());
    copyRoutine();
    Storage some =
        Storage.view("outputs", routine.outputs().array, wholes.of(0), wholes.of(to - from));
    copy(all, from, some, 0, to - from);
    return ListingWriter.write(new Routine(values, body, some, routine.variables()), method.lines);
  }

  Listing inputs(
      List<String> oldVariables,
      List<String> oldParameters,
      List<String> variables,
      List<String> parameters) {
    int zero = wholes.of(0);
    Storage x = Storage.view("x", Port.POINT.number(), zero, wholes.of(variables.size()));
    Storage p = Storage.view("p", Port.PARAMETERS.number(), zero, wholes.of(parameters.size()));
    // A parameter's position is after those of the variables, and a gap.
    Map<String, Integer> positions = new HashMap<>();
    for (String name : variables) {
      positions.put(name, positions.size());
    }
    for (String name : parameters) {
      positions.put(name, positions.size() + 1);
    }
    for (Storage view : method.arrays) {
      if (view.isInput() && view.kind == Storage.Kind.VIEW) {
        int start = (int) graph.whole(view.offset);
        int[] sources = new int[CodeForm.lengthOf(view, graph)];
        for (int i = 0; i < sources.length; i++) {
          String name = (view.isViewOf(Port.POINT) ? oldVariables : oldParameters).get(start + i);
          sources[i] = Objects.requireNonNull(positions.get(name), name);
        }
        fill(replace(view), sources, x, p, variables.size() + 1);
      }
    }
    copyRoutine();
    return ListingWriter.write(
        new Routine(values, body, routine.outputs(), List.of(x)), method.lines);
  }

  private void fill(Storage copy, int[] sources, Storage x, Storage p, int firstParameter) {
    for (int from = 0, to = 1; from < sources.length; to++) {
      if (to == sources.length || sources[to] != sources[to - 1] + 1) {
        boolean isParameter = sources[from] >= firstParameter;
        int start = sources[from] - (isParameter ? firstParameter : 0);
        copy(isParameter ? p : x, start, copy, from, to - from);
        from = to;
      }
    }
  }

  private void copy(Storage source, int from, Storage target, int to, int count) {
    Range range = values.newRange(wholes.of(0), wholes.of(count));
    List<Command> step = count == 1 ? body : new ArrayList<>();
    int index = count == 1 ? wholes.of(0) : range.index();
    int value = values.load(Access.of(source, wholes.plus(index, from)), step);
    step.add(
        new Store(
            target.dimensions.length == 0
                ? Access.of(target)
                : Access.of(target, wholes.plus(index, to)),
            value));
    if (count != 1) {
      body.add(Loop.of(range, step));
    }
  }
}
