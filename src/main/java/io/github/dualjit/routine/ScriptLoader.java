package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.ScriptFault;
import io.github.dualjit.tree.Statement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a script's statements into commands. Functions are inlined, and short constant loops are
 * written out.
 */
public final class ScriptLoader {
  private static final int LONGEST_UNROLLED_LOOP = 4;
  private static final int MOST_COPIES = 32;

  final Values values;

  /**
   * Whether the routine is only to be checked against data. It then keeps every loop and branch as
   * written, so that a fault can be described.
   */
  final boolean isForChecks;

  /** Whether every loop over terms has to take the same steps at every point. */
  final boolean hasFixedSteps;

  /** The highest derivative that will be taken of what is being loaded. */
  int order;

  final boolean isPlain;
  final OpenBody top = new OpenBody(null, false);
  final InputArrays inputs;
  OpenBody body = top;

  private final ExpressionLoader expressions;
  private final Storage outputs;
  private final @Nullable Loading loading;
  private int copies = 1;

  private ScriptLoader(
      Script script, Builder builder, @Nullable FreeInputs free, @Nullable Loading loading) {
    this.loading = loading;
    values = new Values(builder);
    isForChecks = loading == null;
    hasFixedSteps = loading != null && loading.fixedSteps();
    order = loading == null ? 0 : loading.order();
    isPlain = script.isPlain();
    inputs = new InputArrays(values, free, top);
    expressions = new ExpressionLoader(this);
    int outputArray = loading == null ? Port.FIRST_OUTPUT.number() : loading.outputArray();
    outputs = Storage.view("outputs", outputArray, values.wholes.of(0), NONE);
  }

  /** The routine that stores a script's outputs. */
  public static Routine load(
      Script script, Builder builder, @Nullable FreeInputs free, Loading loading) {
    return OutputPlacement.of(new ScriptLoader(script, builder, free, loading).run(script));
  }

  /** The routine that is checked against data. Each output is stored at subscript 0. */
  public static Routine loadForChecks(Script script, Builder builder) {
    return new ScriptLoader(script, builder, null, null).run(script);
  }

  Loading.Slopes slopes() {
    return Objects.requireNonNull(loading).slopes();
  }

  private Routine run(Script script) {
    run(script.statements(), new Scope(null), null);
    return new Routine(values, top.commands, outputs, inputs.variables());
  }

  /** Bare expressions go to {@code results} if there is such a list, and else are outputs. */
  void run(List<Statement> statements, Scope scope, @Nullable List<Value> results) {
    for (Statement statement : statements) {
      Place place = statement.place();
      expressions.place = place;
      if (statement instanceof Statement.Declare declare) {
        declare(declare, scope);
      } else if (statement instanceof Statement.NewArray array) {
        begin(array, scope);
      } else if (statement instanceof Statement.Define define) {
        define(define, scope);
      } else if (statement instanceof Statement.AddTo add) {
        int value = expressions.load(add.value(), scope).real();
        body.commands.add(new Command.AddTo(expressions.access(add.target(), scope), value));
      } else if (statement instanceof Statement.For loop) {
        loop(loop, scope);
      } else if (statement instanceof Statement.Function function) {
        scope.define(function);
      } else {
        Value value = expressions.load(((Statement.Output) statement).value(), scope);
        if (results != null) {
          results.add(value);
        } else {
          body.commands.add(
              new Command.Store(Access.of(outputs, values.wholes.of(0)), value.real()));
        }
      }
    }
  }

  private void declare(Statement.Declare declare, Scope scope) {
    int[] dimensions = new int[declare.dimensions().size()];
    for (int i = 0; i < dimensions.length; i++) {
      dimensions[i] = expressions.whole(declare.dimensions().get(i), scope, declare.place());
      if (!isForChecks && !values.graph.isWholeConstant(dimensions[i])) {
        dimensions[i] = values.newSize(new Size.Dimension(declare.name(), i));
      }
    }
    inputs.declare(declare, dimensions, scope);
    if (isForChecks && dimensions.length > 0) {
      Storage array = Objects.requireNonNull(scope.array(declare.name()));
      top.commands.add(new Command.Allocate(array, false, declare.place()));
    }
  }

  private void begin(Statement.NewArray array, Scope scope) {
    int[] extents = new int[array.rank()];
    for (int i = 0; i < extents.length; i++) {
      extents[i] = values.newSize(new Size.Extent(array, i));
    }
    Storage storage = Storage.of(array.name(), Storage.Kind.SCRATCH, extents);
    body.commands.add(new Command.Allocate(storage, false, array.place()));
    scope.define(storage);
  }

  private void define(Statement.Define define, Scope scope) {
    List<Node> targets = define.targets();
    List<Value> given =
        targets.size() == 1
            ? List.of(expressions.load(define.value(), scope))
            : expressions.invoke(define.value(), scope);
    for (int i = 0; i < targets.size(); i++) {
      Node target = targets.get(i);
      if (target.op().equals(ScriptOps.ENTRY)) {
        body.commands.add(
            new Command.Store(expressions.access(target, scope), given.get(i).real()));
      }
    }
    for (int i = 0; i < targets.size(); i++) {
      if (!targets.get(i).op().equals(ScriptOps.ENTRY)) {
        scope.define(targets.get(i).name(), given.get(i));
      }
    }
  }

  private void loop(Statement.For loop, Scope scope) {
    Range range = range(loop.index(), loop.first(), loop.last(), scope, loop.place());
    int count = beginUnrolling(range, LONGEST_UNROLLED_LOOP);
    for (int step = 0; step < count; step++) {
      run(loop.body(), at(range, step, scope), null);
    }
    if (count >= 0) {
      endUnrolling(count);
      return;
    }
    run(loop.body(), enter(range, scope), null);
    List<Command> commands = leave();
    body.commands.add(Command.Loop.of(range, commands));
  }

  Range range(String index, Node first, Node last, Scope scope, Place place) {
    int from = expressions.whole(first, scope, place);
    int to = values.wholes.plus(expressions.whole(last, scope, place), 1);
    return Range.of(values.newWhole(), from, to, index, place);
  }

  /** How many copies of its body a loop is to become, or -1 if it stays a loop. */
  int beginUnrolling(Range range, int longest) {
    int count = values.count(range);
    if (isForChecks || !values.graph.isWholeConstant(count)) {
      return -1;
    }
    long steps = values.graph.whole(count);
    if (steps > longest || steps * copies > MOST_COPIES) {
      return -1;
    }
    copies *= (int) Math.max(1, steps);
    return (int) steps;
  }

  void endUnrolling(int count) {
    copies /= Math.max(1, count);
  }

  /** The scope of one step of a loop that is written out. */
  Scope at(Range range, int step, Scope outer) {
    Scope scope = new Scope(outer);
    scope.define(range.name(), Value.whole(values.wholes.plus(range.from(), step), values.wholes));
    return scope;
  }

  /** Opens a loop's body, and returns its scope. */
  Scope enter(Range range, Scope outer) {
    open(range);
    Scope scope = new Scope(outer);
    scope.define(range.name(), Value.whole(range.index(), values.wholes));
    return scope;
  }

  void open(Range range) {
    body = new OpenBody(body, true);
    if (body.loops > Script.DEEPEST) {
      throw new ScriptFault(
          range.place(), "more than " + Script.DEEPEST + " loops and ranges stand in each other");
    }
  }

  /** Closes the innermost body, and returns its commands. */
  List<Command> leave() {
    List<Command> commands = body.commands;
    body = Objects.requireNonNull(body.parent);
    return commands;
  }
}
