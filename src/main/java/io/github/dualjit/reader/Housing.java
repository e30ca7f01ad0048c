package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.FieldSlot;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Storage;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves arrays and fields into the kernel's memory, once a subscript that is a node needs them. */
final class Housing {
  /** Goes back to the start of a loop, before which something has to be moved. */
  static final class Request extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Body body;
    final transient Runnable move;

    Request(Body body, Runnable move) {
      super(null, null, false, false);
      this.body = body;
      this.move = move;
    }
  }

  private final Reading reading;
  private final Emitter emitter;

  /**
   * Who was moved to each array. They move together, or two uses would take turns at moving them.
   */
  private final Map<Storage, List<? extends Obj>> tenants = new HashMap<>();

  Housing(Reading reading) {
    this.reading = reading;
    emitter = reading.emitter;
  }

  /** Notes a use of some members, and gives a number that changes whenever one of them does. */
  long stamp(Members members, boolean writes) {
    long stamp = 0;
    for (int i = 0;
        i < members.size() && (members.youngest() > 0 || reading.heap.hasChangedHosts);
        i++) {
      Obj object = members.all[i] instanceof Obj own ? own : reading.heap.wrapperOf(members.all[i]);
      if (object != null) {
        reading.heap.use(object, writes);
        stamp += object.version;
      }
    }
    return stamp;
  }

  /**
   * Has a move made in the body in which the objects were made, and so for all steps of a loop.
   *
   * @param subscript the node that calls for it
   */
  void request(List<? extends Obj> objects, int subscript, Runnable move) {
    Body home = emitter.body;
    Body loop = null;
    for (; !home.holds(objects.get(0)); home = home.outer()) {
      loop = home;
    }
    for (Obj object : objects) {
      if (!home.holds(object) || (loop != null && loop.holds(object)) || object.copiedBy < 0) {
        throw new Refusal(
            reading.needsConstant(
                subscript,
                "which of several arrays or objects from different loops is used",
                "keep their numbers in one array"));
      }
      reading.heap.hasChangedHosts |= object.host != null;
    }
    if (loop != null) {
      throw new Request(loop, move);
    }
    move(move);
  }

  /** Makes a move for all paths. */
  void move(Runnable move) {
    int guard = emitter.guard;
    emitter.guard = emitter.body.guard;
    try {
      move.run();
    } finally {
      emitter.guard = guard;
    }
  }

  /** Each member once. Of a range, the rest are taken too if they are alike, to save a move. */
  <T extends Obj> List<T> distinct(Members members, Class<T> type) {
    Obj sample = (Obj) members.get(0, reading.heap);
    boolean areAlike = true;
    for (int i = 0; i < members.whole.size() && areAlike; i++) {
      areAlike =
          members.whole.get(i, reading.heap) instanceof Obj other
              && other.type() == sample.type()
              && homeOf(other).equals(homeOf(sample))
              && other.spoiled == null
              && other.kin.isEmpty();
    }
    Members all = areAlike ? members.whole : members;
    return IntStream.range(0, all.size())
        .mapToObj(i -> type.cast(all.get(i, reading.heap)))
        .distinct()
        .toList();
  }

  private Body homeOf(Obj object) {
    Body home = emitter.body;
    while (!home.holds(object)) {
      home = home.outer();
    }
    return home;
  }

  private <T extends Obj> List<T> withNeighbours(
      List<T> objects, Class<T> type, Function<T, @Nullable Storage> address) {
    Set<T> all = new LinkedHashSet<>(objects);
    for (Storage storage :
        objects.stream().map(address).filter(Objects::nonNull).distinct().toList()) {
      tenants.getOrDefault(storage, List.of()).stream()
          .map(type::cast)
          .filter(each -> storage.equals(address.apply(each)))
          .forEach(all::add);
    }
    return List.copyOf(all);
  }

  /** Puts different arrays of numbers one after another. */
  void houseArrays(List<ArrayObj> wanted, int subscript) {
    List<ArrayObj> arrays =
        withNeighbours(
            wanted,
            ArrayObj.class,
            array -> array.content instanceof Content.Memory memory ? memory.storage() : null);
    long loop = reading.origins.culprit(subscript, reading.unrolled());
    request(
        arrays,
        subscript,
        () -> {
          int[] starts = new int[arrays.size() + 1];
          for (int i = 0; i < arrays.size(); i++) {
            starts[i + 1] = reading.requireRoom((long) starts[i] + arrays.get(i).size());
          }
          Filling filling = new Filling(reading, arrays.get(0).element(), starts[arrays.size()]);
          for (int i = 0; i < arrays.size(); i++) {
            filling.putArray(starts[i], arrays.get(i));
          }
          Storage storage = filling.finish();
          reading.origins.blame(storage, loop);
          tenants.put(storage, arrays);
          for (int i = 0; i < arrays.size(); i++) {
            reading.journal.setContent(
                arrays.get(i),
                new Content.Memory(storage, new int[0], reading.wholes.of(starts[i])));
          }
        });
  }

  void houseField(Members members, FieldSlot field, int subscript) {
    List<Instance> objects =
        withNeighbours(
            distinct(members, Instance.class),
            Instance.class,
            object ->
                object.cell(field.index) instanceof Val.Housed housed
                    ? housed.access().storage()
                    : null);
    long loop = reading.origins.culprit(subscript, reading.unrolled());
    request(
        objects,
        subscript,
        () -> {
          Filling filling = new Filling(reading, field.type, objects.size());
          for (int i = 0; i < objects.size(); i++) {
            filling.putField(i, objects.get(i), field);
          }
          Storage storage = filling.finish();
          reading.origins.blame(storage, loop);
          tenants.put(storage, objects);
          for (int i = 0; i < objects.size(); i++) {
            reading.journal.set(
                objects.get(i),
                field.index,
                new Val.Housed(Access.of(storage, reading.wholes.of(i))));
          }
        });
  }
}
