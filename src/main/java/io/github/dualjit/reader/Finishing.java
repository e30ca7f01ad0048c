package io.github.dualjit.reader;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.DataArray;
import io.github.dualjit.loop.Pruning;
import io.github.dualjit.reader.classes.Unreadable;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Listing;
import io.github.dualjit.routine.ListingWriter;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes a model of what has been read: drops what is dead, and refuses poison that is not. */
final class Finishing {
  private final Reading reading;
  private final Storage outputs;

  Finishing(Reading reading, Storage outputs) {
    this.reading = reading;
    this.outputs = outputs;
  }

  Binding model() {
    List<Command> all = new ArrayList<>(reading.emitter.prelude);
    all.addAll(reading.emitter.top.commands);
    List<Command> live = prune(all);
    List<Command> body = new ScalarPromotion(reading).body(live);
    body = prune(new ArrayVersions(reading.values).split(body, Set.of()));
    body = prune(new SingleAssignment(reading.values, outputs).apply(body));
    Map<String, DataArray> data = requireSound(body, live);
    VariableViews views = new VariableViews(reading, body);
    Listing listing =
        ListingWriter.write(
            new Routine(reading.values, views.body(body), outputs, views.all()), reading.lines);
    try {
      return Binding.ofCode(listing, data, null, List.of(), reading.reader.caps);
    } catch (IllegalArgumentException e) {
      throw new Unreadable(
          String.valueOf(e.getMessage()), "make the method smaller, or raise the limit");
    }
  }

  private List<Command> prune(List<Command> given) {
    List<Command> body = given;
    for (UnreadStarts starts = null; starts == null || starts.hasDropped; ) {
      List<Command> live = Pruning.of(reading.graph, body, List.of(reading.emitter.failures));
      starts = new UnreadStarts(live);
      body = starts.body(live);
    }
    return body;
  }

  /** Returns the data that is used. Takes the body also as it was before its arrays were split. */
  private Map<String, DataArray> requireSound(List<Command> body, List<Command> whole) {
    Map<String, DataArray> data = new LinkedHashMap<>();
    for (Command command : Commands.all(body)) {
      if (command instanceof Load load) {
        Cause poison = reading.origins.poisonOf(load.value());
        if (poison != null) {
          throw new Refusal(poison);
        }
        String name = load.from().storage().name;
        Optional.ofNullable(reading.data.get(name)).ifPresent(array -> data.put(name, array));
      }
    }
    for (StaleReads.Source source : reading.stale) {
      if (data.containsKey(source.data().name) && StaleReads.areThere(reading, source, whole)) {
        throw new Refusal(source.cause());
      }
    }
    return data;
  }

  /** A carry that no step reads does not need what it starts from, if there is a step. */
  private final class UnreadStarts extends ArrayRenaming {
    boolean hasDropped;

    private final BitSet used = new BitSet();

    UnreadStarts(List<Command> body) {
      super(reading.values);
      Nodes.claim(graph, used, Commands.allUses(body));
    }

    @Override
    public Loop loop(Loop given) {
      Loop loop = super.loop(given);
      boolean runs = reading.bounds.least(loop.range().to()) > 0;
      loop.carries()
          .replaceAll(
              carry -> {
                int zero =
                    graph.isWhole(carry.initial()) ? values.wholes.of(0) : values.builder.zero();
                boolean drops = runs && !used.get(carry.current()) && carry.initial() != zero;
                hasDropped |= drops;
                return drops
                    ? new Carry(carry.result(), zero, carry.current(), carry.next())
                    : carry;
              });
      return loop;
    }
  }
}
