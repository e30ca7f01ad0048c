package io.github.dualjit.loop;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Chooses the loops to run a strip of steps at a time. Each keeps its scalar form beside that, for
 * data on which it is short.
 */
public final class Vectorizer extends LoopPass {
  /** Fewer steps than this do not repay the passes over buffers. */
  private static final int FEWEST_STEPS = 96;

  /** A whole-block function gains so much that fewer will do. */
  private static final int FEWEST_WITH_BLOCKS = 24;

  /** The most entries that the arrays of one step may have, since each lane gets its own. */
  private static final int MOST_LOCAL_ENTRIES = 4096;

  /** A step with more nodes than this has so many buffers that only narrow ones stay in cache. */
  private static final int MOST_LIGHT_NODES = 100;

  private static final int NARROW = 256;

  private final Values values;
  private final Wholes wholes;
  private final Set<Integer> strips;

  private final boolean everywhere;

  /** If {@code everywhere}, it takes each loop that it can, however short or cheap. */
  public Vectorizer(Values values, StripMining mining, boolean everywhere) {
    this.values = values;
    this.everywhere = everywhere;
    wholes = values.wholes;
    strips = mining.strips;
  }

  public Routine apply(Routine routine) {
    return routine.with(body(routine.body()));
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    into.add(isChosen(loop) ? bothForms(loop) : descend(loop));
  }

  private boolean isChosen(Loop loop) {
    Footprint footprint = new Footprint(loop.body());
    if (footprint.addsIntoValues() || !footprint.areStepsIndependent(loop, values.graph)) {
      return false;
    }
    LaneVariation varying = new LaneVariation(values.graph, loop);
    return varying.isUniformlyControlled()
        && (everywhere || varying.isWorthwhile(strips.contains(loop.range().origin())));
  }

  private Command bothForms(Loop loop) {
    Loop scalar = new Rewriter(values, true).loop(loop);
    Loop source = new Rewriter(values, true).loop(loop);
    int entries = wholes.of(0);
    for (Storage local : new Footprint(loop.body()).locals) {
      entries = wholes.add(entries, wholes.product(local.dimensions));
    }
    int fits = wholes.less(entries, wholes.of(MOST_LOCAL_ENTRIES + 1));
    int fewest =
        new LaneVariation(values.graph, loop).callsBlocks(loop) ? FEWEST_WITH_BLOCKS : FEWEST_STEPS;
    int isLong = wholes.less(wholes.of(everywhere ? 1 : fewest - 1), values.count(loop.range()));
    List<Command> lanes = new ArrayList<>();
    boolean isLight =
        !new Footprint(loop.body()).hasLoops
            && Nodes.order(values.graph, new BitSet(), Commands.allUses(List.of(loop))).size()
                <= MOST_LIGHT_NODES;
    int width = isLight ? StripMining.WIDTH : NARROW;
    int[] totals =
        isLight && strips.contains(loop.range().origin())
            ? new LaneWriter(values, source, width, fits).write(lanes)
            : overStrips(source, width, fits, lanes);
    List<Merge> merges = new ArrayList<>();
    for (int i = 0; i < totals.length; i++) {
      merges.add(new Merge(loop.sums().get(i).result(), totals[i], scalar.sums().get(i).result()));
    }
    return values.branch(values.both(isLong, fits), lanes, List.of(descend(scalar)), merges);
  }

  private int[] overStrips(Loop loop, int width, int fits, List<Command> into) {
    Range range = loop.range();
    Range over = values.newRange(wholes.of(0), wholes.divideUp(values.count(range), width));
    int start = wholes.add(range.from(), wholes.multiply(over.index(), wholes.of(width)));
    int end = wholes.min(range.to(), wholes.plus(start, width));
    int[] currents = new int[loop.sums().size()];
    int[] results = new int[currents.length];
    for (int i = 0; i < currents.length; i++) {
      currents[i] = values.newReal();
      results[i] = values.newReal();
    }
    List<Command> body = new ArrayList<>();
    int[] totals =
        new LaneWriter(
                values,
                loop.over(start, end).between(currents, Commands.results(loop)),
                width,
                fits)
            .write(body);
    List<Carry> carries = new ArrayList<>();
    for (int i = 0; i < currents.length; i++) {
      carries.add(new Carry(results[i], loop.sums().get(i).initial(), currents[i], totals[i]));
    }
    into.add(new Loop(over, body, List.of(), carries));
    return results;
  }
}
