package io.github.dualjit.reader;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ISUB;

import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.standin.OfArrays;
import io.github.dualjit.routine.Storage;
import org.jspecify.annotations.Nullable;

/** Makes and copies arrays. */
final class ArrayMaker {
  /** A copy of more numbers than this is a loop. */
  private static final int LONGEST_UNROLLED = 8;

  /** An array whose length changes in a loop takes its greatest length in every step. */
  private static final int LONGEST_VARYING = 1 << 24;

  private final Reading reading;
  private final WholeArithmetic ints;

  ArrayMaker(Reading reading) {
    this.reading = reading;
    ints = reading.ints;
  }

  Val blank(Class<?> type, Val given) {
    Val length = reading.choices.resolve(given);
    reading.exceptions.check(ints.less(length, Val.ZERO), NegativeArraySizeException.class);
    if (length instanceof Val.Whole whole) {
      return reading.heap.newArray(type, (int) whole.value(), Content.BLANK);
    }
    int node = reading.choices.node(length);
    double most = Math.max(0, reading.bounds.greatest(node));
    Class<?> element = type.getComponentType();
    if (reading.origins.isFromPoint(node)
        || reading.origins.isPoisoned(node)
        || most > LONGEST_VARYING
        || !element.isPrimitive()) {
      return new Val.Unknown(
          reading.needsConstant(
              node, "the length of an array", "give it the greatest length that it can need"));
    }
    Storage storage = reading.emitter.allocate(!Val.isReal(element), (int) most, true);
    reading.origins.blame(storage, reading.origins.culprit(node, reading.unrolled()));
    return reading.heap.newArray(
        type,
        new Val.Symbol(node),
        (int) most,
        new Content.Memory(storage, new int[0], reading.wholes.of(0)));
  }

  Val nested(Class<?> type, Val[] lengths, int depth) {
    Val array = blank(type, lengths[depth]);
    for (int i = 0;
        array instanceof ArrayObj own && depth + 1 < lengths.length && i < own.size();
        i++) {
      reading.reader.instructions++;
      own.setCell(i, nested(type.getComponentType(), lengths, depth + 1));
    }
    return array;
  }

  /** {@code Arrays.copyOfRange}. The type is null for that of the source. */
  Val slice(Val source, Val from, Val length, @Nullable Class<?> type) {
    return reading.references.follow(
        source,
        each -> {
          if (each instanceof Val.Unknown) {
            return each;
          }
          Class<?> own = type != null ? type : reading.references.sample(each).type();
          if (each instanceof ArrayObj array
              && from instanceof Val.Whole start
              && length instanceof Val.Whole count
              && start.value() >= 0
              && count.value() >= 0
              && start.value() + count.value() <= array.size()
              && array.isListed()
              && (array.host == null || !reading.captured.isWritten(array.host))) {
            return share(array, own, (int) start.value(), (int) count.value());
          }
          Val copy = blank(own, length);
          Val rest = ints.apply(ISUB, false, reading.entries.length(each), from);
          copy(each, from, copy, Val.ZERO, ints.extreme(false, rest, length));
          return copy;
        });
  }

  /** The content is never written, so a copy can have the same. */
  private Val share(ArrayObj array, Class<?> type, int from, int count) {
    reading.heap.use(array, false);
    Content content = array.content;
    if (content instanceof Content.Constant constant) {
      content = new Content.Constant(constant.array(), constant.offset() + from);
    } else if (content instanceof Content.Point point) {
      content = new Content.Point(point.offset() + from);
    }
    if (array.host != null) {
      reading.captured.noteRead(array.host, from, from + count);
    }
    ArrayObj copy = reading.heap.newArray(type, count, content);
    for (int i = 0; array.hasCells() && i < count; i++) {
      reading.reader.instructions++;
      copy.setCell(i, array.cell(from + i));
    }
    return copy;
  }

  /** {@code System.arraycopy}. */
  void copy(Val source, Val from, Val target, Val to, Val count) {
    int outside = reading.guards.or(outside(source, from, count), outside(target, to, count));
    reading.exceptions.check(
        reading.guards.or(outside, ints.less(count, Val.ZERO)),
        ArrayIndexOutOfBoundsException.class);
    if (count instanceof Val.Whole known
        && (known.value() <= LONGEST_UNROLLED
            || (from instanceof Val.Whole
                && to instanceof Val.Whole
                && areObjects(source)
                && areObjects(target)))) {
      Val[] entries = new Val[(int) known.value()];
      Class<?> type = source instanceof Val.Unknown ? elementOf(target) : elementOf(source);
      reading.reader.instructions += entries.length;
      for (int i = 0; i < entries.length; i++) {
        entries[i] =
            reading.entries.get(source, ints.apply(IADD, false, from, new Val.Whole(i)), type);
      }
      for (int i = 0; i < entries.length; i++) {
        reading.entries.put(target, ints.apply(IADD, false, to, new Val.Whole(i)), entries[i]);
      }
      return;
    }
    if (source instanceof Val.Unknown unknown) {
      reading.jdk.spoil(target, unknown.cause());
      return;
    }
    boolean areApart =
        source instanceof ArrayObj a
            && target instanceof ArrayObj b
            && !a.equals(b)
            && (a.copiedBy >= 0 || b.copiedBy >= 0);
    Callee loop = reading.standIns.named(OfArrays.class, "copy");
    if (areApart) {
      reading.runner.call(loop, source, from, target, to, count);
    } else {
      Val between = blank(elementOf(source).arrayType(), count);
      reading.runner.call(loop, source, from, between, Val.ZERO, count);
      reading.runner.call(loop, between, Val.ZERO, target, to, count);
    }
  }

  private int outside(Val array, Val start, Val count) {
    Val end = ints.apply(IADD, true, start, count);
    return reading.guards.or(
        ints.less(start, Val.ZERO), ints.less(reading.entries.length(array), end));
  }

  private static boolean areObjects(Val array) {
    return array instanceof ArrayObj own && own.isListed() && !own.element().isPrimitive();
  }

  private Class<?> elementOf(Val array) {
    for (Val each : Choices.alternatives(reading.references.follow(array, one -> one)).values()) {
      if (!(each instanceof Val.Unknown)) {
        return reading.references.sample(each).type().getComponentType();
      }
    }
    return Object.class;
  }
}
