package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Regions;
import io.github.dualjit.routine.Regions.Region;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a routine its adjoint: the mirror image of each command, in the opposite order. A
 * mirrored loop or branch names its origin's values directly, and a later pass brings them there.
 */
public final class RoutineReverse {
  /** A node from outside a loop or an arm, with what that has contributed to its adjoint. */
  private record Outflow(int node, Scaled term, int condition) {
    /** The flow as it is known outside its region. */
    Outflow as(int total, int reached) {
      return new Outflow(node, new Scaled(term.scale(), total), reached);
    }
  }

  /**
   * A value that a body stores, or hands to its loop or branch, with its adjoint in the mirror.
   *
   * @param condition that under which it counts, or none
   */
  public record Sink(int value, int adjoint, int condition) {}

  private final Routine routine;
  private final Values values;
  private final Graph graph;
  private final ChainRule chain;
  private final Partials partials;
  private final Activity activity;
  private final Dependence dependence;
  private final Adjoints adjoints;
  private final Regions regions;
  private final Map<Storage, Storage> shadows = new HashMap<>();
  private @Nullable Storage weights;

  // With these, no condition is lost: each scratch entry counts the reads that reach an output.
  private @Nullable BadFactors badFactors;
  private final Map<Storage, Storage> readCounts = new HashMap<>();
  private final StepHash steps;

  // The operations that await their turn, latest first.
  private final TreeSet<Long> waiting = new TreeSet<>();
  private final BitSet loaded = new BitSet();
  private @Nullable Map<List<Integer>, List<Sink>> sinks;
  private int enqueued;
  private boolean storesZeros;

  private RoutineReverse(Routine given, Port gradient, boolean deferred) {
    routine = LoopEnds.carried(given);
    values = routine.values();
    graph = values.graph;
    steps = new StepHash(values);
    for (Storage variable : routine.variables()) {
      shadows.put(variable, variable.shadow("'", gradient.number(), variable.offset));
    }
    activity = Activity.of(routine);
    dependence = new Dependence(graph, activity.leaves());
    chain = new ChainRule(values.builder, false, new BitSet());
    partials = chain.partials();
    adjoints = new Adjoints(chain, dependence, deferred, null);
    regions = new Regions(graph, routine.body());
    for (Command command : Commands.all(routine.body())) {
      if (command instanceof Load load) {
        loaded.set(load.value());
      }
    }
  }

  private void weighFrom(int offset) {
    weights = Storage.view("weights", Port.VECTOR.number(), offset, NONE);
  }

  /**
   * Adds the gradient into a port, which has to start as zeros.
   *
   * @param weighted whether the outputs have weights, in the vector port
   * @param deferred whether the result will be differentiated again
   */
  public static RoutineDerivative of(
      Routine routine, boolean weighted, Port gradient, boolean deferred) {
    RoutineReverse reverse = new RoutineReverse(routine, gradient, deferred);
    if (weighted) {
      reverse.weighFrom(routine.values().wholes.of(0));
    }
    return reverse.appendTo(new ArrayList<>(reverse.routine.body()));
  }

  /** The same, and lists each body's sinks under its {@link Commands#nameOf name}. */
  public static RoutineDerivative noting(
      Routine routine, Port gradient, Map<List<Integer>, List<Sink>> sinks) {
    RoutineReverse reverse = new RoutineReverse(routine, gradient, false);
    reverse.sinks = sinks;
    return reverse.appendTo(new ArrayList<>(reverse.routine.body()));
  }

  /** The same under the rule of {@link BadFactors}, whose part of the vector port starts here. */
  public static RoutineDerivative masked(Routine routine, Port gradient, int offset) {
    RoutineReverse reverse = new RoutineReverse(routine, gradient, false);
    List<Command> body = new ArrayList<>(reverse.routine.body());
    Wholes wholes = reverse.values.wholes;
    reverse.weighFrom(wholes.plus(offset, BadFactors.WEIGHTS));
    Storage port = Storage.view("choices", Port.VECTOR.number(), offset, NONE);
    int[] choices = new int[BadFactors.WEIGHTS];
    for (int i = 0; i < choices.length; i++) {
      choices[i] = reverse.values.load(Access.of(port, wholes.of(i)), body);
    }
    reverse.badFactors = new BadFactors(reverse.chain, choices);
    reverse.adjoints.use(reverse.badFactors);
    return reverse.appendTo(body);
  }

  private RoutineDerivative appendTo(List<Command> body) {
    Set<Storage> written = new LinkedHashSet<>();
    for (Storage variable : routine.variables()) {
      written.add(shadow(variable));
    }
    body.addAll(mirror(routine.body(), List.of()));
    return new RoutineDerivative(
        routine.with(body), storesZeros || adjoints.spoils(), chain.masks(), written);
  }

  private Storage shadow(Storage storage) {
    if (!shadows.containsKey(storage)) {
      shadows.put(storage, storage.shadow("'"));
    }
    return shadows.get(storage);
  }

  private List<Command> mirror(List<Command> body, List<Integer> name) {
    List<Command> mirror = new ArrayList<>();
    for (Command command : body) {
      if (command instanceof Allocate allocate && activity.of(allocate.storage()) != 0) {
        mirror.add(new Allocate(shadow(allocate.storage()), true));
        if (badFactors != null) {
          readCounts.put(allocate.storage(), allocate.storage().shadow("?"));
          mirror.add(new Allocate(readCounts.get(allocate.storage()), true));
        }
      }
    }
    for (int i = body.size() - 1; i >= 0; i--) {
      Command command = body.get(i);
      int[] results = Commands.results(command);
      if (results.length > 0) {
        passBackFrom(regions.rank(results[0]));
      }
      if (command instanceof Load load) {
        load(load, mirror);
      } else if (command instanceof Store store) {
        write(store.to(), store.value(), mirror, name);
        forget(store.to(), mirror);
      } else if (command instanceof AddTo add) {
        write(add.to(), add.value(), mirror, name);
      } else if (command instanceof Loop loop) {
        loop(loop, mirror);
      } else if (command instanceof Branch branch) {
        branch(branch, mirror);
      }
    }
    return mirror;
  }

  /** Hands on the adjoint of every operation of this rank or a later one. */
  private void passBackFrom(int rank) {
    while (true) {
      for (; enqueued < adjoints.count(); enqueued++) {
        int node = adjoints.receiver(enqueued);
        if (!graph.isLeaf(node)) {
          waiting.add((long) regions.rank(node) << 32 | node);
        }
      }
      if (waiting.isEmpty() || waiting.last() >> 32 < rank) {
        return;
      }
      adjoints.passBack(Objects.requireNonNull(waiting.pollLast()).intValue());
    }
  }

  private void contribute(int node, Scaled term, int condition) {
    if (dependence.varies(node)) {
      adjoints.contribute(node, term, condition);
    }
  }

  private void sink(List<Integer> body, int value, Scaled adjoint, int condition) {
    contribute(value, adjoint, condition);
    if (sinks != null && dependence.varies(value)) {
      sinks.putIfAbsent(body, new ArrayList<>());
      sinks.get(body).add(new Sink(value, partials.valueOf(adjoint), condition));
    }
  }

  private void load(Load load, List<Command> mirror) {
    if (adjoints.has(load.value(), 0)) {
      Storage counts = readCounts.get(load.from().storage());
      if (counts != null) {
        mirror.add(new AddTo(load.from().in(counts), oneIf(adjoints.reach(load.value(), 0))));
      }
      int adjoint = partials.valueOf(adjoints.take(load.value(), 0, true));
      mirror.add(new AddTo(load.from().in(shadow(load.from().storage())), adjoint));
    }
  }

  private void write(Access to, int value, List<Command> mirror, List<Integer> body) {
    if (activity.of(to.storage()) == 0 || !dependence.varies(value)) {
      return;
    }
    boolean isOutput = to.storage().equals(routine.outputs());
    Storage source = isOutput ? weights : shadow(to.storage());
    // An entry that nothing reads, or only an untaken branch, has an ordinary zero here.
    storesZeros |= !isOutput;
    int adjoint = source == null ? graph.constant(1) : values.load(to.in(source), mirror);
    if (badFactors == null) {
      sink(body, value, new Scaled(1, adjoint), NONE);
    } else if (isOutput) {
      contribute(value, new Scaled(1, badFactors.seed(adjoint)), badFactors.isNotZero(adjoint));
    } else {
      Storage counts = Objects.requireNonNull(readCounts.get(to.storage()));
      int isRead = badFactors.isNotZero(values.load(to.in(counts), mirror));
      contribute(value, new Scaled(1, adjoint), isRead);
    }
  }

  /** What an entry held before it was overwritten has none of its later adjoint. */
  private void forget(Access to, List<Command> mirror) {
    if (to.storage().isMutable && activity.of(to.storage()) != 0) {
      mirror.add(new Store(to.in(shadow(to.storage())), values.builder.zero()));
      if (badFactors != null) {
        Storage counts = Objects.requireNonNull(readCounts.get(to.storage()));
        mirror.add(new Store(to.in(counts), values.builder.zero()));
      }
    }
  }

  private int oneIf(int condition) {
    return partials.onlyIf(condition, graph.constant(1));
  }

  /** Takes a leaf's adjoint with the condition under which it counts, or gives null. */
  private @Nullable Outflow takeAll(int leaf) {
    if (!adjoints.has(leaf, 0)) {
      return null;
    }
    int reached = adjoints.reach(leaf, 0);
    return new Outflow(leaf, adjoints.take(leaf, 0, adjoints.isMixed(leaf, 0)), reached);
  }

  private void loop(Loop loop, List<Command> mirror) {
    List<Outflow> initials = new ArrayList<>();
    int since = adjoints.count();
    for (Sum sum : loop.sums()) {
      Outflow adjoint = takeAll(sum.result());
      if (adjoint != null) {
        sink(Commands.nameOf(loop, 0), sum.term(), adjoint.term, adjoint.condition);
        initials.add(new Outflow(sum.initial(), adjoint.term, adjoint.condition));
      }
    }
    List<Carry> carried = new ArrayList<>();
    List<Carry> begun = new ArrayList<>();
    for (Carry carry : loop.carries()) {
      if (activity.of(carry.current()) != 0) {
        carried.add(carry);
        begun.addAll(beginCarry(carry, Commands.nameOf(loop, 0)));
      }
    }
    Region region = regions.inside(loop, 0);
    if (badFactors != null) {
      badFactors.step = steps.enter(loop.index());
    }
    List<Command> body = mirror(loop.body(), Commands.nameOf(loop, 0));
    passBackFrom(region.start);
    if (badFactors != null) {
      badFactors.step = steps.leave();
    }

    List<Carry> carries = new ArrayList<>();
    for (int i = 0; i < carried.size(); i++) {
      int[] next = valueAndReach(takeAll(carried.get(i).current()));
      for (int k = 0; k < 2; k++) {
        Carry open = begun.get(2 * i + k);
        carries.add(new Carry(open.result(), open.initial(), open.current(), next[k]));
      }
      Scaled result = new Scaled(1, begun.get(2 * i).result());
      initials.add(new Outflow(carried.get(i).initial(), result, begun.get(2 * i + 1).result()));
    }
    List<Sum> sums = new ArrayList<>();
    int runs = values.wholes.less(loop.range().from(), loop.range().to());
    for (Outflow flow : outflows(since, region)) {
      Sum sum = new Sum(values.newReal(), values.builder.zero(), flow.term.node(), false);
      sums.add(sum);
      if (badFactors == null) {
        initials.add(passOut(flow, sum.result(), runs));
      } else {
        Sum count = new Sum(values.newReal(), values.builder.zero(), oneIf(flow.condition), false);
        sums.add(count);
        initials.add(flow.as(sum.result(), badFactors.isNotZero(count.result())));
      }
    }
    Range back = loop.range().mirror(values.newWhole(), LoopEnds.of(loop));
    mirror.add(new Loop(back, body, sums, carries));
    contributeAll(initials);
  }

  /** The adjoint of a carried number is carried back, and so is the condition on it. */
  private List<Carry> beginCarry(Carry carry, List<Integer> body) {
    int[] initial = valueAndReach(takeAll(carry.result()));
    Carry adjoint = new Carry(values.newReal(), initial[0], values.newReal(), NONE);
    Carry reach = new Carry(values.newReal(), initial[1], values.newReal(), NONE);
    sink(body, carry.next(), new Scaled(1, adjoint.current()), reach.current());
    return List.of(adjoint, reach);
  }

  private int[] valueAndReach(@Nullable Outflow adjoint) {
    if (adjoint == null) {
      return new int[] {values.builder.zero(), values.wholes.truth(false)};
    }
    int reach = adjoint.condition == NONE ? values.wholes.truth(true) : adjoint.condition;
    return new int[] {partials.valueOf(adjoint.term), reach};
  }

  private void branch(Branch branch, List<Command> mirror) {
    List<@Nullable Outflow> given = new ArrayList<>();
    for (Merge merge : branch.merges()) {
      given.add(takeAll(merge.result()));
    }
    List<List<Command>> arms = new ArrayList<>();
    List<Merge> merges = new ArrayList<>();
    List<Outflow> results = new ArrayList<>();
    // The second arm has the later ranks, so it goes first.
    for (int arm = 1; arm >= 0; arm--) {
      int since = adjoints.count();
      for (int i = 0; i < given.size(); i++) {
        Outflow adjoint = given.get(i);
        Merge merge = branch.merges().get(i);
        if (adjoint != null) {
          int value = arm == 0 ? merge.then() : merge.otherwise();
          sink(Commands.nameOf(branch, arm), value, adjoint.term, adjoint.condition);
        }
      }
      arms.add(0, mirror(Commands.bodies(branch).get(arm), Commands.nameOf(branch, arm)));
      Region region = regions.inside(branch, arm);
      passBackFrom(region.start);
      int runs = arm == 0 ? branch.condition() : values.wholes.not(branch.condition());
      for (Outflow flow : outflows(since, region)) {
        int total = merge(arm, flow.term.node(), merges);
        results.add(
            badFactors == null
                ? passOut(flow, total, runs)
                : flow.as(total, badFactors.isNotZero(merge(arm, oneIf(flow.condition), merges))));
      }
    }
    mirror.add(
        new Branch(
            branch.condition(), arms.get(0), arms.get(1), merges, ~branch.label(), branch.place()));
    contributeAll(results);
  }

  /** A leaf that is this node if one arm runs, and zero if the other does. */
  private int merge(int arm, int node, List<Merge> merges) {
    int zero = values.builder.zero();
    Merge merge = new Merge(values.newReal(), arm == 0 ? node : zero, arm == 0 ? zero : node);
    merges.add(merge);
    return merge.result();
  }

  /** Takes what a region has contributed to the nodes outside it. */
  private List<Outflow> outflows(int since, Region region) {
    List<Outflow> flows = new ArrayList<>();
    for (int i = since; i < adjoints.count(); i++) {
      int node = adjoints.receiver(i);
      if (adjoints.has(node, since)) {
        int reached = adjoints.reach(node, since);
        if (badFactors != null) {
          flows.add(new Outflow(node, adjoints.take(node, since, true), reached));
          continue;
        }
        boolean isLost = reached != NONE && regions.rank(reached) >= region.start;
        storesZeros |= isLost;
        Scaled term = adjoints.take(node, since, isLost || adjoints.isMixed(node, since));
        flows.add(new Outflow(node, term, isLost ? NONE : reached));
      }
    }
    return flows;
  }

  /** A region that does not run gives a zero, which must not meet an infinite slope. */
  private Outflow passOut(Outflow flow, int total, int runs) {
    boolean isHarmless =
        flow.condition == NONE
            && (loaded.get(flow.node) || (graph.isConstant(runs) && graph.value(runs) != 0));
    return flow.as(total, isHarmless ? NONE : values.builder.both(flow.condition, runs));
  }

  private void contributeAll(List<Outflow> flows) {
    for (Outflow flow : flows) {
      contribute(flow.node, flow.term, flow.condition);
    }
  }
}
