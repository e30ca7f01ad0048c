package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.Layout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A value as the numbers of a shape that covers it. */
final class Flattening {
  /** For each lane, a number, or an array or null. */
  final Val[] numbers;

  /** For each object of the shape, the changeable ones that it would be a copy of. */
  final List<List<Obj>> originals = new ArrayList<>();

  private final Reading reading;
  private final BitSet filled = new BitSet();

  Flattening(Reading reading, Shape shape, Val value) {
    this.reading = reading;
    List<Shape.Lane> lanes = shape.lanes();
    numbers = new Val[lanes.size()];
    for (int i = 0; i < numbers.length; i++) {
      Shape.Lane lane = lanes.get(i);
      numbers[i] =
          lane.buffer() != null
              ? Val.Mark.NULL
              : Val.zero(lane.isWhole() ? int.class : double.class);
    }
    for (int i = shape.objects(); i > 0; i--) {
      originals.add(new ArrayList<>());
    }
    flatten(shape, value, Guards.ALWAYS, 0, 0);
  }

  private void put(int lane, int guard, Val value) {
    numbers[lane] = filled.get(lane) ? reading.choices.choose(guard, value, numbers[lane]) : value;
    filled.set(lane);
  }

  private void flatten(Shape shape, Val value, int guard, int lane, int object) {
    if (shape instanceof Shape.Lost) {
      return;
    }
    Val resolved = reading.choices.resolve(value);
    if (shape instanceof Shape.Scalar) {
      put(lane, guard, resolved);
      return;
    }
    Val.Choice choice = Choices.alternatives(resolved);
    for (int i = 0; i < choice.values().length; i++) {
      int own = reading.guards.and(guard, choice.guards()[i]);
      if (!(shape instanceof Shape.Picked picked)) {
        copy(shape, choice.values()[i], own, lane, object);
      } else if (picked.members().size() > 1) {
        put(lane, own, positionOf(choice.values()[i], picked.members()));
      }
    }
  }

  private Val positionOf(Val value, Members members) {
    if (!(value instanceof Val.Pick pick)) {
      return new Val.Whole(members.positionOf(Members.keyOf(value)));
    }
    Members own = pick.members();
    return own.equals(members)
        ? reading.choices.valueOf(pick.index())
        : own.recall(
                members,
                0,
                Column.class,
                () ->
                    new Column(
                        reading, Constants.of(own.size(), i -> members.positionOf(own.all[i]))))
            .at(pick.index());
  }

  private void copy(Shape shape, Val value, int guard, int firstLane, int firstObject) {
    Val.Choice kinds = Choices.alternatives(reading.references.byKind(value, each -> each));
    for (int k = 0; k < kinds.values().length; k++) {
      Val each = kinds.values()[k];
      int own = reading.guards.and(guard, kinds.guards()[k]);
      int lane = firstLane;
      if (shape.mayBeNull()) {
        put(lane++, own, new Val.Real(each == Val.Mark.NULL ? 0 : 1));
      }
      if (each == Val.Mark.NULL) {
        continue;
      }
      noteOriginals(shape, each, originals.get(firstObject));
      if (shape instanceof Shape.Buffer) {
        put(lane, own, each);
      }
      for (int i = 0, object = firstObject + 1; i < shape.parts().size(); i++) {
        Shape part = shape.parts().get(i);
        flatten(part, partOf((Shape.Copied) shape, each, i), own, lane, object);
        lane += part.lanes().size();
        object += part.objects();
      }
    }
  }

  private Val partOf(Shape.Copied shape, Val value, int cell) {
    Layout layout = shape.layout();
    return layout != null
        ? reading.fields.get(value, layout.fields.get(cell))
        : reading.entries.get(value, new Val.Whole(cell), shape.type().getComponentType());
  }

  private void noteOriginals(Shape shape, Val value, List<Obj> into) {
    if (shape instanceof Shape.Copied copied
        && copied.layout() != null
        && copied.layout().isImmutable()) {
      return;
    }
    for (int i = 0; value instanceof Val.Pick pick && i < pick.members().size(); i++) {
      into.add((Obj) pick.members().get(i, reading.heap));
    }
    if (value instanceof Obj own) {
      into.add(own);
    }
  }
}
