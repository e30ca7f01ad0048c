package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.LoopWeights;
import io.github.dualjit.program.Simd;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns the scatter of a stencil into a gather. Where a step adds into its neighbours' entries,
 * each step instead computes again what its neighbours would add into its own. The loop grows at
 * both ends, and {@link Peeling} then takes the conditions out of its interior.
 */
public final class Gathering extends LoopPass {
  private static final int FARTHEST = 4;

  /** Computing a neighbour's term again is quicker than moving it, up to this many operations. */
  private static final int MOST_REPEATED = 16;

  private final Values values;
  private final Graph graph;
  private final Wholes wholes;
  private final StripMining mining;

  private Gathering(Values values, StripMining mining) {
    this.values = values;
    this.mining = mining;
    graph = values.graph;
    wholes = values.wholes;
  }

  public static Routine of(Routine routine, StripMining mining) {
    return routine.with(new Gathering(routine.values(), mining).body(routine.body()));
  }

  @Override
  void loop(Loop loop, List<Command> into) {
    Footprint footprint = new Footprint(loop.body());
    if (footprint.hasLoops) {
      into.add(descend(loop));
      return;
    }
    IdentityHashMap<Command, Long> delays = delays(loop);
    TreeSet<Long> distinct = new TreeSet<>(delays.values());
    boolean gathers =
        !distinct.isEmpty()
            && !loop.range().isDynamic()
            && footprint.locals.isEmpty()
            && footprint.areStepsIndependent(loop, graph)
            && !footprint.updatesInPlace(loop, graph)
            && areCheap(loop, delays);
    into.add(gathers ? gathered(loop, delays, distinct) : loop);
  }

  /** By how many steps each addition has to be put off, where that is not zero. */
  private IdentityHashMap<Command, Long> delays(Loop loop) {
    Variation inside = new Variation(graph, List.of(loop));
    Map<List<Object>, List<AddTo>> lines = new LinkedHashMap<>();
    for (Command command : Commands.all(loop.body())) {
      if (command instanceof AddTo add && add.to().storage().isDerivative) {
        List<Object> line = lineOf(add.to(), loop.index(), inside);
        if (line != null) {
          lines.putIfAbsent(line, new ArrayList<>());
          lines.get(line).add(add);
        }
      }
    }
    IdentityHashMap<Command, Long> delays = new IdentityHashMap<>();
    for (List<AddTo> line : lines.values()) {
      TreeSet<Long> offsets = new TreeSet<>();
      for (AddTo add : line) {
        offsets.add(last(add.to()).constant());
      }
      // The choice that most often puts the entry at its lane's own place.
      boolean isInner = !mining.strips.containsKey(loop.range().origin());
      long own = isInner && offsets.contains(0L) ? 0 : offsets.first();
      for (AddTo add : offsets.last() - offsets.first() <= FARTHEST ? line : List.<AddTo>of()) {
        if (last(add.to()).constant() != own) {
          delays.put(add, last(add.to()).constant() - own);
        }
      }
    }
    return delays;
  }

  private Affine last(Access access) {
    return Affine.of(graph, access.subscripts()[access.subscripts().length - 1]);
  }

  /** A key for the entries along which an access steps by one, or null if it does not. */
  private @Nullable List<Object> lineOf(Access access, int index, Variation inside) {
    int[] subscripts = access.subscripts();
    if (subscripts.length == 0
        || inside.anyVaries(Arrays.copyOf(subscripts, subscripts.length - 1))
        || last(access).stride(index, inside) != 1) {
      return null;
    }
    List<Object> key = access.at(Arrays.copyOf(subscripts, subscripts.length - 1)).key();
    key.add(last(access).terms());
    return key;
  }

  private boolean areCheap(Loop loop, IdentityHashMap<Command, Long> delays) {
    boolean cheap = true;
    for (Command command : Commands.all(loop.body())) {
      cheap &=
          !(command instanceof Branch branch && !Wholes.areExact(graph, branch.condition()))
              && !(command instanceof Load load && load.from().storage().isWhole());
    }
    for (Command add : delays.keySet()) {
      int work = 0;
      IntList order = Nodes.order(graph, new BitSet(), ((AddTo) add).value());
      for (int i = 0; i < order.size(); i++) {
        int node = order.get(i);
        if (!graph.isLeaf(node) && !graph.isWhole(node)) {
          cheap &= Simd.AUTOMATIC.vectorizes(graph.op(node));
          work += LoopWeights.work(graph.instruction(node));
        }
      }
      cheap &= work <= MOST_REPEATED;
    }
    return cheap;
  }

  private Loop gathered(
      Loop loop, IdentityHashMap<Command, Long> delays, NavigableSet<Long> distinct) {
    distinct.add(0L);
    Range range = loop.range();
    int index = values.newWhole();
    List<Command> body = new ArrayList<>();
    List<Sum> sums = new ArrayList<>();
    for (long delay : distinct) {
      int step = wholes.plus(index, -delay);
      Rewriter slice = new Slice(delays, delay);
      slice.replace(range.index(), step);
      List<Command> commands = slice.body(loop.body());
      List<Merge> merges = new ArrayList<>();
      for (Sum sum : delay == 0 ? loop.sums() : List.<Sum>of()) {
        Merge term = new Merge(values.newReal(), slice.node(sum.term()), graph.constant(-0.0));
        merges.add(term);
        sums.add(new Sum(sum.result(), sum.initial(), term.result(), sum.isValue()));
      }
      int exists =
          values.builder.both(
              wholes.less(wholes.plus(range.from(), -1), step), wholes.less(step, range.to()));
      body.add(values.branch(exists, commands, List.of(), merges));
    }
    Range longer =
        range.over(
            index,
            wholes.plus(range.from(), distinct.first()),
            wholes.plus(range.to(), distinct.last()));
    return Pruning.inside(graph, new Loop(longer, body, sums, List.of()));
  }

  /** Copies a body with only the writes that are put off by one number of steps. */
  private final class Slice extends Rewriter {
    private final IdentityHashMap<Command, Long> delays;
    private final long delay;

    Slice(IdentityHashMap<Command, Long> delays, long delay) {
      super(Gathering.this.values, true);
      this.delays = delays;
      this.delay = delay;
    }

    @Override
    protected void copy(Command command, List<Command> into) {
      if (Commands.target(command) == null || delays.getOrDefault(command, 0L) == delay) {
        super.copy(command, into);
      }
    }
  }
}
