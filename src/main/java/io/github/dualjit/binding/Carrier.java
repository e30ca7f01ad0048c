package io.github.dualjit.binding;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds the state of a serializable object so that Kryo can move it. Kryo copies fields and ignores
 * {@code writeReplace}, but it reads and fills a map through its methods. So this is a map whose
 * one entry is the owner's Java serial form, made on demand. A subclass needs a constructor without
 * arguments.
 */
public abstract class Carrier<T> extends AbstractMap<String, byte[]> {
  private @Nullable T state;

  protected Carrier(@Nullable T state) {
    this.state = state;
  }

  /** Makes an owner of this state. */
  protected abstract Serializable owner(T state);

  /** The inverse of {@link #owner}. */
  protected abstract T stateOf(Object owner);

  public final T state() {
    if (state == null) {
      throw new IllegalStateException("this copy is empty: its serializer dropped its content");
    }
    return state;
  }

  @Override
  public final int size() {
    return 1;
  }

  @Override
  public final Set<Entry<String, byte[]>> entrySet() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(owner(state()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Set.of(Map.entry("serial", bytes.toByteArray()));
  }

  @Override
  public final byte @Nullable [] put(String key, byte[] serial) {
    try (ObjectInputStream in = new ContextStream(new ByteArrayInputStream(serial))) {
      state = stateOf(in.readObject());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ClassNotFoundException e) {
      throw new TypeNotPresentException(e.getMessage(), e);
    }
    return null;
  }

  /** Finds a user's classes where Spark and servers put them, which may be below this library. */
  private static final class ContextStream extends ObjectInputStream {
    ContextStream(InputStream in) throws IOException {
      super(in);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type)
        throws IOException, ClassNotFoundException {
      try {
        return super.resolveClass(type);
      } catch (ClassNotFoundException e) {
        return Class.forName(type.getName(), false, Thread.currentThread().getContextClassLoader());
      }
    }
  }
}
