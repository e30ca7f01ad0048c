package io.github.dualjit.reader;

import static org.objectweb.asm.Opcodes.ISUB;

import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.classes.FieldSlot;
import io.github.dualjit.reader.standin.OfCollections;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The methods that the reader does itself, since they are native or work on whole arrays. */
final class Intrinsics {
  private final Reading reading;
  private final ArrayMaker arrays;

  Intrinsics(Reading reading) {
    this.reading = reading;
    arrays = new ArrayMaker(reading);
  }

  /** Null if the method is none of them. */
  @Nullable Val call(Callee method, Val[] arguments) {
    Class<?> owner = method.owner;
    if (owner == Object.class || owner == Record.class || owner == Number.class) {
      return ofObject(method, arguments);
    } else if (owner == Arrays.class && method.isPublic() && method.name.startsWith("copyOf")) {
      return copyOf(method, arguments);
    } else if (owner == System.class && method.name.equals("arraycopy")) {
      arrays.copy(arguments[0], arguments[1], arguments[2], arguments[3], arguments[4]);
      return Val.Mark.VOID;
    } else if (owner == Array.class
        && method.descriptor.equals("(Ljava/lang/Class;I)Ljava/lang/Object;")) {
      return classOf(arguments[0]) instanceof Class<?> type
          ? arrays.blank(type.arrayType(), arguments[1])
          : null;
    } else if ((owner == EnumSet.class || owner == EnumMap.class)
        && method.name.endsWith("Universe")) {
      // EnumSet and EnumMap ask the JDK's insides for the constants.
      return classOf(arguments[0]) instanceof Class<?> type
          ? reading.heap.wrap(type.getEnumConstants())
          : null;
    } else if (owner == OfCollections.class && method.name.equals("elements")) {
      return reading.jdk.collections.elements(arguments[0]);
    }
    boolean boxes =
        method.name.equals("valueOf")
            && Boxes.isBox(owner)
            && method.parameters.get(0).getSort() < Type.ARRAY;
    return boxes
        ? reading.boxes.box(arguments[0], Calls.primitiveOf(method.parameters.get(0)))
        : null;
  }

  private static @Nullable Object classOf(Val value) {
    return value instanceof Instance own ? own.host : null;
  }

  private @Nullable Val copyOf(Callee method, Val[] arguments) {
    boolean isRange = method.name.equals("copyOfRange");
    Val from = isRange ? arguments[1] : Val.ZERO;
    Val length = isRange ? reading.ints.apply(ISUB, false, arguments[2], from) : arguments[1];
    Object type =
        arguments.length > (isRange ? 3 : 2) ? classOf(arguments[arguments.length - 1]) : null;
    return arrays.slice(arguments[0], from, length, type instanceof Class<?> given ? given : null);
  }

  private @Nullable Val ofObject(Callee method, Val[] arguments) {
    if (method.isConstructor()) {
      return Val.Mark.VOID;
    }
    Val receiver = arguments[0];
    return switch (method.name) {
      case "getClass" -> reading.heap.wrap(reading.references.sample(receiver).type());
      case "clone" -> copy(receiver);
      case "hashCode" ->
          // The JDK's tables may hash a new object, but the number is another in each call.
          receiver instanceof Obj own
                  && own.copiedBy == 0
                  && (own.host != null || (reading.frame != null && reading.frame.isLibrary))
              ? new Val.Whole(System.identityHashCode(Members.keyOf(own)))
              : null;
      default -> null;
    };
  }

  private Val copy(Val original) {
    if (!(reading.references.sample(original) instanceof Instance sample)) {
      return arrays.slice(original, Val.ZERO, reading.entries.length(original), null);
    }
    Instance copy = reading.heap.newInstance(sample.layout);
    for (FieldSlot field : sample.layout.fields) {
      copy.setCell(field.index, reading.fields.get(original, field));
    }
    return copy;
  }
}
