package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.binding.DataArray;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Wholes;
import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.List;

/**
 * Known numbers, to be read at subscripts that are nodes. They become data unless a formula gives
 * them.
 */
final class Column {
  private final Reading reading;
  private final Constants numbers;
  private final int[] dimensions;
  private final List<Storage> parts = new ArrayList<>();
  private final double[] range = {0, 0};
  private boolean isProgression;

  /** One that is a matrix has the length of its rows. */
  Column(Reading reading, Constants numbers, int... dimensions) {
    this.reading = reading;
    this.numbers = numbers;
    this.dimensions = dimensions.length == 0 ? new int[] {numbers.length()} : dimensions;
    long[] wholes = numbers.wholes;
    isProgression =
        numbers.isWhole
            ? dimensions.length < 2
            : numbers.length() == 0 || numbers.areAll(numbers.get(0));
    for (int i = 0; i < wholes.length; i++) {
      range[0] = i == 0 ? (double) wholes[i] : Math.min(range[0], (double) wholes[i]);
      range[1] = i == 0 ? (double) wholes[i] : Math.max(range[1], (double) wholes[i]);
      isProgression &= i < 2 || wholes[i] - wholes[i - 1] == wholes[1] - wholes[0];
    }
    isProgression &= fitsInt();
  }

  private boolean fitsInt() {
    return range[0] >= Integer.MIN_VALUE && range[1] <= Integer.MAX_VALUE;
  }

  /** Has it be data in any case, and returns that. */
  Storage asData() {
    isProgression = false;
    return parts().get(0);
  }

  Val at(int index) {
    return at(NONE, new int[] {index});
  }

  /** Takes the condition without which the entry may not exist, or none. */
  Val at(int guard, int[] subscripts) {
    Wholes wholes = reading.wholes;
    if (isProgression && (!numbers.isWhole || numbers.length() < 2)) {
      return numbers.length() == 0
          ? Val.zero(numbers.isWhole ? int.class : double.class)
          : numbers.get(0);
    }
    if (isProgression && guard == NONE) {
      int step = wholes.of(numbers.wholes[1] - numbers.wholes[0]);
      return reading.choices.valueOf(
          reading.ints.add(wholes.multiply(subscripts[0], step), wholes.of(numbers.wholes[0])));
    }
    int value = NONE;
    for (Storage part : parts()) {
      int entry = reading.emitter.load(new Access(part, subscripts, guard, Place.NOWHERE));
      value =
          value == NONE
              ? entry
              : wholes.add(value, wholes.multiply(entry, wholes.of(1L << Integer.SIZE)));
    }
    if (numbers.isWhole && fitsInt()) {
      reading.bounds.assume(
          value,
          guard == NONE ? range[0] : Math.min(0, range[0]),
          guard == NONE ? range[1] : Math.max(0, range[1]));
    }
    return new Val.Symbol(value);
  }

  /** Data holds ints, so a long takes two: its low half with a sign, and the rest. */
  private List<Storage> parts() {
    for (int part = parts.size(); part < (fitsInt() ? 1 : 2); part++) {
      int[] ints = new int[numbers.wholes.length];
      for (int i = 0; i < ints.length; i++) {
        long whole = numbers.wholes[i];
        ints[i] = (int) (part == 0 ? whole : (whole - (int) whole) >> Integer.SIZE);
      }
      parts.add(reading.newData(numbers.isWhole, new DataArray(dimensions, numbers.reals, ints)));
    }
    return parts;
  }
}
