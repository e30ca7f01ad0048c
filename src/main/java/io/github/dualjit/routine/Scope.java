package io.github.dualjit.routine;

import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Statement;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the names of a script stand for while it is loaded. */
final class Scope {
  /** A function, with the names that it can see. */
  record Closure(Statement.Function function, Scope scope) {}

  private record Meaning(Object value, int serial) {}

  private final @Nullable Scope parent;
  private final int visibleInParent;
  private final Map<String, Meaning> meanings = new HashMap<>();

  /** What large subtrees have come to here, since a tree may share them many times. */
  final IdentityHashMap<Node, Value> loaded = new IdentityHashMap<>(2);

  /** It sees what its parent holds now, and nothing later. */
  Scope(@Nullable Scope parent) {
    this.parent = parent;
    visibleInParent = parent == null ? 0 : parent.meanings.size();
  }

  void define(String name, Value value) {
    put(name, value);
  }

  void define(Storage array) {
    put(array.name.concat("["), array);
  }

  void define(Statement.Function function) {
    put(function.name().concat("("), new Closure(function, new Scope(this)));
  }

  Value number(String name) {
    return (Value) Objects.requireNonNull(find(name), name);
  }

  @Nullable Storage array(String name) {
    return (Storage) find(name.concat("["));
  }

  Closure function(String name) {
    return (Closure) Objects.requireNonNull(find(name.concat("(")), name);
  }

  private void put(String key, Object value) {
    meanings.put(key, new Meaning(value, meanings.size()));
  }

  private @Nullable Object find(String key) {
    int visible = Integer.MAX_VALUE;
    for (Scope scope = this; scope != null; scope = scope.parent) {
      Meaning meaning = scope.meanings.get(key);
      if (meaning != null && meaning.serial < visible) {
        return meaning.value;
      }
      visible = scope.visibleInParent;
    }
    return null;
  }
}
