package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.FieldSlot;
import io.github.dualjit.reader.classes.Lambda;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A call into the JDK is made if it is pure, or else read, or else left out with poison for a
 * result.
 */
final class JdkCalls {
  private static final Set<String> READABLE_PACKAGES =
      Set.of(
          "java.util",
          "java.util.function",
          "java.util.random",
          "java.awt.geom",
          "jdk.internal.util",
          "jdk.internal.util.random");

  /** Those of their classes that reach outside the JVM, or into strings. */
  private static final Set<String> UNREADABLE =
      Set.of(
          "Formatter",
          "Scanner",
          "Locale",
          "Date",
          "Calendar",
          "GregorianCalendar",
          "TimeZone",
          "Timer",
          "UUID",
          "Currency",
          "Properties",
          "ResourceBundle",
          "ServiceLoader",
          "StringJoiner");

  private static final Set<Class<?>> READABLE_CLASSES =
      Set.of(
          Object.class,
          Number.class,
          Iterable.class,
          Math.class,
          StrictMath.class,
          Collectors.class,
          Collector.class);

  final CapturedCollections collections;

  private final Reading reading;

  JdkCalls(Reading reading) {
    this.reading = reading;
    collections = new CapturedCollections(reading);
  }

  Val call(Callee method, Val[] arguments) {
    Obj receiver = method.isStatic() ? null : reading.references.sample(arguments[0]);
    boolean isCaptured = receiver != null && receiver.host != null;
    if (receiver != null && isCaptured && CapturedCollections.holds(receiver.type())) {
      return collections.call(method, arguments);
    }
    boolean isReadable =
        isReadable(method)
            && (receiver == null
                || !isCaptured
                || Boxes.isBox(receiver.type())
                || !Classes.isJdk(receiver.type())
                || method.owner == Object.class);
    boolean isPure = RealCalls.isPure(method);
    if (isPure && reading.realCalls.canCall(method, arguments, !isReadable)) {
      return reading.realCalls.call(method, arguments);
    }
    Callee standIn =
        isCaptured && !Boxes.isBox(method.owner) ? null : reading.standIns.find(method);
    if (standIn != null || isReadable) {
      return reading.runner.call(standIn != null ? standIn : method, arguments);
    }
    return unmade(method, arguments, isHarmless(method));
  }

  private static boolean isReadable(Callee method) {
    Class<?> owner = method.owner.getNestHost();
    boolean makesText = method.name.endsWith("String") || method.name.startsWith("parse");
    return method.hasCode()
        && !makesText
        && (READABLE_CLASSES.contains(owner)
            || Boxes.isBox(owner)
            || (READABLE_PACKAGES.contains(owner.getPackageName())
                && !UNREADABLE.contains(owner.getSimpleName())));
  }

  /** Whether a method leaves its arguments as they are. */
  static boolean isHarmless(Callee method) {
    Class<?> owner = method.owner;
    return (RealCalls.isValueClass(owner) && !method.name.equals("getChars"))
        || method.name.endsWith("String")
        || method.name.equals("identityHashCode")
        || (CapturedCollections.holds(owner)
            && !method.name.matches("drainTo|copyInto|toArray")
            && !method.descriptor.contains("Ljava/util/function/"))
        || Throwable.class.isAssignableFrom(owner)
        || Appendable.class.isAssignableFrom(owner)
        || owner.getName().endsWith("Logger")
        || owner.getPackageName().equals("java.text");
  }

  /**
   * Leaves a call out. Unless it is harmless, the objects that it is given may not be used again.
   */
  Val unmade(Callee method, Val[] arguments, boolean isHarmless) {
    return unmade(method, arguments, isHarmless, causeOf(method, arguments));
  }

  Val unmade(Callee method, Val[] arguments, boolean isHarmless, Cause cause) {
    if (!isHarmless && mayChangeAnything(method)) {
      throw new Refusal(cause);
    }
    for (int i = 0; i < arguments.length && !isHarmless; i++) {
      if (i > 0
          || method.isStatic()
          || (!method.isConstructor() && hasReadableParts(arguments[0]))) {
        spoil(arguments[i], cause);
      }
    }
    if (method.isConstructor()) {
      boolean isWhole =
          arguments[0] instanceof Obj made
              && made.type() == method.owner
              && !Throwable.class.isAssignableFrom(method.owner);
      return isWhole ? new Val.Unknown(cause) : Val.Mark.VOID;
    }
    return reading.poison(Calls.primitiveOf(method.result), cause);
  }

  /** Whether it may run code, or write to an array, that the reader knows by another name. */
  private static boolean mayChangeAnything(Callee method) {
    String name = method.name;
    return switch (method.owner.getPackageName()) {
      case "java.nio" -> name.startsWith("put");
      case "java.lang.reflect", "java.lang.invoke" -> name.matches("invoke.*|set(?!Accessible).*");
      case "java.util.function" -> true;
      default -> Classes.isJdk(method.owner) && name.matches("run|call");
    };
  }

  /** Whether a receiver is more than one of the JDK's own, such as a task of the user's class. */
  private boolean hasReadableParts(Val receiver) {
    if (receiver instanceof Val.Unknown) {
      return false;
    }
    Obj sample = reading.references.sample(receiver);
    return sample.host == null
        || !(Classes.isJdk(sample.type()) || CapturedCollections.holds(sample.type()));
  }

  private Cause causeOf(Callee method, Val[] arguments) {
    int symbol = NONE;
    for (Val argument : arguments) {
      if (argument instanceof Val.Unknown unknown) {
        return unknown.cause();
      }
      symbol = symbol == NONE ? symbolIn(argument, 2) : symbol;
    }
    boolean isOwn = !Classes.isJdk(method.owner);
    if (symbol != NONE
        && !isOwn
        && (RealCalls.isPure(method)
            || method.name.endsWith("String")
            || CapturedCollections.holds(method.owner))) {
      return reading.needsConstant(
          symbol,
          "the result depends on " + method + ", which takes the bits or the text of a number that",
          "use arithmetic or an array in its place");
    }
    String fault =
        isOwn
            ? ", which is native or has no class file; give its derivative with Code.reader().replacing"
            : method.owner.getPackageName().matches("java.lang.(reflect|invoke)")
                ? ", a reflective call; call the method directly"
                : ", which is not called, as it may have state that outlives a call; call it beforehand, and capture what it gives";
    return reading.cause("the result depends on " + method + fault, 0);
  }

  /** Some node in a value, or in what it holds, or none. */
  private int symbolIn(Val value, int depth) {
    if (value instanceof Val.Choice choice) {
      return reading.guards.node(choice.guards()[0]);
    } else if (value instanceof ArrayObj array && !array.isListed()) {
      return array.size() == 0 || !array.element().isPrimitive()
          ? NONE
          : symbolIn(
              reading.entries.load(
                  reading.entries.entryOf(array, reading.wholes.of(0)), array.element()),
              0);
    }
    int found =
        value instanceof Val.Symbol symbol
            ? symbol.node()
            : value instanceof Val.Pick pick ? pick.index() : NONE;
    for (int i = 0;
        depth > 0
            && value instanceof Obj own
            && own.host == null
            && found == NONE
            && i < own.size();
        i++) {
      found = symbolIn(reading.heap.peek(own, i), depth - 1);
    }
    return found;
  }

  /** Says that code which is not read may have changed all that it can reach from a value. */
  void spoil(Val start, Cause cause) {
    Set<Obj> seen = new HashSet<>();
    for (List<Val> open = new ArrayList<>(List.of(start)); !open.isEmpty(); ) {
      Val value = open.remove(open.size() - 1);
      if (value instanceof Val.Choice choice) {
        open.addAll(List.of(choice.values()));
      } else if (value instanceof Val.Pick pick) {
        IntStream.range(0, pick.members().size())
            .forEach(i -> open.add(pick.members().get(i, reading.heap)));
      } else if (value instanceof Obj object
          && seen.add(object)
          && !RealCalls.isValueClass(object.type())) {
        spoil(object, cause, open);
      }
    }
  }

  private void spoil(Obj object, Cause cause, List<Val> open) {
    boolean isOutside = object.birth != 0 && !reading.emitter.body.holds(object);
    if (object.copiedBy < 0
        || (object instanceof Instance own
            && (own.layout.lambda != null || Lambda.isLambda(own.type())))
        || (object instanceof ArrayObj array
            && !array.isListed()
            && !array.element().isPrimitive())) {
      throw new Refusal(cause);
    }
    for (int i = 0;
        i < object.size() && !(object instanceof ArrayObj array && array.element().isPrimitive());
        i++) {
      if (!object.typeOf(i).isPrimitive()) {
        open.add(reading.heap.peek(object, i));
      }
    }
    if (!(object instanceof Instance own && own.layout.isImmutable()) && object.spoiled == null) {
      // The next step of a loop, or the next call, would use what this one has used before.
      if ((isOutside && object.lastUse > reading.emitter.body.firstBirth)
          || (object.host != null && object.lastUse > 0)) {
        throw new Refusal(cause);
      }
      reading.heap.hasChangedHosts |= object.host != null;
      reading.journal.note(object, () -> object.spoiled = isOutside ? cause : null);
      object.spoiled = cause;
    }
  }

  /** Runs the static initialiser of a class of the JDK, for all paths and all steps. */
  void initialise(Instance statics) {
    Callee initialiser = reading.classes.declared(statics.type(), "<clinit>", "()V");
    boolean wasInitialising = reading.heap.isInitialising;
    int guard = reading.emitter.guard;

    try (Journal.Mark mark = reading.journal.mark()) {
      reading.heap.isInitialising = true;
      reading.emitter.guard = Guards.ALWAYS;

      try {
        if (initialiser != null) {
          reading.runner.call(initialiser);
        }
      } catch (Refusal | PathEnd | Exceptions.Thrown e) {
        mark.rollBack();
        for (FieldSlot field : statics.layout.fields) {
          statics.setCell(field.index, reading.poison(field.type, reading.heap.closed(field)));
        }
      }
      mark.makeLasting();
    } finally {
      reading.heap.isInitialising = wasInitialising;
      reading.emitter.guard = guard;
    }
  }
}
