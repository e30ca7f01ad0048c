package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.loop.Affine;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes slots, and tells what can be known about two of them without data. */
final class Slots {
  final Space outputs;
  private final Values values;
  private final Graph graph;
  private final Wholes wholes;
  private final Map<List<Object>, Integer> families = new HashMap<>();
  private final Map<List<Object>, Slot> known = new HashMap<>();
  private final Map<Integer, Slot> bySymbol = new HashMap<>();
  private final Map<Storage, Space> views = new HashMap<>();
  private int spaces;

  Slots(Routine routine) {
    values = routine.values();
    graph = values.graph;
    wholes = values.wholes;
    for (Storage array : routine.variables()) {
      views.put(array, new Space(Space.Kind.VARIABLES, spaces++, array.offset, array.dimensions));
    }
    int[] unknownLength = {NONE};
    outputs = new Space(Space.Kind.OUTPUTS, spaces++, wholes.of(0), unknownLength);
    views.put(routine.outputs(), outputs);
  }

  Space newVertices(int... dimensions) {
    return new Space(Space.Kind.VERTICES, spaces++, wholes.of(0), dimensions);
  }

  /** That of a variable or an output. */
  Slot of(Access access) {
    return of(Objects.requireNonNull(views.get(access.storage())), NONE, access.subscripts());
  }

  Slot of(Space space, int guard, int... subscripts) {
    int number = subscripts.length == 0 ? wholes.of(0) : subscripts[0];
    for (int i = 1; i < subscripts.length; i++) {
      number = wholes.add(wholes.multiply(number, space.dimensions[i]), subscripts[i]);
    }
    number = wholes.add(space.offset, number);
    Affine form = Affine.of(graph, number);
    List<Object> kin =
        List.of(space.kind == Space.Kind.VARIABLES ? space.kind : space, form.terms());
    families.putIfAbsent(kin, families.size());
    int family = families.get(kin);
    List<Object> key = List.of(space, family, form.constant(), guard);
    Slot slot = known.get(key);
    if (slot == null) {
      slot = new Slot(space, subscripts, guard, number, family, form.constant(), values.newReal());
      known.put(key, slot);
      bySymbol.put(slot.symbol, slot);
    }
    return slot;
  }

  @Nullable Slot withSymbol(int leaf) {
    return bySymbol.get(leaf);
  }

  /** The slot, present only where a further condition holds. */
  Slot guarded(Slot slot, int condition) {
    return of(slot.space, both(slot.guard, condition), slot.subscripts);
  }

  /** The condition that both hold, which is none if they always do. */
  int both(int a, int b) {
    int both = values.builder.both(a, b);
    return both != NONE && graph.isConstant(both) && graph.value(both) != 0 ? NONE : both;
  }

  /** Whether one variable stands at or after another at every step. */
  boolean neverPrecedes(Slot a, Slot b) {
    if (!a.space.equals(b.space)) {
      return a.space.rank > b.space.rank;
    }
    for (int i = 0; i < a.subscripts.length; i++) {
      Affine gap = Affine.difference(graph, a.subscripts[i], b.subscripts[i]);
      if (!gap.isConstant() || gap.constant() != 0) {
        return gap.isConstant() && gap.constant() > 0;
      }
    }
    return true;
  }

  /** The condition that two slots are the same variable, or none if they never are. */
  int coincidence(Slot a, Slot b) {
    if (!a.space.equals(b.space)) {
      return NONE;
    }
    int equal = wholes.truth(true);
    for (int i = 0; i < a.subscripts.length; i++) {
      Affine gap = Affine.difference(graph, a.subscripts[i], b.subscripts[i]);
      if (!gap.isConstant()) {
        equal = values.builder.both(equal, wholes.equal(a.subscripts[i], b.subscripts[i]));
      } else if (gap.constant() != 0) {
        return NONE;
      }
    }
    return equal;
  }
}
