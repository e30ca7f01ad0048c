package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.GraphVerifier;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.Simd;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a graph into a {@link Program}. Like nodes become loops after differentiation rather than
 * before it, so one mechanism serves every kind of derivative, and it changes no bit of any result.
 */
public final class Scheduler {
  /** In place of a number of lanes: unroll everything. The graph may then hold no long sum. */
  public static final int NO_LOOPS = Integer.MAX_VALUE;

  // Outputs that are only inputs or constants are copied by a table once there are this many.
  private static final int MOST_STORED_LEAVES = 500;
  private static final int MOST_STORED_LEAVES_BESIDE_LOOPS = 64;

  private final Graph graph;
  private final Targets targets;
  private final boolean single;
  private final Families families;

  private final List<Stage.Store> stores = new ArrayList<>();
  private final List<Targets.Output> copied = new ArrayList<>();
  // The order of a program that has no families, and otherwise empty.
  private IntList unrolled = new IntList();

  /** Finds the families of at least {@code fewestLanes} nodes. */
  public Scheduler(Graph graph, Targets targets, boolean single, int fewestLanes) {
    assert GraphVerifier.verify(graph);
    this.graph = graph;
    this.targets = targets;
    this.single = single;
    Walk walk = new Walk(graph).from(targets.values());
    int valueCount = walk.order().size();
    IntList order = targets.reach(walk).order();
    families = new Families(graph);
    Check check = new Check(graph, targets.checked(), single);
    if (fewestLanes != NO_LOOPS) {
      new FamilyFinder(graph, families, new Shapes(graph, order, valueCount), fewestLanes).find();
    }
    int checkNode;
    if (families.all().isEmpty()) {
      checkNode = check.inOrder(InstructionOrder.sorted(graph, order));
      unrolled =
          InstructionOrder.sorted(graph, checkNode == NONE ? order : walk.from(checkNode).order());
    } else {
      checkNode = check.byFamily(families);
    }
    families.connect();
    listStores(checkNode);
    markReadOutsideLoops(order);
  }

  private void listStores(int checkNode) {
    if (targets.result() != NONE) {
      stores.add(new Stage.Store(Program.SCALARS, Program.RESULT, targets.result()));
    }
    for (Targets.Output output : targets.outputs()) {
      divide(output);
    }
    if (checkNode != NONE) {
      stores.add(new Stage.Store(Program.SCALARS, Program.CHECK, checkNode));
    }
  }

  /** Divides an output into the scalars that are stored and the part that comes from arrays. */
  private void divide(Targets.Output output) {
    int[] nodes = output.nodes();
    int leaves = 0;
    for (int node : nodes) {
      leaves += graph.isLeaf(node) ? 1 : 0;
    }
    boolean copyLeaves =
        leaves > (families.all().isEmpty() ? MOST_STORED_LEAVES : MOST_STORED_LEAVES_BESIDE_LOOPS);
    boolean template = output.startsAsTemplate(graph);
    IntList positions = new IntList();
    IntList fromArrays = new IntList();
    for (int i = 0; i < nodes.length; i++) {
      if (template && graph.isConstant(nodes[i])) {
        continue;
      }
      if (families.of(nodes[i]) != null || (copyLeaves && graph.isLeaf(nodes[i]))) {
        positions.add(output.positions()[i]);
        fromArrays.add(nodes[i]);
      } else {
        stores.add(new Stage.Store(output.port().number(), output.positions()[i], nodes[i]));
      }
    }
    copied.add(
        new Targets.Output(
            output.port(), output.length(), positions.toArray(), fromArrays.toArray()));
  }

  private void markReadOutsideLoops(IntList order) {
    for (int i = 0; i < order.size(); i++) {
      if (families.numberOf(order.get(i)) == 0) {
        markRead(graph.operands(order.get(i)));
      }
    }
    for (Targets.Output output : copied) {
      markRead(output.nodes());
    }
  }

  private void markRead(int[] nodes) {
    for (int node : nodes) {
      Family family = families.of(node);
      if (family != null) {
        family.isReadOutsideLoops = true;
      }
    }
  }

  /** The program, in steps whose bytecode should come to about {@code stepBytes}. */
  public Program program(int stepBytes, Simd simd) {
    BufferAllocator buffers =
        new BufferAllocator(graph, families, new Memory(single), copied, stepBytes, simd);
    for (Family family : families.all()) {
      Destinations.Destination destination = buffers.destinations.destinationOf(family);
      family.isScattered = destination != null && !destination.isContiguous();
    }
    LoopFusion fusion = new LoopFusion(graph, families, stepBytes);
    if (unrolled.isEmpty()) {
      stageDepthFirst(fusion);
    } else {
      InstructionOrder.stage(graph, unrolled, stores, fusion);
    }
    return new ProgramWriter(graph, fusion, buffers).write(targets);
  }

  /**
   * The value comes first, since the derivatives reuse it. Then come the loops, so that the scalars
   * at their edges do not cut them short.
   */
  private void stageDepthFirst(LoopFusion fusion) {
    if (targets.result() != NONE) {
      fusion.compute(targets.result());
    }
    for (Targets.Output output : copied) {
      for (int node : output.nodes()) {
        fusion.keep(node);
      }
    }
    for (Stage.Store store : stores) {
      fusion.store(store);
    }
  }
}
