package io.github.dualjit.derive;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;

/**
 * Gives zero partials to a finite number that an infinity from data has made, as in {@code 1/(1 +
 * K/dose)} at a dose of 0. A number is <em>pinned</em> if no small change of the variables moves
 * it: because none of its operands moves, or because a pinned zero or infinity absorbs the others.
 */
public final class Pinning {
  private final Builder builder;
  private final Graph graph;
  private final Dependence dependence;
  private final int always;
  private final int never;

  // For each node, its copy, and the condition under which that is pinned.
  private final int[] copies;
  private final int[] pinned;

  /** Takes the leaves that move. Unless it is told otherwise, they are never pinned. */
  public Pinning(Builder builder, int[] moving) {
    this.builder = builder;
    graph = builder.graph();
    copies = IntList.filled(graph.size(), NONE);
    pinned = IntList.filled(graph.size(), NONE);
    dependence = new Dependence(graph, moving);
    always = graph.constant(1);
    never = builder.zero();
  }

  /** Has a moving leaf be pinned where its {@link #mark} says so. */
  public void define(int leaf, int mark) {
    copies[leaf] = leaf;
    pinned[leaf] = builder.apply(Ops.AT_MOST, mark, builder.zero());
  }

  /** Copies nodes that come each after its operands. */
  public Pinning copy(IntList order) {
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (copies[node] == NONE) {
        boolean moves = dependence.varies(node);
        boolean isKept = !moves || graph.isLeaf(node);
        copies[node] = node;
        pinned[node] = moves ? never : always;
        if (!isKept) {
          copyOperation(node);
        }
      }
    }
    return this;
  }

  public int of(int node) {
    return copies[node];
  }

  /**
   * Zero where a node is pinned and finite, minus infinity where it is pinned and not, and else 1.
   * The marks of a sum's terms add up to its own.
   */
  public int mark(int node) {
    int ifPinned =
        builder.apply(
            Ops.WHERE, isInfinite(of(node)), graph.constant(Double.NEGATIVE_INFINITY), never);
    return builder.apply(Ops.WHERE, pinned[node], ifPinned, always);
  }

  private void copyOperation(int node) {
    Op op = graph.op(node);
    int[] operands = graph.operands(node);
    int[] own = new int[operands.length];
    int[] arePinned = new int[operands.length];
    for (int k = 0; k < own.length; k++) {
      own[k] = of(operands[k]);
      arePinned[k] = Dependence.mayFlow(op, k) ? pinned[operands[k]] : always;
    }
    int copy = graph.add(op, own);
    pinned[node] =
        op.instruction() == Instruction.SELECT
            ? or(and(own[0], arePinned[1]), and(builder.apply(Ops.NOT, own[0]), arePinned[2]))
            : or(all(arePinned), absorbs(copy, arePinned));
    copies[node] = mayEndInfinity(op) ? frozen(held(copy, operands), pinned[node]) : copy;
  }

  /** Where the result is finite, a pinned infinity among its operands passes no partial on. */
  private int held(int copy, int[] originals) {
    int[] operands = graph.operands(copy);
    for (int k = 0; k < operands.length && operands.length > 1; k++) {
      if (dependence.varies(originals[k]) && pinned[originals[k]] != never) {
        int stays = and(and(pinned[originals[k]], isInfinite(operands[k])), isFinite(copy));
        operands[k] = detachedIf(stays, operands[k]);
      }
    }
    return graph.add(graph.op(copy), operands);
  }

  private static boolean mayEndInfinity(Op op) {
    Instruction instruction = op.instruction();
    // An infinite logsumexp has finite gaps, but is not finite itself.
    return !op.equals(Ops.GAP)
        && (instruction == Instruction.DIVIDE
            || instruction == Instruction.CALL
            || instruction == Instruction.REWRITTEN);
  }

  private int frozen(int node, int isPinned) {
    if (isPinned == never) {
      return node;
    }
    int hasInfinity = never;
    for (int operand : graph.operands(node)) {
      hasInfinity = or(hasInfinity, isInfinite(operand));
    }
    return detachedIf(and(and(isPinned, hasInfinity), isFinite(node)), node);
  }

  private int detachedIf(int condition, int node) {
    return builder.apply(Ops.WHERE, condition, builder.apply(Ops.named("detach"), node), node);
  }

  /** The condition under which some pinned operand decides the result, whatever the others do. */
  private int absorbs(int node, int[] arePinned) {
    Op op = graph.op(node);
    Instruction instruction = op.instruction();
    boolean adds =
        op.arity() == Op.VARIADIC
            || instruction == Instruction.ADD
            || instruction == Instruction.SUBTRACT;
    int decides = never;
    // Nothing is known of a user's function, and a root is not absorbed by its own value.
    boolean isKnown = op.key() == null && !op.equals(Ops.MOVING);
    for (int k = 0; k < arePinned.length && isKnown && arePinned.length > 1; k++) {
      int operand = graph.operand(node, k);
      if (arePinned[k] != never) {
        decides = or(decides, and(arePinned[k], adds ? isInfinite(operand) : isExtreme(operand)));
      }
    }
    if (adds || decides == never) {
      return decides;
    }
    // At a zero, other operations than these may have a kink, or pass that operand on.
    boolean scales = instruction == Instruction.MULTIPLY || instruction == Instruction.DIVIDE;
    for (int k = 0; k < arePinned.length; k++) {
      int operand = graph.operand(node, k);
      boolean isBase = k == 0 && op.name().equals(Ops.POW.name());
      int isNotZero = scales || isBase ? always : builder.apply(Ops.NOT_EQUAL, operand, never);
      decides = and(decides, or(arePinned[k], and(isFinite(operand), isNotZero)));
    }
    return and(decides, isExtreme(node));
  }

  private int all(int[] conditions) {
    int all = always;
    for (int condition : conditions) {
      all = and(all, condition);
    }
    return all;
  }

  private int size(int node) {
    return builder.apply(Ops.named("abs"), node);
  }

  private int isInfinite(int node) {
    return builder.apply(Ops.EQUAL, size(node), graph.constant(Double.POSITIVE_INFINITY));
  }

  private int isFinite(int node) {
    return builder.apply(Ops.LESS, size(node), graph.constant(Double.POSITIVE_INFINITY));
  }

  private int isExtreme(int node) {
    return or(builder.apply(Ops.EQUAL, node, never), isInfinite(node));
  }

  private int and(int a, int b) {
    return builder.apply(Ops.AND, a, b);
  }

  private int or(int a, int b) {
    return builder.apply(Ops.OR, a, b);
  }
}
