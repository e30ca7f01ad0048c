package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notes the changes to objects, so that a trial of a loop's step can be listed and taken back. */
final class Journal {
  /** A change to a cell, or if it has none, something else to undo. */
  record Entry(Obj object, int cell, @Nullable Val before, @Nullable Runnable undo) {}

  /** A moment to go back to. It has to be closed. */
  final class Mark implements AutoCloseable {
    /** Objects from this birth on are newer. */
    final long birth = tick();

    private final long outerBirth = watched;
    private final int size = entries.size();
    private final int commands = emitter.body.commands.size();
    private final int nodes = emitter.values.graph.size();
    private final long work = emitter.work;
    private final Body body = emitter.body;
    private final int guard = emitter.guard;

    private Mark() {
      watched = birth;
      body.unread.clear();
    }

    /** The changes since then, the oldest first. */
    List<Entry> changes() {
      return List.copyOf(entries.subList(size, entries.size()));
    }

    long workSince() {
      return emitter.work - work;
    }

    /** Takes back the changes to objects, and leaves the commands for pruning. */
    void undo() {
      while (entries.size() > size) {
        Entry entry = entries.remove(entries.size() - 1);
        if (entry.undo != null) {
          entry.undo.run();
          entry.object.version++;
        } else {
          entry.object.setCell(entry.cell, entry.before);
        }
      }
      emitter.body = body;
      emitter.guard = guard;
      emitter.work = work;
    }

    /** Takes back the commands too. */
    void rollBack() {
      undo();
      emitter.truncate(commands, nodes);
    }

    /** Keeps the changes since then out of the reach of earlier marks. */
    void makeLasting() {
      entries.subList(size, entries.size()).clear();
    }

    @Override
    public void close() {
      watched = outerBirth;
      if (watched == 0) {
        entries.clear();
      }
    }
  }

  private final Emitter emitter;
  private final List<Entry> entries = new ArrayList<>();
  private long clock;
  private long watched;

  Journal(Emitter emitter) {
    this.emitter = emitter;
  }

  /** A time later than any before. */
  long tick() {
    return ++clock;
  }

  Mark mark() {
    return new Mark();
  }

  void set(Obj object, int cell, Val value) {
    if (object.birth < watched) {
      entries.add(new Entry(object, cell, object.cell(cell), null));
    }
    object.setCell(cell, value);
  }

  /** Notes how to undo another change. */
  void note(Obj object, Runnable undo) {
    if (object.birth < watched) {
      entries.add(new Entry(object, NONE, null, undo));
    }
    object.version++;
  }

  void setContent(ArrayObj array, Content content) {
    Content before = array.content;
    note(array, () -> array.content = before);
    array.content = content;
  }
}
