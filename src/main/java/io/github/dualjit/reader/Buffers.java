package io.github.dualjit.reader;

import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The memory in which a loop carries arrays that each step makes anew. */
final class Buffers {
  private record Transfer(Val source, Storage target, int length, int guard) {}

  private final Reading reading;
  private final Set<Storage> all = new HashSet<>();
  private final List<Transfer> pending = new ArrayList<>();

  Buffers(Reading reading) {
    this.reading = reading;
  }

  static ArrayObj over(Reading reading, Shape.Buffer shape, Storage storage) {
    return reading.heap.newArray(
        shape.type(),
        shape.length(),
        new Content.Memory(storage, new int[0], reading.wholes.of(0)));
  }

  /** Makes one before the loop, whose body may be open. */
  Storage allocate(Shape.Buffer shape, Body outside) {
    Body body = reading.emitter.body;
    int guard = reading.emitter.guard;
    reading.emitter.body = outside;
    reading.emitter.guard = outside.guard;
    Storage storage =
        reading.emitter.allocate(
            !Val.isReal(shape.type().getComponentType()), shape.length(), true);
    reading.emitter.body = body;
    reading.emitter.guard = guard;
    all.add(storage);
    return storage;
  }

  /** Copies an array at once, on the present path. */
  void copy(Val source, Storage target, int length) {
    reading.references.byKind(
        source,
        array -> {
          if (array != Val.Mark.NULL && !target.equals(storageOf(array))) {
            reading.repeat(
                reading.wholes.of(length),
                i ->
                    reading.entries.store(
                        Access.of(target, i),
                        reading.entries.get(array, new Val.Symbol(i), double.class),
                        Guards.ALWAYS));
          }
          return Val.Mark.VOID;
        });
  }

  private static @Nullable Storage storageOf(Val array) {
    return array instanceof ArrayObj own && own.content instanceof Content.Memory memory
        ? memory.storage()
        : null;
  }

  /** Has an array copied once all have been read. One that is in another buffer is set aside. */
  void handOn(Val source, Storage target, Shape.Buffer shape) {
    boolean isShifted = false;
    for (Val each : Choices.alternatives(source).values()) {
      isShifted |=
          each instanceof Val.Pick
              || (all.contains(storageOf(each)) && !target.equals(storageOf(each)));
    }
    Val from = source;
    if (isShifted) {
      Storage aside = reading.emitter.allocate(target.isWhole(), shape.length(), true);
      copy(source, aside, shape.length());
      from = over(reading, shape, aside);
    }
    pending.add(new Transfer(from, target, shape.length(), reading.emitter.guard));
  }

  void finishStep() {
    int guard = reading.emitter.guard;
    for (Transfer each : pending) {
      reading.emitter.guard = each.guard;
      copy(each.source, each.target, each.length);
    }
    reading.emitter.guard = guard;
  }
}
