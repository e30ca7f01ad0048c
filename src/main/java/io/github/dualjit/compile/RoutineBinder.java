package io.github.dualjit.compile;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Sizes;
import io.github.dualjit.binding.Structure;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.layout.RoutineLayout;
import io.github.dualjit.loop.Precomputation;
import io.github.dualjit.loop.SharedLoop;
import io.github.dualjit.loop.StripMining;
import io.github.dualjit.math.Reals;
import io.github.dualjit.program.Program;
import io.github.dualjit.routine.InputArrays;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.runtime.BoundRoutine;
import io.github.dualjit.runtime.Frames;
import io.github.dualjit.runtime.Part;
import io.github.dualjit.runtime.SharedSection;
import io.github.dualjit.runtime.Tapes;
import io.github.dualjit.tree.Caps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Gives a compiled routine the arrays and the sizes of one binding. */
final class RoutineBinder {
  /** A chunk with fewer steps than this is not worth a thread. */
  private static final int FEWEST_STEPS = 8192;

  /** A chunk takes this many steps for each entry that it clears and adds up, to hide that cost. */
  private static final int STEPS_FOR_EACH_ENTRY = 32;

  private static final int MOST_CHUNKS = 32;

  private final RoutineCompilation code;
  private final RoutineLayout layout;
  private final Binding binding;
  private final boolean single;
  private final Map<String, Object> supplied = new HashMap<>();
  final Sizes sizes;
  private final long[] lengths;
  private final long tableLength;

  RoutineBinder(RoutineCompilation code, Binding binding, boolean single) {
    this.code = code;
    this.binding = binding;
    this.single = single;
    layout = code.sections.layout;
    sizes = new Sizes(code.primal, binding.wholes(), binding.shape(), binding.variableCount());
    tableLength = sizes.of(code.precomputation.length());
    lengths = scratchLengths(layout);
  }

  private long[] scratchLengths(RoutineLayout of) {
    long[] scratch = new long[of.arrays().size()];
    for (int i = 0; i < scratch.length; i++) {
      Storage array = of.arrays().get(i);
      scratch[i] = array.isScratch() ? sizes.of(array.dimensions[0]) : 0;
      if (array.hasRows()) {
        scratch[i] =
            Math.min(scratch[i], 1L << 31) * Math.min(sizes.of(array.dimensions[1]), 1L << 31);
      }
    }
    return scratch;
  }

  /** Gives the routine a table that no binding holds. */
  RoutineBinder supply(Storage table, Object contents) {
    supplied.put(table.name, contents);
    return this;
  }

  /** Sets the length of a scratch array that the layout was asked to keep. */
  RoutineBinder lengthen(Storage array, int length) {
    lengths[layout.numberOf(array) - Program.FIRST_FREE] = length;
    return this;
  }

  /** The scratch memory of one call, and what is precomputed. */
  long bytes() {
    long bytes = Math.min(tableLength, 1L << 40) * (single ? Float.BYTES : Double.BYTES);
    for (int i = 0; i < lengths.length; i++) {
      boolean isFloat = single && !layout.arrays().get(i).isWhole();
      bytes += Math.min(lengths[i], 1L << 40) * (isFloat ? Float.BYTES : Double.BYTES);
    }
    return bytes;
  }

  /** Refuses scratch memory that no call could get. */
  RoutineBinder within(Caps caps) {
    String excess = Structure.memoryExcess(bytes(), caps);
    long longest = tableLength;
    for (long length : lengths) {
      longest = Math.max(longest, length);
    }
    if (longest > Structure.MOST_ENTRIES) {
      excess = longest + " entries in one array, more than one can hold";
    }
    if (excess != null) {
      throw new IllegalArgumentException(
          "the model's arrays and what its derivatives keep take " + excess);
    }
    return this;
  }

  /** Takes the length of the second port, in case the routine adds into it. */
  BoundRoutine bind(@Nullable Executor executor, int portLength) {
    Frames frames = frames(code.sections, lengths);
    List<Part> parts = new ArrayList<>(code.sections.parts);
    for (int i = 0; i < code.shared.size(); i++) {
      int section = code.sharedSections.get(i);
      parts.set(
          section,
          new SharedSection(
              parts.get(section),
              divide(code.shared.get(i), section, portLength),
              frames,
              executor));
    }
    return new BoundRoutine(parts, frames);
  }

  private Frames frames(Sections sections, long[] scratchLengths) {
    Object[] data = new Object[scratchLengths.length];
    int[] scratch = new int[data.length];
    int[] rows = new int[data.length];
    for (int i = 0; i < data.length; i++) {
      Storage array = sections.layout.arrays().get(i);
      rows[i] = array.hasRows() ? (int) sizes.of(array.dimensions[0]) : 1;
      scratch[i] = (int) scratchLengths[i] / Math.max(1, rows[i]);
      if (supplied.containsKey(array.name)) {
        data[i] = supplied.get(array.name);
      } else if (array.name.equals(Precomputation.TABLE)) {
        data[i] = Reals.newArray(single, (int) tableLength);
        runOnce(Objects.requireNonNull(code.prelude), data[i]);
      } else if (!array.isScratch()) {
        data[i] = array.isWhole() ? indices(array) : reals(array);
      }
    }
    return sections.frames(
        data, scratch, rows, sizes.values(), StripMining.WIDTH, tapesOf(sections));
  }

  /** Null if no array's length depends on the point. */
  private @Nullable Tapes tapesOf(Sections sections) {
    Graph graph = code.primal.graph();
    IntList numbers = new IntList();
    IntList capacities = new IntList();
    for (int i = 0; i < sections.layout.arrays().size(); i++) {
      int length = sections.layout.arrays().get(i).dimensions[0];
      if (length != NONE && code.primal.values().isCapacity(length)) {
        numbers.add(Program.FIRST_FREE + i);
        capacities.add(graph.position(length));
      }
    }
    return numbers.isEmpty()
        ? null
        : new Tapes(numbers.toArray(), capacities.toArray(), code.tapeBytes);
  }

  /** Runs code that reads no port, and may fill the first. */
  void runOnce(Sections once, @Nullable Object first) {
    Object none = Reals.newArray(single, 0);
    new BoundRoutine(once.parts, frames(once, scratchLengths(once.layout)))
        .run(none, none, first == null ? none : first, none, none);
  }

  private int[] indices(Storage array) {
    return InputArrays.isTable(array)
        ? InputArrays.entriesOf(array, Objects.requireNonNull(binding.freeInputs()))
        : binding.wholes().indices(array.name);
  }

  /** Bound data in the routine's precision, and with the dimension innermost that it asks for. */
  private Object reals(Storage array) {
    double[] entries = binding.reals(array.name);
    if (array.innermost() == NONE) {
      return single ? Reals.copyOf(true, entries) : entries;
    }
    ColumnCopy copy =
        new ColumnCopy(entries, binding.shape().dimensions(array.name), array.innermost(), single);
    return array.hasRows() ? copy.tiled((int) sizes.of(array.dimensions[1])) : copy.turned();
  }

  /** The chunks depend on the data alone, so that the bits do not depend on the threads. */
  private SharedSection.Division divide(SharedLoop loop, int section, int portLength) {
    Set<Integer> numbers = new TreeSet<>();
    long entries = 0;
    for (Storage array : loop.contended()) {
      int number = layout.numberOf(array);
      if (numbers.add(number)) {
        entries +=
            array.isScratch()
                ? lengths[number - Program.FIRST_FREE]
                : array.isViewOf(Port.SECOND_OUTPUT) ? portLength : binding.variableCount();
      }
    }
    IntList contended = new IntList();
    for (int number : numbers) {
      contended.add(number);
    }
    int strips = (int) sizes.of(loop.count());
    long chunks =
        sizes.work(loop.origin()) / Math.max(FEWEST_STEPS, STEPS_FOR_EACH_ENTRY * entries);
    chunks = Math.max(1, Math.min(chunks, Math.min(MOST_CHUNKS, strips)));
    int bounds = code.primal.graph().position(loop.strips().from());
    return new SharedSection.Division(
        strips,
        (int) chunks,
        loop.hasOverlap(),
        bounds,
        contended.toArray(),
        layout.locals.get(section));
  }
}
