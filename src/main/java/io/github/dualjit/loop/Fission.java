package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.loop.LaneOperation.Kind;
import io.github.dualjit.program.LoopWeights;
import io.github.dualjit.program.Simd;
import io.github.dualjit.routine.Command.AddTo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Divides the straight-line work of a strip among loops over its lanes. Like operations come
 * together, and each loop is kept as light as {@link LoopWeights} asks.
 */
final class Fission {
  /** Operations that run in one loop, or a single one that needs no loop. */
  record Group(Kind kind, List<LaneOperation> operations) {}

  private static final int PHASES = 3;
  private static final int SCATTERING = Integer.MAX_VALUE - 1;
  private static final int LOOK_AHEAD = 40;
  private static final int LONGEST_SCALAR = LoopWeights.HEAVIEST_SCALAR / 2;

  private final Graph graph;
  final int[] users;
  final Simd simd;

  /** Takes how many times each node is read. */
  Fission(Graph graph, int[] users, Simd simd) {
    this.simd = simd;
    this.graph = graph;
    this.users = users;
  }

  /** Takes operations that come each after those it reads. */
  List<Group> divide(List<LaneOperation> operations) {
    List<Group> runs = runs(operations);
    List<Group> groups = new ArrayList<>();
    List<LaneOperation> scalar = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      Group run = runs.get(i);
      if (run.kind == Kind.SCALAR
          || (run.kind == Kind.VECTOR && work(run) <= hidden(runs, i - 1) + hidden(runs, i + 1))) {
        scalar.addAll(run.operations);
        continue;
      }
      if (run.kind == Kind.SCATTER) {
        addScatter(scalar, run.operations, groups);
        continue;
      }
      addScalar(scalar, groups);
      if (run.kind == Kind.VECTOR) {
        addVector(run.operations, groups);
      } else {
        for (LaneOperation operation : run.operations) {
          groups.add(new Group(run.kind, List.of(operation)));
        }
      }
    }
    addScalar(scalar, groups);
    return groups;
  }

  /** Puts each operation in the earliest round that has its operands, with the kinds in turn. */
  private List<Group> runs(List<LaneOperation> operations) {
    Map<Integer, Integer> levelOf = new HashMap<>();
    TreeMap<Integer, Group> runs = new TreeMap<>();
    BitSet late = onlyScattered(operations);
    for (LaneOperation given : operations) {
      int level = 0;
      for (int operand : given.operands()) {
        level = Math.max(level, levelOf.getOrDefault(operand, 0));
      }
      Kind kind = given.kind();
      if (given.value() != NONE && late.get(given.value())) {
        kind = Kind.SCATTER;
      } else if (savesBuffer(given, level, levelOf)) {
        kind = Kind.SCALAR;
      }
      level = levelOf(kind, level);
      levelOf.put(given.value(), level);
      runs.putIfAbsent(level, new Group(kind, new ArrayList<>()));
      runs.get(level).operations.add(given);
    }
    return new ArrayList<>(runs.values());
  }

  @SuppressWarnings("EnumOrdinal") // the kinds are declared in the order of a round
  private static int levelOf(Kind kind, int earliest) {
    return switch (kind) {
      case CLOSING -> Integer.MAX_VALUE;
      case SCATTER -> SCATTERING;
      default -> earliest + Math.floorMod(kind.ordinal() - earliest, PHASES);
    };
  }

  private boolean isCheap(LaneOperation operation) {
    return operation.kind() == Kind.VECTOR
        && operation.value() != NONE
        && !LoopWeights.divides(graph.instruction(operation.value()));
  }

  /** Whether it joins two numbers of a scalar loop, neither of which then has to be stored. */
  private boolean savesBuffer(LaneOperation operation, int level, Map<Integer, Integer> levelOf) {
    boolean saves =
        isCheap(operation)
            && level == levelOf(Kind.SCALAR, level)
            && operation.operands().length > 1;
    for (int operand : operation.operands()) {
      saves &= users[operand] == 1 && levelOf.getOrDefault(operand, 0) == level;
    }
    return saves;
  }

  /** The multiples of other nodes that nothing needs but additions into scattered entries. */
  private BitSet onlyScattered(List<LaneOperation> operations) {
    Map<Integer, Integer> reads = new HashMap<>();
    BitSet late = new BitSet();
    for (int i = operations.size() - 1; i >= 0; i--) {
      LaneOperation operation = operations.get(i);
      int node = operation.value();
      if (isCheap(operation) && reads.getOrDefault(node, 0) == users[node]) {
        late.set(node, operation.operands().length == 1);
      }
      if (operation.kind() == Kind.SCATTER || (node != NONE && late.get(node))) {
        for (int operand : operation.operands()) {
          reads.put(operand, reads.getOrDefault(operand, 0) + 1);
        }
      }
    }
    return late;
  }

  private int work(Group run) {
    int work = 0;
    for (LaneOperation operation : run.operations) {
      work +=
          operation.value() == NONE ? 1 : LoopWeights.work(graph.instruction(operation.value()));
    }
    return work;
  }

  /** How much arithmetic is quicker done beside a run's slow parts than in another loop. */
  private static int hidden(List<Group> runs, int i) {
    int hidden = 0;
    if (i >= 0 && i < runs.size() && runs.get(i).kind == Kind.SCALAR) {
      for (LaneOperation operation : runs.get(i).operations) {
        hidden +=
            operation.command() == null
                ? LoopWeights.HIDDEN_BY_OPERATION
                : LoopWeights.HIDDEN_BY_ACCESS;
      }
    }
    return hidden;
  }

  /** The additions are cut into loops in one way, whatever else shares those. */
  private static void addScatter(
      List<LaneOperation> scalar, List<LaneOperation> operations, List<Group> groups) {
    List<LaneOperation> additions = new ArrayList<>();
    for (LaneOperation operation : operations) {
      (operation.kind() == Kind.SCATTER ? additions : scalar).add(operation);
    }
    if (scalar.size() + additions.size() > LONGEST_SCALAR) {
      addScalar(scalar, groups);
    }
    scalar.addAll(additions);
    addScalar(scalar, groups);
  }

  private static void addScalar(List<LaneOperation> operations, List<Group> groups) {
    for (int from = 0; from < operations.size(); from += LONGEST_SCALAR) {
      groups.add(
          new Group(
              Kind.SCALAR,
              List.copyOf(
                  operations.subList(from, Math.min(operations.size(), from + LONGEST_SCALAR)))));
    }
    operations.clear();
  }

  /** A loop may be too heavy halfway through an expression, and fit again at its end. */
  private void addVector(List<LaneOperation> operations, List<Group> groups) {
    for (int from = 0, fitting; from < operations.size(); from += fitting) {
      fitting = 1;
      Map<Integer, Integer> unread = new HashMap<>();
      Set<Integer> loaded = new HashSet<>();
      int accesses = 0;
      for (int count = 1; count <= LOOK_AHEAD && from + count <= operations.size(); count++) {
        LaneOperation operation = operations.get(from + count - 1);
        for (int operand : operation.operands()) {
          Integer left = unread.get(operand);
          if (left == null) {
            accesses += loaded.add(operand) ? 1 : 0;
          } else {
            unread.put(operand, left - 1);
            accesses -= left == 1 ? 1 : 0;
          }
        }
        accesses += operation.command() instanceof AddTo ? 2 : 1;
        if (operation.value() != NONE) {
          unread.put(operation.value(), users[operation.value()]);
        }
        if (simd == Simd.EXPLICIT
            || count + LoopWeights.ACCESS_WEIGHT * accesses <= LoopWeights.HEAVIEST_VECTOR) {
          fitting = count;
        }
      }
      groups.add(new Group(Kind.VECTOR, operations.subList(from, from + fitting)));
    }
  }
}
