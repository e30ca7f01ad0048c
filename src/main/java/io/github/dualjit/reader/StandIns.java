package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.Unreadable;
import io.github.dualjit.reader.standin.Counter;
import io.github.dualjit.reader.standin.Doubles;
import io.github.dualjit.reader.standin.Ints;
import io.github.dualjit.reader.standin.Items;
import io.github.dualjit.reader.standin.OfArrays;
import io.github.dualjit.reader.standin.OfCollections;
import io.github.dualjit.reader.standin.OfNumbers;
import io.github.dualjit.reader.standin.OfPrecision;
import io.github.dualjit.reader.standin.Pipeline;
import io.github.dualjit.reader.standin.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Finds the plain Java that is read in place of a library's. */
final class StandIns {
  private static final String PACKAGE = OfArrays.class.getPackageName();

  /** By the simple name of a class, where its static methods have stand-ins. */
  private static final Map<String, Class<?>> STATICS =
      Map.of(
          "Arrays",
          OfArrays.class,
          "Double",
          OfNumbers.class,
          "Float",
          OfNumbers.class,
          "MathArrays",
          OfNumbers.class,
          "Precision",
          OfPrecision.class,
          "DoubleStream",
          Doubles.class,
          "IntStream",
          Ints.class,
          "Stream",
          Items.class);

  private static final Set<String> PACKAGES =
      Set.of(
          "java.lang",
          "java.util",
          "java.util.stream",
          "org.hipparchus.util",
          "org.apache.commons.math3.util");

  private static final Map<Class<?>, Class<?>> CLASSES =
      Map.of(
          StringBuilder.class,
          Text.class,
          StringBuffer.class,
          Text.class,
          AtomicLong.class,
          Counter.class);

  private final Classes classes;
  private final Map<Callee, Optional<Callee>> known = new HashMap<>();

  StandIns(Classes classes) {
    this.classes = classes;
  }

  static boolean isStandIn(Class<?> type) {
    return type.getPackageName().equals(PACKAGE);
  }

  /** The class of the objects that the code makes in place of those of another, or that one. */
  static Class<?> classFor(Class<?> type) {
    return CLASSES.getOrDefault(type, type);
  }

  /** A stand-in has none of the library's interfaces, so it passes for any of them. */
  static boolean standsFor(Class<?> own, Class<?> type) {
    return isStandIn(own)
        && Classes.isJdk(type)
        && (type.getPackageName().equals("java.util.stream")
            ? Pipeline.class.isAssignableFrom(own)
            : classFor(type) == own
                || (own == Text.class && type.isAssignableFrom(StringBuilder.class)));
  }

  Callee named(Class<?> holder, String name) {
    return classes.methodsOf(holder).stream()
        .filter(method -> method.name.equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** A method with the same name and parameters, after some more. What it returns may differ. */
  private @Nullable Callee like(Class<?> holder, Callee method, int more) {
    for (Class<?> type = holder; type != null && isStandIn(type); type = type.getSuperclass()) {
      for (Callee own : classes.methodsOf(type)) {
        if (own.name.equals(method.name)
            && own.parameters.size() == more + method.parameters.size()
            && own.isStatic() == (method.isStatic() || more > 0)
            && own.parameters.subList(more, own.parameters.size()).equals(method.parameters)) {
          return own;
        }
      }
    }
    return null;
  }

  /** Null if a method is to be read as it is. */
  @Nullable Callee find(Callee method) {
    return known.computeIfAbsent(method, key -> Optional.ofNullable(search(key))).orElse(null);
  }

  private @Nullable Callee search(Callee method) {
    if (!PACKAGES.contains(method.owner.getPackageName())) {
      return null;
    }
    if (!method.isStatic()) {
      boolean streams =
          Collection.class.isAssignableFrom(method.owner)
              && method.name.matches("stream|parallelStream");
      return streams ? named(Items.class, "from") : null;
    }
    Class<?> holder =
        MathCalls.isLibrary(method.owner)
            ? OfNumbers.class
            : STATICS.get(method.owner.getSimpleName());
    return holder == null ? null : like(holder, method, 0);
  }

  /** For a call on a captured collection of this class. Null if it has no stand-in. */
  @Nullable Callee forCaptured(Callee method, Class<?> type) {
    Callee own = like(OfCollections.class, method, 1);
    return own != null && Classes.of(own.parameters.get(0), type).isAssignableFrom(type)
        ? own
        : null;
  }

  /** The method of a stand-in's object that answers a call. */
  Callee member(Class<?> type, Callee method) {
    Callee own = like(type, method, 0);
    if (own == null) {
      throw new Unreadable(
          method + " is not among the methods that are read", "write a loop in its place");
    }
    return own;
  }
}
