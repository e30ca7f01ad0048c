package io.github.dualjit.graph;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.math.Sums;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Copies a differentiated graph into one that a back end can run: operations that stand for a
 * formula are replaced by it, and an emulated format rounds every input and result.
 */
public final class Lowering {
  private final Graph source;
  private final Builder target;
  private final Arithmetic arithmetic;
  private final boolean unrollSums;
  private final int[] lowered;
  // In a routine, the leaves that come from outside it. Otherwise all do.
  private final @Nullable BitSet unrounded;

  /** Lowers the given nodes, which come each after its operands. */
  public Lowering(Builder from, IntList order, boolean unrollSums) {
    this(from, freshBuilder(from, order.size()), order, unrollSums, null);
  }

  /** Lowers a routine's nodes within their own graph, where only {@code inputs} need rounding. */
  public Lowering(Builder builder, IntList order, BitSet inputs) {
    this(builder, builder, order, true, inputs);
  }

  private Lowering(
      Builder from, Builder target, IntList order, boolean unrollSums, @Nullable BitSet unrounded) {
    source = from.graph();
    arithmetic = from.arithmetic();
    this.target = target;
    this.unrollSums = unrollSums || arithmetic.rounding() != null;
    this.unrounded = unrounded;
    lowered = new int[source.size()];
    for (int i = 0; i < order.size(); i++) {
      lowered[order.get(i)] = lower(order.get(i));
    }
  }

  private static Builder freshBuilder(Builder from, int size) {
    Builder fresh =
        new Builder(new Graph(from.graph().budget(), size + size / 4), from.arithmetic());
    fresh.chooseForms(from.usesLoopForms());
    return fresh;
  }

  /** Whether the graph as it stands would not do. */
  public static boolean isNeeded(Builder from, boolean unrollSums) {
    boolean needed = from.arithmetic().rounding() != null;
    for (Op op : from.graph().operations()) {
      needed |= op.expansion() != null || (unrollSums && op.arity() == Op.VARIADIC);
    }
    return needed;
  }

  public Builder builder() {
    return target;
  }

  private Graph graph() {
    return target.graph();
  }

  /** The copies of these nodes. */
  public int[] of(int[] nodes) {
    int[] copies = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      copies[i] = lowered[nodes[i]];
    }
    return copies;
  }

  private int lower(int node) {
    Op op = source.op(node);
    if (source.isConstant(node)) {
      return graph().constant(source.value(node));
    }
    if (unrounded != null && source.isLeaf(node)) {
      return unrounded.get(node) ? rounded(node) : node;
    }
    if (source.isWhole(node)) {
      return graph().add(op, of(source.operands(node)));
    }
    if (source.isLeaf(node)) {
      return rounded(graph().input(source.port(node), source.position(node)));
    }
    int[] operands = of(source.operands(node));
    if (op.arity() != Op.VARIADIC) {
      return apply(op, operands);
    }
    if (!unrollSums) {
      return graph().add(op, operands);
    }
    // Wide sums go from the left, unrolled or not.
    return op.instruction() == Instruction.SUM && !arithmetic.isWide()
        ? unrolledSum(operands, 0, operands.length)
        : fold(operands[0], operands, 1, operands.length);
  }

  private int apply(Op op, int... operands) {
    Rule expansion = op.expansion();
    if (expansion != null) {
      return expand(expansion, operands);
    }
    int node = target.applyKeepingShape(op, operands);
    // An exponent can turn out to be a constant only now, as in x^(y^0).
    Rule revealed = graph().op(node).expansion();
    if (revealed != null) {
      return expand(revealed, graph().operands(node));
    }
    return Builder.roundsResult(op) ? rounded(node) : node;
  }

  private int expand(Rule rule, int[] arguments) {
    if (rule.kind() != Rule.Kind.CALL) {
      return target.build(rule, arguments, NONE, NONE);
    }
    int[] operands = new int[rule.operands().size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = expand(rule.operands().get(i), arguments);
    }
    return apply(rule.op(), operands);
  }

  private int rounded(int node) {
    Op rounding = arithmetic.rounding();
    return rounding == null || graph().isConstant(node) ? node : graph().add(rounding, node);
  }

  /** Adds in the order of {@link Sums}, so that unrolling changes no bit. */
  private int unrolledSum(int[] terms, int from, int count) {
    if (count <= Sums.LONGEST_FOLD) {
      return fold(terms[from], terms, from + 1, from + count);
    }
    if (count > Sums.LONGEST_BLOCK) {
      int half = Sums.firstHalf(count);
      return apply(
          Ops.ADD, unrolledSum(terms, from, half), unrolledSum(terms, from + half, count - half));
    }
    int[] totals = new int[Sums.STRANDS];
    int whole = count - count % totals.length;
    for (int i = 0; i < whole; i++) {
      int strand = i % totals.length;
      totals[strand] =
          i == strand ? terms[from + i] : apply(Ops.ADD, totals[strand], terms[from + i]);
    }
    for (int width = totals.length / 2; width > 0; width /= 2) {
      for (int i = 0; i < width; i++) {
        totals[i] = apply(Ops.ADD, totals[2 * i], totals[2 * i + 1]);
      }
    }
    return fold(totals[0], terms, from + whole, from + count);
  }

  private int fold(int first, int[] terms, int from, int to) {
    int total = first;
    for (int i = from; i < to; i++) {
      total = apply(Ops.ADD, total, terms[i]);
    }
    return total;
  }
}
