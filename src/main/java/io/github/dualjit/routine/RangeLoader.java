package io.github.dualjit.routine;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.LogSumExp;
import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.tree.Node;
import java.util.ArrayList;
import java.util.List;

/** Turns sums, products, extremes and {@code logsumexp} over ranges into loops. */
final class RangeLoader {
  private static final int LONGEST_UNROLLED = 8;

  private final ScriptLoader loader;
  private final ExpressionLoader expressions;
  private final Values values;
  private final Builder builder;
  private final Wholes wholes;

  RangeLoader(ScriptLoader loader, ExpressionLoader expressions) {
    this.loader = loader;
    this.expressions = expressions;
    values = loader.values;
    builder = values.builder;
    wholes = values.wholes;
  }

  int load(Node tree, Scope scope) {
    Range range = loader.range(tree.name(), tree.operand(0), tree.operand(1), scope, tree.place());
    int count = loader.beginUnrolling(range, LONGEST_UNROLLED);
    if (count >= 0) {
      int[] terms = new int[count];
      for (int step = 0; step < count; step++) {
        terms[step] = expressions.load(tree.operand(2), loader.at(range, step, scope)).real();
      }
      loader.endUnrolling(count);
      return writtenOut(tree.op(), terms);
    }
    Op op = tree.op();
    if (op.equals(ScriptOps.SUM) || loader.isForChecks) {
      int term = expressions.load(tree.operand(2), loader.enter(range, scope)).real();
      Sum sum = sum(range, term);
      add(new Loop(range, loader.leave(), List.of(sum), List.of()));
      return sum.result();
    }
    if (op.equals(ScriptOps.LOGSUMEXP)) {
      return logSumExp(range, keepTerms(range, tree, scope));
    }
    if (loader.body.loops > 0
        || builder.arithmetic().isWide()
        || (loader.hasFixedSteps && !op.equals(ScriptOps.PROD))) {
      return fold(range, tree, scope);
    }
    // The terms get a loop of their own, which can be vectorized as the fold cannot.
    Storage terms = keepTerms(range, tree, scope);
    if (!op.equals(ScriptOps.PROD)) {
      return fold(deciding(range, terms), tree, scope);
    }
    return foldKept(range, terms, Ops.MULTIPLY, 1);
  }

  private void add(Command command) {
    loader.body.commands.add(command);
  }

  private int writtenOut(Op range, int[] terms) {
    if (terms.length == 0) {
      return builder.constant(ScriptOps.empty(range));
    }
    if (range.equals(ScriptOps.LOGSUMEXP)) {
      return builder.apply(Ops.LOGSUMEXP, terms);
    }
    Op op = Ops.named(range.name());
    if (op.arity() == Op.VARIADIC) {
      return builder.apply(op, terms);
    }
    int result = terms[0];
    for (int i = 1; i < terms.length; i++) {
      result = builder.apply(op, result, terms[i]);
    }
    return result;
  }

  /** A sum that starts from -0.0, which changes no term, unless it is empty. */
  private Sum sum(Range range, int term) {
    int hasTerms = wholes.less(range.from(), range.to());
    int initial = builder.apply(Ops.WHERE, hasTerms, values.graph.constant(-0.0), builder.zero());
    return new Sum(values.newReal(), initial, term, true);
  }

  private int fold(Range range, Node tree, Scope scope) {
    int current = values.newReal();
    int term = expressions.load(tree.operand(2), loader.enter(range, scope)).real();
    Op op = tree.op().equals(ScriptOps.PROD) ? Ops.MULTIPLY : Ops.named(tree.op().name());
    // The first term stands alone, or it could tie with an infinite start.
    int isFirst = wholes.equal(range.index(), range.from());
    int next = builder.apply(Ops.WHERE, isFirst, term, builder.apply(op, current, term));
    int initial = builder.constant(ScriptOps.empty(tree.op()));
    Carry carry = new Carry(values.newReal(), initial, current, next);
    add(new Loop(range, loader.leave(), List.of(), List.of(carry)));
    return carry.result();
  }

  /** Stores the terms in a new array, those of a minimum with their signs changed. */
  private Storage keepTerms(Range range, Node tree, Scope scope) {
    int length = values.newSize(new Size.LongestRun(range.index()));
    Storage terms = Storage.of("terms", Storage.Kind.SCRATCH, length);
    add(new Command.Allocate(terms, false));
    int term = expressions.load(tree.operand(2), loader.enter(range, scope)).real();
    int kept = tree.op().equals(ScriptOps.MIN) ? builder.apply(Ops.NEGATE, term) : term;
    add(new Command.Store(Access.of(terms, wholes.subtract(range.index(), range.from())), kept));
    add(Loop.of(range, loader.leave()));
    return terms;
  }

  /**
   * The steps from the first extreme term to the last. The others cannot reach the result, so the
   * fold and its derivatives usually take one step.
   */
  private Range deciding(Range all, Storage terms) {
    int first = values.newWhole();
    int last = values.newWhole();
    Access start = Access.of(terms, wholes.of(0));
    add(new Command.Reduce(first, Reduction.FIRST_GREATEST, start, values.count(all)));
    add(new Command.Reduce(last, Reduction.LAST_GREATEST, start, values.count(all)));
    int index = values.newWhole();
    int from = wholes.add(all.from(), first);
    int to = wholes.add(all.from(), wholes.plus(last, 1));
    return Range.of(index, from, to, all.name(), all.place()).within(all);
  }

  private int foldKept(Range range, Storage terms, Op op, double initial) {
    Range steps = values.newRange(wholes.of(0), values.count(range));
    List<Command> body = new ArrayList<>();
    int current = values.newReal();
    int next = builder.apply(op, current, values.load(Access.of(terms, steps.index()), body));
    // The start is not rounded, since a format without infinities would make a NaN of one.
    Carry carry = new Carry(values.newReal(), values.graph.constant(initial), current, next);
    add(new Loop(steps, body, List.of(), List.of(carry)));
    return carry.result();
  }

  private int logSumExp(Range range, Storage terms) {
    int greatest = foldKept(range, terms, Ops.named("max"), Double.NEGATIVE_INFINITY);
    Range steps = values.newRange(wholes.of(0), values.count(range));
    List<Command> body = new ArrayList<>();
    int term = values.load(Access.of(terms, steps.index()), body);
    LogSumExp parts = new LogSumExp(builder);
    Sum ties = new Sum(values.newReal(), builder.zero(), parts.tie(term, greatest), true);
    Sum rests = new Sum(values.newReal(), builder.zero(), parts.rest(term, greatest), true);
    add(new Loop(steps, body, List.of(ties, rests), List.of()));
    return parts.finish(greatest, ties.result(), rests.result());
  }
}
