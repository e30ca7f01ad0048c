package io.github.dualjit.loop;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Fixes each dimension of a model's array in which all stores have constant subscripts. The entries
 * of a row are then at constant distances, and C2 checks one index for all of them.
 */
public final class ConstantExtents extends CommandRewriter {
  private static final long VARIES = Long.MAX_VALUE;

  /** A longer dimension is left to the checks of binding. */
  private static final int LONGEST = 1024;

  private final Map<Storage, Storage> fixed = new HashMap<>();

  private ConstantExtents(Routine routine) {
    super(routine.values());
    Map<Storage, long[]> extents = new LinkedHashMap<>();
    for (Command command : Commands.all(routine.body())) {
      if (command instanceof Store store && store.to().storage().kind == Storage.Kind.SCRATCH) {
        int[] subscripts = store.to().subscripts();
        extents.putIfAbsent(store.to().storage(), new long[subscripts.length]);
        long[] known = extents.get(store.to().storage());
        for (int i = 0; i < known.length; i++) {
          boolean isConstant = graph.isWholeConstant(subscripts[i]);
          known[i] = Math.max(known[i], isConstant ? graph.whole(subscripts[i]) + 1 : VARIES);
        }
      }
    }
    for (Map.Entry<Storage, long[]> array : extents.entrySet()) {
      int[] dimensions = array.getKey().dimensions.clone();
      for (int i = 1; i < dimensions.length; i++) {
        long extent = array.getValue()[i];
        dimensions[i] = extent <= LONGEST ? values.wholes.of(extent) : dimensions[i];
      }
      fixed.put(array.getKey(), array.getKey().reshaped(dimensions));
    }
  }

  public static Routine of(Routine routine) {
    return routine.with(new ConstantExtents(routine).body(routine.body()));
  }

  @Override
  public Storage storage(Storage storage) {
    return fixed.getOrDefault(storage, storage);
  }
}
