package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.Unreadable;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Makes the calls that are pure, on arguments that are known. Where one is picked from a table, it
 * makes the call for each row, and the results are a column.
 */
final class RealCalls {
  private static final int MOST_ROWS = 1 << 22;

  /** Stands for an argument that is not known. */
  private static final Object UNKNOWN = new Object();

  private static final Set<String> VALUE_CLASSES =
      Set.of(
          "java.lang.String",
          "java.lang.Class",
          "java.lang.CharSequence",
          "java.util.Locale",
          "java.util.regex.Pattern");

  private static final Set<String> IMPURE =
      Set.of("now", "getInteger", "getLong", "getBoolean", "setDefault", "forName", "newInstance");

  private static final Set<String> OF_ARRAYS =
      Set.of(
          "sort",
          "parallelSort",
          "fill",
          "binarySearch",
          "equals",
          "hashCode",
          "toString",
          "deepToString");

  /** The results for each row, and whether the call has thrown there. */
  private record Table(Object results, Column throwing) {}

  private final Reading reading;
  private final Map<Callee, Executable> methods = new HashMap<>();

  RealCalls(Reading reading) {
    this.reading = reading;
  }

  /** Whether its objects never change. */
  static boolean isValueClass(Class<?> type) {
    return Boxes.isBox(type)
        || Enum.class.isAssignableFrom(type)
        || VALUE_CLASSES.contains(type.getName())
        || type.getPackageName().equals("java.math")
        || (type.getPackageName().startsWith("java.time")
            && !type.getSimpleName().matches(".*(Clock|Builder|Source)"));
  }

  static boolean isPure(Callee method) {
    Class<?> owner = method.owner;
    return method.isPublic()
        && (isValueClass(owner)
            ? !IMPURE.contains(method.name)
            : owner == Arrays.class
                ? OF_ARRAYS.contains(method.name)
                : (owner == Set.class || owner == Map.class) && method.name.equals("of"));
  }

  private static boolean changesArrays(Callee method) {
    return method.result.getSort() == Type.VOID && !method.isConstructor();
  }

  /** Unless it {@code tabulates}, each argument has to be one known value. */
  boolean canCall(Callee method, Val[] arguments, boolean tabulates) {
    int index = NONE;
    for (int i = method.isConstructor() ? 1 : 0; i < arguments.length; i++) {
      Val[] alternatives = Choices.alternatives(arguments[i]).values();
      for (Val each : alternatives) {
        int own = indexOf(each);
        boolean isKnown =
            own == NONE
                ? !UNKNOWN.equals(
                    concrete(each, typeOf(method, i), method, new IdentityHashMap<>()))
                : (index == NONE || index == own) && canTabulate(each, method);
        if (!isKnown
            || (each instanceof ArrayObj && mayKeep(method, i))
            || (!tabulates && (own != NONE || alternatives.length > 1))) {
          return false;
        }
        index = own == NONE ? index : own;
      }
    }
    return index == NONE || !changesArrays(method);
  }

  /** Whether it takes an argument as any object, so that a copy of an array would not do. */
  private static boolean mayKeep(Callee method, int argument) {
    int parameter = argument - (method.isStatic() ? 0 : 1);
    return parameter >= 0
        && method.parameters.get(parameter).getSort() == Type.OBJECT
        && !CapturedCollections.holds(method.owner);
  }

  private boolean canTabulate(Val argument, Callee method) {
    if (!(argument instanceof Val.Pick pick)) {
      int index = indexOf(argument);
      return reading.bounds.greatest(index) - reading.bounds.least(index) < MOST_ROWS
          && !reading.origins.isFromPoint(index);
    }
    return pick.members()
        .recall(
            List.of(method),
            0,
            Boolean.class,
            () ->
                Arrays.stream(pick.members().all)
                    .allMatch(
                        member ->
                            member == null
                                || (!(member instanceof Obj) && isPlain(member, method))));
  }

  /** The whole node that decides an argument, or none. */
  private int indexOf(Val argument) {
    Val value =
        argument instanceof Instance box && box.host == null && Boxes.isBox(box.type())
            ? box.cell(0)
            : argument;
    return value instanceof Val.Pick pick
        ? pick.index()
        : value instanceof Val.Symbol symbol && reading.graph.isWhole(symbol.node())
            ? symbol.node()
            : NONE;
  }

  private static Class<?> typeOf(Callee method, int argument) {
    int parameter = argument - (method.isStatic() ? 0 : 1);
    return parameter < 0 ? Object.class : Calls.primitiveOf(method.parameters.get(parameter));
  }

  /** A collection only compares what it is given, but other calls could run the user's code. */
  private static boolean isPlain(Object host, Callee method) {
    return isValueClass(host.getClass())
        || CapturedCollections.holds(method.owner)
        || method.owner.isInstance(host);
  }

  /** Each array is copied, and listed with its copy. */
  private @Nullable Object concrete(
      Val value, Class<?> type, Callee method, IdentityHashMap<ArrayObj, Object> copies) {
    if (Val.isConstant(value) || value == Val.Mark.NULL) {
      return value == Val.Mark.NULL ? null : Boxes.real(value, type);
    } else if (value instanceof Instance object && object.host != null) {
      return isPlain(object.host, method) && reading.heap.isPristine(object.host)
          ? object.host
          : UNKNOWN;
    } else if (value instanceof Instance box && Boxes.isBox(box.type())) {
      return concrete(reading.heap.read(box, 0), box.typeOf(0), method, copies);
    } else if (value instanceof ArrayObj array && CapturedCollections.holds(method.owner)) {
      // A collection goes by an array's identity, and may hand it back.
      return array.host == null ? UNKNOWN : array.host;
    }
    if (!(value instanceof ArrayObj array)
        || !array.isListed()
        || (changesArrays(method) && !mayReplace(array))) {
      return UNKNOWN;
    }
    if (copies.containsKey(array)) {
      return copies.get(array);
    }
    Object copy = Array.newInstance(array.element(), array.size());
    copies.put(array, copy);
    for (int i = 0; i < array.size(); i++) {
      Object entry = concrete(reading.heap.read(array, i), array.element(), method, copies);
      if (UNKNOWN.equals(entry)
          || (changesArrays(method) && entry != null && entry.getClass().isArray())) {
        return UNKNOWN;
      }
      Array.set(copy, i, entry);
    }
    return copy;
  }

  /** Whether all paths and all steps that can see an array are making this call. */
  private boolean mayReplace(ArrayObj array) {
    return array.host == null
        && reading.emitter.body.holds(array)
        && reading.guards.given(reading.emitter.guard, array.guard) == Guards.ALWAYS;
  }

  Val call(Callee method, Val[] arguments) {
    int index = NONE;
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Val.Choice) {
        int position = i;
        return reading.choices.each(
            arguments[i],
            each -> {
              Val[] own = arguments.clone();
              own[position] = each;
              return call(method, own);
            });
      }
      index = Math.max(index, indexOf(arguments[i]));
    }
    IdentityHashMap<ArrayObj, Object> copies = new IdentityHashMap<>();
    @Nullable Object[] given = new Object[arguments.length];
    for (int i = method.isConstructor() ? 1 : 0; i < given.length; i++) {
      given[i] =
          indexOf(arguments[i]) == NONE
              ? concrete(arguments[i], typeOf(method, i), method, copies)
              : null;
    }
    return index == NONE ? once(method, given, copies) : tabulated(method, arguments, given, index);
  }

  private Val once(
      Callee method, @Nullable Object[] given, IdentityHashMap<ArrayObj, Object> copies) {
    Object result;
    try {
      result = invoke(method, given);
    } catch (InvocationTargetException e) {
      throw reading.exceptions.raise(Objects.requireNonNull(e.getCause()).getClass());
    }
    if (changesArrays(method)) {
      copies.forEach(this::replace);
      return Val.Mark.VOID;
    }
    return result != null && result.getClass().isArray() && !CapturedCollections.holds(method.owner)
        ? reading.heap.newArray(
            result.getClass(), Array.getLength(result), new Content.Constant(result, 0))
        : reading.heap.wrap(
            result, method.isConstructor() ? Object.class : Calls.primitiveOf(method.result));
  }

  private void replace(ArrayObj array, Object entries) {
    reading.heap.use(array, true);
    reading.journal.setContent(array, new Content.Constant(entries, 0));
    for (int i = 0; array.hasCells() && i < array.size(); i++) {
      if (array.cell(i) != null) {
        reading.journal.set(array, i, reading.heap.wrap(Array.get(entries, i), array.element()));
      }
    }
  }

  private Val tabulated(Callee method, Val[] arguments, @Nullable Object[] given, int index) {
    Members rows = null;
    List<Object> question = new ArrayList<>(List.of(method));
    for (Val argument : arguments) {
      rows = argument instanceof Val.Pick pick ? pick.members() : rows;
      question.add(
          argument instanceof Val.Pick pick
              ? pick.members()
              : argument instanceof Instance own && own.host != null
                  ? own
                  : Val.isConstant(argument) ? Boxes.real(argument, long.class) : new Object());
    }
    int first = rows != null ? 0 : (int) reading.bounds.least(index);
    int count = rows != null ? rows.size() : (int) (reading.bounds.greatest(index) - first + 1);
    Supplier<Table> work = () -> tabulate(method, arguments, given, first, count);
    Table table = rows == null ? work.get() : rows.recall(question, 0, Table.class, work);
    int row = reading.ints.add(index, reading.wholes.of(-(long) first));
    reading.exceptions.check(reading.ints.less(Val.ZERO, table.throwing.at(row)), null);
    return table.results instanceof Column numbers
        ? numbers.at(row)
        : reading.references.pick((Members) table.results, row);
  }

  private Table tabulate(
      Callee method, Val[] arguments, @Nullable Object[] given, int first, int count) {
    Class<?> type = method.isConstructor() ? Object.class : Calls.primitiveOf(method.result);
    Constants numbers = new Constants(type, type.isPrimitive() ? count : 0);
    @Nullable Object[] objects = new Object[type.isPrimitive() ? 0 : count];
    Constants throwing = new Constants(int.class, count);
    for (int row = 0; row < count; row++) {
      for (int i = 0; i < given.length; i++) {
        if (arguments[i] instanceof Val.Pick pick) {
          given[i] = pick.members().all[row];
        } else if (indexOf(arguments[i]) != NONE) {
          given[i] =
              Boxes.real(
                  new Val.Whole((long) first + row),
                  arguments[i] instanceof Instance box ? box.typeOf(0) : typeOf(method, i));
        }
      }
      try {
        Object result = invoke(method, given);
        if (type.isPrimitive()) {
          numbers.put(row, Val.unboxed(Objects.requireNonNull(result)));
        } else {
          objects[row] = result;
        }
      } catch (InvocationTargetException e) {
        throwing.wholes[row] = 1;
      }
    }
    return new Table(
        type.isPrimitive() ? new Column(reading, numbers) : new Members(objects),
        new Column(reading, throwing));
  }

  private @Nullable Object invoke(Callee method, @Nullable Object[] given)
      throws InvocationTargetException {
    Executable target = methods.computeIfAbsent(method, RealCalls::accessible);
    @Nullable Object[] rest =
        method.isStatic() ? given : Arrays.copyOfRange(given, 1, given.length);
    try {
      if (target instanceof Constructor<?> constructor) {
        return constructor.newInstance(rest);
      }
      Object receiver =
          method.isStatic() || given[0] == null
              ? null
              : reading.jdk.collections.receiverFor(method, given[0]);
      Object result = ((Method) target).invoke(receiver, rest);
      if (receiver != null && !(result instanceof Number)) {
        reading.jdk.collections.noteResult(method, receiver, result);
      }
      return result;
    } catch (InstantiationException | IllegalAccessException e) {
      throw new Unreadable(method + " cannot be called", "call it beforehand");
    }
  }

  /** The class of a collection is mostly private, so the method is taken from its interface. */
  private static Executable accessible(Callee method) {
    Class<?>[] types =
        method.parameters.stream()
            .map(type -> Classes.of(type, method.owner))
            .toArray(Class<?>[]::new);
    for (Deque<Class<?>> open = new ArrayDeque<>(List.of(method.owner)); !open.isEmpty(); ) {
      Class<?> type = open.remove();
      try {
        Executable found =
            method.isConstructor()
                ? type.getConstructor(types)
                : type.getMethod(method.name, types);
        Class<?> owner = found.getDeclaringClass();
        if (Modifier.isPublic(owner.getModifiers())
            && owner.getModule().isExported(owner.getPackageName())) {
          return found;
        }
        open.addAll(List.of(type.getInterfaces()));
        Optional.ofNullable(type.getSuperclass()).ifPresent(open::add);
      } catch (NoSuchMethodException e) {
        // Another supertype has it.
      }
    }
    throw new Unreadable(method + " cannot be called", "call it beforehand");
  }
}
