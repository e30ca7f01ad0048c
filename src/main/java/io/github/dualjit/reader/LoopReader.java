package io.github.dualjit.reader;

import org.jspecify.annotations.Nullable;

/** Reads one run of a loop: as it stands if it is short or must be, and else as a kept loop. */
final class LoopReader {
  /**
   * A loop on nothing but constants may take this many instructions, so that they stay constants.
   */
  private static final int MOST_CONSTANT_WORK = 20_000;

  /** How many steps of an unrolled loop may depend on whether an earlier one has left it. */
  private static final int MOST_GUARDED_STEPS = 5_000;

  private final Reading reading;
  private final Region outer;
  private final State entry;
  private final long site;

  LoopReader(Reading reading, Region outer, State entry) {
    this.reading = reading;
    this.outer = outer;
    this.entry = entry;
    site = outer.frame.site(entry.position);
  }

  void read() {
    Region done =
        reading.unrolled().contains(site) || reading.heap.isInitialising ? null : attempt();
    if (done == null) {
      done = newRegion();
      done.again = entry.copy();
    }
    unroll(done);
    if (done.exits.isEmpty()) {
      throw PathEnd.INSTANCE;
    }
    done.exits.values().forEach(outer::add);
  }

  private Region newRegion() {
    return new Region(reading, outer.frame, entry.position);
  }

  private void unroll(Region region) {
    int guarded = 0;
    for (State next = region.again; next != null; next = region.again) {
      int guard = next.guard;
      reading.runner.run(region, next);
      if (region.again != null && region.again.guard != guard && ++guarded > MOST_GUARDED_STEPS) {
        Cause cause = reading.reader.unrolled.get(site);
        throw new Refusal(
            cause != null
                ? new Cause(cause.text(), cause.trace(), 0)
                : reading.cause("a loop that ends on x cannot be kept", 0));
      }
    }
  }

  /** Null if it is to be unrolled. */
  private @Nullable Region attempt() {
    try (Journal.Mark mark = reading.journal.mark()) {
      try {
        Region done = tryFirstStep(mark);
        if (done != null) {
          return done;
        }
      } catch (Refusal refusal) {
        if (refusal.reason.loop() != site) {
          throw refusal;
        }
        reading.reader.unroll(refusal.reason);
      }
      mark.rollBack();
      return null;
    }
  }

  /** The first step shows what the steps change. */
  private @Nullable Region tryFirstStep(Journal.Mark mark) {
    long limit = reading.reader.instructions + MOST_CONSTANT_WORK;
    Region region = newRegion();
    reading.runner.run(region, entry.copy());
    State next = region.again;
    if (next == null) {
      return region;
    }
    KeptLoop kept = new KeptLoop(reading, outer.frame, entry, site, mark);
    kept.noteChanges(next, mark.changes());
    while (next != null && mark.workSince() == 0 && reading.reader.instructions < limit) {
      reading.runner.run(region, next);
      next = region.again;
    }
    if (next == null) {
      return region;
    }
    mark.rollBack();
    try {
      return kept.read();
    } catch (Refusal refusal) {
      // The first step was read, so the others may be too, one at a time.
      Cause cause = refusal.reason;
      throw refusal.isFinal || cause.loop() != 0
          ? refusal
          : new Refusal(new Cause(cause.text(), cause.trace(), site));
    }
  }
}
