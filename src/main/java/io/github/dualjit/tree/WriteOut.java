package io.github.dualjit.tree;

import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Environment.Closure;
import io.github.dualjit.tree.Environment.Entries;
import io.github.dualjit.tree.Environment.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a script on trees, which gives the formula that it means. It recurses into loops and calls
 * of functions, but not into expressions or ranges. Faults are {@link ScriptFault}s.
 */
public final class WriteOut {
  /** What a run is for. */
  enum Purpose {
    /** Keeps both branches of a {@code where}, and checks each step of whole-number arithmetic. */
    PLAIN,
    SCRIPT,
    /** Takes the same steps as for a script, but builds nothing. */
    COUNT
  }

  /** What to do about a model that is too large to write out. */
  public static final String MEND = "use a kernel that keeps the model's loops, such as gradient";

  private final ExpressionWriteOut expansion;
  private final Leaves leaves;
  private final Purpose purpose;
  private final List<Node> outputs = new ArrayList<>();
  private Environment topLevel = new Environment(null);
  private List<Statement> script = List.of();
  // The names that an unknown cannot keep: those of the inputs, and of the roots around it.
  private @Nullable Set<String> taken;
  private int calls;

  // For a count, the memory of the trees that would live to the end, and the most that there is.
  private long keptBytes;
  private long heap = Long.MAX_VALUE;

  private WriteOut(Leaves leaves, Purpose purpose, long mostNodes) {
    this.leaves = leaves;
    this.purpose = purpose;
    expansion = new ExpressionWriteOut(this, leaves, purpose, mostNodes);
  }

  /** For the ranges and subscripts of plain text, which are counted before they come here. */
  public static WriteOut ofPlainText(Leaves leaves) {
    return new WriteOut(leaves, Purpose.PLAIN, Long.MAX_VALUE);
  }

  /** For working out whole numbers, one statement at a time. */
  public static WriteOut ofWholeNumbers(Leaves leaves, int mostNodes) {
    return new WriteOut(leaves, Purpose.COUNT, mostNodes);
  }

  /** The outputs. Too many nodes, for the limit or the heap, are refused before any is built. */
  public static List<Node> outputs(Script script, Leaves leaves, int mostNodes) {
    // The parser has held plain text to the limit.
    WriteOut count =
        new WriteOut(leaves, Purpose.COUNT, script.isPlain() ? Long.MAX_VALUE : mostNodes);
    count.heap = Heap.bytes();
    count.runAll(script);
    return new WriteOut(leaves, script.isPlain() ? Purpose.PLAIN : Purpose.SCRIPT, Long.MAX_VALUE)
        .runAll(script);
  }

  /** Refuses trees of this size beside those that are kept. */
  void requireRoom(long bytes) {
    if (keptBytes + bytes > heap) {
      throw Heap.refusal("written out, the model has too many nodes", keptBytes + bytes, MEND);
    }
  }

  /** Where a subtree of the outputs comes from, as in "line 6, t = 17: log(h[t])". */
  public static Optional<String> locate(Script script, Leaves leaves, Node subtree) {
    WriteOut run = new WriteOut(leaves, Purpose.SCRIPT, Long.MAX_VALUE);
    run.expansion.sought = subtree;
    run.script = script.statements();
    for (int i = 0; i < script.statements().size() && run.expansion.sighting == null; i++) {
      run.run(script.statements().get(i));
    }
    return Optional.ofNullable(run.expansion.sighting);
  }

  private List<Node> runAll(Script whole) {
    script = whole.statements();
    for (Statement statement : script) {
      run(statement);
    }
    return outputs;
  }

  /** Runs the next statement of the top level, even after one that failed. */
  public void run(Statement statement) {
    restart();
    topLevel = run(statement, topLevel);
  }

  /** Writes out one expression. */
  public Node expand(Node expression) {
    restart();
    expansion.evaluate(expression, topLevel);
    return expansion.pop().node();
  }

  /** Works out a dimension. */
  public long whole(Node expression, Place place) {
    restart();
    return expansion.whole(expression, topLevel, place, false);
  }

  /** Works out a range's first index, for 0, or its last, for 1. */
  public long bound(Node range, int which) {
    Node bound = range.operand(which);
    boolean isValid = bound.isConstant() && bound.value() == (int) bound.value();
    return isValid ? (long) bound.value() : whole(bound, leaves.placeOf(range, which));
  }

  public int subscript(Node expression, Place place) {
    restart();
    return (int) expansion.whole(expression, topLevel, place, true);
  }

  /** Begins a range, whose index the methods above then know until {@link #leave()}. */
  public Counter enter(String index, long first, long last) {
    return expansion.counters.enter(index, first, last);
  }

  public void leave() {
    expansion.counters.leave();
  }

  private void restart() {
    calls = 0;
    expansion.restart();
  }

  /** Returns the environment of the next statement. */
  private Environment run(Statement statement, Environment given) {
    Environment environment = given;
    expansion.statement = statement.place();
    if (statement instanceof Statement.Define define) {
      return define(define, environment);
    } else if (statement instanceof Statement.Output output) {
      expansion.evaluate(output.value(), environment);
      if (calls == 0) {
        Value value = expansion.pop();
        keptBytes += value.claimBytes();
        if (purpose != Purpose.COUNT) {
          outputs.add(value.node());
        }
      }
    } else if (statement instanceof Statement.For loop) {
      loop(loop, environment);
    } else if (statement instanceof Statement.AddTo add) {
      expansion.evaluate(add.value(), environment);
      store(add.target(), expansion.pop(), environment, true);
    } else if (statement instanceof Statement.NewArray array) {
      environment = environment.forDefining(array.name());
      environment.arrays.put(array.name(), new Entries());
    } else if (statement instanceof Statement.Function function) {
      environment = environment.forDefining(function.name());
      environment.functions.put(function.name(), new Closure(function, environment));
    }
    return environment;
  }

  private void runBody(List<Statement> body, Environment start) {
    Environment environment = start;
    for (Statement statement : body) {
      environment = run(statement, environment);
    }
  }

  private Environment define(Statement.Define define, Environment before) {
    List<Node> targets = define.targets();
    expansion.evaluate(define.value(), before);
    Value[] values = expansion.pop(targets.size());
    for (int i = 0; i < values.length; i++) {
      if (targets.get(i).op().equals(ScriptOps.ENTRY)) {
        store(targets.get(i), values[i], before, false);
      }
    }
    Environment after = before;
    for (int i = 0; i < values.length; i++) {
      if (targets.get(i).op().equals(ScriptOps.REFERENCE)) {
        after = after.forDefining(targets.get(i).name());
        after.numbers.put(targets.get(i).name(), values[i]);
      }
    }
    return after;
  }

  @SuppressWarnings("ReferenceEquality") // a local array may hide one of the same name
  private void store(Node target, Value value, Environment environment, boolean adds) {
    int[] subscripts = new int[target.arity()];
    for (int i = 0; i < subscripts.length; i++) {
      subscripts[i] = (int) expansion.whole(target.operand(i), environment, target.place(), true);
    }
    if (purpose == Purpose.COUNT) {
      boolean lasts = environment.array(target.name()) == topLevel.array(target.name());
      keptBytes += lasts ? value.claimBytes() : 0;
      return;
    }
    Entries array = Objects.requireNonNull(environment.array(target.name()));
    String entry = Names.entry(target.name(), subscripts);
    if (!(adds ? array.add(entry, value.node()) : array.define(entry, value.node()))) {
      throw new ScriptFault(
          target.place(),
          Names.quote(entry)
              + (adds ? " is added into before it is defined" : " is defined twice"));
    }
  }

  private void loop(Statement.For loop, Environment outer) {
    long first = expansion.whole(loop.first(), outer, loop.place(), false);
    long last = expansion.whole(loop.last(), outer, loop.place(), false);
    if (first > last) {
      return;
    }
    expansion.count(last - first + 1);
    Counter counter = expansion.counters.enterLoop(loop.index(), first, last);
    do {
      Interrupts.poll(counter.value());
      Environment step = new Environment(outer);
      double index = (double) counter.value();
      step.numbers.put(loop.index(), new Value(Node.constant(index), index, 0));
      runBody(loop.body(), step);
    } while (expansion.sighting == null && counter.advance());
    expansion.counters.leave();
  }

  /** Pushes a root's function, and returns the name that its unknown has there. */
  String solve(Node root, Environment outer) {
    if (taken == null) {
      taken = new HashSet<>(Inputs.sortedNames(new ScriptParts(script).trees()));
      for (Statement statement : script) {
        if (statement instanceof Statement.Declare input) {
          taken.add(input.name());
        }
      }
    }
    Set<String> names = taken;
    String unknown = root.name();
    for (int number = 2; !names.add(unknown); number++) {
      unknown = root.name() + "_" + number;
    }
    Environment inner = new Environment(outer);
    inner.numbers.put(root.name(), new Value(Node.input(unknown), Constants.UNKNOWN, 0));
    Counter hidden = expansion.counters.hide(root.name());
    expansion.evaluate(root.operand(root.arity() - 1), inner);
    expansion.counters.reveal(root.name(), hidden);
    names.remove(unknown);
    return unknown;
  }

  /** Replaces the arguments on the stack of values with the function's results. */
  void invoke(@Nullable Closure closure) {
    Statement.Function function = Objects.requireNonNull(closure).function();
    Environment call = new Environment(closure.home());
    Value[] arguments = expansion.pop(function.parameters().size());
    for (int i = 0; i < arguments.length; i++) {
      call.numbers.put(function.parameters().get(i), arguments[i]);
    }
    Place caller = expansion.statement;
    calls++;
    expansion.counters.beginCall();
    runBody(function.body(), call);
    expansion.counters.endCall();
    calls--;
    expansion.statement = caller;
  }
}
