package io.github.dualjit.reader;

import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.HashMap;
import java.util.Map;

/** Copies commands with other arrays in the place of some. */
class ArrayRenaming extends CommandRewriter {
  private final Map<Storage, Storage> names = new HashMap<>();

  ArrayRenaming(Values values) {
    super(values);
  }

  /** Returns the new one. */
  final Storage rename(Storage old, Storage array) {
    names.put(old, array);
    return array;
  }

  @Override
  public final Storage storage(Storage storage) {
    return names.getOrDefault(storage, storage);
  }
}
