package io.github.dualjit.reader.standin;

import java.util.concurrent.atomic.AtomicLong;

/** For {@link AtomicLong}, which holds the seed of a generator that the code makes. */
public final class Counter {
  private long value;

  Counter() {}

  Counter(long value) {
    this.value = value;
  }

  long get() {
    return value;
  }

  void set(long next) {
    value = next;
  }

  /** No other thread sees it, and the callers that are read pass what they have just got. */
  boolean compareAndSet(long expected, long next) {
    boolean holds = value == expected;
    value = holds ? next : value;
    return holds;
  }

  long incrementAndGet() {
    return ++value;
  }

  long getAndIncrement() {
    return value++;
  }

  long addAndGet(long more) {
    value += more;
    return value;
  }

  long getAndAdd(long more) {
    return addAndGet(more) - more;
  }
}
