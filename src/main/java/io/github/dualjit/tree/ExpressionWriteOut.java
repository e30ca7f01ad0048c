package io.github.dualjit.tree;

import static io.github.dualjit.tree.Constants.UNKNOWN;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Environment.Entries;
import io.github.dualjit.tree.Environment.Value;
import io.github.dualjit.tree.WriteOut.Purpose;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes out the expressions of a {@link WriteOut}, with a stack of its own. Beside each tree it
 * keeps the value, if only whole numbers decide that.
 */
@SuppressWarnings("ReferenceEquality") // the markers and shared operands are known by identity
final class ExpressionWriteOut {
  /** In place of a tree whose value alone is wanted. */
  private static final Node UNBUILT = Node.constant(Double.NaN);

  /** In place of a tree with a bad subscript, in a branch of plain text that is left out. */
  private static final Node EXCUSED = Node.constant(Double.NaN);

  private static final int TERM = 2;
  private static final int BRANCH_TAKEN = 4;

  final Counters counters = new Counters();
  Place statement = Place.NOWHERE;
  @Nullable Node sought;
  @Nullable String sighting;

  private final WriteOut statements;
  private final Leaves leaves;
  private final Purpose purpose;
  private final long mostNodes;
  private final Constants constants = new Constants(false);
  private long nodes;
  private long steps;

  private Node[] path = new Node[16];
  private int[] progress = new int[16];
  private int depth;
  private Node[] trees = new Node[16];
  private double[] known = new double[16];
  private int top;

  // For a count, the memory of the nodes that only this value would keep alive.
  private long[] bytes = new long[16];

  // How many subscripts and bounds, and how many branches that are left out, are open.
  private int wholes;
  private int leftOut;
  private Place wholePlace = Place.NOWHERE;

  ExpressionWriteOut(WriteOut statements, Leaves leaves, Purpose purpose, long mostNodes) {
    this.statements = statements;
    this.leaves = leaves;
    this.purpose = purpose;
    this.mostNodes = mostNodes;
  }

  /** Drops what a run that failed has left. */
  void restart() {
    if (depth > 0) {
      counters.clear();
    }
    depth = top = wholes = leftOut = 0;
  }

  void count(long more) {
    nodes += more;
    if (nodes > mostNodes) {
      throw new ScriptFault(
          statement,
          "written out, the model has "
              + nodes
              + " nodes or more: the nodes limit is "
              + mostNodes);
    }
  }

  Value pop() {
    top--;
    return new Value(trees[top], known[top], bytes[top]);
  }

  Value[] pop(int count) {
    Value[] values = new Value[count];
    for (int i = count - 1; i >= 0; i--) {
      values[i] = pop();
    }
    return values;
  }

  long whole(Node expression, Environment environment, Place place, boolean isSubscript) {
    wholePlace = place;
    wholes++;
    evaluate(expression, environment);
    wholes--;
    double value = known[--top];
    if (!Constants.isValid(value, isSubscript)) {
      throw new ScriptFault(place, Constants.invalid(value));
    }
    return (long) value;
  }

  /** Pushes the expression's value, or the results of the function that it calls. */
  void evaluate(Node expression, Environment environment) {
    int base = depth;
    enter(expression, environment);
    while (depth > base) {
      Interrupts.poll(steps++);
      Node node = path[depth - 1];
      int at = progress[depth - 1]++;
      if (!node.isNamed() && !node.op().equals(Ops.WHERE)) {
        stepCall(node, at, environment);
      } else if (!node.isNamed()) {
        stepChoice(node, at, environment);
      } else if (node.op().equals(ScriptOps.ENTRY)) {
        stepEntry(node, at, environment);
      } else if (node.isRoot()) {
        stepRoot(node, at, environment);
      } else if (!node.op().equals(ScriptOps.INVOKE)) {
        stepRange(node, at, environment);
      } else if (at < node.arity()) {
        enter(node.operand(at), environment);
      } else {
        statements.invoke(environment.function(node.name()));
        depth--;
      }
    }
  }

  private void enter(Node node, Environment environment) {
    if (node.isConstant()) {
      push(node, node, node.value());
    } else if (node.isInput()) {
      push(node, node, UNKNOWN);
    } else if (!node.isStructured() && wholes == 0 && sought == null) {
      double value = constants.valueOf(node);
      push(node, node, Constants.isExact(value) ? value : UNKNOWN);
    } else if (node.op().equals(ScriptOps.REFERENCE)) {
      refer(node, environment);
    } else {
      if (depth == path.length) {
        path = Arrays.copyOf(path, 2 * depth);
        progress = Arrays.copyOf(progress, 2 * depth);
      }
      path[depth] = node;
      progress[depth++] = 0;
    }
  }

  private void refer(Node reference, Environment environment) {
    Counter counter = counters.ofRange(reference.name());
    if (counter != null) {
      double index = (double) counter.value();
      push(reference, builds() ? Node.constant(index) : UNBUILT, index);
      return;
    }
    Value value = environment.number(reference.name());
    if (value != null) {
      push(reference, value.node(), value.known());
      bytes[top - 1] = value.claimBytes();
    } else {
      pushLeaf(reference, leaves.number(reference));
    }
  }

  private void stepCall(Node node, int at, Environment environment) {
    if (at == node.arity()) {
      depth--;
      call(node, node.op(), at);
    } else if (at == 1 && node.operand(1) == node.operand(0)) {
      // As in isnan(x), which would double the work each time it nests.
      push(node, trees[top - 1], known[top - 1]);
    } else {
      enter(node.operand(at), environment);
    }
  }

  private void stepChoice(Node node, int at, Environment environment) {
    if (at == BRANCH_TAKEN) {
      depth--;
      return;
    }
    int skipped = at == 0 || known[top - at] == UNKNOWN ? -1 : known[top - at] != 0 ? 2 : 1;
    if (skipped > 0 && purpose != Purpose.PLAIN) {
      top--;
      progress[depth - 1] = BRANCH_TAKEN;
      enter(node.operand(3 - skipped), environment);
      return;
    }
    if (skipped > 0) {
      leftOut += at == skipped ? 1 : at == skipped + 1 ? -1 : 0;
    }
    if (at < 3) {
      enter(node.operand(at), environment);
      return;
    }
    depth--;
    if (skipped > 0 && trees[top - 3 + skipped] == EXCUSED) {
      top -= 3;
      push(node, trees[top + 3 - skipped], known[top + 3 - skipped]);
    } else {
      call(node, Ops.WHERE, 3);
    }
  }

  private void stepEntry(Node entry, int at, Environment environment) {
    if (at > 0) {
      endWhole(entry, at - 1, true);
    }
    if (at < entry.arity()) {
      wholes++;
      enter(entry.operand(at), environment);
      return;
    }
    depth--;
    if (excuse(entry, at)) {
      return;
    }
    top -= at;
    int[] subscripts = new int[at];
    for (int i = 0; i < at; i++) {
      subscripts[i] = (int) known[top + i];
    }
    Entries defined = environment.array(entry.name());
    if (purpose == Purpose.COUNT && (defined != null || !leaves.isWhole(entry.name()))) {
      push(entry, UNBUILT, UNKNOWN);
    } else if (defined == null) {
      pushLeaf(entry, leaves.entry(entry, subscripts, leftOut > 0));
    } else {
      String name = Names.entry(entry.name(), subscripts);
      Node value = defined.read(name);
      if (value == null) {
        throw new ScriptFault(entry.place(), Names.quote(name) + " is read before it is defined");
      }
      push(entry, value, UNKNOWN);
    }
  }

  private void stepRoot(Node root, int at, Environment environment) {
    if (!root.bindsIn(at)) {
      enter(root.operand(at), environment);
      return;
    }
    String unknown = statements.solve(root, environment);
    depth--;
    top -= root.arity();
    Node[] operands = Arrays.copyOfRange(trees, top, top + root.arity());
    push(
        root,
        builds() ? Node.named(ScriptOps.ROOT, unknown, root.place(), operands) : UNBUILT,
        UNKNOWN);
  }

  private void stepRange(Node range, int at, Environment environment) {
    if (at > 0 && at <= TERM) {
      endWhole(range, at - 1, false);
    }
    if (at < TERM) {
      wholes++;
      enter(range.operand(at), environment);
    } else if (at == TERM ? beginTerms(range) : endTerm(range)) {
      progress[depth - 1] = TERM + 1;
      enter(range.operand(TERM), environment);
    } else {
      depth--;
    }
  }

  /** Like {@link #endTerm}, returns whether a term follows, and otherwise pushes the result. */
  private boolean beginTerms(Node range) {
    if (excuse(range, 2)) {
      return false;
    }
    long last = (long) known[--top];
    long first = (long) known[--top];
    if (first > last) {
      double empty = ScriptOps.empty(range.op());
      push(range, Node.constant(empty), empty);
      return false;
    }
    count(last - first + 1);
    counters.enter(range.name(), first, last);
    return true;
  }

  private boolean endTerm(Node range) {
    Op op = ScriptOps.combiner(range.op());
    Counter counter = counters.innermost();
    long terms = counter.value() - counter.first + 1;
    boolean folds = op.arity() == 2 || !builds();
    if (folds && terms > 1) {
      call(range, op, 2);
    }
    if (counter.advance()) {
      return true;
    }
    counters.leave();
    if (!folds) {
      call(range, op, (int) terms);
    }
    return false;
  }

  private void endWhole(Node owner, int operand, boolean isSubscript) {
    wholes--;
    if (trees[top - 1] != EXCUSED && !Constants.isValid(known[top - 1], isSubscript)) {
      if (leftOut == 0) {
        throw new ScriptFault(leaves.placeOf(owner, operand), Constants.invalid(known[top - 1]));
      }
      trees[top - 1] = EXCUSED;
    }
  }

  /** If one of the last values is excused, replaces them all with that. */
  private boolean excuse(Node source, int count) {
    for (int i = 1; leftOut > 0 && i <= count; i++) {
      if (trees[top - i] == EXCUSED) {
        top -= count;
        push(source, EXCUSED, UNKNOWN);
        return true;
      }
    }
    return false;
  }

  private void call(Node source, Op op, int arity) {
    if (excuse(source, arity)) {
      return;
    }
    top -= arity;
    boolean isKnown = op.key() == null;
    for (int i = 0; isKnown && i < arity; i++) {
      isKnown = known[top + i] != UNKNOWN;
    }
    long held = 0;
    for (int i = 0; purpose == Purpose.COUNT && i < arity; i++) {
      held += bytes[top + i];
    }
    Node tree = UNBUILT;
    if (builds()) {
      tree =
          switch (arity) {
            case 1 -> Node.call(op, trees[top]);
            case 2 -> Node.call(op, trees[top], trees[top + 1]);
            default -> Node.call(op, Arrays.copyOfRange(trees, top, top + arity));
          };
    }
    push(source, tree, isKnown ? Constants.apply(op, known, top, arity) : UNKNOWN);
    if (purpose == Purpose.COUNT && wholes == 0) {
      // A range's sum is one node, with a reference to each term.
      held += source.isNamed() && op.arity() != 2 ? Integer.BYTES : Node.BYTES;
      bytes[top - 1] = held;
      statements.requireRoom(held);
    }
  }

  private boolean builds() {
    return wholes == 0 && purpose != Purpose.COUNT;
  }

  private void pushLeaf(Node source, @Nullable Node leaf) {
    if (leaf == null) {
      push(source, EXCUSED, UNKNOWN);
    } else {
      boolean isKnown =
          purpose == Purpose.PLAIN ? leaf.isConstant() : leaves.isWhole(source.name());
      push(source, leaf, isKnown ? leaf.value() : UNKNOWN);
    }
  }

  private void push(Node source, Node tree, double value) {
    count(1);
    if (top == trees.length) {
      trees = Arrays.copyOf(trees, top + top / 2);
      known = Arrays.copyOf(known, trees.length);
      bytes = Arrays.copyOf(bytes, trees.length);
    }
    bytes[top] = 0;
    boolean inexact = wholes > 0 && purpose == Purpose.PLAIN && !Constants.isExact(value);
    if (inexact && leftOut == 0) {
      throw new ScriptFault(placeOfWhole(), Constants.inexact(value));
    }
    trees[top] = inexact ? EXCUSED : tree;
    known[top++] = inexact ? UNKNOWN : value;
    if (sought != null && sighting == null && builds() && tree.equals(sought)) {
      sighting = "line " + statement.line() + counters.describe() + ": " + Printer.inline(source);
    }
  }

  private Place placeOfWhole() {
    for (int at = depth - 1; at >= 0; at--) {
      if (path[at].isNamed()) {
        return leaves.placeOf(path[at], progress[at] - 1);
      }
    }
    return wholePlace;
  }
}
