package io.github.dualjit.solver.shared;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made on first need, once for all threads. A failed attempt is repeated. */
public final class Lazy<T> {
  private final Supplier<T> maker;
  private volatile @Nullable T value;

  public Lazy(Supplier<T> maker) {
    this.maker = maker;
  }

  public T get() {
    T known = value;
    return known != null ? known : make();
  }

  private synchronized T make() {
    T known = value;
    if (known == null) {
      known = maker.get();
      value = known;
    }
    return known;
  }
}
