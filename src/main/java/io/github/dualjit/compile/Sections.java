package io.github.dualjit.compile;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.bytecode.MethodTooLong;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.layout.RoutineLayout;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.Step;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.runtime.Frames;
import io.github.dualjit.runtime.Part;
import io.github.dualjit.runtime.Tapes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A routine that has been laid out, with the code for each of its sections. */
final class Sections {
  /** A line takes about this much bytecode. */
  private static final int LINE_BYTES = 8;

  private static final int SHORTEST_STEP = 20;

  final RoutineLayout layout;
  final List<Part> parts;

  private final boolean single;

  private Sections(RoutineLayout layout, List<Part> parts, boolean single) {
    this.layout = layout;
    this.parts = parts;
    this.single = single;
  }

  /**
   * The arguments are those of a {@link RoutineLayout}. Steps are cut shorter until each fits a
   * method.
   */
  static Sections of(Backends backends, Routine routine, int[] cuts, List<Storage> kept) {

    int lines = Math.max(SHORTEST_STEP, backends.emission().methodBytes() / LINE_BYTES);
    while (true) {
      RoutineLayout layout = new RoutineLayout(routine, cuts, kept, lines, backends.interprets());
      try {
        List<Part> parts = new ArrayList<>();
        for (Step section : layout.sections) {
          parts.add(backends.part(List.of(section), routine.graph().budget()));
        }
        return new Sections(layout, parts, backends.settings().isSingle());
      } catch (MethodTooLong e) {
        if (lines <= SHORTEST_STEP / 2) {
          throw e;
        }
        lines = lines * 2 / 3;
      }
    }
  }

  /**
   * Takes the shared arrays, the lengths of the others, and for those with rows how many, all in
   * the layout's order.
   */
  Frames frames(
      Object[] data,
      int[] lengths,
      int[] rows,
      long[] sizes,
      int blockLength,
      @Nullable Tapes tapes) {
    Object[] arrays = new Object[Program.FIRST_FREE + data.length];
    int[] all = new int[arrays.length];
    System.arraycopy(data, 0, arrays, Program.FIRST_FREE, data.length);
    System.arraycopy(lengths, 0, all, Program.FIRST_FREE, lengths.length);
    all[Program.SCALARS] = layout.scalarCount();
    all[Program.WHOLES] = layout.wholeCount();
    all[Program.BLOCK_WORK] = blockLength;
    BitSet whole = new BitSet();
    int[] allRows = IntList.filled(arrays.length, NONE);
    for (int i = 0; i < data.length; i++) {
      allRows[Program.FIRST_FREE + i] = layout.arrays().get(i).hasRows() ? rows[i] : NONE;
      whole.set(Program.FIRST_FREE + i, layout.arrays().get(i).isWhole());
    }
    return new Frames(single, arrays, all, allRows, whole, sizes, tapes);
  }
}
