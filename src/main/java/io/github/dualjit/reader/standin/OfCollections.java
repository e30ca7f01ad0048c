package io.github.dualjit.reader.standin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** For calls on a captured collection, which is the first argument. */
public final class OfCollections {
  private OfCollections() {}

  /** The reader does this itself, once for each collection. */
  private static Object[] elements(Collection<?> collection) {
    return collection.toArray();
  }

  static Object get(List<?> list, int index) {
    Object[] all = elements(list);
    if (index < 0 || index >= all.length) {
      throw new IndexOutOfBoundsException();
    }
    return all[index];
  }

  static Iterator<Object> iterator(Collection<?> collection) {
    return new Cursor(elements(collection));
  }

  static void forEach(Collection<?> collection, Consumer<Object> action) {
    for (Object element : elements(collection)) {
      action.accept(element);
    }
  }

  static void forEach(Map<?, ?> map, BiConsumer<Object, Object> action) {
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      action.accept(entry.getKey(), entry.getValue());
    }
  }

  static Object[] toArray(Collection<?> collection) {
    return elements(collection).clone();
  }

  static Object[] toArray(Collection<?> collection, Object[] like) {
    return new ArrayList<Object>(collection).toArray(like);
  }

  static Items stream(Collection<?> collection) {
    return OfArrays.stream(elements(collection));
  }

  static Items parallelStream(Collection<?> collection) {
    return stream(collection);
  }

  private static final class Cursor implements Iterator<Object> {
    private final Object[] elements;
    private int next;

    Cursor(Object[] elements) {
      this.elements = elements;
    }

    @Override
    public boolean hasNext() {
      return next < elements.length;
    }

    @Override
    public Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return elements[next++];
    }
  }
}
