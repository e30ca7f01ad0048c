package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.program.LoopWeights;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Puts scalars and families in order, depth first, and packs them into stages. One straight stage
 * and one loop are open at a time, and the straight one runs first.
 */
final class LoopFusion {
  private static final int LOOK_AHEAD = 3;
  private static final int MOST_CANDIDATES = 32;

  /** A scalar or a family that waits for what it reads. */
  private static final class Waiting {
    final int node;
    int next;

    Waiting(int node) {
      this.node = node;
    }
  }

  private final Graph graph;
  private final Families families;
  private final int stepBytes;
  private final int heaviestLoop;
  private final List<Stage> stages = new ArrayList<>();
  private final Set<Family> placed = new HashSet<>();
  // The number of the straight stage that computes each scalar, from 1.
  private final int[] homes;
  private final BitSet spilled = new BitSet();
  private Stage straight = new Stage();
  private int straightNumber = 1;
  private int straightBytes;
  private Stage loop = new Stage();

  /** Plans stages whose bytecode should come to about {@code stepBytes}. */
  LoopFusion(Graph graph, Families families, int stepBytes) {
    this.graph = graph;
    this.families = families;
    this.stepBytes = stepBytes;
    heaviestLoop = Math.min(LoopWeights.HEAVIEST_SCALAR, stepBytes / 8);
    homes = new int[graph.size()];
  }

  /** Whether a scalar is read outside its own stage. */
  boolean isSpilled(int node) {
    return spilled.get(node);
  }

  /** Computes a node, and keeps it where later stages can read it. */
  void keep(int node) {
    compute(node);
    spilled.set(node);
  }

  void store(Stage.Store store) {
    compute(store.node());
    openStraightFor(new int[] {store.node()}, 6);
    straight.stores.add(store);
    straight.storePlaces.add(straight.scalars.size());
  }

  /** Closes the open stages, and returns all so far. */
  List<Stage> finish() {
    closeLoop();
    closeStraight();
    return List.copyOf(stages);
  }

  void compute(int root) {
    if (isReady(root)) {
      return;
    }
    Deque<Waiting> path = new ArrayDeque<>();
    path.push(new Waiting(root));
    while (!path.isEmpty()) {
      Waiting waiting = path.element();
      int needed = isReady(waiting.node) ? NONE : nextInput(waiting);
      if (needed == NONE) {
        place(path.pop().node);
      } else if (!isReady(needed)) {
        path.push(new Waiting(needed));
      }
      graph.budget().spend(1);
    }
  }

  private int nextInput(Waiting waiting) {
    int next = waiting.next++;
    Family family = families.of(waiting.node);
    if (family == null) {
      return next < graph.arity(waiting.node) ? graph.operand(waiting.node, next) : NONE;
    }
    IntList scalars = family.scalarInputs;
    if (next < scalars.size()) {
      return scalars.get(next);
    }
    next -= scalars.size();
    return next < family.inputs.size() ? family.inputs.get(next).lanes[0] : NONE;
  }

  private boolean isReady(int node) {
    Family family = families.of(node);
    return graph.isLeaf(node) || (family == null ? homes[node] != 0 : placed.contains(family));
  }

  private void place(int node) {
    Family family = families.of(node);
    if (isReady(node)) {
      return;
    }
    if (family == null) {
      Instruction instruction = graph.instruction(node);
      boolean plain = instruction.compareTo(Instruction.LESS) < 0;
      openStraightFor(graph.operands(node), plain ? 1 + graph.arity(node) : 12);
      straight.scalars.add(node);
      homes[node] = straightNumber;
      return;
    }
    if (!loop.members.isEmpty() && !admits(List.of(family))) {
      closeLoop();
    }
    if (!placed.contains(family)) {
      join(family);
    }
    if (!family.runsInLoop()) {
      closeLoop();
    }
  }

  private void openStraightFor(int[] operands, int ownBytes) {
    for (int operand : operands) {
      Family family = families.of(operand);
      if (family != null && loop.members.contains(family)) {
        closeLoop();
      }
    }
    if (straightBytes + ownBytes + 7 * operands.length > stepBytes) {
      closeStraight();
    }
    straightBytes += ownBytes;
    for (int operand : operands) {
      boolean local = homes[operand] == straightNumber;
      straightBytes += local ? 2 : 5;
      if (!local) {
        spilled.set(operand);
      }
    }
  }

  private boolean admits(List<Family> added) {
    return LoopCost.admits(loop.members, added, placed, heaviestLoop);
  }

  private void join(Family family) {
    loop.members.add(family);
    placed.add(family);
    for (int i = 0; i < family.scalarInputs.size(); i++) {
      spilled.set(family.scalarInputs.get(i));
    }
  }

  private void closeStraight() {
    if (!straight.isEmpty()) {
      stages.add(straight);
      straight = new Stage();
      straightNumber++;
      straightBytes = 0;
    }
  }

  private void closeLoop() {
    if (loop.isEmpty()) {
      return;
    }
    if (loop.members.get(0).runsInLoop()) {
      joinUsers(true);
      joinUsers(false);
    }

    closeStraight();
    stages.add(loop);
    loop = new Stage();
  }

  /**
   * Lets in the users that could run now, so that they read registers rather than memory. The loop
   * may be too heavy halfway through an expression and fit again at its end, which {@code
   * throughHeavy} allows.
   */
  private void joinUsers(boolean throughHeavy) {
    List<Family> candidates = new ArrayList<>();
    int fitting = 0;
    for (int i = 0; i < loop.members.size() + candidates.size(); i++) {
      int members = loop.members.size();
      List<Family> users = (i < members ? loop.members.get(i) : candidates.get(i - members)).users;
      for (Family user : users.subList(0, Math.min(users.size(), MOST_CANDIDATES))) {
        List<Family> more = new ArrayList<>(candidates);
        if (candidates.size() < MOST_CANDIDATES
            && gatherUnplaced(user, more, LOOK_AHEAD)
            && more.size() > candidates.size()
            && (throughHeavy ? LoopCost.areCompatible(loop.members, more) : admits(more))) {
          candidates = more;
          fitting = admits(candidates) ? candidates.size() : fitting;
        }
      }
    }
    for (Family family : candidates.subList(0, fitting)) {
      join(family);
    }
  }

  /** Lists a family after the unplaced ones that it reads, unless they lie too deep. */
  private boolean gatherUnplaced(Family family, List<Family> added, int depth) {
    if (isReady(family.lanes[0]) || added.contains(family)) {
      return true;
    }
    boolean possible = depth > 0 && family.runsInLoop();
    for (int i = 0; possible && i < family.scalarInputs.size(); i++) {
      possible = isReady(family.scalarInputs.get(i));
    }
    for (int i = 0; possible && i < family.inputs.size(); i++) {
      possible = gatherUnplaced(family.inputs.get(i), added, depth - 1);
    }
    added.add(family);
    return possible;
  }
}
