package io.github.dualjit.reader;

import io.github.dualjit.binding.DataArray;
import io.github.dualjit.binding.Structure;
import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.routine.SourceLines;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One attempt at reading a method: all its parts, and where it is. */
final class Reading {
  final MethodReader reader;
  final Classes classes;
  final Values values;
  final Graph graph;
  final Wholes wholes;
  final Guards guards;
  final Bounds bounds;
  final Emitter emitter;
  final Origins origins;
  final Choices choices;
  final WholeArithmetic ints;
  final RealArithmetic reals;
  final Journal journal;
  final CapturedState captured;
  final ObjectHeap heap;
  final References references;
  final Fields fields;
  final Entries entries;
  final Rows rows;
  final ObjectArrays objectArrays;
  final Housing housing;
  final Shapes shapes;
  final Exceptions exceptions;
  final Boxes boxes;
  final StandIns standIns;
  final RealCalls realCalls;
  final JdkCalls jdk;
  final Calls calls;
  final Runner runner;

  final Map<String, DataArray> data = new HashMap<>();
  final List<StaleReads.Source> stale = new ArrayList<>();
  final SourceLines lines = new SourceLines();

  /** The innermost call under way. */
  @Nullable Frame frame;

  /** Where the latest call began. */
  Cause.@Nullable Trace latest;

  // A part takes from this only the parts before it.
  @SuppressWarnings("NullAway")
  Reading(MethodReader reader, int variables) {
    this.reader = reader;
    classes = reader.classes;
    graph = new Graph(new Budget(reader.caps.nodes(), true), 0);
    values = new Values(new Builder(graph, Arithmetic.of(false, null)));
    wholes = values.wholes;
    guards = new Guards(values.builder);
    bounds = new Bounds(graph);
    emitter = new Emitter(values, guards);
    origins = emitter.origins;
    choices = new Choices(guards, emitter);
    ints = new WholeArithmetic(emitter, choices, guards, bounds);
    reals = new RealArithmetic(emitter, choices, guards);
    journal = new Journal(emitter);
    captured = new CapturedState(reader.written);
    heap = new ObjectHeap(this);
    references = new References(this);
    fields = new Fields(this);
    entries = new Entries(this, variables);
    rows = new Rows(this);
    objectArrays = new ObjectArrays(this);
    housing = new Housing(this);
    shapes = new Shapes(this);
    exceptions = new Exceptions(this);
    boxes = new Boxes(this);
    standIns = new StandIns(classes);
    realCalls = new RealCalls(this);
    jdk = new JdkCalls(this);
    calls = new Calls(this);
    runner = new Runner(this);
  }

  Set<Long> unrolled() {
    return reader.unrolled.keySet();
  }

  boolean isInLoop(long site) {
    for (Body body = emitter.body; body != null; body = body.parent) {
      if (body.site == site) {
        return true;
      }
    }
    return false;
  }

  /** A cause at the place that is being read. */
  Cause cause(String text, long loop) {
    return new Cause(text, frame == null ? latest : frame.trace(), loop);
  }

  Refusal refusal(String text, long loop) {
    return new Refusal(cause(text, loop));
  }

  /** The cause that something is not known while reading, as it would have to be. */
  Cause needsConstant(int node, String what, String mend) {
    Cause poison = origins.isPoisoned(node) ? origins.poisonIn(node) : null;
    if (poison != null) {
      return poison;
    }
    long loop = origins.culprit(node, unrolled());
    return cause(what + (loop == 0 ? " depends on x; " : " changes in a loop; ") + mend, loop);
  }

  /** A value that must not reach the result. */
  Val poison(Class<?> type, Cause cause) {
    if (!type.isPrimitive() || type == void.class) {
      return type == void.class ? Val.Mark.VOID : new Val.Unknown(cause);
    }
    int leaf = emitter.newPoison(!Val.isReal(type), cause);
    if (!Val.isReal(type)) {
      bounds.assume(leaf, Bounds.of(type)[0], Bounds.of(type)[1]);
    }
    return new Val.Symbol(leaf);
  }

  /** Refuses to change an unknown object, which may be a known one by another name. */
  Refusal mayBeNamed(Val.Unknown changed) {
    return new Refusal(changed.cause());
  }

  /** The length of an array in the kernel's memory, if it can be one. */
  int requireRoom(long entries) {
    if (entries > Structure.MOST_ENTRIES) {
      throw refusal("an array would need " + entries + " entries; make it smaller", 0);
    }
    return (int) entries;
  }

  Storage newData(boolean isWhole, DataArray array) {
    String name = "d" + data.size();
    data.put(name, array);
    int[] dimensions = array.dimensions().clone();
    for (int i = 0; i < dimensions.length; i++) {
      dimensions[i] = wholes.of(dimensions[i]);
    }
    return Storage.of(name, isWhole ? Storage.Kind.INDEX : Storage.Kind.DATA, dimensions);
  }

  /** Writes a loop of the reader's own. */
  void repeat(int count, IntConsumer step) {
    try {
      emitter.repeat(
          count,
          index -> {
            bounds.assumeIndex(index, 1, ints.add(count, wholes.of(-1)));
            step.accept(index);
          });
    } catch (Housing.Request request) {
      if (!emitter.body.equals(request.body.parent)) {
        throw request;
      }
      housing.move(request.move);
      repeat(count, step);
    }
  }

  /** The line of the user's code that is being read. */
  Place place() {
    Frame own = frame;
    while (own != null && own.caller != null && own.isLibrary) {
      own = own.caller;
    }
    return own == null ? Place.NOWHERE : lines.place(own.method.at(own.line()));
  }
}
