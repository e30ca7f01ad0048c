package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Sums;
import io.github.dualjit.op.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which family each node belongs to, and how families read each other. The rest are scalars. */
final class Families {
  private final Graph graph;
  private final List<Family> all = new ArrayList<>();
  // The family's place in the list plus one.
  private int[] familyOf;
  private int[] laneOf;
  private int connected;

  Families(Graph graph) {
    this.graph = graph;
    // With room for the nodes of the check, which come later.
    familyOf = new int[graph.size() + 256];
    laneOf = new int[familyOf.length];
  }

  List<Family> all() {
    return all;
  }

  @Nullable Family of(int node) {
    int number = numberOf(node);
    return number == 0 ? null : all.get(number - 1);
  }

  /** Tells families apart; zero for a scalar. */
  int numberOf(int node) {
    return node < familyOf.length ? familyOf[node] : 0;
  }

  int laneOf(int node) {
    return laneOf[node];
  }

  Family add(int[] lanes) {
    Family family = new Family(graph.op(lanes[0]), kindOf(lanes), lanes);
    all.add(family);
    if (graph.size() > familyOf.length) {
      familyOf = Arrays.copyOf(familyOf, graph.size() + graph.size() / 16);
      laneOf = Arrays.copyOf(laneOf, familyOf.length);
    }
    for (int lane = 0; lane < lanes.length; lane++) {
      familyOf[lanes[lane]] = all.size();
      laneOf[lanes[lane]] = lane;
    }
    return family;
  }

  Family.Kind kindOf(int[] lanes) {
    Op op = graph.op(lanes[0]);
    if (op.arity() == Op.VARIADIC) {
      for (int node : lanes) {
        if (graph.arity(node) != graph.arity(lanes[0]) || graph.arity(node) > Sums.LONGEST_FOLD) {
          return Family.Kind.TOTALS;
        }
      }
    }
    return switch (op.instruction()) {
      case CALL -> op.blockOwner() != null ? Family.Kind.BLOCK : Family.Kind.SCALAR;
      case SELECT -> Family.Kind.SCALAR;
      default -> op.instruction().isCondition() ? Family.Kind.SCALAR : Family.Kind.VECTOR;
    };
  }

  /** One operand of each lane. */
  int[] operands(Family family, int position) {
    int[] operands = new int[family.lanes.length];
    for (int lane = 0; lane < operands.length; lane++) {
      operands[lane] = graph.operand(family.lanes[lane], position);
    }
    return operands;
  }

  /** All operands of all lanes, one lane after another. */
  int[] terms(Family family) {
    IntList terms = new IntList();
    for (int node : family.lanes) {
      terms.addAll(graph.operands(node));
    }
    return terms.toArray();
  }

  /** Works out what each family reads. Call it when all have been added. */
  void connect() {
    for (; connected < all.size(); connected++) {
      Family family = all.get(connected);
      graph.budget().spend(family.lanes.length);
      Set<Family> inputs = new HashSet<>();
      if (family.kind == Family.Kind.TOTALS) {
        readIndirectly(family, terms(family), inputs);
        continue;
      }
      for (int position = 0; position < graph.arity(family.lanes[0]); position++) {
        int[] operands = operands(family, position);
        Family.Operand operand = operandOf(operands);
        family.operands.add(operand);
        if (operand.aligned() != null) {
          read(family, operand.aligned(), inputs);
          if (operand.aligned().count != family.count) {
            family.indirectInputs.add(operand.aligned());
          }
        } else {
          readIndirectly(
              family, operand.uniform() == NONE ? operands : new int[] {operands[0]}, inputs);
        }
      }
    }
  }

  private Family.Operand operandOf(int[] operands) {
    Family first = of(operands[0]);
    boolean uniform = true;
    boolean aligned = first != null && operands.length <= first.lanes.length;
    for (int lane = 0; lane < operands.length && (uniform || aligned); lane++) {
      uniform &= operands[lane] == operands[0];
      aligned = aligned && first != null && operands[lane] == first.lanes[lane];
    }
    return new Family.Operand(
        uniform ? operands[0] : NONE,
        aligned && !uniform ? first : null,
        Arrays.hashCode(operands),
        areScattered(operands));
  }

  private boolean areScattered(int[] nodes) {
    int[] indices = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      indices[i] = graph.isConstant(nodes[i]) ? NONE : indexOf(nodes[i]);
    }
    return Indices.blocks(indices) > 1 + nodes.length / CopyPlanner.SHORTEST_RUN;
  }

  private int indexOf(int node) {
    return graph.isLeaf(node) ? graph.position(node) : laneOf[node];
  }

  private void readIndirectly(Family family, int[] operands, Set<Family> inputs) {
    Set<Family> seen = new HashSet<>();
    int previous = 0;
    for (int operand : operands) {
      Family input = of(operand);
      if (input == null) {
        if (!graph.isLeaf(operand)) {
          family.scalarInputs.add(operand);
        }
      } else if (numberOf(operand) != previous && seen.add(input)) {
        family.indirectInputs.add(input);
        read(family, input, inputs);
      }
      previous = numberOf(operand);
    }
  }

  private static void read(Family family, Family input, Set<Family> inputs) {
    if (inputs.add(input)) {
      family.inputs.add(input);
      input.users.add(family);
    }
  }
}
