package io.github.dualjit.binding;

import io.github.dualjit.tree.Caps;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one bridge between the exported {@code Model} and {@code Limits} and what they hide. */
public final class Models {
  /** What the {@code expr} package hands down when it is initialised. */
  public interface Access {
    Binding binding(Object model);

    Object model(Binding binding);

    Caps caps(Object limits);
  }

  private static volatile @Nullable Access access;

  private Models() {}

  public static void install(Access given) {
    if (access == null) {
      access = given;
    }
  }

  public static Binding binding(Object model) {
    return access().binding(model);
  }

  /** The {@code Model} of a binding. */
  public static Object model(Binding binding) {
    return access().model(binding);
  }

  /** Those of a {@code Limits}. */
  public static Caps caps(Object limits) {
    return access().caps(limits);
  }

  private static Access access() {
    if (access == null) {
      try {
        Class.forName("io.github.dualjit.expr.Model");
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
    return Objects.requireNonNull(access);
  }
}
