package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Command;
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
import java.util.Map;

/**
 * Chooses the loops to run a strip of steps at a time. Each keeps its scalar form beside that, for
 * data on which it is short.
 */
public final class Vectorizer extends LoopPass {
  /** Fewer steps than this do not repay the passes over buffers. */
  private static final int FEWEST_STEPS = 96;

  /** A whole-block function, a division or an inner loop gains so much that fewer will do. */
  private static final int FEWEST_HEAVY = 24;

  /** The most entries that the arrays of one step may have, since each lane gets its own. */
  private static final int MOST_LOCAL_ENTRIES = 4096;

  /** A step with more nodes than this has so many buffers that only narrow ones stay in cache. */
  private static final int MOST_LIGHT_NODES = 100;

  private static final int NARROW = 256;

  private final Values values;
  private final Wholes wholes;
  private final Map<Integer, Integer> strips;
  private final LaneLayout layout;

  private final boolean everywhere;
  private final boolean isChecked;

  /**
   * Prepares the pass.
   *
   * @param everywhere whether it takes each loop that it can, however short or cheap
   * @param isChecked whether derivatives that are not finite will be computed again
   */
  public Vectorizer(
      Values values, StripMining mining, LaneLayout layout, boolean everywhere, boolean isChecked) {
    this.isChecked = isChecked;
    this.layout = layout;
    this.values = values;
    this.everywhere = everywhere;
    wholes = values.wholes;
    strips = mining.strips;
  }

  public Routine apply(Routine routine) {
    return routine.with(layout.finish(body(routine.body())));
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    if (!takes(values.graph, loop, everywhere)) {
      into.add(descend(loop));
    } else if (!strips.containsKey(loop.range().origin())
        && new LaneVariation(values.graph, loop).isOnePass()) {
      layout.inPlace(loop, into);
    } else {
      bothForms(loop, into);
    }
  }

  /** Whether a loop's steps can run side by side, and unless {@code everywhere}, gain by it. */
  static boolean takes(Graph graph, Loop loop, boolean everywhere) {
    Footprint footprint = new Footprint(loop.body());
    if (footprint.addsIntoValues() || !footprint.areStepsIndependent(loop, graph)) {
      return false;
    }
    LaneVariation varying = new LaneVariation(graph, loop);
    return varying.isUniformlyControlled() && (everywhere || varying.isWorthwhile());
  }

  private void bothForms(Loop loop, List<Command> into) {
    int entries = wholes.of(0);
    for (Storage local : new Footprint(loop.body()).locals) {
      entries = wholes.add(entries, wholes.product(local.dimensions));
    }
    int fits = wholes.less(entries, wholes.of(MOST_LOCAL_ENTRIES + 1));
    boolean hasLoops = new Footprint(loop.body()).hasLoops;
    boolean isLight =
        !hasLoops
            && Nodes.order(values.graph, new BitSet(), Commands.allUses(List.of(loop))).size()
                <= MOST_LIGHT_NODES;
    LaneVariation varying = new LaneVariation(values.graph, loop);
    boolean callsBlocks = varying.callsBlocks(loop);
    int fewest = callsBlocks || hasLoops || varying.divides() ? FEWEST_HEAVY : FEWEST_STEPS;
    int isLong = wholes.less(wholes.of(everywhere ? 1 : fewest - 1), values.count(loop.range()));
    int runs = values.builder.both(isLong, fits);
    if (runs == wholes.truth(false)) {
      into.add(descend(loop));
      return;
    }
    Loop source = Jamming.inside(values, new Rewriter(values, true).loop(loop));
    List<Command> lanes = new ArrayList<>();

    Integer start = strips.get(loop.range().origin());
    // A whole-block function begins at the start of its buffers.
    boolean mayShift = isLight && !callsBlocks;
    int base = start != null && mayShift ? start : source.range().from();
    Strip strip =
        new Strip(isLight ? StripMining.WIDTH : NARROW, base, fits, start == null, isChecked);
    int[] totals =
        isLight && start != null
            ? new LaneWriter(values, source, strip, layout).write(lanes)
            : overStrips(source, strip, mayShift, lanes);
    Loop scalar = new Rewriter(values, true).loop(loop);
    boolean isNeeded = runs != wholes.truth(true);
    List<Merge> merges = new ArrayList<>();
    for (int i = 0; i < totals.length; i++) {
      int otherwise = isNeeded ? scalar.sums().get(i).result() : values.builder.zero();
      merges.add(new Merge(loop.sums().get(i).result(), totals[i], otherwise));
    }
    into.add(values.branch(runs, lanes, isNeeded ? List.of(descend(scalar)) : List.of(), merges));
  }

  private int[] overStrips(Loop loop, Strip like, boolean mayShift, List<Command> into) {
    OverStrips strips = new OverStrips(values, loop, like.width());
    Range range = strips.strip.range();
    int base = range.from();
    if (mayShift && !wholes.is(loop.range().from(), 0)) {
      // Steps that fit in a buffer under their own indices keep them.
      int isLow = wholes.less(range.to(), wholes.of(like.width() + 1));
      int fits = values.builder.both(wholes.less(wholes.of(-1), base), isLow);
      base = wholes.select(fits, wholes.of(0), base);
    }
    Strip strip = like.from(base);
    List<Command> body = new ArrayList<>();
    into.add(strips.around(body, new LaneWriter(values, strips.strip, strip, layout).write(body)));
    return Commands.results(loop);
  }
}
