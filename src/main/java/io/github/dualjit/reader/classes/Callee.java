package io.github.dualjit.reader.classes;

import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A method that a class declares. */
public final class Callee {
  public final Class<?> owner;
  public final String name;
  public final String descriptor;

  /** Those of its arguments, without the receiver, and of its result. */
  public final List<Type> parameters;

  public final Type result;

  private final int access;
  private final @Nullable ClassCode file;
  private final Map<Integer, String> lines = new HashMap<>(0);
  private @Nullable MethodCode code;

  Callee(Class<?> owner, @Nullable ClassCode file, String name, String descriptor, int access) {
    this.owner = owner;
    this.file = file;
    this.name = name;
    this.descriptor = descriptor;
    this.access = access;
    parameters = List.of(Type.getArgumentTypes(descriptor));
    result = Type.getReturnType(descriptor);
  }

  public boolean isStatic() {
    return Modifier.isStatic(access);
  }

  public boolean isPrivate() {
    return Modifier.isPrivate(access);
  }

  public boolean isPublic() {
    return Modifier.isPublic(access);
  }

  boolean isAbstract() {
    return Modifier.isAbstract(access);
  }

  public boolean isConstructor() {
    return name.equals("<init>");
  }

  public boolean hasCode() {
    return file != null && !isAbstract() && !Modifier.isNative(access);
  }

  public MethodCode code() {
    if (code == null) {
      code = Objects.requireNonNull(file).parse(this);
    }
    return code;
  }

  /** As a stack trace has it: {@code Fit.energy(Fit.java:42)}. */
  public String at(int line) {
    String text = lines.get(line);
    if (text == null) {
      String source = file == null ? null : file.source;
      text = this + "(" + (source == null ? "Unknown Source" : source + ":" + line) + ")";
      lines.put(line, text);
    }
    return text;
  }

  @Override
  public String toString() {
    return Classes.shortName(owner) + "." + name;
  }
}
