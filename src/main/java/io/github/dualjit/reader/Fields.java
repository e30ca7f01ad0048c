package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.FieldSlot;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Storage;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes fields. That of a pick is a column: of data if it can be, and else of memory.
 */
final class Fields {
  /** Where the fields of some members are in memory. */
  private record Located(Storage storage, Column positions) {}

  private final Reading reading;
  private final ObjectHeap heap;

  Fields(Reading reading) {
    this.reading = reading;
    heap = reading.heap;
  }

  Val get(Val reference, FieldSlot field) {
    return reading.references.follow(
        reference,
        each ->
            each instanceof Obj object
                ? heap.read(object, field.index)
                : each instanceof Val.Pick pick
                    ? get(pick, field)
                    : reading.poison(field.type, ((Val.Unknown) each).cause()));
  }

  Val put(Val reference, FieldSlot field, Val value) {
    return reading.references.follow(
        reference,
        each -> {
          if (each instanceof Obj object) {
            heap.write(object, field.index, value);
          } else if (!(each instanceof Val.Pick pick)) {
            throw reading.mayBeNamed((Val.Unknown) each);
          } else if (field.type.isPrimitive()) {
            reading.housing.stamp(pick.members(), true);
            reading.entries.store(locate(pick, field), value, Guards.ALWAYS);
          } else {
            reading.references.eachMember(
                pick, "has its field " + field + " set", member -> put(member, field, value));
          }
          return Val.Mark.VOID;
        });
  }

  private Val get(Val.Pick pick, FieldSlot field) {
    Members members = pick.members();
    long stamp =
        field.isFinal && members.youngest() == 0 ? 0 : reading.housing.stamp(members, false);
    Object column = members.recall(field, stamp, Object.class, () -> gather(members, field));
    if (column instanceof Column numbers) {
      return numbers.at(pick.index());
    } else if (column instanceof Members objects) {
      return reading.references.pick(objects, pick.index());
    } else if (column instanceof Cause cause) {
      return reading.poison(field.type, cause);
    }
    return field.type.isPrimitive()
        ? reading.entries.load(locate(pick, field), field.type)
        : reading.references.eachMember(
            pick, "gives its field " + field, member -> get(member, field));
  }

  /** A column or members if each one's field is known, a cause if it is closed, and else false. */
  private Object gather(Members members, FieldSlot field) {
    boolean isNumber = field.type.isPrimitive();
    Constants numbers = new Constants(field.type, isNumber ? members.size() : 0);
    @Nullable Object[] objects = new Object[isNumber ? 0 : members.size()];
    boolean isOpen = false;
    for (int i = 0; i < members.size(); i++) {
      Object member = Objects.requireNonNull(members.all[i]);
      if (!(member instanceof Obj) && (field.isFinal || heap.isPristine(member))) {
        if (!isOpen && !field.isOpen()) {
          return heap.closed(field);
        }
        isOpen = true;
        if (isNumber) {
          numbers.put(i, Val.unboxed(Objects.requireNonNull(field.read(member))));
        } else {
          objects[i] = field.read(member);
        }
        continue;
      }
      Val value = heap.peek((Obj) members.get(i, heap), field.index);
      if (Val.fitsData(value)) {
        numbers.put(i, value);
      } else if (value instanceof Obj || value == Val.Mark.NULL) {
        objects[i] = Members.keyOf(value);
      } else {
        return false;
      }
    }
    if (isOpen && !field.isFinal) {
      reading.captured.noteColumn(members.all, field.index);
    }
    return isNumber ? new Column(reading, numbers) : new Members(objects);
  }

  private Access locate(Val.Pick pick, FieldSlot field) {
    Members members = pick.members();
    List<Object> question = List.of(field);
    if (!(members.recall(
            question,
            reading.housing.stamp(members, false),
            Object.class,
            () -> find(members, field))
        instanceof Located located)) {
      reading.housing.houseField(members, field, pick.index());
      return locate(pick, field);
    }
    return Access.of(located.storage, reading.choices.node(located.positions.at(pick.index())));
  }

  /** False unless they are all in one array. */
  private Object find(Members members, FieldSlot field) {
    Storage storage = null;
    Constants positions = new Constants(int.class, members.size());
    for (int i = 0; i < members.size(); i++) {
      if (!(((Obj) members.get(i, heap)).cell(field.index) instanceof Val.Housed housed)
          || !(storage == null || storage.equals(housed.access().storage()))
          || housed.access().subscripts().length != 1
          || !reading.graph.isWholeConstant(housed.access().subscripts()[0])) {
        return false;
      }
      storage = housed.access().storage();
      positions.wholes[i] = reading.graph.whole(housed.access().subscripts()[0]);
    }
    return new Located(Objects.requireNonNull(storage), new Column(reading, positions));
  }
}
