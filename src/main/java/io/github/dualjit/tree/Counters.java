package io.github.dualjit.tree;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The running loops and ranges. An index is found at once, however deep they nest. */
final class Counters {
  private final List<Counter> running = new ArrayList<>();
  private final Map<String, @Nullable Counter> ofRanges = new HashMap<>();
  private int calls;

  Counter enter(String index, long first, long last) {
    Counter counter = new Counter(index, first, last, calls);
    counter.hidden = ofRanges.put(index, counter);
    running.add(counter);
    return counter;
  }

  Counter enterLoop(String index, long first, long last) {
    running.add(new Counter(index, first, last, -1));
    return innermost();
  }

  Counter innermost() {
    return running.get(running.size() - 1);
  }

  void leave() {
    Counter counter = running.remove(running.size() - 1);
    if (counter.calls >= 0) {
      ofRanges.put(counter.name, counter.hidden);
    }
  }

  /** Hides an index, as an unknown of its name does, and returns what {@link #reveal} takes. */
  @Nullable Counter hide(String index) {
    return ofRanges.put(index, null);
  }

  void reveal(String index, @Nullable Counter hidden) {
    ofRanges.put(index, hidden);
  }

  /** Hides the caller's ranges until {@link #endCall()}. */
  void beginCall() {
    calls++;
  }

  void endCall() {
    calls--;
  }

  @Nullable Counter ofRange(String index) {
    Counter counter = ofRanges.get(index);
    return counter != null && counter.calls == calls ? counter : null;
  }

  void clear() {
    running.clear();
    ofRanges.clear();
    calls = 0;
  }

  /** As in ", t = 17, k = 2". */
  String describe() {
    StringBuilder text = new StringBuilder();
    for (Counter counter : running) {
      text.append(", ").append(counter.name).append(" = ").append(counter.value());
    }
    return text.toString();
  }
}
