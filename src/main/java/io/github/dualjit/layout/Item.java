package io.github.dualjit.layout;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Commands;
import java.util.List;

/** A command, or the computation of a node, in its final order. */
sealed interface Item {
  /** About how many lines it takes in its own step. */
  int size();

  record Compute(int node) implements Item {
    @Override
    public int size() {
      return 1;
    }
  }

  /** A command, with the items of each of its bodies. */
  record Run(Command command, List<List<Item>> bodies, int size) implements Item {
    static Run of(Command command, List<List<Item>> bodies) {
      int size = 2 + 3 * Commands.results(command).length * bodies.size();
      for (List<Item> body : bodies) {
        size += Item.sizeOf(body);
      }
      return new Run(command, bodies, size);
    }
  }

  /** Items that make a step of their own. */
  record Call(List<Item> body) implements Item {
    @Override
    public int size() {
      return 3;
    }
  }

  static int sizeOf(List<Item> items) {
    int size = 0;
    for (Item item : items) {
      size += item.size();
    }
    return size;
  }
}
