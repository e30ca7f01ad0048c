package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Storage;
import java.lang.reflect.Array;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads and writes an entry of one of several arrays, such as a row of a matrix. */
final class Rows {
  /** Rows of known numbers. One that is not rectangular has a start for each. */
  private record Known(Column numbers, @Nullable Column starts) {}

  /** Rows that lie in one array: of memory, or the point. */
  private record Located(Storage storage, Column starts) {}

  /** The entries of rows of objects, one row after another. */
  private record Joined(Members entries, Column starts) {}

  private final Reading reading;
  private final ObjectHeap heap;
  private final Entries entries;

  Rows(Reading reading) {
    this.reading = reading;
    heap = reading.heap;
    entries = reading.entries;
  }

  private static int sizeOf(@Nullable Object row) {
    return row instanceof ArrayObj own ? own.size() : Array.getLength(Objects.requireNonNull(row));
  }

  private static int[] sizesOf(Members rows) {
    return rows.recall(
        "sizes",
        0,
        int[].class,
        () -> {
          int[] sizes = new int[rows.size()];
          for (int i = 0; i < sizes.length; i++) {
            sizes[i] = sizeOf(rows.all[i]);
          }
          return sizes;
        });
  }

  Val length(Val.Pick pick) {
    Members rows = pick.members();
    Object lengths =
        rows.recall(
            "length",
            0,
            Object.class,
            () -> {
              for (int i = 0; rows.hasObjs() && i < rows.size(); i++) {
                if (rows.all[i] instanceof ArrayObj own && !(own.length instanceof Val.Whole)) {
                  return false;
                }
              }
              int[] sizes = sizesOf(rows);
              return new Column(reading, Constants.of(sizes.length, i -> sizes[i]));
            });
    return lengths instanceof Column column
        ? column.at(pick.index())
        : reading.references.eachMember(pick, "is measured", entries::length);
  }

  private Class<?> elementOf(Val.Pick pick) {
    return reading.references.sample(pick).type().getComponentType();
  }

  private int position(Column starts, Val.Pick pick, int index) {
    return reading.ints.add(reading.choices.node(starts.at(pick.index())), index);
  }

  Val get(Val.Pick pick, Val subscript) {
    Members rows = pick.members();
    Class<?> type = elementOf(pick);
    int inside = entries.check(subscript, length(pick));
    int guard = inside == Guards.ALWAYS ? NONE : reading.guards.node(inside);
    int index = reading.choices.node(subscript);
    Object found =
        rows.recall(
            "rows",
            reading.housing.stamp(rows, false),
            Object.class,
            () -> type.isPrimitive() ? gather(rows, type) : join(rows));
    if (found instanceof Known known) {
      return known.starts == null
          ? known.numbers.at(guard, new int[] {pick.index(), index})
          : known.numbers.at(guard, new int[] {position(known.starts, pick, index)});
    } else if (found instanceof Joined joined) {
      Val position = reading.choices.valueOf(position(joined.starts, pick, index));
      return reading.references.pick(joined.entries, entries.clamp(position, inside));
    }
    return type.isPrimitive()
        ? entries.load(locate(pick, index, false).guardedBy(guard), type)
        : reading.references.eachMember(
            pick, "has an entry read", row -> entries.get(row, subscript, type));
  }

  Val put(Val.Pick pick, Val subscript, Val value) {
    if (!elementOf(pick).isPrimitive()) {
      return reading.references.eachMember(
          pick, "has an entry set", row -> entries.putOne(row, subscript, value));
    }
    int inside = entries.check(subscript, length(pick));
    reading.housing.stamp(pick.members(), true);
    entries.store(locate(pick, reading.choices.node(subscript), true), value, inside);
    return Val.Mark.VOID;
  }

  /** Where each row starts among the entries of all, and then their count. */
  private int[] starts(Members rows) {
    int[] sizes = sizesOf(rows);
    int[] starts = new int[rows.size() + 1];
    for (int i = 0; i < rows.size(); i++) {
      starts[i + 1] = reading.requireRoom((long) starts[i] + sizes[i]);
    }
    return starts;
  }

  private Column columnOf(int[] starts) {
    return new Column(reading, Constants.of(starts.length - 1, i -> starts[i]));
  }

  private boolean isPlain(@Nullable Object row) {
    return !(row instanceof Obj) && heap.isPristine(Objects.requireNonNull(row));
  }

  /** False unless every entry is a known number. */
  private Object gather(Members rows, Class<?> type) {
    if (rows.get(0, heap) instanceof ArrayObj first && !first.isListed()) {
      return false;
    }
    int[] starts = starts(rows);
    Constants numbers = new Constants(type, starts[rows.size()]);
    boolean isRectangular = true;
    for (int i = 0; i < rows.size(); i++) {
      isRectangular &= starts[i + 1] - starts[i] == starts[1];
      if (isPlain(rows.all[i])) {
        numbers.copy(Objects.requireNonNull(rows.all[i]), 0, starts[i], starts[i + 1] - starts[i]);
      } else if (!entries.gather((ArrayObj) rows.get(i, heap), numbers, starts[i])) {
        return false;
      }
    }
    reading.captured.noteColumn(rows.all, NONE);
    return isRectangular
        ? new Known(new Column(reading, numbers, rows.size(), starts[1]), null)
        : new Known(new Column(reading, numbers), columnOf(starts));
  }

  /** False unless every entry is one object. */
  private Object join(Members rows) {
    int[] starts = starts(rows);
    @Nullable Object[] all = new Object[Math.max(1, starts[rows.size()])];
    for (int i = 0; i < rows.size(); i++) {
      Object row = rows.all[i];
      if (!isPlain(row)) {
        row =
            reading.objectArrays.membersOf((ArrayObj) rows.get(i, heap)) instanceof Members own
                ? own.all
                : null;
      }
      if (row == null) {
        return false;
      }
      System.arraycopy(row, 0, all, starts[i], starts[i + 1] - starts[i]);
    }
    reading.captured.noteColumn(rows.all, NONE);
    return new Joined(new Members(all), columnOf(starts));
  }

  private Access locate(Val.Pick pick, int index, boolean writes) {
    Members rows = pick.members();
    Object found =
        rows.recall("places", reading.housing.stamp(rows, false), Object.class, () -> find(rows));
    if (!(found instanceof Located located) || (writes && located.storage.isInput())) {
      reading.housing.houseArrays(reading.housing.distinct(rows, ArrayObj.class), pick.index());
      return locate(pick, index, writes);
    }
    return Access.of(located.storage, position(located.starts, pick, index));
  }

  /** False unless they all lie in one array. */
  private Object find(Members rows) {
    Set<Storage> arrays = new HashSet<>();
    Constants starts = new Constants(int.class, rows.size());
    for (int i = 0; i < rows.size() && arrays.size() < 2; i++) {
      ArrayObj row = (ArrayObj) rows.get(i, heap);
      if (row.content instanceof Content.Point point && !row.hasCells()) {
        arrays.add(entries.point);
        starts.wholes[i] = point.offset();
      } else if (row.content instanceof Content.Memory memory
          && memory.row().length == 0
          && reading.graph.isWholeConstant(memory.offset())) {
        arrays.add(memory.storage());
        starts.wholes[i] = reading.graph.whole(memory.offset());
      } else {
        return false;
      }
    }
    return arrays.size() == 1
        ? new Located(arrays.iterator().next(), new Column(reading, starts))
        : (Object) false;
  }
}
