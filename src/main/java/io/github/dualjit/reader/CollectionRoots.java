package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.Classes;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Finds where a captured collection keeps its elements, since it may be a view of another. */
final class CollectionRoots {
  /** The roots of the views that do not tell what they show. */
  enum Unseen {
    /** Of the JDK's own: some collection, or some array of objects. */
    COLLECTION,
    /** Of the user's, whose code may read anything. */
    ANYTHING
  }

  private static final ClassValue<Boolean> IS_OWNER =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          if (!Classes.isJdk(type)) {
            return type.getSuperclass() != Object.class && get(type.getSuperclass());
          }
          int modifiers = type.getModifiers();
          // The ranges of a sorted set are of its own class.
          return (Modifier.isPublic(modifiers)
                  && !Modifier.isAbstract(modifiers)
                  && !SortedSet.class.isAssignableFrom(type))
              || type.getName().matches(".*(Immutable|Singleton|Empty|EnumSet|KeyValueHolder).*");
        }
      };

  private final IdentityHashMap<Object, Object> roots = new IdentityHashMap<>();

  /** A collection that has its own elements, an array, or an {@link Unseen}. */
  Object of(Object collection) {
    Class<?> type = collection.getClass();
    if (type.isArray() || IS_OWNER.get(type)) {
      return collection;
    }
    Object root = roots.get(collection);
    if (root == null) {
      Object inner = wrapped(collection);
      root = inner != null ? of(inner) : Classes.isJdk(type) ? Unseen.COLLECTION : Unseen.ANYTHING;
      roots.put(collection, root);
    }
    return root;
  }

  void noteView(Object view, Object viewed) {
    roots.putIfAbsent(view, of(viewed));
  }

  /** The fields of the JDK's wrappers are closed, but a stream is shown what they hold. */
  private static @Nullable Object wrapped(Object wrapper) {
    if (!(wrapper instanceof Serializable)
        || !wrapper.getClass().getName().matches("java.util.(Collections|Arrays)\\$.*")) {
      return null;
    }
    List<Object> seen = new ArrayList<>();
    try (ObjectOutputStream stream =
        new ObjectOutputStream(OutputStream.nullOutputStream()) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected @Nullable Object replaceObject(Object object) {
            seen.add(object);
            return seen.size() == 1 ? object : null;
          }
        }) {
      stream.writeObject(wrapper);
    } catch (IOException e) {
      return null;
    }
    Object first = seen.size() > 1 ? seen.get(1) : wrapper;
    return seen.size() > 1
            && (first instanceof Object[] || CapturedCollections.holds(first.getClass()))
        ? first
        : null;
  }
}
