package io.github.dualjit.derive;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * A lower bound on the entries of a Jacobian, or of a Hessian's triangle, from the model's graph
 * alone. One sweep counts 64 columns exactly, as the bits of a word. The columns that may be
 * fullest go first, and the count ends once they are too empty to pay for their sweeps.
 */
public final class EntryCount {
  private static final int FREE_SWEEPS = 4;

  /** How many edges may be swept for each entry found, which is far less than building it costs. */
  private static final int EDGES_FOR_EACH_ENTRY = 8;

  /** The most operands of an operation whose curvature counts. */
  private static final int ARITY = 3;

  private final Graph graph;
  private final int[] roots;
  private final int[] variables;
  private final boolean isHessian;

  // The nodes whose partials surely reach a root.
  private final BitSet live = new BitSet();

  // For a Hessian, bit ARITY * i + k of a node says that it has a curvature by operands i and k.
  private final short[] curved;

  // What flows from the variables to a node, and from the roots back to it.
  private final long[] below;
  private final long[] above;
  private int edges;

  public EntryCount(Graph graph, int[] roots, int[] variables, boolean isHessian) {
    this.graph = graph;
    this.roots = roots;
    this.variables = variables;
    this.isHessian = isHessian;
    below = new long[graph.size()];
    above = isHessian ? new long[graph.size()] : below;
    curved = new short[isHessian ? graph.size() : 0];
    for (int root : roots) {
      live.set(root);
    }
    Map<Op, Integer> curvatures = new HashMap<>();
    for (int node = live.length() - 1; node >= 0; node = live.previousSetBit(node - 1)) {
      for (int k = 0; k < graph.arity(node); k++) {
        edges++;
        if (passes(node, k)) {
          live.set(graph.operand(node, k));
        }
      }
      if (isHessian && !graph.isLeaf(node)) {
        curved[node] = curvaturesOf(node, curvatures);
      }
    }
  }

  /** Counts until there are more than this many, or not at all if there cannot be. */
  public long toPass(long most) {
    long[] columns = columnsByEstimate();
    long estimate = 0;
    for (long column : columns) {
      estimate += column >> 32;
    }
    return stored(estimate) <= most ? 0 : count(columns, most);
  }

  /** Counts until there are more than this many. */
  public long upTo(long most) {
    return count(columnsByEstimate(), most);
  }

  private long count(long[] columns, long most) {
    Arrays.sort(columns);
    long found = 0;
    long unpaid = -(long) FREE_SWEEPS * edges;
    for (int end = columns.length;
        end > 0 && stored(found) <= most && unpaid <= EDGES_FOR_EACH_ENTRY * found;
        end -= Long.SIZE) {
      found += sweep(columns, Math.max(0, end - Long.SIZE), end);
      unpaid += edges;
    }
    return stored(found);
  }

  private long stored(long entries) {
    return isHessian ? entries / 2 : entries;
  }

  /** Whether partials flow from an operand, under a condition that cannot fold to false. */
  private boolean passes(int node, int operand) {
    Op op = graph.op(node);
    if (!op.hasSlopes() || op.slope(operand) == null) {
      return false;
    }
    if (op.taken(operand) == null || op.instruction() == Instruction.SELECT) {
      return true;
    }
    for (int k = 0; k < graph.arity(node); k++) {
      int other = graph.operand(node, k);
      if (graph.isConstant(other) && (graph.arity(node) > 2 || !graph.isFiniteConstant(other))) {
        return false;
      }
    }
    return true;
  }

  private short curvaturesOf(int node, Map<Op, Integer> known) {
    Op op = graph.op(node);
    // A user's function may lack its second partials, which is not for this class to report.
    if (op.key() != null || !op.hasSlopes() || op.arity() == Op.VARIADIC || op.arity() > ARITY) {
      return 0;
    }
    Integer ofOp = known.get(op);
    int pairs = ofOp == null ? 0 : ofOp;
    if (ofOp == null) {
      for (int i = 0; i < op.arity(); i++) {
        for (int k = 0; k < op.arity(); k++) {
          pairs |= op.curvature(i, k) == null ? 0 : 1 << (ARITY * i + k);
        }
      }
      known.put(op, pairs);
    }
    for (int left = pairs; left != 0; left &= left - 1) {
      int pair = Integer.numberOfTrailingZeros(left);
      if (!passes(node, pair / ARITY) || !passes(node, pair % ARITY)) {
        pairs &= ~(1 << pair);
      }
    }
    return (short) pairs;
  }

  /** Each variable's node, under an upper bound on its column that counts paths. */
  private long[] columnsByEstimate() {
    long rows = isHessian ? variables.length : roots.length;
    if (isHessian) {
      for (int variable : variables) {
        below[variable] = 1;
      }
      flowUp(rows);
    } else {
      for (int root : roots) {
        above[root]++;
      }
    }
    flowDown(rows);
    long[] columns = new long[variables.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = above[variables[i]] << 32 | variables[i];
    }
    return columns;
  }

  /** The entries of up to 64 columns. */
  private long sweep(long[] columns, int from, int to) {
    graph.budget().spend(edges);
    Arrays.fill(below, 0);
    Arrays.fill(above, 0);
    for (int i = from; i < to; i++) {
      below[(int) columns[i]] = 1L << (i - from);
    }
    flowUp(0);
    if (isHessian) {
      flowDown(0);
    }
    long entries = 0;
    for (int row : isHessian ? variables : roots) {
      entries += Long.bitCount(above[row]);
    }
    return entries;
  }

  private void flowUp(long cap) {
    for (int node = live.nextSetBit(0); node >= 0; node = live.nextSetBit(node + 1)) {
      for (int k = 0; k < graph.arity(node); k++) {
        long from = below[graph.operand(node, k)];
        if (from != 0 && passes(node, k)) {
          below[node] = join(below[node], from, cap);
        }
      }
    }
  }

  private void flowDown(long cap) {
    for (int node = live.length() - 1; node >= 0; node = live.previousSetBit(node - 1)) {
      for (int k = 0; above[node] != 0 && k < graph.arity(node); k++) {
        int operand = graph.operand(node, k);
        if (passes(node, k)) {
          above[operand] = join(above[operand], above[node], cap);
        }
      }
      for (int left = isHessian ? curved[node] : 0; left != 0; left &= left - 1) {
        int pair = Integer.numberOfTrailingZeros(left);
        int operand = graph.operand(node, pair / ARITY);
        above[operand] = join(above[operand], below[graph.operand(node, pair % ARITY)], cap);
      }
    }
  }

  /** The sum of two counts up to a cap, or with no cap the union of two sets. */
  private static long join(long a, long b, long cap) {
    return cap == 0 ? a | b : Math.min(cap, a + b);
  }
}
