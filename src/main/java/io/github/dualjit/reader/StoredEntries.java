package io.github.dualjit.reader;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.loop.Affine;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The entries of one array that some commands store, where their subscripts are regular. */
final class StoredEntries {
  /** Comparing more lattices than this with each other would take too long. */
  private static final int MOST_LATTICES = 200;

  /** The entries of one store: from the least to the greatest, at multiples of a spacing. */
  private record Lattice(long least, long greatest, long spacing) {}

  /** Whether each store has such subscripts, and meets neither itself nor another. */
  boolean areDistinct = true;

  /** Whether every one of the stores is sure to be made. */
  boolean areSure = true;

  /** Whether the commands also read the array, or add into it. */
  boolean hasOtherUses;

  long count;

  private final Graph graph;
  private final Storage array;
  private final List<Lattice> lattices = new ArrayList<>();
  private final Set<Long> singles = new HashSet<>();

  /** The steps of each enclosing loop, by its index. */
  private final Map<Integer, Long> loops = new HashMap<>();

  StoredEntries(Graph graph, Storage array) {
    this.graph = graph;
    this.array = array;
  }

  long length() {
    return Arrays.stream(array.dimensions).mapToLong(graph::whole).reduce(1, (a, b) -> a * b);
  }

  boolean coverAll() {
    return areDistinct && areSure && count == length();
  }

  void add(Command command) {
    add(command, true);
  }

  private void add(Command command, boolean isSure) {
    Access access = command instanceof Load load ? load.from() : Commands.target(command);
    if (command instanceof Loop loop) {
      int to = loop.range().to();
      loops.put(loop.index(), graph.isWholeConstant(to) ? graph.whole(to) : -1);
      loop.body().forEach(inner -> add(inner, isSure && !loop.range().stops()));
      loops.remove(loop.index());
    } else if (access == null) {
      Commands.bodies(command).forEach(arm -> arm.forEach(inner -> add(inner, false)));
    } else if (access.storage().equals(array) && command instanceof Store) {
      areSure &= isSure;
      areDistinct = areDistinct && addStore(access);
    } else {
      hasOtherUses |= access.storage().equals(array);
    }
  }

  private boolean addStore(Access to) {
    Map<Integer, Long> strides = new HashMap<>();
    long least = 0;
    long scale = 1;
    for (int i = to.subscripts().length - 1; i >= 0; i--) {
      Affine form = Affine.of(graph, to.subscripts()[i]);
      for (Map.Entry<Integer, Long> term : form.terms().entrySet()) {
        strides.merge(term.getKey(), scale * term.getValue(), Long::sum);
      }
      least += scale * form.constant();
      scale *= graph.whole(array.dimensions[i]);
    }
    if (!strides.keySet().equals(loops.keySet()) || loops.containsValue(-1L)) {
      return false;
    }
    List<Integer> indices = new ArrayList<>(strides.keySet());
    indices.sort(Comparator.comparingLong(index -> Math.abs(strides.getOrDefault(index, 0L))));
    long span = 0;
    long spacing = 0;
    long entries = 1;
    for (int index : indices) {
      long stride = strides.getOrDefault(index, 0L);
      long steps = loops.getOrDefault(index, 0L);
      if (Math.abs(stride) <= span || Math.abs(stride) > Integer.MAX_VALUE) {
        return false;
      }
      least += Math.min(0, stride * (steps - 1));
      span += Math.abs(stride) * (steps - 1);
      spacing = gcd(spacing, Math.abs(stride));
      entries *= steps;
    }
    count += entries;
    return isNew(new Lattice(least, least + span, spacing));
  }

  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }

  private boolean isNew(Lattice own) {
    if (lattices.size() > MOST_LATTICES
        || lattices.stream().anyMatch(other -> mayMeet(own, other))) {
      return false;
    }
    if (own.spacing == 0) {
      return singles.add(own.least);
    }
    lattices.add(own);
    return singles.stream().noneMatch(entry -> mayMeet(own, new Lattice(entry, entry, 0)));
  }

  private static boolean mayMeet(Lattice a, Lattice b) {
    return a.least <= b.greatest
        && b.least <= a.greatest
        && (a.least - b.least) % gcd(a.spacing, b.spacing) == 0;
  }
}
