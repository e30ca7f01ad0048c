package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Wholes;
import io.github.dualjit.tree.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Reads and writes the entries of arrays, with Java's checks. */
final class Entries {
  final Storage point;

  /** For each load from the point, the first entry that it may be and the last. */
  final Map<Integer, int[]> reaches = new HashMap<>();

  private final Reading reading;
  private final Choices choices;
  private final Guards guards;
  private final ObjectHeap heap;
  private final Wholes wholes;

  Entries(Reading reading, int variables) {
    this.reading = reading;
    choices = reading.choices;
    guards = reading.guards;
    heap = reading.heap;
    wholes = reading.wholes;
    point = Storage.view("x", Port.POINT.number(), wholes.of(0), wholes.of(variables));
  }

  Val point(int position, int guard) {
    return load(new Access(point, new int[] {position}, guard, Place.NOWHERE), double.class);
  }

  Val load(Access from, Class<?> type) {
    int value = reading.emitter.load(from);
    if (from.storage().equals(point)) {
      int position = from.subscripts()[0];
      double last = (double) reading.graph.whole(point.dimensions[0]) - 1;
      int first = (int) Math.max(0, Math.min(last, reading.bounds.least(position)));
      reaches.put(
          value,
          new int[] {
            first, (int) Math.max(first, Math.min(last, reading.bounds.greatest(position)))
          });
    } else if (from.storage().isWhole() && reading.origins.isFromScratch(value)) {
      reading.bounds.assume(value, Bounds.of(type)[0], Bounds.of(type)[1]);
    }
    return choices.valueOf(value);
  }

  void store(Access to, Val number, int further) {
    reading.captured.noteWrite(to.storage());
    reading.emitter.store(to, choices.node(number), further);
  }

  Val length(Val array) {
    return reading.references.follow(
        array,
        each ->
            each instanceof ArrayObj own
                ? own.length
                : each instanceof Val.Pick pick
                    ? reading.rows.length(pick)
                    : reading.poison(int.class, ((Val.Unknown) each).cause()));
  }

  /** Throws where a subscript is outside, and returns the guard that it is not. */
  int check(Val subscript, Val length) {
    int above = guards.not(reading.ints.less(subscript, Val.ZERO));
    int below = reading.ints.less(subscript, length);
    int inside = guards.and(above, below);
    if (inside != Guards.ALWAYS) {
      int index = choices.node(subscript);
      above = reading.ints.isKnownLess(wholes.of(-1), index) ? Guards.ALWAYS : above;
      below = reading.ints.isKnownLess(index, choices.node(length)) ? Guards.ALWAYS : below;
      reading.exceptions.check(
          guards.not(guards.and(above, below)), ArrayIndexOutOfBoundsException.class);
    }
    return inside;
  }

  /** A subscript that is inside on every path. */
  int clamp(Val subscript, int inside) {
    return wholes.select(guards.node(inside), choices.node(subscript), wholes.of(0));
  }

  /** A few constant subscripts are quicker taken one by one than through memory. */
  private Val eachSubscript(Val array, Val subscript, UnaryOperator<Val> action) {
    Val resolved = choices.resolve(subscript);
    boolean areConstant = array instanceof ArrayObj own && own.isListed();
    for (Val each : Choices.alternatives(resolved).values()) {
      areConstant &= each instanceof Val.Whole;
    }
    return areConstant
        ? choices.each(resolved, action)
        : action.apply(choices.valueOf(choices.node(resolved)));
  }

  /** Takes the type of the result, in case the array is unknown. */
  Val get(Val array, Val subscript, Class<?> type) {
    if (array instanceof ArrayObj own && isCell(own, subscript)) {
      return heap.read(own, (int) ((Val.Whole) subscript).value());
    }
    return reading.references.follow(
        array,
        each ->
            each instanceof Val.Unknown unknown
                ? reading.poison(type, unknown.cause())
                : eachSubscript(each, subscript, index -> getOne(each, index)));
  }

  private static boolean isCell(ArrayObj array, Val subscript) {
    return array.isListed()
        && subscript instanceof Val.Whole index
        && index.value() >= 0
        && index.value() < array.size();
  }

  private Val getOne(Val reference, Val subscript) {
    if (reference instanceof Val.Pick pick) {
      return reading.rows.get(pick, subscript);
    }
    ArrayObj array = (ArrayObj) reference;
    if (isCell(array, subscript)) {
      return heap.read(array, (int) ((Val.Whole) subscript).value());
    }
    int inside = check(subscript, array.length);
    if (!array.element().isPrimitive()) {
      return reading.objectArrays.get(array, subscript, inside);
    }
    heap.use(array, false);
    int index = choices.node(subscript);
    int guard = inside == Guards.ALWAYS ? NONE : guards.node(inside);
    if (array.content instanceof Content.Point start && !array.hasCells()) {
      return point(reading.ints.add(index, wholes.of(start.offset())), guard);
    }
    if (array.isListed() && columnOf(array) instanceof Column column) {
      return column.at(guard, new int[] {index});
    }
    return load(entryOf(array, index).guardedBy(guard), array.element());
  }

  /** False unless all its entries are known numbers. */
  private Object columnOf(ArrayObj array) {
    if (array.table == null || array.tableVersion != array.version) {
      Constants numbers = new Constants(array.element(), array.size());
      array.table = gather(array, numbers, 0) ? new Column(reading, numbers) : (Object) false;
      array.tableVersion = array.version;
    }
    return array.table;
  }

  /** Copies an array's entries if they are all known numbers, and returns whether they are. */
  boolean gather(ArrayObj array, Constants into, int position) {
    boolean isStale = array.host != null && reading.captured.isWritten(array.host);
    boolean hasBacking = !isStale && !(array.content instanceof Content.Point);
    if (!array.isListed() || (!hasBacking && !array.hasCells() && array.size() > 0)) {
      return false;
    }
    if (array.content instanceof Content.Constant constant) {
      into.copy(constant.array(), constant.offset(), position, array.size());
    }
    for (int i = 0; array.hasCells() && i < array.size(); i++) {
      Val cell = array.cell(i);
      if (cell == null ? !hasBacking : !Val.fitsData(cell)) {
        return false;
      } else if (cell != null) {
        into.put(position + i, cell);
      }
    }
    if (array.host != null && !isStale) {
      reading.captured.noteRead(array.host, 0, array.size());
    }
    return true;
  }

  /** An entry in memory, to which the array is moved if need be. */
  Access entryOf(ArrayObj array, int index) {
    if (!(array.content instanceof Content.Memory memory)) {
      reading.housing.houseArrays(List.of(array), index);
      return entryOf(array, index);
    }
    int[] last = {reading.ints.add(memory.offset(), index)};
    return Access.of(memory.storage(), IntList.joined(memory.row(), last));
  }

  void put(Val array, Val subscript, Val value) {
    if (array instanceof ArrayObj own && isCell(own, subscript)) {
      heap.write(own, (int) ((Val.Whole) subscript).value(), value);
      return;
    }
    reading.references.follow(
        array,
        each -> {
          if (each instanceof Val.Unknown unknown) {
            throw reading.mayBeNamed(unknown);
          }
          return eachSubscript(each, subscript, index -> putOne(each, index, value));
        });
  }

  Val putOne(Val reference, Val subscript, Val value) {
    if (reference instanceof Val.Pick pick) {
      return reading.rows.put(pick, subscript, value);
    }
    ArrayObj array = (ArrayObj) reference;
    if (isCell(array, subscript)) {
      heap.write(array, (int) ((Val.Whole) subscript).value(), value);
      return Val.Mark.VOID;
    }
    int inside = check(subscript, array.length);
    if (array.element().isPrimitive()) {
      heap.use(array, true);
      store(entryOf(array, choices.node(subscript)), value, inside);
    } else {
      reading.objectArrays.put(array, choices.node(subscript), inside, value);
    }
    return Val.Mark.VOID;
  }
}
