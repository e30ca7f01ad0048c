package io.github.dualjit.binding;

import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.ScriptLoader;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Heap;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.ScriptFault;
import io.github.dualjit.tree.Statement;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A script that has been found sound, and is ready to be checked against data. */
public final class Structure {
  /** The longest array that every JVM can allocate, with room to pad it. */
  public static final int MOST_ENTRIES = Integer.MAX_VALUE - 1024;

  /** Before walking more steps than this, it pays to look for arrays that cannot fit. */
  private static final int LONG_WALK = 1 << 20;

  private final Routine routine;
  private final long constantTerms;

  private Structure(Routine routine, long constantTerms) {
    this.routine = routine;
    this.constantTerms = constantTerms;
  }

  /**
   * Validates a script.
   *
   * @throws ScriptFault if a subscript depends on a real input, or the script passes a limit
   */
  public static Structure of(Script script, Caps caps) {
    Graph graph = new Graph(new Budget(caps.nodes(), true), 0);
    Routine routine =
        ScriptLoader.loadForChecks(script, new Builder(graph, Arithmetic.of(false, null)));
    long terms = script.isPlain() ? 0 : countConstantTerms(routine, caps);
    // The graph is only read from now on, and by any thread.
    graph.budget().close();
    return new Structure(routine, terms);
  }

  private static long countConstantTerms(Routine routine, Caps caps) {
    Skeleton skeleton = new Skeleton(routine, null).build();
    Census census = Census.ofSteps(skeleton, caps.rangeTerms());
    long terms = census.count();
    requireTerms(terms, census.passedAt(), caps);
    for (Task task : skeleton.tasks) {
      if (task.command instanceof Allocate allocate && task.isDecided()) {
        terms += entries(Objects.requireNonNull(skeleton.dimensions(allocate.storage())));
        requireTerms(terms, allocate.place(), caps);
      }
    }
    return terms;
  }

  private static void requireTerms(long terms, Place place, Caps caps) {
    if (terms > caps.rangeTerms()) {
      throw new ScriptFault(
          place,
          ("the ranges, loops and arrays of constant size have " + terms + " terms or more: ")
              + ("the rangeTerms limit is " + caps.rangeTerms()));
    }
  }

  private static long entries(long[] dimensions) {
    double entries = 1;
    for (long dimension : dimensions) {
      entries *= (double) dimension;
    }
    return (long) Math.min(entries, 0x1p60);
  }

  /**
   * Checks every subscript that the script uses with these sizes and index data.
   *
   * @throws ScriptFault for the first that is wrong, or if the steps or the arrays pass a limit
   */
  public Shape check(WholeData data, Caps caps) {
    Skeleton skeleton = new Skeleton(routine, data).build();
    Census census = Census.ofSteps(skeleton, caps.steps());
    long steps = census.count();
    if (steps > caps.steps()) {
      throw new ScriptFault(
          census.passedAt(),
          ("the loops take " + steps + " steps or more: the steps limit is " + caps.steps())
              + " (Limits.withSteps)");
    }
    Checker checker = new Checker(skeleton);
    if (steps > LONG_WALK) {
      checker.measureEnds();
      measureArrays(skeleton, checker, caps, new HashMap<>(), new IdentityHashMap<>());
    }
    checker.measure();
    Map<String, long[]> dimensions = new HashMap<>();
    IdentityHashMap<Statement.NewArray, long[]> extents = new IdentityHashMap<>();
    measureArrays(skeleton, checker, caps, dimensions, extents);
    checker.check();
    long outputs = Census.outputs(skeleton);
    if (outputs > MOST_ENTRIES) {
      throw new IllegalArgumentException(
          "the model has " + outputs + " outputs, more than an array can hold");
    }
    return new Shape((int) outputs, steps, checker.freeSubscripts, dimensions, extents);
  }

  private void measureArrays(
      Skeleton skeleton,
      Checker checker,
      Caps caps,
      Map<String, long[]> dimensions,
      IdentityHashMap<Statement.NewArray, long[]> extents) {
    long bytes = 0;
    long terms = constantTerms;
    for (Command command : Commands.all(routine.body())) {
      if (!(command instanceof Allocate allocate)) {
        continue;
      }
      Storage storage = allocate.storage();
      if (!storage.isScratch()) {
        dimensions.put(storage.name, Objects.requireNonNull(skeleton.dimensions(storage)));
        continue;
      }
      long[] own = checker.extents(storage);
      int position = routine.graph().position(storage.dimensions[0]);
      Statement.NewArray origin = ((Size.Extent) routine.values().sizes().get(position)).array();
      // Each call of a function has its own array, and a kernel may make more or fewer calls.
      extents.putIfAbsent(origin, new long[own.length]);
      long[] widest = extents.get(origin);
      for (int i = 0; i < own.length; i++) {
        widest[i] = Math.max(widest[i], own[i]);
      }
      if (!dependsOnData()) {
        terms += entries(own);
        requireTerms(terms, allocate.place(), caps);
      }
      String size = Names.quote(storage.name) + " needs " + entries(widest) + " entries";
      if (entries(widest) > MOST_ENTRIES) {
        throw new ScriptFault(allocate.place(), size + ", more than an array can hold");
      }
      bytes += Double.BYTES * entries(widest);
      String excess = memoryExcess(bytes, caps);
      if (excess != null) {
        throw new ScriptFault(allocate.place(), size + ", so the model's arrays take " + excess);
      }
    }
  }

  private boolean dependsOnData() {
    boolean depends = false;
    for (Size size : routine.values().sizes()) {
      depends |= size instanceof Size.Named;
    }
    for (Command command : routine.body()) {
      depends |= command instanceof Allocate allocate && allocate.storage().isWhole();
    }
    return depends;
  }

  /** Says that this much memory is too much and what to do about it, or null if it is not. */
  public static @Nullable String memoryExcess(long bytes, Caps caps) {
    if (bytes > caps.memory()) {
      return bytes + " bytes: the memory limit is " + caps.memory() + " (Limits.withMemory)";
    }
    return bytes > Heap.bytes() ? Heap.excess(bytes) : null;
  }
}
