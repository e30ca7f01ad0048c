package io.github.dualjit.reader.classes;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Finds classes, methods and fields as the JVM does. It serves one reading. */
public final class Classes {
  private final Map<Class<?>, Optional<ClassCode>> files = new HashMap<>();
  private final Map<Class<?>, Layout> layouts = new HashMap<>();
  private final Map<Class<?>, Layout> statics = new HashMap<>();
  private final Map<List<Object>, Optional<Callee>> found = new HashMap<>();

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  public static String shortName(Class<?> type) {
    return type.getName().substring(type.getName().lastIndexOf('.') + 1);
  }

  /** The class with an internal name, as the code of another class sees it. */
  public static Class<?> named(String name, Class<?> user) {
    try {
      return Class.forName(name.replace('/', '.'), false, user.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new Unreadable(
          "the class " + name.replace('/', '.') + " is missing", "add it to the class path");
    }
  }

  public static Class<?> of(Type type, Class<?> user) {
    return switch (type.getSort()) {
      case Type.VOID -> void.class;
      case Type.BOOLEAN -> boolean.class;
      case Type.CHAR -> char.class;
      case Type.BYTE -> byte.class;
      case Type.SHORT -> short.class;
      case Type.INT -> int.class;
      case Type.FLOAT -> float.class;
      case Type.LONG -> long.class;
      case Type.DOUBLE -> double.class;
      default -> named(type.getInternalName(), user);
    };
  }

  private @Nullable ClassCode fileOf(Class<?> type) {
    Optional<ClassCode> file = files.get(type);
    if (file == null) {
      file = Optional.ofNullable(ClassCode.of(type));
      files.put(type, file);
    }
    return file.orElse(null);
  }

  public Collection<Callee> methodsOf(Class<?> type) {
    ClassCode file = fileOf(type);
    return file == null ? List.of() : file.methods.values();
  }

  public @Nullable Callee declared(Class<?> type, String name, String descriptor) {
    ClassCode file = fileOf(type);
    if (file != null) {
      return file.methods.get(name.concat(descriptor));
    }
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(name) && Type.getMethodDescriptor(method).equals(descriptor)) {
        return new Callee(type, null, name, descriptor, method.getModifiers());
      }
    }
    return name.equals("<init>") ? new Callee(type, null, name, descriptor, 0) : null;
  }

  /** The method that a class declares or inherits. It is abstract only if no other is there. */
  public Callee method(Class<?> type, String name, String descriptor) {
    List<Object> key = List.of(type, name, descriptor);
    Optional<Callee> known = found.get(key);
    if (known == null) {
      known = Optional.ofNullable(search(type, name, descriptor));
      found.put(key, known);
    }
    // A method handle's invoke takes any descriptor.
    return known.orElseGet(() -> new Callee(type, null, name, descriptor, Modifier.NATIVE));
  }

  private @Nullable Callee search(Class<?> type, String name, String descriptor) {
    Set<Class<?>> interfaces = new LinkedHashSet<>();
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      Callee method = declared(each, name, descriptor);
      if (method != null && (each.equals(type) || !method.isPrivate())) {
        return method;
      }
      addInterfaces(each, interfaces);
    }
    Callee best = null;
    for (Class<?> each : interfaces) {
      Callee method = declared(each, name, descriptor);
      if (method != null && !method.isStatic() && !method.isPrivate() && overrides(method, best)) {
        best = method;
      }
    }
    return best == null && type.isInterface() ? declared(Object.class, name, descriptor) : best;
  }

  private static boolean overrides(Callee method, @Nullable Callee other) {
    return other == null
        || other.owner.isAssignableFrom(method.owner)
        || (other.isAbstract() && !method.owner.isAssignableFrom(other.owner));
  }

  private static void addInterfaces(Class<?> type, Set<Class<?>> into) {
    for (Class<?> each : type.getInterfaces()) {
      if (into.add(each)) {
        addInterfaces(each, into);
      }
    }
  }

  /** The fields of a class's objects, those that it inherits first. */
  public Layout layout(Class<?> type) {
    Layout layout = layouts.get(type);
    if (layout == null) {
      Class<?> parent = type.getSuperclass();
      layout = layoutOf(type, parent == null ? List.of() : layout(parent).fields, false);
      layouts.put(type, layout);
    }
    return layout;
  }

  /** The static fields that a class declares. */
  public Layout statics(Class<?> type) {
    return statics.computeIfAbsent(type, key -> layoutOf(key, List.of(), true));
  }

  private static Layout layoutOf(Class<?> type, List<FieldSlot> inherited, boolean areStatic) {
    List<FieldSlot> fields = new ArrayList<>(inherited);
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) == areStatic) {
        fields.add(new FieldSlot(field, fields.size()));
      }
    }
    return new Layout(type, fields, null);
  }

  /** The field that a class declares or inherits, or null if reflection does not show it. */
  public @Nullable FieldSlot field(Class<?> type, String name, boolean isStatic) {
    List<FieldSlot> fields = (isStatic ? statics(type) : layout(type)).fields;
    for (int i = fields.size() - 1; i >= 0; i--) {
      if (fields.get(i).name.equals(name)) {
        return fields.get(i);
      }
    }
    List<Class<?>> parents = new ArrayList<>(List.of(type.getInterfaces()));
    if (type.getSuperclass() != null) {
      parents.add(type.getSuperclass());
    }
    for (Class<?> parent : isStatic ? parents : List.<Class<?>>of()) {
      FieldSlot field = field(parent, name, true);
      if (field != null) {
        return field;
      }
    }
    return null;
  }
}
