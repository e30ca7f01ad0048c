package io.github.dualjit.sparse;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Brings gradients out of a branch. A slot of one arm is guarded by that arm's condition. */
final class MergedGradients {
  private final Values values;
  private final Slots slots;
  private final Branch branch;
  private final List<Merge> merges;
  private final Variation inside;
  private final Map<List<Integer>, Integer> known = new HashMap<>();

  MergedGradients(Values values, Slots slots, Branch given, List<List<Command>> arms) {
    this.values = values;
    this.slots = slots;
    merges = new ArrayList<>(given.merges());
    branch =
        new Branch(
            given.condition(), arms.get(0), arms.get(1), merges, given.label(), given.place());
    inside = new Variation(values.graph, List.of(branch));
  }

  /** With the merges that the gradients need. */
  Branch branch() {
    return branch;
  }

  List<Partial> of(List<Partial> then, List<Partial> otherwise) {
    Map<Slot, Partial> unmatched = new LinkedHashMap<>();
    for (Partial partial : otherwise) {
      unmatched.put(partial.slot(), partial);
    }
    List<Partial> merged = new ArrayList<>();
    for (Partial partial : then) {
      Partial other = unmatched.remove(partial.slot());
      merged.add(
          other == null
              ? fromArm(0, partial)
              : new Partial(partial.slot(), merge(partial.node(), other.node())));
    }
    for (Partial partial : unmatched.values()) {
      merged.add(fromArm(1, partial));
    }
    return merged;
  }

  private Partial fromArm(int arm, Partial partial) {
    Slot slot = partial.slot();
    int[] subscripts = slot.subscripts.clone();
    for (int i = 0; i < subscripts.length; i++) {
      subscripts[i] = inside.varies(subscripts[i]) ? export(arm, subscripts[i]) : subscripts[i];
    }
    int taken = arm == 0 ? branch.condition() : values.wholes.not(branch.condition());
    int guard = inside.varies(slot.guard) ? export(arm, slot.guard) : slots.both(taken, slot.guard);
    int node =
        values.graph.isConstant(partial.node()) ? partial.node() : export(arm, partial.node());
    return new Partial(slots.of(slot.space, guard, subscripts), node);
  }

  /** A leaf that is this node if one arm runs, and zero if the other does. */
  private int export(int arm, int node) {
    int zero = values.graph.isWhole(node) ? values.wholes.of(0) : values.builder.zero();
    return arm == 0 ? merge(node, zero) : merge(zero, node);
  }

  private int merge(int then, int otherwise) {
    List<Integer> key = List.of(then, otherwise);
    if (!known.containsKey(key)) {
      known.put(key, values.newLike(then));
      merges.add(new Merge(known.get(key), then, otherwise));
    }
    return known.get(key);
  }
}
