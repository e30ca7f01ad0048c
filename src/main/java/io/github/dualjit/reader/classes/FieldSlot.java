package io.github.dualjit.reader.classes;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field, with its place among those of its object or its class. */
public final class FieldSlot {
  public final String name;
  public final Class<?> type;
  public final int index;
  public final boolean isFinal;

  private final @Nullable Field field;

  FieldSlot(Field field, int index) {
    this.field = field;
    this.index = index;
    name = field.getName();
    type = field.getType();
    isFinal = Modifier.isFinal(field.getModifiers());
  }

  /** Something that a lambda captures. */
  FieldSlot(Class<?> type, int index) {
    this.type = type;
    this.index = index;
    field = null;
    name = "capture";
    isFinal = true;
  }

  public Class<?> owner() {
    return Objects.requireNonNull(field).getDeclaringClass();
  }

  private boolean isBoxed() {
    return name.equals("value")
        && type.isPrimitive()
        && owner().getPackageName().equals("java.lang");
  }

  /**
   * Whether {@link #read} can be called. The JDK's private fields never are, whatever the flags.
   */
  public boolean isOpen() {
    Field real = Objects.requireNonNull(field);
    return isBoxed()
        || ((!Classes.isJdk(owner()) || Modifier.isPublic(real.getModifiers()))
            && real.trySetAccessible());
  }

  /** Takes the object, or anything for a static field. */
  public @Nullable Object read(Object holder) {
    try {
      return name.length() == 5 && isBoxed() ? holder : Objects.requireNonNull(field).get(holder);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String toString() {
    return field == null ? name : Classes.shortName(owner()) + "." + name;
  }
}
