package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Budget;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.ScriptFault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a script's expressions into nodes, and into the commands that their entries, ranges, calls
 * and branches need. It recurses only on those, and to a bounded depth.
 */
final class ExpressionLoader {
  private static final int DEEPEST_RECURSION = 300;

  /** A call that inlines this many nodes and shares no inner call is judged by its written size. */
  private static final int TRIAL_NODES = 500_000;

  /** An operation whose operands are being loaded. */
  private static final class Pending {
    final Node tree;
    final Value[] operands;
    int loaded;

    Pending(Node tree) {
      this.tree = tree;
      operands = new Value[tree.arity()];
    }
  }

  /** The statement being loaded. */
  Place place = Place.NOWHERE;

  private final ScriptLoader loader;
  private final Values values;
  private final TextArithmetic exact;
  private final RangeLoader ranges;
  private final IdentityHashMap<Node, Value> plain = new IdentityHashMap<>(2);
  private int depth;
  private long visited;

  // The outermost call being inlined, and the count of nodes at which its trial ends, if it does.
  private Scope.@Nullable Closure outermost;
  private long trialEnd = Long.MAX_VALUE;

  ExpressionLoader(ScriptLoader loader) {
    this.loader = loader;
    values = loader.values;
    exact = new TextArithmetic(values);
    ranges = new RangeLoader(loader, this);
  }

  Value load(Node root, Scope scope) {
    if (++depth > DEEPEST_RECURSION) {
      throw new ScriptFault(
          place,
          ("more than " + DEEPEST_RECURSION)
              + " calls, subscripts and choices on whole numbers stand in each other");
    }
    Deque<Pending> stack = new ArrayDeque<>();
    Value value = visit(root, scope, stack);
    while (!stack.isEmpty()) {
      Pending pending = stack.element();
      if (value != null) {
        pending.operands[pending.loaded++] = value;
      }
      boolean branches = pending.loaded == 1 && branches(pending);
      if (branches || pending.loaded == pending.operands.length) {
        stack.pop();
        value = branches ? branch(pending, scope) : apply(pending.tree.op(), pending.operands);
        if (pending.tree.treeSize() > Node.SMALL) {
          (pending.tree.isStructured() ? scope.loaded : plain).put(pending.tree, value);
        }
      } else {
        value = visit(pending.tree.operand(pending.loaded), scope, stack);
      }
    }
    depth--;
    return Objects.requireNonNull(value);
  }

  /** A subtree's value, or null if it has been put on the stack. */
  private @Nullable Value visit(Node tree, Scope scope, Deque<Pending> stack) {
    Budget budget = values.graph.budget();
    budget.spend(1);
    if (++visited > budget.nodeLimit() || (visited == trialEnd && isHopeless())) {
      throw new ScriptFault(
          place,
          "with its functions inlined, the formula has too many nodes: the nodes limit is "
              + budget.nodeLimit());
    }
    if (tree.isConstant()) {
      return new Value(values.builder.constant(tree.value()), exact.constant(tree.value()), "");
    }
    if (tree.isInput()) {
      return loader.inputs.freeName(tree.name());
    }
    if (tree.isNamed()) {
      return named(tree, scope);
    }
    Value known =
        tree.treeSize() > Node.SMALL
            ? (tree.isStructured() ? scope.loaded : plain).get(tree)
            : null;
    if (known == null) {
      stack.push(new Pending(tree));
    }
    return known;
  }

  private boolean isHopeless() {
    return new InlinedSizes().of(Objects.requireNonNull(outermost), DEEPEST_RECURSION)
        > values.graph.budget().nodeLimit();
  }

  private Value named(Node tree, Scope scope) {
    if (tree.op().equals(ScriptOps.REFERENCE)) {
      return scope.number(tree.name());
    }
    if (tree.op().equals(ScriptOps.INVOKE)) {
      return invoke(tree, scope).get(0);
    }
    if (tree.op().equals(ScriptOps.ENTRY)) {
      return read(access(tree, scope), tree.name());
    }
    Value known = scope.loaded.get(tree);
    if (known == null) {
      int real =
          tree.isRoot() ? new RootLoader(loader, this).load(tree, scope) : ranges.load(tree, scope);
      known = Value.inexact(real, tree.op().name().concat("(...)"));
      scope.loaded.put(tree, known);
    }
    return known;
  }

  private Value apply(Op op, Value[] operands) {
    int[] reals = new int[operands.length];
    TextArithmetic.Exact[] exacts = new TextArithmetic.Exact[operands.length];
    String cause = null;
    for (int i = operands.length - 1; i >= 0; i--) {
      reals[i] = operands[i].real();
      TextArithmetic.Exact number = operands[i].exact();
      if (number == null) {
        cause = operands[i].cause();
      } else {
        exacts[i] = number;
      }
    }
    int real = values.builder.apply(op, reals);
    if (op.equals(Ops.POW) && operands[0].exact() == null && operands[1].exact() != null) {
      real = wholePower(real, reals[0], exacts[1]);
    }
    return cause != null
        ? Value.inexact(real, cause)
        : new Value(real, exact.apply(op, exacts), op.name());
  }

  /** Written out, the powers 0 and 1 have structural zeros, which no infinite partial spoils. */
  private int wholePower(int power, int base, TextArithmetic.Exact exponent) {
    if (exponent.isBits() || values.graph.isWholeConstant(exponent.node())) {
      return power;
    }
    Wholes wholes = values.wholes;
    int isZero = wholes.equal(exponent.node(), wholes.of(0));
    int isOne = wholes.equal(exponent.node(), wholes.of(1));
    int higher = values.builder.apply(Ops.WHERE, isOne, base, power);
    return values.builder.apply(Ops.WHERE, isZero, values.builder.constant(1), higher);
  }

  /** A subscript, a bound or a dimension. */
  int whole(Node tree, Scope scope, Place at) {
    Value value = load(tree, scope);
    if (value.exact() == null) {
      throw new ScriptFault(
          at,
          "a subscript or a bound is arithmetic on constants, sizes, indices and index data, but"
              + (" this one depends on " + Names.quote(value.cause())));
    }
    return exact.requireWhole(value.exact());
  }

  Access access(Node entry, Scope scope) {
    int[] subscripts = new int[entry.arity()];
    for (int i = 0; i < subscripts.length; i++) {
      subscripts[i] = whole(entry.operand(i), scope, entry.place());
    }
    Storage storage = scope.array(entry.name());
    return storage == null
        ? loader.inputs.freeEntry(entry.name(), subscripts[0], entry.place(), loader.body)
        : new Access(storage, subscripts, NONE, entry.place());
  }

  private Value read(Access access, String name) {
    List<Value> known = loader.body.recall(access.key());
    if (known == null) {
      int leaf = values.load(access, loader.body.commands);
      known =
          List.of(
              access.storage().isWhole()
                  ? Value.whole(leaf, values.wholes)
                  : Value.inexact(leaf, name));
      loader.body.remember(access.key(), known);
    }
    return known.get(0);
  }

  /** The results of a call of the script's own function. */
  List<Value> invoke(Node call, Scope scope) {
    Scope.Closure closure = scope.function(call.name());
    Scope inner = new Scope(closure.scope());
    List<Object> key = new ArrayList<>();
    key.add(closure.scope());
    for (int i = 0; i < call.arity(); i++) {
      Value argument = load(call.operand(i), scope);
      inner.define(closure.function().parameters().get(i), argument);
      key.add(argument.real());
      key.add(argument.exact() == null ? NONE : argument.exact().node());
    }
    List<Value> results = loader.body.recall(key);
    if (results != null) {
      trialEnd = Long.MAX_VALUE;
      return results;
    }
    results = inline(closure, inner);
    loader.body.remember(key, results);
    return results;
  }

  private List<Value> inline(Scope.Closure closure, Scope inner) {
    // Other loadings come after the one for checks, and drop arms that the size would count.
    boolean isTried = outermost == null && loader.isForChecks;
    if (isTried) {
      outermost = closure;
      trialEnd = visited + TRIAL_NODES;
    }
    List<Value> results = new ArrayList<>();
    Place caller = place;
    depth++;
    loader.run(closure.function().body(), inner, results);
    depth--;
    place = caller;
    if (isTried) {
      outermost = null;
      trialEnd = Long.MAX_VALUE;
    }
    return results;
  }

  private boolean branches(Pending pending) {
    return !loader.isPlain
        && pending.tree.op().equals(Ops.WHERE)
        && pending.tree.isStructured()
        && pending.operands[0].exact() != null;
  }

  /** A choice on whole numbers, whose other arm may name entries that do not exist. */
  private Value branch(Pending choice, Scope scope) {
    int condition = Objects.requireNonNull(choice.operands[0].exact()).node();
    if (values.graph.isConstant(condition) && !loader.isForChecks) {
      return load(choice.tree.operand(values.graph.value(condition) != 0 ? 1 : 2), scope);
    }
    loader.body = new OpenBody(loader.body, false);
    Value first = load(choice.tree.operand(1), new Scope(scope));
    List<Command> then = loader.leave();
    loader.body = new OpenBody(loader.body, false);
    Value second = load(choice.tree.operand(2), new Scope(scope));
    List<Command> otherwise = loader.leave();
    if (then.isEmpty() && otherwise.isEmpty() && !loader.isForChecks) {
      return apply(
          Ops.WHERE,
          new Value[] {new Value(condition, TextArithmetic.whole(condition), ""), first, second});
    }
    List<Command.Merge> merges = new ArrayList<>();
    merges.add(new Command.Merge(values.newReal(), first.real(), second.real()));
    TextArithmetic.Exact a = first.exact();
    TextArithmetic.Exact b = second.exact();
    TextArithmetic.Exact merged = null;
    if (a != null && b != null) {
      merged = new TextArithmetic.Exact(values.newWhole(), a.isBits() || b.isBits());
      merges.add(
          merged.isBits()
              ? new Command.Merge(merged.node(), exact.bits(a), exact.bits(b))
              : new Command.Merge(merged.node(), a.node(), b.node()));
    }
    loader.body.commands.add(
        new Command.Branch(condition, then, otherwise, merges, values.newLabel(), place));
    return new Value(merges.get(0).result(), merged, a == null ? first.cause() : second.cause());
  }
}
