package io.github.dualjit.runtime;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Lends scratch memory, and grows to the most calls that were ever under way at once. A
 * thread-local would outlive its kernel, and could not serve a call from inside another.
 *
 * @param <T> the scratch memory
 */
public abstract class Pool<T> {
  /**
   * One piece of scratch memory, in use from {@link #lease} until {@link #release}.
   *
   * @param <T> the scratch memory
   */
  public static final class Lease<T> {
    private final T item;
    private final AtomicInteger busy = new AtomicInteger(1);
    private volatile @Nullable Lease<T> next;

    private Lease(T item) {
      this.item = item;
    }

    public T item() {
      return item;
    }

    public void release() {
      busy.lazySet(0);
    }
  }

  private volatile @Nullable Lease<T> first;

  protected abstract T create();

  public final Lease<T> lease() {
    for (Lease<T> lease = first; lease != null; lease = lease.next) {
      if (lease.busy.get() == 0 && lease.busy.compareAndSet(0, 1)) {
        return lease;
      }
    }
    Lease<T> lease = new Lease<>(create());
    synchronized (this) {
      lease.next = first;
      first = lease;
    }
    return lease;
  }
}
