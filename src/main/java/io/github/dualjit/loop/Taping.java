package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Regions;
import io.github.dualjit.routine.Regions.Region;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.TapeFull;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Brings to each mirrored loop and branch the values of its origin that it names. Entries that are
 * still in memory are loaded again, and cheap operations are repeated. The rest goes on a tape: an
 * array with an entry for each step. An entry that has been overwritten is in memory again by the
 * time that the mirror runs, since {@link Undoing} has that restore it.
 */
public final class Taping {
  /** Bounds the recursion through subscripts that are themselves loaded. */
  private static final int DEEPEST_RELOAD = 40;

  /** A body that has a mirror. */
  private static final class Original {
    final Region region;
    // Null if the enclosing body has no mirror, and so lasts until this one's has run.
    final @Nullable Original parent;
    // The body in which its tapes live, and the loop of which that is a step.
    final List<Command> home;
    final int homeLoop;
    final List<Command> body = new ArrayList<>();
    final List<Command> enclosing;
    final List<Command> reloads = new ArrayList<>();
    int mirrorIndex = NONE;
    int position = NONE;
    int length;
    boolean isDynamic;

    Original(
        Region region,
        @Nullable Original parent,
        List<Command> home,
        int homeLoop,
        List<Command> enclosing) {
      this.region = region;
      this.parent = parent;
      this.home = home;
      this.homeLoop = homeLoop;
      this.enclosing = enclosing;
    }
  }

  private final Values values;
  private final Wholes wholes;
  private final Regions regions;
  private final Mirror mirror;
  private final Set<Integer> mirroredLoops = new HashSet<>();
  private final Set<Integer> mirroredBranches = new HashSet<>();
  private final Map<Region, Original> originals = new HashMap<>();
  private final Map<List<Integer>, Original> byName = new HashMap<>();
  private final Set<Storage> lasting = new HashSet<>();
  private final Set<Storage> addedInto = new HashSet<>();
  private final Map<Integer, Access> inMemory = new HashMap<>();
  // Arrays that last one step, and the loads for which it is cheaper to keep all of such an array.
  private final Map<Storage, Original> owners = new HashMap<>();
  private final Map<Integer, Access> rereads = new HashMap<>();
  private final Map<Storage, Storage> arrayTapes = new HashMap<>();
  private final BitSet computed = new BitSet();
  private int depth;

  private Taping(Routine routine) {
    values = routine.values();
    wholes = values.wholes;
    regions = new Regions(values.graph, routine.body());
    mirror = new Mirror();
    for (Command command : Commands.all(routine.body())) {
      if (command instanceof Loop loop && loop.range().isMirror()) {
        mirroredLoops.add(loop.range().origin());
      } else if (command instanceof Branch branch && branch.label() < 0) {
        mirroredBranches.add(~branch.label());
      } else if (command instanceof AddTo add) {
        addedInto.add(add.to().storage());
      }
    }
  }

  public static Routine of(Routine routine) {
    List<Command> body = new ArrayList<>();
    new Taping(routine).copy(routine.body(), body, null, body, NONE);
    return routine.with(body);
  }

  private void copy(
      List<Command> body,
      List<Command> into,
      @Nullable Original inside,
      List<Command> home,
      int homeLoop) {
    Map<Storage, IntList> unchanged = new HashMap<>();
    for (Command command : body) {
      if (Commands.isMirror(command)) {
        into.addAll(mirror.body(List.of(command)));
        continue;
      }
      note(command, inside);
      noteMutable(command, unchanged);
      boolean hasMirror =
          inside != null
              || (command instanceof Loop loop
                  ? mirroredLoops.contains(loop.index())
                  : command instanceof Branch branch && mirroredBranches.contains(branch.label()));
      List<List<Command>> copies = new ArrayList<>();
      for (List<Command> inner : Commands.bodies(command)) {
        if (hasMirror) {
          Original original =
              new Original(regions.inside(command, copies.size()), inside, home, homeLoop, into);
          originals.put(original.region, original);
          byName.put(Commands.nameOf(command, copies.size()), original);
          copy(inner, original.body, original, home, homeLoop);
          copies.add(original.body);
        } else {
          List<Command> own = new ArrayList<>();
          copy(inner, own, null, own, command instanceof Loop loop ? loop.index() : homeLoop);
          copies.add(own);
        }
      }
      into.add(
          command instanceof Loop loop
              ? loop.with(copies.get(0))
              : command instanceof Branch branch
                  ? branch.with(copies.get(0), copies.get(1))
                  : command);
    }
  }

  private void note(Command command, @Nullable Original inside) {
    Nodes.claim(values.graph, computed, Commands.uses(command));
    if (command instanceof Allocate allocate && inside == null && !allocate.storage().isWhole()) {
      lasting.add(allocate.storage());
    } else if (command instanceof Allocate allocate && inside != null) {
      Storage storage = allocate.storage();
      if (!storage.isWhole() && !storage.isMutable && !allocate.zeroed()) {
        owners.put(storage, inside);
      }
    } else if (command instanceof Load load) {
      Storage storage = load.from().storage();
      if (storage.isInput() || (lasting.contains(storage) && !storage.isMutable)) {
        inMemory.put(load.value(), load.from());
      } else if (isReread(storage, inside)) {
        rereads.put(load.value(), load.from());
      }
    } else if (command instanceof Store store && inside != null && isCostly(store.value())) {
      Storage storage = store.to().storage();
      if (lasting.contains(storage)
          && !storage.isMutable
          && !addedInto.contains(storage)
          && regions.of(store.value()).equals(inside.region)) {
        inMemory.put(store.value(), store.to());
      }
    }
  }

  /**
   * A mirror begins with memory as its origin left it, so only the latest loads can be repeated.
   */
  private void noteMutable(Command command, Map<Storage, IntList> unchanged) {
    if (command instanceof Load load) {
      Storage storage = load.from().storage();
      if (storage.isMutable && lasting.contains(storage)) {
        inMemory.put(load.value(), load.from().in(storage.past()));
        unchanged.putIfAbsent(storage, new IntList());
        unchanged.get(storage).add(load.value());
      }
    } else if (!unchanged.isEmpty()) {
      for (Storage written : new Footprint(List.of(command)).writes.keySet()) {
        IntList stale = unchanged.remove(written);
        while (stale != null && !stale.isEmpty()) {
          inMemory.remove(stale.removeLast());
        }
      }
    }
  }

  private boolean isCostly(int node) {
    Instruction instruction = values.graph.instruction(node);
    return instruction == Instruction.CALL
        || instruction == Instruction.DIVIDE
        || instruction == Instruction.SQRT;
  }

  /** What stands in a mirror for a node of its origin, or none if it is to be computed again. */
  private int recall(int node, Original original) {
    if (original.region.owner instanceof Loop loop && loop.index() == node) {
      return original.mirrorIndex;
    }
    Access entry = depth < DEEPEST_RELOAD ? inMemory.get(node) : null;
    if (entry == null && !values.graph.isLeaf(node) && !(isCostly(node) && computed.get(node))) {
      return NONE;
    }
    if (entry == null && depth < DEEPEST_RELOAD && rereads.containsKey(node)) {
      entry = kept(rereads.get(node));
    }
    if (entry == null) {
      place(original);
      Storage.Kind kind =
          values.graph.isWhole(node) ? Storage.Kind.WHOLE_SCRATCH : Storage.Kind.SCRATCH;
      entry = Access.of(Storage.of("tape", kind, original.length), original.position);
      original.home.add(0, new Allocate(entry.storage(), false));
      original.body.add(new Store(entry, node));
    }
    depth++;
    Access mirrored = mirror.access(entry);
    depth--;
    return values.load(mirrored, original.reloads);
  }

  /** Whether a load of one step's array stands in more loops than the array has dimensions. */
  private boolean isReread(Storage storage, @Nullable Original inside) {
    Original owner = owners.get(storage);
    int loops = 0;
    for (Original body = inside; body != null && !body.equals(owner); body = body.parent) {
      loops += body.region.owner instanceof Loop ? 1 : 0;
    }
    return owner != null && loops > storage.dimensions.length;
  }

  /** The same entry in a tape of whole arrays, or null if the tape could not be sized. */
  private @Nullable Access kept(Access entry) {
    Storage array = entry.storage();
    Original owner = Objects.requireNonNull(owners.get(array));
    place(owner);
    if (owner.isDynamic) {
      return null;
    }
    if (!arrayTapes.containsKey(array)) {
      int[] shape = IntList.joined(new int[] {owner.length}, array.dimensions);
      arrayTapes.put(array, Storage.of("tape", Storage.Kind.SCRATCH, shape));
      owner.home.add(0, new Allocate(arrayTapes.get(array), false));
      List<Command> body = owner.body;
      int[] subscripts = new int[array.dimensions.length];
      for (int i = 0; i < subscripts.length; i++) {
        Loop loop = Loop.of(values.newRange(wholes.of(0), array.dimensions[i]), new ArrayList<>());
        subscripts[i] = loop.index();
        body.add(loop);
        body = loop.body();
      }
      Access each = Access.of(array, subscripts);
      body.add(new Store(onTape(each, owner), values.load(each, body)));
    }
    return onTape(entry, owner);
  }

  private Access onTape(Access entry, Original owner) {
    return entry
        .in(Objects.requireNonNull(arrayTapes.get(entry.storage())))
        .at(IntList.joined(new int[] {owner.position}, entry.subscripts()));
  }

  /** Numbers the runs of a body, within one run of its tapes' home. */
  private void place(Original original) {
    if (original.position != NONE) {
      return;
    }
    Original parent = original.parent;
    if (parent != null) {
      place(parent);
    }
    original.position = parent == null ? wholes.of(0) : parent.position;
    original.length = parent == null ? wholes.of(1) : parent.length;
    original.isDynamic = parent != null && parent.isDynamic;
    if (!(original.region.owner instanceof Loop loop)) {
      return;
    }
    if (original.isDynamic || loop.range().isDynamic()) {
      placeDynamic(original, loop);
      return;
    }
    int count = values.count(loop.range());
    int start;
    if (wholes.is(original.length, 1) || !originals.containsKey(regions.of(count))) {
      start = wholes.multiply(original.position, count);
      original.length =
          wholes.multiply(original.length, values.newSize(new Size.LongestRun(loop.index())));
    } else {
      start = countSteps(original, loop, count);
      original.length = values.newSize(new Size.Steps(loop.index(), original.homeLoop));
    }
    original.position = wholes.add(start, wholes.subtract(loop.index(), loop.range().from()));
  }

  /** Its tapes are as long as earlier calls have needed, so each position is checked. */
  private void placeDynamic(Original original, Loop loop) {
    int step = wholes.subtract(loop.index(), loop.range().from());
    int count = loop.range().stops() ? wholes.plus(step, 1) : values.count(loop.range());
    int start = wholes.is(original.length, 1) ? wholes.of(0) : countSteps(original, loop, count);
    original.isDynamic = true;
    original.length = values.newSize(new Size.Capacity());
    int end = TapeFull.within(values, wholes.add(start, count), original.length);
    original.position =
        loop.range().stops() ? wholes.plus(end, -1) : wholes.add(wholes.subtract(end, count), step);
  }

  /** Runs of different lengths follow each other by a counter. Returns where this one starts. */
  private int countSteps(Original original, Loop loop, int count) {
    Access counter = Access.of(Storage.of("taped", Storage.Kind.WHOLE_SCRATCH));
    original.home.addAll(
        0, List.of(new Allocate(counter.storage(), false), new Store(counter, wholes.of(0))));
    List<Command> advance = new ArrayList<>();
    int start = values.load(counter, advance);
    regions.add(start, Objects.requireNonNull(original.region.parent));
    (loop.range().stops() ? original.body : advance)
        .add(new Store(counter, wholes.add(start, count)));
    int place = 0;
    while (!(original.enclosing.get(place) instanceof Loop other
        && other.index() == loop.index())) {
      place++;
    }
    original.enclosing.addAll(place, advance);
    return start;
  }

  /** Copies mirrors so that they name nothing inside their origins. */
  private final class Mirror extends Rewriter {
    Mirror() {
      super(Taping.this.values, false);
    }

    @Override
    protected int intercept(int node) {
      Original original = originals.get(regions.of(node));
      return original == null ? NONE : recall(node, original);
    }

    @Override
    protected List<Command> inside(Command command, int body) {
      Original original = byName.get(Commands.nameOf(command, body));
      if (original == null) {
        return super.inside(command, body);
      }
      if (command instanceof Loop loop) {
        original.mirrorIndex = loop.index();
      }
      List<Command> copy = super.inside(command, body);
      // What the sums, carries and merges need has to be loaded too.
      for (int node : Commands.yielded(command, body)) {
        node(node);
      }
      copy.addAll(0, original.reloads);
      return copy;
    }
  }
}
