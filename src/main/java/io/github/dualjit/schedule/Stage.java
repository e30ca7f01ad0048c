package io.github.dualjit.schedule;

import io.github.dualjit.graph.IntList;
import java.util.ArrayList;
import java.util.List;

/** What one step will compute: some scalars, or some families with equally many lanes. */
final class Stage {
  /** A scalar to be written to an array. */
  record Store(int array, int index, int node) {}

  final IntList scalars = new IntList();

  /** Each store, with how many scalars come before it. */
  final List<Store> stores = new ArrayList<>();

  final IntList storePlaces = new IntList();
  final List<Family> members = new ArrayList<>();

  boolean isEmpty() {
    return scalars.isEmpty() && stores.isEmpty() && members.isEmpty();
  }
}
