package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.loop.LaneOperation.Kind;
import io.github.dualjit.program.LoopWeights;
import io.github.dualjit.routine.Command.AddTo;
import java.util.ArrayList;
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
  private static final int LOOK_AHEAD = 40;

  private final Graph graph;
  private final int[] users;

  /** Takes how many times each node is read. */
  Fission(Graph graph, int[] users) {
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
  @SuppressWarnings("EnumOrdinal") // the kinds are declared in the order of a round
  private static List<Group> runs(List<LaneOperation> operations) {
    Map<Integer, Integer> levelOf = new HashMap<>();
    TreeMap<Integer, Group> runs = new TreeMap<>();
    for (LaneOperation operation : operations) {
      int level = 0;
      for (int operand : operation.operands()) {
        level = Math.max(level, levelOf.getOrDefault(operand, 0));
      }
      level =
          operation.kind() == Kind.CLOSING
              ? Integer.MAX_VALUE
              : level + Math.floorMod(operation.kind().ordinal() - level, PHASES);
      levelOf.put(operation.value(), level);
      if (!runs.containsKey(level)) {
        runs.put(level, new Group(operation.kind(), new ArrayList<>()));
      }
      runs.get(level).operations.add(operation);
    }
    return new ArrayList<>(runs.values());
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

  private static void addScalar(List<LaneOperation> operations, List<Group> groups) {
    int most = LoopWeights.HEAVIEST_SCALAR / 2;
    for (int from = 0; from < operations.size(); from += most) {
      groups.add(
          new Group(
              Kind.SCALAR,
              List.copyOf(operations.subList(from, Math.min(operations.size(), from + most)))));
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
        if (count + LoopWeights.ACCESS_WEIGHT * accesses <= LoopWeights.HEAVIEST_VECTOR) {
          fitting = count;
        }
      }
      groups.add(new Group(Kind.VECTOR, operations.subList(from, from + fitting)));
    }
  }
}
