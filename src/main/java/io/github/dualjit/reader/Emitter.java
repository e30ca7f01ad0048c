package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Failures;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/** Writes the routine's commands. A load is always safe, and a write is made under its guard. */
final class Emitter {
  /** A store, by its place among the commands. */
  record Write(int position, Access to, int value, int guard) {}

  final Values values;
  final Body top = new Body(null, Guards.ALWAYS, 0, 0, NONE);
  final Storage failures = Failures.newCell();

  /** Poison is loaded from here, before all else. Those loads have to turn out dead. */
  final Storage poison = Storage.of("#poison", Storage.Kind.DATA);

  final List<Command> prelude = new ArrayList<>();
  final Origins origins;

  Body body = top;

  /** That of the path which is being read. */
  int guard = Guards.ALWAYS;

  /** Counts what has been done on symbols. */
  long work;

  private final Graph graph;
  private final Guards guards;
  private final Storage wholePoison = Storage.of("#poison", Storage.Kind.INDEX);
  private int arrays;

  Emitter(Values values, Guards guards) {
    this.values = values;
    this.guards = guards;
    graph = values.graph;
    origins = new Origins(graph, top);
    prelude.add(new Allocate(failures, true));
  }

  boolean isOpen(Body some) {
    Body each = body;
    while (each.depth > some.depth) {
      each = each.outer();
    }
    return each.equals(some);
  }

  int newPoison(boolean isWhole, Cause cause) {
    int leaf = values.load(Access.of(isWhole ? wholePoison : poison), prelude);
    origins.definePoison(leaf, cause);
    return leaf;
  }

  /** An array in the kernel's memory. Its life begins here. */
  Storage allocate(boolean isWhole, int length, boolean zeroed) {
    Storage storage = newStorage(isWhole, values.wholes.of(length));
    add(new Allocate(storage, zeroed && !isWhole));
    if (zeroed && isWhole) {
      int zero = values.wholes.of(0);
      repeat(values.wholes.of(length), i -> store(Access.of(storage, i), zero, Guards.ALWAYS));
    }
    return storage;
  }

  Storage newStorage(boolean isWhole, int... dimensions) {
    Storage.Kind kind = isWhole ? Storage.Kind.WHOLE_SCRATCH : Storage.Kind.SCRATCH;
    return Storage.mutable("a" + arrays++, kind, dimensions);
  }

  void add(Command command) {
    work++;
    body.commands.add(command);
    if (!Commands.bodies(command).isEmpty()) {
      body.forget();
    }
  }

  /** Writes a loop of the reader's own, whose steps carry nothing. */
  void repeat(int count, IntConsumer step) {
    Range range = values.newRange(values.wholes.of(0), count);
    Body inner = new Body(body, body.guard, Long.MAX_VALUE, 0, range.index());
    origins.define(range.index(), inner, 0);
    body = inner;
    try {
      step.accept(range.index());
    } finally {
      body = inner.outer();
    }
    add(Loop.of(range, inner.commands));
  }

  /** An input is loaded in the outermost body that can name the entry. */
  int load(Access from) {
    work++;
    Body home = from.storage().isInput() ? origins.home(from.guard()) : body;
    for (int subscript : from.storage().isInput() ? from.subscripts() : new int[0]) {
      home = origins.home(subscript).depth > home.depth ? origins.home(subscript) : home;
    }
    Map<List<Object>, Integer> known =
        home.known.computeIfAbsent(from.storage(), key -> new HashMap<>());
    Integer value = known.get(from.key());
    if (value == null) {
      Load load = new Load(from.storage().isWhole() ? values.newWhole() : values.newReal(), from);
      origins.define(load, home);
      home.commands.add(load);
      home.unread.remove(from.storage());
      value = load.value();
      known.put(from.key(), value);
    }
    return value;
  }

  /** Stores where the path's guard and a further one hold. */
  void store(Access to, int value, int further) {
    int when = guards.given(guards.and(guard, further), body.guard);
    Integer before = body.known.getOrDefault(to.storage(), Map.of()).get(to.key());
    origins.noteWrite(
        to.storage(), body, IntList.joined(to.subscripts(), new int[] {value, guards.node(when)}));
    body.known.remove(to.storage());
    Write earlier = body.unread.remove(to.storage());
    int term = before == null ? NONE : termAddedTo(before, value);
    if (term != NONE && (earlier == null || !earlier.to.key().equals(to.key()))) {
      int some = choose(guards.node(when), term, graph.constant(-0.0));
      write(
          new AddTo(to, further == Guards.ALWAYS ? some : term),
          further == Guards.ALWAYS ? further : when);
      return;
    }
    int stored = value;
    if (earlier != null && earlier.to.key().equals(to.key())) {
      // The arms of a branch often store the same entry.
      body.commands.set(
          earlier.position, values.branch(guards.node(when), List.of(), List.of(), List.of()));
      int either = guards.or(when, earlier.guard);
      stored = choose(guards.node(guards.given(when, either)), value, earlier.value);
      when = either;
    }
    write(new Store(to, stored), when);
    body.unread.put(to.storage(), new Write(body.commands.size() - 1, to, stored, when));
    if (when == Guards.ALWAYS) {
      body.known.put(to.storage(), new HashMap<>(Map.of(to.key(), stored)));
    }
  }

  int choose(int condition, int then, int otherwise) {
    return graph.isWhole(then)
        ? values.wholes.select(condition, then, otherwise)
        : values.builder.apply(Ops.WHERE, condition, then, otherwise);
  }

  private int termAddedTo(int before, int value) {
    Instruction instruction = graph.instruction(value);
    if (instruction != Instruction.ADD && instruction != Instruction.SUBTRACT) {
      return NONE;
    }
    int second = graph.operand(value, 1);
    if (graph.operand(value, 0) == before) {
      return instruction == Instruction.ADD ? second : graph.add(Ops.NEGATE, second);
    }
    return instruction == Instruction.ADD && second == before ? graph.operand(value, 0) : NONE;
  }

  private void write(Command write, int when) {
    work++;
    body.commands.add(
        when == Guards.ALWAYS
            ? write
            : values.branch(guards.node(when), List.of(write), List.of(), List.of()));
  }

  /** Has the call's results be NaN where a guard holds. */
  void fail(int when, Place place) {
    int condition = guards.node(guards.given(when, body.guard));
    if (body.failures.add(condition)) {
      add(new AddTo(new Access(failures, new int[0], NONE, place), condition));
    }
  }

  /** Takes back the body's commands from this one on, and so the leaves from this node on. */
  void truncate(int commands, int nodes) {
    body.commands.subList(commands, body.commands.size()).clear();
    body.forget();
    body.failures.clear();
    for (Map<List<Object>, Integer> known : body.known.values()) {
      known.values().removeIf(leaf -> leaf >= nodes);
    }
  }
}
