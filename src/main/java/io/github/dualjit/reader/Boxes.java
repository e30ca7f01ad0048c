package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.FieldSlot;
import java.util.Map;
import java.util.Objects;

/** Converts between primitive types, and to and from their wrappers. */
final class Boxes {
  /** In place of a loop's site, says that an object is nothing but its numbers. */
  static final long BOXED = Long.MAX_VALUE;

  private static final Map<Class<?>, Class<?>> WRAPPERS =
      Map.of(
          double.class,
          Double.class,
          float.class,
          Float.class,
          long.class,
          Long.class,
          int.class,
          Integer.class,
          short.class,
          Short.class,
          byte.class,
          Byte.class,
          char.class,
          Character.class,
          boolean.class,
          Boolean.class);

  private final Reading reading;

  Boxes(Reading reading) {
    this.reading = reading;
  }

  static boolean isBox(Class<?> type) {
    return WRAPPERS.containsValue(type);
  }

  /** A known number as the JVM would box it. */
  static Object real(Val constant, Class<?> type) {
    if (constant instanceof Val.Real real) {
      return type == float.class ? (Object) (float) real.value() : (Object) real.value();
    }
    long value = ((Val.Whole) constant).value();
    return switch (type.getName()) {
      case "int" -> (int) value;
      case "boolean" -> value != 0;
      case "char" -> (char) value;
      case "short" -> (short) value;
      case "byte" -> (byte) value;
      default -> value;
    };
  }

  FieldSlot fieldOf(Class<?> wrapper) {
    return Objects.requireNonNull(reading.classes.field(wrapper, "value", false));
  }

  Val box(Val number, Class<?> type) {
    // Small whole numbers have one box each, which code may rely on.
    if (number instanceof Val.Whole whole && whole.value() == (byte) whole.value()) {
      return reading.heap.wrap(real(number, type));
    }
    Class<?> wrapper = Objects.requireNonNull(WRAPPERS.get(type));
    Instance box = reading.heap.newInstance(reading.classes.layout(wrapper));
    box.setCell(fieldOf(wrapper).index, number);
    box.copiedBy = Val.isConstant(number) ? 0 : BOXED;
    return box;
  }

  /** Any conversion that a cast or a method reference makes. */
  Val convert(Val value, Class<?> from, Class<?> to) {
    if (from == to || to == void.class || !(from.isPrimitive() || to.isPrimitive())) {
      return to == void.class ? Val.Mark.VOID : value;
    } else if (!to.isPrimitive()) {
      return box(value, from);
    } else if (!from.isPrimitive()) {
      return reading.references.follow(value, each -> unbox(each, to));
    } else if (Val.isReal(from) && Val.isReal(to)) {
      return to == float.class ? reading.reals.toFloat(value) : value;
    } else if (Val.isReal(from) || Val.isReal(to)) {
      return Val.isReal(to)
          ? reading.reals.fromWhole(value, to == float.class)
          : reading.ints.fromReal(value, to == long.class);
    }
    return from == long.class ? reading.ints.narrow(value, to) : value;
  }

  private Val unbox(Val box, Class<?> to) {
    if (box instanceof Val.Unknown unknown) {
      return reading.poison(to, unknown.cause());
    }
    FieldSlot field = fieldOf(reading.references.sample(box).type());
    return convert(reading.fields.get(box, field), field.type, to);
  }
}
