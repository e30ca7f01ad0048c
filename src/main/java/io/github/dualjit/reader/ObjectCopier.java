package io.github.dualjit.reader;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Access;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Copies an object and the new ones that it holds, with their numbers said in another way. */
abstract class ObjectCopier {
  final Reading reading;

  private final Map<Obj, Obj> copies = new HashMap<>();

  ObjectCopier(Reading reading) {
    this.reading = reading;
  }

  abstract boolean isCopied(Obj object);

  /** What a cell that holds a number becomes. */
  abstract Val number(Val number, boolean isFinal);

  /** A subscript or a length. */
  abstract int node(int node);

  abstract Access access(Access access);

  abstract Content content(ArrayObj array);

  /** The value of {@link Obj#copiedBy} for the copies. */
  abstract long mark();

  final Val copy(Val value) {
    if (value instanceof Val.Pick pick) {
      return reading.references.pick(pick.members(), node(pick.index()));
    }
    if (!(value instanceof Obj object) || !isCopied(object)) {
      return value;
    }
    Obj copy = copies.get(object);
    if (copy == null) {
      copy =
          object instanceof ArrayObj array
              ? reading.heap.newArray(
                  array.type(),
                  reading.choices.valueOf(node(reading.choices.node(array.length))),
                  array.size(),
                  content(array))
              : reading.heap.newInstance(((Instance) object).layout);
      copy.copiedBy = mark();
      copies.put(object, copy);
      for (int i = 0;
          i < copy.size() && !(copy instanceof ArrayObj array && !array.isListed());
          i++) {
        copy.setCell(i, cell(object, i));
      }
    }
    return copy;
  }

  Val cell(Obj object, int cell) {
    Val value = reading.heap.peek(object, cell);
    if (value instanceof Val.Housed housed) {
      return new Val.Housed(access(housed.access()));
    }
    return object.typeOf(cell).isPrimitive()
        ? number(value, ((Instance) object).layout.fields.get(cell).isFinal)
        : copy(value);
  }

  final Content.Memory memory(Content.Memory memory) {
    Access first =
        access(
            Access.of(memory.storage(), IntList.joined(memory.row(), new int[] {memory.offset()})));
    int last = first.subscripts().length - 1;
    return new Content.Memory(
        first.storage(), Arrays.copyOf(first.subscripts(), last), first.subscripts()[last]);
  }
}
