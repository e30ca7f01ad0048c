package io.github.dualjit.routine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A body whose commands are being written. */
final class OpenBody {
  final @Nullable OpenBody parent;
  final List<Command> commands = new ArrayList<>();

  /** How many loops enclose it. */
  final int loops;

  // The loads and calls that have been made here.
  private final Map<List<Object>, List<Value>> known = new HashMap<>();

  OpenBody(@Nullable OpenBody parent, boolean isLoop) {
    this.parent = parent;
    loops = (parent == null ? 0 : parent.loops) + (isLoop ? 1 : 0);
  }

  @Nullable List<Value> recall(List<Object> key) {
    for (OpenBody body = this; body != null; body = body.parent) {
      List<Value> values = body.known.get(key);
      if (values != null) {
        return values;
      }
    }
    return null;
  }

  void remember(List<Object> key, List<Value> values) {
    known.put(key, values);
  }
}
