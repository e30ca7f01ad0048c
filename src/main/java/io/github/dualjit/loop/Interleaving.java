package io.github.dualjit.loop;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Reduce;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Makes one array of those whose entries are gathered together, such as a camera's numbers and
 * their partials. A gather then needs one address and one range check, and touches few cache lines.
 */
public final class Interleaving extends CommandRewriter {
  /** The array that another has become a column of. */
  private record Column(Storage table, int number) {}

  private final Map<Storage, Allocate> allocations = new HashMap<>();
  private final Map<Storage, Integer> homes = new HashMap<>();
  private final Set<Storage> apart = new HashSet<>();
  private final Map<Storage, Column> columns = new HashMap<>();
  private final Set<Storage> allocated = new HashSet<>();
  private final List<List<Command>> bodies = new ArrayList<>();

  private Interleaving(Values values) {
    super(values);
  }

  /** Takes a routine before it is vectorized. The {@code kept} arrays are read from outside. */
  public static Routine of(Routine routine, List<Storage> kept) {
    Interleaving pass = new Interleaving(routine.values());
    pass.apart.addAll(kept);
    pass.survey(routine.body());
    for (List<Command> body : pass.bodies) {
      pass.joinGathered(body);
    }
    return pass.columns.isEmpty() ? routine : routine.with(pass.body(routine.body()));
  }

  private void survey(List<Command> body) {
    int home = bodies.size();
    bodies.add(body);
    for (Command command : body) {
      if (command instanceof Allocate allocate && isPlain(allocate.storage())) {
        if (allocations.put(allocate.storage(), allocate) != null) {
          apart.add(allocate.storage());
        }
        homes.put(allocate.storage(), home);
      } else if (command instanceof AddTo add) {
        // Threads would each have to copy the whole table.
        apart.add(add.to().storage());
      } else if (command instanceof Reduce reduce) {
        apart.add(reduce.from().storage());
      }
      for (List<Command> inner : Commands.bodies(command)) {
        survey(inner);
      }
    }
  }

  private boolean isPlain(Storage array) {
    for (int length : array.dimensions) {
      if (values.isCapacity(length)) {
        return false;
      }
    }
    return array.kind == Storage.Kind.SCRATCH && !array.isMutable;
  }

  private void joinGathered(List<Command> body) {
    BitSet indices = new BitSet();
    for (Command command : body) {
      if (command instanceof Load load && load.from().storage().isWhole()) {
        indices.set(load.value());
      }
    }
    Variation gathered = new Variation(graph, indices);
    Map<List<Object>, Set<Storage>> groups = new LinkedHashMap<>();
    for (Command command : body) {
      if (command instanceof Load load
          && allocations.containsKey(load.from().storage())
          && gathered.anyVaries(load.from().subscripts())) {
        List<Object> key = groupOf(load.from());
        groups.putIfAbsent(key, new LinkedHashSet<>());
        groups.get(key).add(load.from().storage());
      }
    }
    for (Set<Storage> group : groups.values()) {
      group.removeAll(apart);
      if (group.size() > 1) {
        join(group);
      }
    }
  }

  /** Equal for the same entry of arrays that have one shape and one life. */
  private List<Object> groupOf(Access access) {
    Storage array = access.storage();
    List<Object> key = access.key();
    key.set(0, Objects.requireNonNull(homes.get(array)));
    key.add(Objects.requireNonNull(allocations.get(array)).zeroed());
    for (int length : array.dimensions) {
      key.add(length);
    }
    return key;
  }

  private void join(Set<Storage> group) {
    Storage first = group.iterator().next();
    int[] dimensions = IntList.joined(first.dimensions, new int[] {values.wholes.of(group.size())});
    Storage table = Storage.of(first.name + "+", Storage.Kind.SCRATCH, dimensions);
    int number = 0;
    for (Storage array : group) {
      columns.put(array, new Column(table, number++));
      apart.add(array);
    }
  }

  @Override
  public Access access(Access access) {
    Column column = columns.get(access.storage());
    return column == null
        ? access
        : access
            .in(column.table)
            .at(IntList.joined(access.subscripts(), new int[] {values.wholes.of(column.number)}));
  }

  @Override
  protected void copy(Command command, List<Command> into) {
    if (command instanceof Allocate allocate && columns.containsKey(allocate.storage())) {
      Storage table = columns.get(allocate.storage()).table;
      if (allocated.add(table)) {
        into.add(new Allocate(table, allocate.zeroed()));
      }
    } else {
      super.copy(command, into);
    }
  }
}
