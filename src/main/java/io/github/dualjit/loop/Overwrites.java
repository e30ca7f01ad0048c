package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the loads of a body whose entries a later command of it may write. */
final class Overwrites {
  private static final int MOST_COMPARED = 32;

  private Overwrites() {}

  /** Returns their leaves. {@code lanes} says what differs between the steps that run together. */
  static BitSet in(List<Command> body, Graph graph, Variation lanes) {
    BitSet overwritten = new BitSet();
    Map<Storage, List<Access>> later = new HashMap<>();
    Set<Storage> anywhere = new HashSet<>();
    for (int i = body.size() - 1; i >= 0; i--) {
      Command command = body.get(i);
      Access target = Commands.target(command);
      if (target != null) {
        later.putIfAbsent(target.storage(), new ArrayList<>());
        later.get(target.storage()).add(target);
      } else if (command instanceof Load load) {
        Storage storage = load.from().storage();
        List<Access> writes = later.getOrDefault(storage, List.of());
        boolean meets = anywhere.contains(storage) || writes.size() > MOST_COMPARED;
        for (int k = 0; k < writes.size() && !meets; k++) {
          meets = !Footprint.areApart(load.from(), writes.get(k), graph, lanes);
        }
        overwritten.set(load.value(), meets && (storage.isMutable || storage.isDerivative));
      } else {
        anywhere.addAll(new Footprint(List.of(command)).writes.keySet());
      }
    }
    return overwritten;
  }
}
