package io.github.dualjit.reader;

import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes an array of objects at a subscript that is a node. */
final class ObjectArrays {
  private static final String MEND = "keep their numbers in arrays, or use records of numbers";

  private final Reading reading;
  private final ObjectHeap heap;

  ObjectArrays(Reading reading) {
    this.reading = reading;
    heap = reading.heap;
  }

  /** Its entries, or false unless each is one object. */
  Object membersOf(ArrayObj array) {
    if (array.table == null || array.tableVersion != array.version) {
      array.table = array.isListed() ? list(array) : (Object) false;
      array.tableVersion = array.version;
    }
    return array.table;
  }

  private Object list(ArrayObj array) {
    if (array.host instanceof Object[] own && heap.isPristine(own)) {
      reading.captured.noteRead(own, 0, own.length);
      return new Members(own);
    }
    @Nullable Object[] all = new Object[array.size()];
    for (int i = 0; i < all.length; i++) {
      Val entry = heap.peek(array, i);
      if (!(entry instanceof Obj) && entry != Val.Mark.NULL) {
        return false;
      }
      all[i] = Members.keyOf(entry);
    }
    return new Members(all);
  }

  Val get(ArrayObj array, Val subscript, int inside) {
    int index = reading.entries.clamp(subscript, inside);
    for (Body body = reading.emitter.body; body != null; body = body.parent) {
      Val filled = body.fills.get(array);
      if (filled != null && index == body.index) {
        return filled;
      }
    }
    heap.use(array, false);
    if (array.size() == 0) {
      return Val.Mark.NULL;
    } else if (array.content instanceof Content.Family family) {
      return new Instantiation(reading, family, index).result();
    } else if (array.content instanceof Content.Coded coded) {
      return decode(coded, index);
    } else if (membersOf(array) instanceof Members members
        && members.youngest() < firstUnlisted(array)) {
      return reading.references.pick(members, index);
    }
    for (int i = 0; i < array.size(); i++) {
      if (heap.peek(array, i) instanceof Val.Unknown unknown) {
        return unknown;
      }
    }
    recode(array, Val.Mark.NULL, index);
    return get(array, subscript, inside);
  }

  private Val decode(Content.Coded coded, int index) {
    List<Val> numbers = new ArrayList<>();
    List<Shape.Lane> lanes = coded.shape().lanes();
    for (int i = 0; i < lanes.size(); i++) {
      Shape.Lane lane = lanes.get(i);
      int value = reading.emitter.load(Access.of(coded.lanes().get(i), index));
      if (lane.isWhole() && reading.origins.isFromScratch(value)) {
        reading.bounds.assume(value, lane.least(), lane.greatest());
      }
      numbers.add(reading.choices.valueOf(value));
    }
    return reading.shapes.build(coded.shape(), numbers.iterator(), Boxes.BOXED, new ArrayList<>());
  }

  private void encode(Content.Coded coded, int index, Val value, int inside) {
    Val[] numbers = new Flattening(reading, coded.shape(), value).numbers;
    for (int i = 0; i < numbers.length; i++) {
      reading.entries.store(Access.of(coded.lanes().get(i), index), numbers[i], inside);
    }
  }

  void put(ArrayObj array, int index, int inside, Val value) {
    Shape shape = reading.shapes.of(value, firstUnlisted(array));
    if (!shape.isImmutable() || array.content instanceof Content.Family) {
      fill(array, index, value);
      return;
    }
    heap.use(array, true);
    if (array.content instanceof Content.Coded coded
        && Shapes.isSame(reading.shapes.join(coded.shape(), shape), coded.shape())) {
      encode(coded, index, value, inside);
    } else {
      recode(array, value, index);
      put(array, index, inside, value);
    }
  }

  /** The birth from which objects are made anew in each step of a loop that the array outlives. */
  private long firstUnlisted(ArrayObj array) {
    long birth = Long.MAX_VALUE;
    for (Body body = reading.emitter.body; !body.holds(array); body = body.outer()) {
      birth = body.firstBirth;
    }
    return birth;
  }

  private Refusal refusal(int index) {
    return new Refusal(
        reading.needsConstant(index, "where in an array a changeable object is put", MEND));
  }

  /** Notes that each step of a loop makes the entry at its index. */
  private void fill(ArrayObj array, int index, Val value) {
    Body body = reading.emitter.body;
    if (index != body.index
        || reading.emitter.guard != body.guard
        || body.holds(array)
        || !body.outer().holds(array)
        || array.host != null) {
      if (array.content instanceof Content.Family family
          && !reading.unrolled().contains(family.site())) {
        // Objects that were made one at a time can change places.
        throw reading.refusal(
            "a loop fills an array with objects that then move; " + MEND, family.site());
      }
      throw body.parent != null
              && reading.origins.culprit(index, reading.unrolled()) == 0
              && !reading.origins.isFromPoint(index)
          ? reading.refusal("a loop puts new objects in an array; " + MEND, body.site)
          : refusal(index);
    }
    body.fills.put(array, value);
  }

  /** Moves an array to memory, in a shape that covers its entries and one more value. */
  private void recode(ArrayObj array, Val more, int index) {
    long fresh = firstUnlisted(array);
    Shape extra =
        more == Val.Mark.NULL && !(array.content instanceof Content.Coded)
            ? null
            : reading.shapes.of(more, fresh);
    Shape own =
        array.content instanceof Content.Coded coded ? coded.shape() : shapeOfEntries(array, fresh);
    Shape shape = extra == null ? own : reading.shapes.join(own, extra);
    if (!shape.isImmutable()) {
      throw refusal(index);
    }
    reading.housing.request(List.of(array), index, () -> moveToMemory(array, shape, index));
  }

  private Shape shapeOfEntries(ArrayObj array, long fresh) {
    if (membersOf(array) instanceof Members members
        && members.youngest() < fresh
        && members.size() > 0) {
      return new Shape.Picked(new Members(new Object[] {members.all[0]}).plus(members));
    }
    Shape shape = reading.shapes.of(Val.Mark.NULL, fresh);
    for (int i = 0; i < array.size(); i++) {
      Shape own = reading.shapes.of(heap.peek(array, i), fresh);
      shape = i == 0 ? own : reading.shapes.join(shape, own);
    }
    return shape;
  }

  private void moveToMemory(ArrayObj array, Shape wanted, int index) {
    Content before = array.content;
    // A loop's own objects may have been seen in it when the move was asked for.
    Shape shape =
        before instanceof Content.Coded
            ? wanted
            : reading.shapes.join(wanted, shapeOfEntries(array, Long.MAX_VALUE));
    if (!shape.isImmutable() || array.host != null) {
      throw refusal(index);
    }
    List<Storage> lanes = new ArrayList<>();
    Content.Coded coded = new Content.Coded(shape, lanes);
    if (before instanceof Content.Coded old) {
      for (Shape.Lane lane : shape.lanes()) {
        lanes.add(reading.emitter.allocate(lane.isWhole(), array.size(), false));
      }
      reading.emitter.repeat(
          reading.wholes.of(array.size()), i -> encode(coded, i, decode(old, i), Guards.ALWAYS));
    } else {
      List<Filling> fillings = new ArrayList<>();
      for (Shape.Lane lane : shape.lanes()) {
        fillings.add(
            new Filling(reading, lane.isWhole() ? long.class : double.class, array.size()));
      }
      for (int i = 0; i < array.size(); i++) {
        Val[] numbers = new Flattening(reading, shape, heap.peek(array, i)).numbers;
        for (int k = 0; k < numbers.length; k++) {
          fillings.get(k).put(i, numbers[k]);
        }
      }
      fillings.forEach(filling -> lanes.add(filling.finish()));
    }
    reading.journal.setContent(array, coded);
  }
}
