package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.FieldSlot;
import io.github.dualjit.reader.classes.Lambda;
import io.github.dualjit.reader.classes.Layout;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The objects of a reading, as a layer over the user's. It reads and writes known cells. */
final class ObjectHeap {
  private final Reading reading;
  private final IdentityHashMap<Object, Obj> wrappers = new IdentityHashMap<>();
  private final Map<Class<?>, Instance> statics = new HashMap<>();

  /** The causes of the objects that an earlier call has left in a field or an entry. */
  private final Set<Cause> leftBehind = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The classes of those on which a call has been left out. */
  private final Map<Class<?>, Cause> changedUnseen = new HashMap<>();

  /** Whether a class of the JDK is being initialised, whose objects outlive the call. */
  boolean isInitialising;

  /** Whether any of the user's objects has been written, or moved to memory. */
  boolean hasChangedHosts;

  ObjectHeap(Reading reading) {
    this.reading = reading;
  }

  private long birth() {
    return isInitialising ? 0 : reading.journal.tick();
  }

  Instance newInstance(Layout layout) {
    return new Instance(layout, null, birth(), reading.emitter.guard);
  }

  ArrayObj newArray(Class<?> type, int length, Content content) {
    return newArray(type, new Val.Whole(length), length, content);
  }

  ArrayObj newArray(Class<?> type, Val length, int capacity, Content content) {
    return new ArrayObj(type, length, capacity, content, null, birth(), reading.emitter.guard);
  }

  /** What stands for one of the user's objects. */
  Val wrap(@Nullable Object host) {
    if (host == null) {
      return Val.Mark.NULL;
    }
    Obj wrapper = wrappers.get(host);
    if (wrapper == null) {
      Class<?> type = host.getClass();
      int length = type.isArray() ? Array.getLength(host) : 0;
      wrapper =
          type.isArray()
              ? new ArrayObj(
                  type,
                  new Val.Whole(length),
                  length,
                  new Content.Constant(host, 0),
                  host,
                  0,
                  Guards.ALWAYS)
              : new Instance(reading.classes.layout(type), host, 0, Guards.ALWAYS);
      wrappers.put(host, wrapper);
    }
    return wrapper;
  }

  Val wrap(@Nullable Object host, Class<?> type) {
    return type.isPrimitive() ? Val.unboxed(Objects.requireNonNull(host)) : wrap(host);
  }

  @Nullable Obj wrapperOf(@Nullable Object host) {
    return wrappers.get(host);
  }

  /** Whether all that the user's object holds is still as it was. */
  boolean isPristine(Object host) {
    Obj wrapper = hasChangedHosts ? wrappers.get(host) : null;
    return !reading.captured.isWritten(host) && (wrapper == null || isUnwritten(wrapper));
  }

  private static boolean isUnwritten(Obj object) {
    return !object.hasCells() && !(object instanceof ArrayObj array && !array.isListed());
  }

  /** The holder of a static field. A class of the JDK is initialised anew, as it is closed. */
  Instance holderOf(FieldSlot field) {
    Class<?> owner = field.owner();
    boolean isOwn = Classes.isJdk(owner) && !field.isOpen();
    Layout layout = reading.classes.statics(owner);
    if (!isOwn) {
      return (Instance)
          wrappers.computeIfAbsent(layout, key -> new Instance(layout, key, 0, Guards.ALWAYS));
    }
    Instance holder = statics.get(owner);
    if (holder == null) {
      holder = new Instance(layout, null, 0, Guards.ALWAYS);
      statics.put(owner, holder);
      reading.jdk.initialise(holder);
    }
    return holder;
  }

  /** Notes a use. A write leaves in doubt the objects that may be the same one. */
  void use(Obj object, boolean writes) {
    object.lastUse = reading.journal.tick();
    if (object.spoiled != null) {
      throw new Refusal(object.spoiled);
    }
    if (object.isRetired) {
      throw mayBeShared(object);
    }
    if (object.host != null && !changedUnseen.isEmpty()) {
      changedUnseen.forEach((type, cause) -> requireOther(object, type, cause));
    }
    for (int i = 0; writes && i < object.kin.size(); i++) {
      Obj other = object.kin.get(i);
      if (!other.equals(object) && !other.isRetired) {
        if (other.host != null && reading.isInLoop(object.copiedBy)) {
          throw mayBeShared(object);
        }
        retire(other);
      }
    }
  }

  /**
   * Allows for a call of the user's code on an unknown object. One that was left behind, such as a
   * solver's counter, does no harm if no captured object of its class is used.
   */
  void noteUnseenCall(Val.Unknown receiver, Class<?> type) {
    if (!leftBehind.contains(receiver.cause())) {
      throw reading.mayBeNamed(receiver);
    }
    if (changedUnseen.putIfAbsent(type, receiver.cause()) == null) {
      wrappers.values().forEach(object -> requireOther(object, type, receiver.cause()));
    }
  }

  private static void requireOther(Obj object, Class<?> type, Cause cause) {
    if (object.lastUse > 0 && type.isInstance(object.host)) {
      throw new Refusal(cause);
    }
  }

  void retire(Obj object) {
    reading.journal.note(object, () -> object.isRetired = false);
    object.isRetired = true;
  }

  Refusal mayBeShared(Obj object) {
    long loop = 0;
    for (Obj other : object.kin) {
      loop = other.copiedBy == 0 ? loop : other.copiedBy;
    }
    return reading.refusal(
        "an object that a loop hands from step to step is changed, and may have another name;"
            + " update one object in place, or make a new one in each step",
        loop);
  }

  /** What a cell holds, on any path. */
  Val peek(Obj object, int cell) {
    Val value = object.cell(cell);
    return value != null ? value : initial(object, cell);
  }

  Val read(Obj object, int cell) {
    use(object, false);
    Val value = peek(object, cell);
    return value instanceof Val.Housed housed
        ? reading.entries.load(housed.access(), object.typeOf(cell))
        : reading.choices.resolve(value);
  }

  void write(Obj object, int cell, Val value) {
    use(object, true);
    if (object.cell(cell) instanceof Val.Housed housed) {
      reading.entries.store(housed.access(), value, Guards.ALWAYS);
      return;
    }
    if (object.copiedBy < 0) {
      throw reading.refusal(
          "an object in an array that a loop has filled is given another object to hold; keep numbers in its fields",
          -object.copiedBy);
    }
    if (object.host != null) {
      reading.captured.noteWrite(object.host, cell);
      hasChangedHosts = true;
    }
    assign(object, cell, value);
  }

  /** Sets a cell on the present path. */
  void assign(Obj object, int cell, Val value) {
    int when = reading.guards.given(reading.emitter.guard, object.guard);
    reading.journal.set(
        object,
        cell,
        when == Guards.ALWAYS ? value : reading.choices.choose(when, value, peek(object, cell)));
  }

  /** What a cell holds until it is written. */
  Val initial(Obj object, int cell) {
    Class<?> type = object.typeOf(cell);
    Object host = object.host;
    if (host != null && reading.captured.isWritten(host, cell)) {
      String what =
          object instanceof Instance own
              ? "the field " + own.layout.fields.get(cell)
              : "an entry of a captured array";
      Cause cause = stale(what);
      if (!type.isPrimitive()) {
        leftBehind.add(cause);
      }
      return reading.poison(type, cause);
    }
    if (object instanceof ArrayObj array) {
      return entry(array, cell);
    }
    if (host == null) {
      return Val.zero(type);
    }
    FieldSlot field = ((Instance) object).layout.fields.get(cell);
    if (!field.isOpen()) {
      return reading.poison(type, closed(field));
    }
    if (!field.isFinal) {
      reading.captured.noteRead(host, cell, cell + 1);
    }
    return wrap(field.read(host), type);
  }

  Cause stale(String what) {
    return reading.cause(
        ("the result depends on " + what + " as an earlier call has left it; ")
            + "write it before it is read, or keep no state between calls",
        0);
  }

  Cause closed(FieldSlot field) {
    return reading.cause(
        Classes.isJdk(field.owner())
            ? "the result depends on the JDK's private field "
                + field
                + "; copy what is needed into an array beforehand"
            : Objects.requireNonNull(Lambda.closed(field.owner()).getMessage()),
        0);
  }

  private Val entry(ArrayObj array, int cell) {
    if (array.content instanceof Content.Point point) {
      return reading.entries.point(reading.wholes.of(point.offset() + (long) cell), NONE);
    }
    if (!(array.content instanceof Content.Constant constant)) {
      return Val.zero(array.element());
    }
    if (array.host != null) {
      reading.captured.noteRead(array.host, cell, cell + 1);
    }
    int position = constant.offset() + cell;
    return constant.array() instanceof double[] doubles
        ? new Val.Real(doubles[position])
        : wrap(Array.get(constant.array(), position), array.element());
  }
}
