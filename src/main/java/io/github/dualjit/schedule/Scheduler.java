package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.math.Fused;
import io.github.dualjit.math.Sums;
import io.github.dualjit.op.Ops;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a graph into a {@link Program}. Like nodes become loops after differentiation rather than
 * before it, so one mechanism serves every kind of derivative, and it changes no bit of any result.
 */
public final class Scheduler {
  /** The fewest like nodes that are worth a loop. */
  public static final int FEWEST_LANES = 16;

  /** In place of a number of lanes: unroll everything. The graph may then hold no long sum. */
  public static final int NO_LOOPS = Integer.MAX_VALUE;

  private static final int BLOCK_BYTES = 2048;

  /** A row with more operations than this gets short blocks, to bound its scratch memory. */
  private static final int LARGEST_ORDINARY_ROW = 20_000;

  private final Graph graph;
  private final Targets targets;
  private final boolean single;
  private final Families families;
  private final IntList hoisted = new IntList();
  private final int check;
  private @Nullable IntList unrolled;
  private int rowNodes;

  /** Finds the families of at least {@code fewestLanes} nodes. */
  public Scheduler(Graph graph, Targets targets, boolean single, int fewestLanes) {
    this.graph = graph;
    this.targets = targets;
    this.single = single;
    Walk walk = new Walk(graph).from(targets.values());
    int valueCount = walk.order().size();
    IntList order = targets.reach(walk).order();
    families = new Families(graph);
    if (targets.columnCount() > 0) {
      check = total(inOrder(targets.checked(), order));
      findRows(check == NONE ? order : walk.from(check).order());
      order = new Walk(graph).from(hoisted.toArray()).order();
      findFamilies(order, order.size(), fewestLanes);
    } else {
      findFamilies(order, valueCount, fewestLanes);
      check =
          total(
              families.all().isEmpty()
                  ? inOrder(targets.checked(), Sweep.sorted(graph, order))
                  : checkedByFamily());
      unrolled =
          !families.all().isEmpty() ? null : check == NONE ? order : walk.from(check).order();
    }
    families.connect();
    for (int i = 0; i < order.size(); i++) {
      if (families.numberOf(order.get(i)) == 0) {
        markRead(graph.operands(order.get(i)));
      }
    }
    for (Targets.Output output : targets.outputs()) {
      markRead(output.nodes());
    }
    markRead(rowResults());
  }

  private void markRead(int[] nodes) {
    for (int node : nodes) {
      Family family = families.of(node);
      if (family != null) {
        family.isReadOutsideLoops = true;
      }
    }
  }

  private void findFamilies(IntList order, int valueCount, int fewestLanes) {
    if (fewestLanes != NO_LOOPS) {
      new FamilyFinder(graph, families, new Shapes(graph, order, valueCount), fewestLanes).find();
    }
  }

  /** Separates what differs from row to row from what it reads that does not. */
  private void findRows(IntList order) {
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      boolean perRow = graph.op(node).equals(Ops.INPUT) && graph.port(node) == Port.COLUMN;
      int[] operands = graph.operands(node);
      for (int operand : operands) {
        perRow |= families.of(operand) != null;
      }
      if (perRow) {
        families.addRow(node);
        rowNodes++;
        hoistScalars(operands);
      }
    }
    hoistScalars(rowResults());
  }

  private void hoistScalars(int[] nodes) {
    for (int node : nodes) {
      if (families.of(node) == null) {
        hoisted.add(node);
      }
    }
  }

  private int[] rowResults() {
    int[] outputs = targets.rowOutputs();
    if (targets.columnCount() == 0 || check == NONE) {
      return outputs;
    }
    int[] results = Arrays.copyOf(outputs, outputs.length + 1);
    results[outputs.length] = check;
    return results;
  }

  /** Some nodes in the order in which they are computed, so that none waits long for the check. */
  private static int[] inOrder(int[] nodes, IntList order) {
    BitSet wanted = new BitSet();
    for (int node : nodes) {
      wanted.set(node);
    }
    IntList sorted = new IntList();
    for (int i = 0; i < order.size(); i++) {
      if (wanted.get(order.get(i))) {
        sorted.add(order.get(i));
      }
    }
    return sorted.toArray();
  }

  /** The checked nodes, with those of each family summed in the order of its lanes. */
  private int[] checkedByFamily() {
    IntList terms = new IntList();
    Map<Family, boolean[]> checkedLanes = new LinkedHashMap<>();
    for (int node : targets.checked()) {
      Family family = families.of(node);
      if (family == null) {
        terms.add(node);
        continue;
      }
      if (!checkedLanes.containsKey(family)) {
        checkedLanes.put(family, new boolean[family.count]);
      }
      checkedLanes.get(family)[families.laneOf(node)] = true;
    }
    for (Map.Entry<Family, boolean[]> entry : checkedLanes.entrySet()) {
      IntList lanes = new IntList();
      for (int lane = 0; lane < entry.getValue().length; lane++) {
        if (entry.getValue()[lane]) {
          lanes.add(entry.getKey().lanes[lane]);
        }
      }
      if (lanes.size() <= Sums.LONGEST_FOLD) {
        terms.addAll(lanes.toArray());
        continue;
      }
      terms.add(graph.add(Ops.SUM, lanes.toArray()));
      if (families.of(terms.last()) == null) {
        families.add(new int[] {terms.last()});
      }
    }
    return terms.toArray();
  }

  /**
   * A node that is not finite if one of these is not. A fused multiply-add takes in two at once.
   */
  private int total(int[] nodes) {
    int total = nodes.length == 0 ? NONE : nodes[0];
    for (int i = 1; i < nodes.length; i++) {
      // Floats are only added, since their products overflow too soon.
      total =
          Fused.IN_HARDWARE && !single && i + 1 < nodes.length
              ? graph.add(Ops.FUSED, nodes[i], nodes[++i], total)
              : graph.add(Ops.ADD, total, nodes[i]);
    }
    return total;
  }

  /** The program, in steps whose bytecode should come to about {@code stepBytes}. */
  public Program program(int stepBytes) {

    List<Targets.Output> copied = new ArrayList<>();
    List<Stage.Store> stores = new ArrayList<>();
    if (targets.result() != NONE) {
      stores.add(new Stage.Store(Program.SCALARS, Program.RESULT, targets.result()));
    }
    for (Targets.Output output : targets.outputs()) {
      copied.add(divide(output, stores));
    }
    if (targets.columnCount() == 0 && check != NONE) {
      stores.add(new Stage.Store(Program.SCALARS, Program.CHECK, check));
    }
    Workshop shop = new Workshop(graph, families, new Memory(single, blockRows()), copied);
    for (Family family : families.all()) {
      Deliveries.Destination destination = shop.deliveries.destinationOf(family);
      family.isScattered = destination != null && !destination.isContiguous();
    }
    Stager stager = new Stager(graph, families, stepBytes);
    if (unrolled != null) {
      Sweep.stage(graph, Sweep.sorted(graph, unrolled), stores, stager);
    } else {
      stageDepthFirst(stores, copied, stager);
    }

    int once = stager.finish().size();
    int[] rowResults = rowResults();
    for (int node : rowResults) {
      stager.keep(node);
    }
    return new ProgramWriter(graph, stager, shop).write(targets, once, rowResults);
  }

  private int blockRows() {
    return rowNodes > LARGEST_ORDINARY_ROW
        ? 32
        : BLOCK_BYTES / (single ? Float.BYTES : Double.BYTES);
  }

  private void stageDepthFirst(
      List<Stage.Store> stores, List<Targets.Output> copied, Stager stager) {
    // The values come first, since the derivatives reuse them. Then the loops, so that the scalars
    // at their edges do not cut them short.
    for (int node :
        targets.columnCount() == 0 && targets.result() != NONE ? targets.values() : new int[0]) {
      stager.compute(node);
    }
    for (Targets.Output output : copied) {
      for (int node : output.nodes()) {
        stager.keep(node);
      }
    }
    for (Stage.Store store : stores) {
      stager.store(store);
    }
    for (int i = 0; i < hoisted.size(); i++) {
      stager.keep(hoisted.get(i));
    }
  }

  /** Adds an output's scalars to the stores, and returns the part that is copied from arrays. */
  private Targets.Output divide(Targets.Output output, List<Stage.Store> stores) {

    int[] nodes = output.nodes();
    int leaves = 0;
    for (int node : nodes) {
      leaves += graph.isLeaf(node) ? 1 : 0;
    }
    boolean copyLeaves = leaves > 4 * FEWEST_LANES && (leaves > 500 || !families.all().isEmpty());
    IntList positions = new IntList();
    IntList copied = new IntList();
    boolean template = output.startsAsTemplate(graph);
    for (int i = 0; i < nodes.length; i++) {
      if (template && graph.isConstant(nodes[i])) {
        continue;
      }
      if (families.of(nodes[i]) != null || (copyLeaves && graph.isLeaf(nodes[i]))) {
        positions.add(output.positions()[i]);
        copied.add(nodes[i]);
      } else {
        stores.add(new Stage.Store(output.port().number(), output.positions()[i], nodes[i]));
      }
    }
    return new Targets.Output(
        output.port(), output.length(), positions.toArray(), copied.toArray());
  }
}
