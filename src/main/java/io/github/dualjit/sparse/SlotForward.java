package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.derive.Activity;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Regions;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries gradients forward through a routine as lists of slots. Where a result's slots cannot be
 * named outside the body that computes it, it becomes a vertex, and the body notes its slopes.
 */
final class SlotForward {
  final Body top;

  /** By {@link Commands#nameOf}. */
  final Map<List<Integer>, Body> bodies = new HashMap<>();

  /** By their {@link Body#start}, whose loads have yet to be given a source. */
  final Map<Integer, Body> byStart = new HashMap<>();

  /** The given routine, with the commands that carry partials. */
  final Routine routine;

  private final Values values;
  private final Graph graph;
  private final Wholes wholes;
  private final Slots slots;
  private final Activity activity;
  private final LocalDerivatives local;
  private final ArrayGradients arrays;
  private final Regions regions;
  private final Map<Body, Regions.Region> regionOf = new HashMap<>();
  private final @Nullable Storage rows;
  private final boolean usesGuardedLoads;

  /** If it {@code hasRows}, it notes the slopes of the outputs too. */
  SlotForward(
      Routine model,
      Slots slots,
      Activity activity,
      LocalDerivatives local,
      boolean hasRows,
      boolean usesGuardedLoads) {
    this.usesGuardedLoads = usesGuardedLoads;
    this.slots = slots;
    this.activity = activity;
    this.local = local;
    values = model.values();
    graph = values.graph;
    wholes = values.wholes;
    rows = hasRows ? model.outputs() : null;
    regions = new Regions(graph, model.body());
    arrays = new ArrayGradients(model, slots);
    top = Body.top(wholes);
    bodies.put(List.of(), top);
    List<Command> commands = new ArrayList<>();
    walk(model.body(), top, commands, new int[0]);
    routine = model.with(commands);
  }

  /** Whether a node has its value by the end of a body, and not only in that body's mirror. */
  boolean isKnownIn(Body body, int node) {
    Regions.Region region = regionOf.get(body);
    int rank = regions.rank(node);
    return rank != Regions.UNKNOWN
        && (region == null || rank < region.start || regions.of(node).equals(region));
  }

  /** Copies a body, and returns the gradients of the nodes that it yields. */
  private List<List<Partial>> walk(
      List<Command> given, Body body, List<Command> into, int[] yielded) {
    // The writes that await their gradients, which are quicker and shorter made together.
    List<Command> waiting = new ArrayList<>();
    Set<Storage> awaited = new HashSet<>();
    for (Command command : given) {
      Access source = Commands.source(command);
      Access target = Commands.target(command);
      boolean hasBodies = !Commands.bodies(command).isEmpty();
      if (!awaited.isEmpty()
          && (hasBodies || (source != null && awaited.contains(source.storage())))) {
        differentiate(waiting, body, into, new int[0]);
        awaited.clear();
      }
      if (command instanceof Loop loop) {
        loop(loop, body, into);
      } else if (command instanceof Branch branch) {
        branch(branch, body, into);
      } else {
        into.add(command);
      }
      for (int leaf : Commands.results(command)) {
        body.childrenBefore.put(leaf, body.children.size());
      }
      if (command instanceof Allocate allocate) {
        arrays.allocate(allocate.storage(), body, into);
      } else if (command instanceof Load load) {
        load(load, body, into);
      } else if (target != null && isWanted(target.storage())) {
        waiting.add(command);
        if (arrays.mayInline(command)) {
          awaited.add(target.storage());
        }
      }
    }
    return differentiate(waiting, body, into, yielded);
  }

  private boolean isWanted(Storage written) {
    return activity.of(written) != 0 && (written.isScratch() || written.equals(rows));
  }

  private List<List<Partial>> differentiate(
      List<Command> writes, Body body, List<Command> into, int[] yielded) {
    IntList nodes = new IntList();
    nodes.addAll(yielded);
    for (Command write : writes) {
      nodes.add(write instanceof Store store ? store.value() : ((AddTo) write).value());
    }
    List<List<Partial>> gradients = local.gradients(nodes.toArray());
    for (int i = 0; i < writes.size(); i++) {
      Access to = Objects.requireNonNull(Commands.target(writes.get(i)));
      List<Partial> gradient = gradients.get(yielded.length + i);
      if (!to.storage().isScratch()) {
        note(slots.of(to), gradient, body);
      } else if (!arrays.inline(writes.get(i), gradient, into)) {
        note(arrays.vertex(to), gradient, body);
      }
    }
    writes.clear();
    return gradients;
  }

  private static void note(Slot owner, List<Partial> gradient, Body body) {
    for (Partial partial : gradient) {
      body.slopes.add(new Term(owner, partial.slot(), partial.slot().guard, partial.node()));
    }
  }

  private Partial unit(Slot slot) {
    return new Partial(slot, graph.constant(1));
  }

  private void load(Load load, Body body, List<Command> into) {
    if (load.from().storage().isWhole()) {
      arrays.noteLoad(load, body);
    } else if (activity.of(load.value()) != 0) {
      List<Partial> gradient = new ArrayList<>();
      for (Partial partial :
          load.from().storage().isScratch()
              ? arrays.gradient(load, body, into)
              : List.of(unit(slots.of(load.from())))) {
        int guard = usesGuardedLoads ? load.from().guard() : NONE;
        gradient.add(new Partial(slots.guarded(partial.slot(), guard), partial.node()));
      }
      local.define(load.value(), gradient);
    }
  }

  /** What one of a command's bodies yields, with zero for what needs no derivative. */
  private int[] activeYields(Command command, int body) {
    int[] yielded = Commands.yielded(command, body);
    int[] results = Commands.results(command);
    // The steps may read a carry whose result nothing does.
    for (int i = 0; command instanceof Loop loop && i < loop.carries().size(); i++) {
      results[loop.sums().size() + i] = loop.carries().get(i).current();
    }
    for (int i = 0; i < yielded.length; i++) {
      yielded[i] = activity.of(results[i]) != 0 ? yielded[i] : values.builder.zero();
    }
    return yielded;
  }

  private void loop(Loop loop, Body parent, List<Command> into) {
    Range range = loop.range();
    Body body = parent.loop(range, regions.of(values.count(range)).parent == null, values);
    bodies.put(Commands.nameOf(loop, 0), body);
    regionOf.put(body, regions.inside(loop, 0));
    arrays.noteLeaf(loop.index(), body);
    if (body.start != NONE) {
      byStart.put(body.start, body);
      into.add(new Load(body.start, Access.of(Storage.of("#start", Storage.Kind.INDEX))));
    }
    body.steps = values.count(range);
    body.runs = wholes.less(range.from(), range.to());
    List<Space> carried = new ArrayList<>();
    for (Carry carry : loop.carries()) {
      Space steps = slots.newVertices(body.length);
      carried.add(steps);
      int hasEarlier = wholes.less(range.from(), range.index());
      local.define(
          carry.current(),
          List.of(unit(slots.of(steps, hasEarlier, wholes.plus(body.position, -1)))));
    }
    List<Command> commands = new ArrayList<>();
    List<List<Partial>> gradients = walk(loop.body(), body, commands, activeYields(loop, 0));
    Variation inside = new Variation(graph, List.of(loop.with(commands)));
    body.inside = inside;
    List<Sum> sums = new ArrayList<>(loop.sums());
    for (int i = 0; i < loop.sums().size(); i++) {
      local.define(sums.get(i).result(), total(gradients.get(i), inside, body, parent, sums));
    }
    Rewriter atEnd = new Rewriter(values, false);
    atEnd.replace(loop.index(), wholes.plus(range.to(), -1));
    for (int i = 0; i < carried.size(); i++) {
      Slot last = slots.of(carried.get(i), slots.both(body.runs, NONE), atEnd.node(body.position));
      List<Partial> gradient = gradients.get(loop.sums().size() + i);
      note(slots.of(carried.get(i), NONE, body.position), gradient, body);
      local.define(
          loop.carries().get(i).result(), gradient.isEmpty() ? List.of() : List.of(unit(last)));
    }
    into.add(new Loop(range, commands, sums, loop.carries()));
  }

  /** The gradient of a sum: further sums for the slots that all its terms share, and a vertex. */
  private List<Partial> total(
      List<Partial> term, Variation inside, Body body, Body parent, List<Sum> sums) {
    List<Partial> total = new ArrayList<>();
    List<Partial> changing = new ArrayList<>();
    for (Partial partial : term) {
      if (inside.anyVaries(partial.slot().nodes())) {
        changing.add(partial);
      } else {
        Sum sum = new Sum(values.newReal(), values.builder.zero(), partial.node(), false);
        sums.add(sum);
        total.add(new Partial(slots.guarded(partial.slot(), body.runs), sum.result()));
      }
    }
    if (!changing.isEmpty()) {
      Slot vertex = slots.of(slots.newVertices(parent.length), NONE, parent.position);
      note(vertex, changing, body);
      parent.loopOfSum.put(vertex.space, body);
      total.add(unit(vertex));
    }
    return total;
  }

  private void branch(Branch branch, Body parent, List<Command> into) {
    List<List<Command>> arms = List.of(new ArrayList<>(), new ArrayList<>());
    List<List<List<Partial>>> gradients = new ArrayList<>();
    for (int arm = 0; arm < 2; arm++) {
      Body body = parent.arm();
      bodies.put(Commands.nameOf(branch, arm), body);
      regionOf.put(body, regions.inside(branch, arm));
      List<Command> given = Commands.bodies(branch).get(arm);
      gradients.add(walk(given, body, arms.get(arm), activeYields(branch, arm)));
    }
    MergedGradients merged = new MergedGradients(values, slots, branch, arms);
    for (int i = 0; i < branch.merges().size(); i++) {
      int result = branch.merges().get(i).result();
      local.define(result, merged.of(gradients.get(0).get(i), gradients.get(1).get(i)));
      arrays.noteLeaf(result, parent);
    }
    into.add(merged.branch());
  }
}
