package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import java.util.BitSet;

/**
 * A check that reads a few numbers in place of many results. Where derivatives are polynomials in
 * those, they are finite as long as the few are not huge. A sum of squares vouches for all that it
 * squares, so a least-squares objective needs only its value looked at.
 */
public final class MagnitudeCheck {
  /** The check fails where the squares of its witnesses add up to this. */
  private static final double LARGEST_SQUARE = 0x1p128;

  /** A bound beyond this leaves no room for rounding. */
  private static final double LARGEST_SAFE = 0x1p1000;

  private final Graph graph;
  private final IntList order;
  private final BitSet unsigned = new BitSet();
  private final BitSet witnesses = new BitSet();

  // A bound on each node's magnitude, or zero, and the witness from which it follows directly.
  private final double[] bounds;
  private final int[] sources;

  private MagnitudeCheck(Graph graph, IntList order) {
    this.graph = graph;
    this.order = order;
    bounds = new double[graph.size()];
    sources = new int[graph.size()];
  }

  /**
   * A node that is finite only if all the partials are, or none if it would have to read more than
   * {@code most} numbers. The graph holds doubles.
   *
   * @param loops whether it may hold long sums
   */
  public static int of(Graph graph, int[] values, int[] partials, int most, boolean loops) {
    Walk walk = new Walk(graph).from(values);
    int valueCount = walk.order().size();
    MagnitudeCheck check = new MagnitudeCheck(graph, walk.from(partials).order());
    if (!check.findSigns()) {
      return NONE;
    }
    check.boundBySums(valueCount);
    BitSet derived = check.chooseWitnesses(partials);
    return check.witnesses.cardinality() <= most && check.areSafe(derived)
        ? check.total(loops)
        : NONE;
  }

  /** Returns false if there is a branch, whose untaken arm may well be NaN. */
  private boolean findSigns() {
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      Instruction instruction = graph.instruction(node);
      if (instruction == Instruction.SELECT) {
        return false;
      }
      boolean keepsSigns = isSum(node) || instruction == Instruction.MULTIPLY;
      for (int k = 0; keepsSigns && k < graph.arity(node); k++) {
        keepsSigns = unsigned.get(graph.operand(node, k));
      }
      unsigned.set(
          node,
          keepsSigns
              || instruction == Instruction.SQUARE
              || instruction == Instruction.ABS
              || (graph.isConstant(node) && graph.value(node) >= 0));
    }
    return true;
  }

  private boolean isSum(int node) {
    Instruction instruction = graph.instruction(node);
    return instruction == Instruction.ADD
        || instruction == Instruction.SUM
        || instruction == Instruction.ORDERED_SUM;
  }

  /** Bounds all that would be bounded if each sum of unsigned terms were a witness. */
  private void boundBySums(int valueCount) {
    for (int i = valueCount - 1; i >= 0; i--) {
      int node = order.get(i);
      if (bounds[node] == 0 && isSum(node) && unsigned.get(node)) {
        bounds[node] = LARGEST_SQUARE;
        sources[node] = node;
      }
      for (int k = 0; bounds[node] != 0 && k < graph.arity(node); k++) {
        int operand = graph.operand(node, k);
        double bound = Math.max(1, operandBound(node, k));
        if (bound <= LARGEST_SAFE && bounds[operand] == 0 && !graph.isConstant(operand)) {
          bounds[operand] = bound;
          sources[operand] = sources[node];
        }
      }
    }
  }

  /** What a node's bound says of one operand. A factor of two covers the rounding. */
  private double operandBound(int node, int operand) {
    double bound = bounds[node];
    if (isSum(node) && unsigned.get(node)) {
      return bound;
    }
    int other = graph.arity(node) == 2 ? graph.operand(node, 1 - operand) : NONE;
    double constant =
        other != NONE && graph.isConstant(other) ? Math.abs(graph.value(other)) : Double.NaN;
    return switch (graph.instruction(node)) {
      case NEGATE, ABS -> bound;
      case SQUARE -> 2 * Math.sqrt(bound);
      case ADD, SUBTRACT -> 2 * (bound + constant);
      case MULTIPLY -> 2 * bound / constant;
      default -> Double.NaN;
    };
  }

  /** Returns the nodes whose bounds have to follow from those of their operands. */
  private BitSet chooseWitnesses(int[] partials) {
    BitSet needed = new BitSet();
    BitSet derived = new BitSet();
    for (int partial : partials) {
      needed.set(partial);
    }
    for (int i = order.size() - 1; i >= 0; i--) {
      int node = order.get(i);
      if (!needed.get(node)) {
        continue;
      }
      if (bounds[node] != 0) {
        witnesses.set(sources[node]);
      } else if (graph.isConstant(node) || isPolynomial(node)) {
        derived.set(node);
        for (int k = 0; k < graph.arity(node); k++) {
          needed.set(graph.operand(node, k));
        }
      } else {
        witnesses.set(node);
        bounds[node] = unsigned.get(node) ? LARGEST_SQUARE : Math.sqrt(LARGEST_SQUARE);
      }
    }
    return derived;
  }

  private boolean isPolynomial(int node) {
    return switch (graph.instruction(node)) {
      case SUBTRACT, MULTIPLY, SQUARE, FUSED, NEGATE, ABS, PLUS_ZERO -> true;
      default -> isSum(node);
    };
  }

  private boolean areSafe(BitSet derived) {
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (derived.get(node)) {
        bounds[node] = boundFromOperands(node);
        if (!(bounds[node] <= LARGEST_SAFE)) {
          return false;
        }
      }
    }
    return true;
  }

  private double boundFromOperands(int node) {
    if (graph.isConstant(node)) {
      return Math.abs(graph.value(node));
    }
    Instruction instruction = graph.instruction(node);
    double bound = bounds[graph.operand(node, 0)];
    for (int k = 1; k < graph.arity(node); k++) {
      boolean multiplies =
          instruction == Instruction.MULTIPLY || (instruction == Instruction.FUSED && k == 1);
      double next = bounds[graph.operand(node, k)];
      bound = multiplies ? bound * next : bound + next;
    }
    return instruction == Instruction.SQUARE ? bound * bound : bound;
  }

  private int total(boolean loops) {
    IntList terms = new IntList();
    for (int node = witnesses.nextSetBit(0); node >= 0; node = witnesses.nextSetBit(node + 1)) {
      terms.add(unsigned.get(node) ? node : graph.add(Ops.SQUARE, node));
    }
    int total = terms.isEmpty() ? graph.constant(0) : terms.get(0);
    if (loops && terms.size() > 1) {
      total = graph.add(Ops.SUM, terms.toArray());
    }
    for (int i = 1; !loops && i < terms.size(); i++) {
      total = graph.add(Ops.ADD, total, terms.get(i));
    }
    return graph.add(Ops.MULTIPLY, graph.constant(0x1p1023 / LARGEST_SQUARE * 2), total);
  }
}
