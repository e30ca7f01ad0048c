package io.github.dualjit.layout;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.Step;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A routine as steps, with the arrays and the scalars that those need. */
public final class RoutineLayout {
  /** The most lines that one sum, carry or merge takes. */
  private static final int LINES_FOR_RESULT = 6;

  /** The steps of each section. */
  public final List<Step> sections = new ArrayList<>();

  /** For each section, the numbers of the arrays whose contents do not outlast it. */
  public final List<BitSet> locals = new ArrayList<>();

  private final Addressing addressing;
  private final ArrayNumbers arrays;
  private final Slots slots;

  /**
   * Lays a routine out.
   *
   * @param cuts the places in its body, ascending, at which a new section begins. Every second
   *     section is one loop, which may be run in pieces, each with its own scalars
   * @param kept the arrays that are also used from outside, and are numbered first
   * @param stepLines about how long a step may be
   */
  public RoutineLayout(
      Routine routine, int[] cuts, List<Storage> kept, int stepLines, boolean interprets) {

    Values values = routine.values();
    Spilling spilling = new Spilling(values, Math.max(1, stepLines / (3 * LINES_FOR_RESULT)));
    List<List<Command>> parts = new ArrayList<>();
    for (int i = 0; i <= cuts.length; i++) {
      int end = i < cuts.length ? cuts[i] : routine.body().size();
      parts.add(spilling.body(routine.body().subList(i == 0 ? 0 : cuts[i - 1], end)));
    }
    addressing = new Addressing(routine.with(joined(parts)));
    for (int i = 0; i < parts.size(); i++) {
      parts.set(i, addressing.body(parts.get(i)));
    }
    List<Storage> flat = new ArrayList<>();
    for (Storage storage : kept) {
      flat.add(addressing.storage(storage));
    }
    arrays = new ArrayNumbers(joined(parts), flat);
    slots = new Slots(values);
    write(values.graph, parts, new Outlining(stepLines, !interprets));
    for (List<Command> part : parts) {
      locals.add(localsOf(part));
    }
  }

  private BitSet localsOf(List<Command> section) {
    BitSet numbers = new BitSet();
    for (Command command : Commands.all(section)) {
      if (command instanceof Allocate allocate) {
        numbers.set(arrays.of(allocate.storage()));
      }
    }
    for (int i = 0; i < arrays.arrays.size(); i++) {
      if (arrays.arrays.get(i).kind == Storage.Kind.BUFFER) {
        numbers.set(Program.FIRST_FREE + i);
      }
    }
    return numbers;
  }

  private static List<Command> joined(List<List<Command>> parts) {
    List<Command> all = new ArrayList<>();
    for (List<Command> part : parts) {
      all.addAll(part);
    }
    return all;
  }

  private void write(Graph graph, List<List<Command>> parts, Outlining outlining) {
    Placement placement = new Placement(graph, joined(parts));
    List<List<Item>> items = new ArrayList<>();
    for (List<Command> part : parts) {
      items.add(placement.place(part));
    }
    for (int i = 1; i < items.size(); i += 2) {
      // What its loop would only repeat is computed in the section before, which runs once.
      List<Item> own = items.get(i);
      while (own.size() > 1 && own.get(0) instanceof Item.Compute) {
        items.get(i - 1).add(own.remove(0));
      }
    }
    for (int pass = 0; pass < 2; pass++) {
      sections.clear();
      for (List<Item> section : items) {
        sections.add(new LineWriter(graph, arrays, slots).step(outlining.top(section)));
      }
    }
  }

  /** The number of one of the routine's arrays. */
  public int numberOf(Storage storage) {
    return arrays.of(addressing.storage(storage));
  }

  /**
   * The arrays from {@link Program#FIRST_FREE} on. Each has one dimension, which is its length if
   * it is scratch, or two if it has rows.
   */
  public List<Storage> arrays() {
    return arrays.arrays;
  }

  public int scalarCount() {
    return slots.reals;
  }

  public int wholeCount() {
    return slots.wholes;
  }
}
