package io.github.dualjit.reader;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IMUL;

import io.github.dualjit.reader.classes.Bytecode;
import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.FieldSlot;
import io.github.dualjit.reader.classes.Lambda;
import io.github.dualjit.reader.classes.Layout;
import io.github.dualjit.reader.classes.Unreadable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Type;

/** What {@code invokedynamic} does in the code that javac writes. */
final class CallSites {
  private final Reading reading;
  private final Classes classes;

  CallSites(Reading reading) {
    this.reading = reading;
    classes = reading.classes;
  }

  Val call(Bytecode instruction, Class<?> user, Val[] arguments) {
    Bytecode.Site site = instruction.operand(Bytecode.Site.class);
    if (Lambda.isSite(site)) {
      if (instruction.resolved == null) {
        instruction.resolved = Layout.of(site, user);
      }
      Instance lambda = reading.heap.newInstance((Layout) instruction.resolved);
      for (int i = 0; i < arguments.length; i++) {
        lambda.setCell(i, arguments[i]);
      }
      return lambda;
    }
    return switch (site.bootstrap().getName()) {
      case "makeConcatWithConstants" -> concatenate(site, arguments);
      case "typeSwitch", "enumSwitch" -> choose(site, user, arguments[0], arguments[1]);
      default -> {
        if (!site.bootstrap().getOwner().equals("java/lang/runtime/ObjectMethods")) {
          throw new Unreadable(
              "the method has a call site that javac does not write", "compile it with javac");
        }
        yield ofRecord(site, user, arguments);
      }
    };
  }

  private Val call(Class<?> owner, String name, String descriptor, Val... arguments) {
    Callee method = classes.method(owner, name, descriptor);
    return method.isStatic()
        ? reading.calls.call(method, arguments)
        : reading.calls.dispatch(method, arguments);
  }

  private Val concatenate(Bytecode.Site site, Val[] arguments) {
    Type[] types = Type.getArgumentTypes(site.descriptor());
    Val text = reading.heap.wrap("");
    int argument = 0;
    int constant = 1;
    for (String piece : ((String) site.arguments().get(0)).split("(?=[\1\2])|(?<=[\1\2])", -1)) {
      Val next =
          piece.equals("\1")
              ? textOf(arguments[argument], types[argument++])
              : reading.heap.wrap(
                  piece.equals("\2") ? site.arguments().get(constant++).toString() : piece);
      text = call(String.class, "concat", "(Ljava/lang/String;)Ljava/lang/String;", text, next);
    }
    return text;
  }

  private Val textOf(Val value, Type type) {
    boolean isSmall = type.getSort() == Type.BYTE || type.getSort() == Type.SHORT;
    String parameter =
        type.getSort() >= Type.ARRAY ? "Ljava/lang/Object;" : isSmall ? "I" : type.getDescriptor();
    return call(String.class, "valueOf", "(" + parameter + ")Ljava/lang/String;", value);
  }

  /** The first case from a given one on that matches, or their count; -1 for null. */
  private Val choose(Bytecode.Site site, Class<?> user, Val value, Val first) {
    List<Object> labels = site.arguments();
    Val result = new Val.Whole(labels.size());
    for (int i = labels.size() - 1; i >= 0; i--) {
      int isOpen = reading.guards.not(reading.ints.less(new Val.Whole(i), first));
      result =
          reading.choices.choose(
              reading.guards.and(isOpen, matches(site, labels.get(i), user, value)),
              new Val.Whole(i),
              result);
    }
    return reading.choices.choose(reading.references.isNull(value), new Val.Whole(-1), result);
  }

  private int matches(Bytecode.Site site, Object label, Class<?> user, Val value) {
    if (label instanceof Type type) {
      return reading.references.isInstance(value, Classes.of(type, user));
    }
    Class<?> selector = Classes.of(Type.getArgumentTypes(site.descriptor())[0], user);
    Object constant = label;
    if (label instanceof String name && selector.isEnum()) {
      constant = enumConstant(selector, name);
    } else if (label instanceof org.objectweb.asm.ConstantDynamic qualified) {
      Object owner =
          ((org.objectweb.asm.ConstantDynamic) qualified.getBootstrapMethodArgument(1))
              .getBootstrapMethodArgument(1);
      constant =
          enumConstant(
              Classes.named((String) owner, user),
              (String) qualified.getBootstrapMethodArgument(2));
    } else if (label instanceof Integer code && selector == Character.class) {
      constant = (char) (int) code;
    }
    return constant instanceof Enum<?>
        ? reading.references.areSame(value, reading.heap.wrap(constant))
        : areEqual(reading.heap.wrap(constant), value);
  }

  private static Object enumConstant(Class<?> type, String name) {
    return Arrays.stream(type.getEnumConstants())
        .filter(each -> ((Enum<?>) each).name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private int areEqual(Val a, Val b) {
    return reading.ints.less(
        Val.ZERO, call(Objects.class, "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z", a, b));
  }

  private Val ofRecord(Bytecode.Site site, Class<?> type, Val[] arguments) {
    List<FieldSlot> fields = classes.layout(type).fields;
    if (site.name().equals("equals")) {
      return reading.references.byKind(
          arguments[1], other -> reading.choices.truth(areEqual(arguments[0], other, type)));
    } else if (site.name().equals("toString")) {
      return new Val.Unknown(
          reading.cause("the result depends on the text of a record; use its numbers", 0));
    }
    Val hash = Val.ZERO;
    for (FieldSlot field : fields) {
      Val own =
          call(Objects.class, "hashCode", "(Ljava/lang/Object;)I", component(arguments[0], field));
      hash =
          reading.ints.apply(
              IADD, false, reading.ints.apply(IMUL, false, hash, new Val.Whole(31)), own);
    }
    return hash;
  }

  private Val component(Val record, FieldSlot field) {
    return reading.boxes.convert(reading.fields.get(record, field), field.type, Object.class);
  }

  private int areEqual(Val record, Val other, Class<?> type) {
    int all = reading.references.isInstance(other, type);
    for (FieldSlot field :
        all == Guards.NEVER ? List.<FieldSlot>of() : classes.layout(type).fields) {
      all = reading.guards.and(all, areEqual(component(record, field), component(other, field)));
    }
    return all;
  }
}
