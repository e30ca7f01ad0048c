package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.reader.classes.FieldSlot;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Makes an array in memory, and gives it what it begins with. */
final class Filling {
  private final Reading reading;
  private final Constants constants;
  private final List<Consumer<Storage>> stores = new ArrayList<>();

  /** The entries that begin as a captured object has them. */
  private final BitSet captured = new BitSet();

  Filling(Reading reading, Class<?> type, int length) {
    this.reading = reading;
    constants = new Constants(type, length);
  }

  void put(int position, Val number) {
    if (Val.fitsData(number) && !captured.get(position)) {
      constants.put(position, number);
    } else {
      store(position, number);
    }
  }

  private void store(int position, Val number) {
    stores.add(
        storage ->
            reading.entries.store(
                Access.of(storage, reading.wholes.of(position)), number, Guards.ALWAYS));
  }

  private void capture(Object host, int from, int position, int count) {
    captured.set(position, position + count);
    stores.add(storage -> reading.captured.noteHoused(storage, host, from, from + count));
  }

  void putField(int position, Instance object, FieldSlot field) {
    Val cell = object.cell(field.index);
    if (object.host != null && !(cell instanceof Val.Housed) && field.isOpen()) {
      constants.put(position, Val.unboxed(Objects.requireNonNull(field.read(object.host))));
      capture(object.host, field.index, position, 1);
      if (cell == null) {
        return;
      }
    }
    put(position, reading.heap.read(object, field.index));
  }

  void putArray(int position, ArrayObj array) {
    Content content = array.content;
    boolean isConstant = content instanceof Content.Constant || content instanceof Content.Blank;
    if (content instanceof Content.Constant constant) {
      constants.copy(constant.array(), constant.offset(), position, array.size());
      if (array.host != null) {
        capture(array.host, 0, position, array.size());
      }
    } else if (!isConstant) {
      stores.add(storage -> copy(array, storage, position));
    }
    for (int i = 0; array.isListed() && array.hasCells() && i < array.size(); i++) {
      Val cell = array.cell(i);
      if (cell != null && isConstant) {
        put(position + i, cell);
      } else if (cell != null) {
        store(position + i, cell);
      }
    }
  }

  private void copy(ArrayObj array, Storage storage, int position) {
    Wholes wholes = reading.wholes;
    reading.repeat(
        reading.choices.node(array.length),
        i -> {
          Val entry =
              array.content instanceof Content.Point point
                  ? reading.entries.point(wholes.plus(i, point.offset()), NONE)
                  : reading.entries.load(reading.entries.entryOf(array, i), array.element());
          reading.entries.store(Access.of(storage, wholes.plus(i, position)), entry, Guards.ALWAYS);
        });
  }

  Storage finish() {
    boolean isBlank =
        captured.isEmpty()
            && constants.areAll(Val.zero(constants.isWhole ? int.class : double.class));
    Storage storage = reading.emitter.allocate(constants.isWhole, constants.length(), isBlank);
    if (!isBlank) {
      Column column = new Column(reading, constants);
      if (!captured.isEmpty()) {
        reading.stale.add(
            new StaleReads.Source(
                column.asData(),
                storage,
                captured,
                reading.heap.stale("an entry or a field of a captured object")));
      }
      reading.repeat(
          reading.wholes.of(constants.length()),
          i ->
              reading.emitter.store(
                  Access.of(storage, i), reading.choices.node(column.at(i)), Guards.ALWAYS));
    }
    stores.forEach(store -> store.accept(storage));
    return storage;
  }
}
