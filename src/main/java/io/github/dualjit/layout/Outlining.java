package io.github.dualjit.layout;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.program.Line.Order;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Loop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Moves items into steps of their own, until every step is short enough for a method. */
final class Outlining {
  private final int budget;
  private final boolean separatesLanes;

  /**
   * Prepares to cut steps of about {@code budget} lines.
   *
   * @param separatesLanes whether each loop over lanes gets a step, where C2 best vectorizes it
   */
  Outlining(int budget, boolean separatesLanes) {
    this.budget = budget;
    this.separatesLanes = separatesLanes;
  }

  /** Each outermost loop gets a step, so that HotSpot compiles it apart from what runs once. */
  List<Item> top(List<Item> items) {
    List<Item> result = new ArrayList<>();
    for (Item item : items) {
      Item packed = pack(item);
      result.add(isLoop(packed) ? call(packed) : packed);
    }
    return fit(result, budget);
  }

  private static boolean isLoop(Item item) {
    return item instanceof Item.Run run && run.command() instanceof Loop;
  }

  private static Item call(Item item) {
    return new Item.Call(List.of(item));
  }

  /** Whether there is a loop over strips among these items. */
  private static boolean holdsLanes(List<Item> items) {
    for (Item item : items) {
      if (item instanceof Item.Run run && isLoop(run)) {
        for (Item inner : run.bodies().get(0)) {
          if (isOverLanes(inner)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean isOverLanes(Item item) {
    return item instanceof Item.Run run
        && run.command() instanceof Loop loop
        && loop.range().order() == Order.INDEPENDENT;
  }

  private Item pack(Item item) {
    if (!(item instanceof Item.Run run) || run.bodies().isEmpty()) {
      return item;
    }
    int room =
        budget
            - Item.Run.of(run.command(), Collections.nCopies(run.bodies().size(), List.of()))
                .size();
    List<List<Item>> bodies = new ArrayList<>();
    for (List<Item> body : run.bodies()) {
      List<Item> packed = new ArrayList<>();
      for (Item inner : body) {
        packed.add(pack(inner));
      }
      if (separatesLanes && run.command() instanceof Branch && holdsLanes(body)) {
        // C2 gives up some of its work on a method's scalar loops if it has many more beside them.
        packed = List.of(new Item.Call(fit(packed, budget)));
      }
      bodies.add(fit(packed, room / run.bodies().size()));
    }
    if (!(run.command() instanceof Loop loop) || loop.range().order() != Order.INDEPENDENT) {
      return Item.Run.of(run.command(), bodies);
    }
    // A body that has been cut passes values through slots, so its steps must take turns.
    boolean isCut = !bodies.get(0).isEmpty() && bodies.get(0).get(0) instanceof Item.Call;
    Item result = Item.Run.of(isCut ? loop.with(loop.range().in(Order.ASCENDING)) : loop, bodies);
    return separatesLanes ? call(result) : result;
  }

  /** Takes out the loops first, since their calls cost least, and then cuts what is left. */
  private List<Item> fit(List<Item> items, int room) {
    List<Item> result = new ArrayList<>(items);
    int size = Item.sizeOf(result);
    for (int i = 0; i < result.size() && size > room; i++) {
      if (isLoop(result.get(i))) {
        size -= result.get(i).size();
        result.set(i, call(result.get(i)));
        size += result.get(i).size();
      }
    }
    while (size > room && !(result.size() <= 1 && size <= call(new Item.Compute(NONE)).size())) {
      result = cut(result);
      size = Item.sizeOf(result);
    }
    return result;
  }

  private List<Item> cut(List<Item> items) {
    List<Item> calls = new ArrayList<>();
    List<Item> piece = new ArrayList<>();
    int size = 0;
    for (Item item : items) {
      if (!piece.isEmpty() && size + item.size() > budget) {
        calls.add(new Item.Call(piece));
        piece = new ArrayList<>();
        size = 0;
      }
      piece.add(item);
      size += item.size();
    }
    calls.add(new Item.Call(piece));
    return calls;
  }
}
