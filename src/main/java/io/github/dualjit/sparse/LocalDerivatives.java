package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.derive.Activity;
import io.github.dualjit.derive.Derivatives;
import io.github.dualjit.derive.Differentiator;
import io.github.dualjit.derive.Matrix;
import io.github.dualjit.derive.RoutineReverse;
import io.github.dualjit.derive.Seeds;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Differentiates the arithmetic of one body by the slots of its leaves. Each leaf is made to move
 * with a symbol for each of its slots, and the ordinary transforms do the rest.
 */
final class LocalDerivatives {
  /**
   * Each arm of a choice on whole numbers gets slots of its own, so that the pattern has only those
   * of the arm taken. Past these bounds it has both.
   */
  private static final int DEEPEST_CHOICE = 4;

  private static final int MOST_ARMS = 256;

  private final Values values;
  private final Graph graph;
  private final Slots slots;
  private final Strategy strategy;
  private final Variation moving;
  private final Map<Integer, List<Partial>> gradients = new HashMap<>();
  private final Map<Integer, Arm> arms = new HashMap<>();
  private final Rewriter still;

  LocalDerivatives(Values values, Slots slots, Activity activity, Strategy strategy) {
    this.values = values;
    this.slots = slots;
    this.strategy = strategy;
    graph = values.graph;
    moving = activity.moving();
    still =
        new Rewriter(values, false) {
          @Override
          protected int intercept(int node) {
            int value = node;
            while (graph.op(value).equals(Ops.MOVING)) {
              value = graph.operand(value, 0);
            }
            return value == node ? NONE : node(value);
          }
        };
  }

  void define(int leaf, List<Partial> gradient) {
    gradients.put(leaf, gradient);
  }

  /** The gradient of each node, in the order of the slots. */
  List<List<Partial>> gradients(int[] nodes) {
    int[] roots = new int[nodes.length];
    for (int i = 0; i < roots.length; i++) {
      roots[i] = arm(NONE, 0).node(nodes[i]);
    }
    List<Slot> found = slotsOf(roots);
    Matrix first = found.isEmpty() ? null : differentiate(roots, found, null).first();
    List<List<Partial>> all = new ArrayList<>();
    for (int row = 0; row < roots.length; row++) {
      all.add(first == null ? List.of() : row(first, row, found));
    }
    return all;
  }

  /** One triangle of the Hessian of the sum of some values, each times its adjoint. */
  List<Term> curvatures(List<RoutineReverse.Sink> sinks, SlotForward forward, Body body) {
    Builder builder = values.builder;
    int[] parts = new int[sinks.size()];
    for (int i = 0; i < parts.length; i++) {
      RoutineReverse.Sink sink = sinks.get(i);
      int reach = sink.condition();
      // Binding notes a body's slots on the way forward.
      boolean isNoted = reach != NONE && isDecided(reach) && forward.isKnownIn(body, reach);
      int guard = isNoted ? slots.both(reach, NONE) : NONE;
      int part = builder.apply(Ops.MULTIPLY, sink.adjoint(), arm(guard, 0).node(sink.value()));
      parts[i] = reach == NONE ? part : builder.apply(Ops.WHERE, reach, part, builder.zero());
    }
    int[] root = {builder.apply(Ops.SUM, parts)};
    List<Slot> found = slotsOf(root);
    List<Term> terms = new ArrayList<>();
    Matrix second = found.isEmpty() ? null : differentiate(root, found, Seeds.UNIT).second();
    for (int row = 0; second != null && row < found.size(); row++) {
      Slot slot = found.get(row);
      for (Partial partial : row(second, row, found)) {
        int guard = slots.both(slot.guard, partial.slot().guard);
        terms.add(new Term(slot, partial.slot(), guard, partial.node()));
      }
    }
    return terms;
  }

  private List<Slot> slotsOf(int[] roots) {
    List<Slot> found = new ArrayList<>();
    IntList order = Nodes.order(graph, new BitSet(), roots);
    for (int i = 0; i < order.size(); i++) {
      Slot slot = graph.isInput(order.get(i)) ? slots.withSymbol(order.get(i)) : null;
      if (slot != null) {
        found.add(slot);
      }
    }
    Collections.sort(found);
    return found;
  }

  private Derivatives differentiate(int[] roots, List<Slot> by, @Nullable Seeds second) {
    int[] symbols = new int[by.size()];
    for (int i = 0; i < symbols.length; i++) {
      symbols[i] = by.get(i).symbol;
    }
    return new Differentiator(values.builder, roots, symbols, Seeds.UNIT, second)
        .unmasked(strategy, false);
  }

  private List<Partial> row(Matrix matrix, int row, List<Slot> by) {
    List<Partial> partials = new ArrayList<>();
    for (int entry = matrix.start(row); entry < matrix.end(row); entry++) {
      partials.add(new Partial(by.get(matrix.column(entry)), still.node(matrix.node(entry))));
    }
    return partials;
  }

  /** Whether binding can tell if a condition holds. */
  private boolean isDecided(int condition) {
    IntList order = Nodes.order(graph, new BitSet(), condition);
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (!graph.isWhole(node) && (graph.isInput(node) || graph.op(node).key() != null)) {
        return false;
      }
    }
    return true;
  }

  private Arm arm(int guard, int depth) {
    if (!arms.containsKey(guard)) {
      arms.put(guard, new Arm(guard, depth));
    }
    return arms.get(guard);
  }

  /** Copies nodes so that they move with the symbols of slots that have one guard. */
  private final class Arm extends Rewriter {
    private final int guard;
    private final int depth;

    Arm(int guard, int depth) {
      super(LocalDerivatives.this.values, false);
      this.guard = guard;
      this.depth = depth;
    }

    @Override
    protected int intercept(int node) {
      if (!moving.varies(node)) {
        return node;
      }
      if (graph.isLeaf(node)) {
        int value = node;
        for (Partial partial : gradients.getOrDefault(node, List.of())) {
          int symbol = slots.guarded(partial.slot(), guard).symbol;
          value = graph.add(Ops.MOVING, value, partial.node(), symbol);
        }
        return value;
      }
      int condition = graph.operand(node, 0);
      if (graph.instruction(node) != Instruction.SELECT
          || depth == DEEPEST_CHOICE
          || arms.size() > MOST_ARMS
          || !isDecided(condition)) {
        return NONE;
      }
      return graph.add(
          Ops.WHERE,
          condition,
          under(condition, graph.operand(node, 1)),
          under(values.wholes.not(condition), graph.operand(node, 2)));
    }

    private int under(int condition, int node) {
      int both = slots.both(guard, condition);
      return moving.varies(node) ? arm(both, depth + 1).node(node) : node;
    }
  }
}
