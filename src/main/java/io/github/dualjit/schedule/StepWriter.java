package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes each stage as a step, after the copying that it needs. */
final class StepWriter {
  private final Graph graph;
  private final Families families;
  private final Stager stager;
  private final Memory memory;
  private final Places places;
  private final Router router;
  private final List<Step> steps;
  // The rest belongs to the current stage.
  private final Map<Integer, Integer> lineOfNode = new HashMap<>();
  private final Map<Integer, Integer> lineOfArray = new HashMap<>();
  private final List<int[]> gathered = new ArrayList<>();
  private final IntList gatheredArrays = new IntList();
  private final IntList borrowed = new IntList();
  private final List<Line> lines = new ArrayList<>();

  StepWriter(
      Graph graph,
      Families families,
      Stager stager,
      Memory memory,
      Places places,
      List<Step> steps) {
    this.graph = graph;
    this.families = families;
    this.stager = stager;
    this.memory = memory;
    this.places = places;
    this.steps = steps;
    router = new Router(graph, places, memory, steps);
  }

  Router router() {
    return router;
  }

  /** Puts a line at the start of the next stage, which must be straight. */
  void begin(Line line) {
    lines.add(line);
  }

  /** Writes a stage. The members in {@code stored} are read later, and have their arrays. */
  void write(Stage stage, Set<Family> stored) {
    if (stage.members.isEmpty()) {
      writeStraight(stage);
    } else if (stage.members.get(0).runsInLoop()) {
      writeLoop(stage, stored);
    } else if (stage.members.get(0).kind == Family.Kind.BLOCK) {
      writeBlock(stage.members.get(0));
    } else {
      writeTotals(stage.members.get(0));
    }
    while (!borrowed.isEmpty()) {
      memory.release(borrowed.removeLast());
    }
    lineOfNode.clear();
    lineOfArray.clear();
    gathered.clear();
    gatheredArrays.truncate(0);
    lines.clear();
  }

  private void writeStraight(Stage stage) {
    for (int i = 0, stores = 0; i <= stage.scalars.size(); i++) {
      for (; stores < stage.stores.size() && stage.storePlaces.get(stores) == i; stores++) {
        Stage.Store store = stage.stores.get(stores);
        add(new Line.Store(store.array(), store.index(), scalar(store.node())));
      }
      if (i < stage.scalars.size()) {
        writeScalar(stage.scalars.get(i));
      }
    }
    steps.add(new Step.Straight(List.copyOf(lines)));
  }

  private void writeScalar(int node) {
    int[] operands = graph.operands(node);
    for (int k = 0; k < operands.length; k++) {
      operands[k] = scalar(operands[k]);
    }
    int line = compute(graph.op(node), operands);
    lineOfNode.put(node, line);
    if (stager.isSpilled(node)) {
      places.putScalar(node, memory.newScalar());
      add(new Line.Store(Program.SCALARS, places.index(node), line));
    }
  }

  private int scalar(int node) {
    Integer line = lineOfNode.get(node);
    if (line == null) {
      line = add(places.fetch(node));
      lineOfNode.put(node, line);
    }
    return line;
  }

  private void writeLoop(Stage stage, Set<Family> stored) {
    Map<Family, Integer> lineOfMember = new HashMap<>();
    for (Family family : stage.members) {
      int[] operands = new int[family.sources.size()];
      for (int k = 0; k < operands.length; k++) {
        Family.Source source = family.sources.get(k);
        Integer member = lineOfMember.get(source.aligned());
        operands[k] =
            member != null
                ? member
                : source.uniform() != NONE ? scalar(source.uniform()) : lane(arrayOf(family, k));
      }
      lineOfMember.put(family, compute(family.op, operands));
      if (stored.contains(family)) {
        add(new Line.Store(places.array(family), Line.LANE, lines.size() - 1));
      }
    }
    steps.add(new Step.Loop(stage.members.get(0).count, List.copyOf(lines)));
  }

  private int lane(int array) {
    Integer line = lineOfArray.get(array);
    if (line == null) {
      line = add(new Line.Load(array, Line.LANE));
      lineOfArray.put(array, line);
    }
    return line;
  }

  private void writeBlock(Family family) {
    int[] arguments = new int[family.sources.size()];
    for (int k = 0; k < arguments.length; k++) {
      int uniform = family.sources.get(k).uniform();
      arguments[k] =
          uniform == NONE
              ? arrayOf(family, k)
              : broadcast(uniform, borrow(family.count), family.count);
    }
    memory.reserveBlockWork(family.count);
    steps.add(new Step.Block(family.count, family.op, arguments, places.array(family)));
  }

  /** Fills an array with one scalar, and returns the array. */
  int broadcast(int node, int array, int count) {
    steps.add(
        new Step.Loop(count, List.of(places.fetch(node), new Line.Store(array, Line.LANE, 0))));
    return array;
  }

  private void writeTotals(Family family) {
    int[] terms = families.terms(family);
    int[] starts = new int[family.count];
    int[] counts = new int[family.count];
    boolean inPlace = true;
    for (int lane = 0, start = 0; lane < starts.length; start += counts[lane++]) {
      starts[lane] = start;
      counts[lane] = graph.arity(family.lanes[lane]);
      inPlace =
          inPlace
              && router.areNeighbours(terms, start, counts[lane])
              && places.array(terms[start]) == places.array(terms[0]);
    }
    for (int lane = 0; inPlace && lane < starts.length; lane++) {
      starts[lane] = places.index(terms[starts[lane]]);
    }
    int source = inPlace ? places.array(terms[0]) : gather(terms);
    boolean ordered = family.op.instruction() == Instruction.ORDERED_SUM;
    steps.add(
        new Step.Move(new Transfer.Totals(starts, counts, ordered), source, places.array(family)));
  }

  private int arrayOf(Family family, int position) {
    Family aligned = family.sources.get(position).aligned();
    return aligned != null ? places.array(aligned) : gather(families.operands(family, position));
  }

  private int gather(int[] nodes) {
    for (int i = 0; i < gathered.size(); i++) {
      if (Arrays.equals(gathered.get(i), nodes)) {
        return gatheredArrays.get(i);
      }
    }
    int array = router.existing(nodes);
    if (array == NONE) {
      array = borrow(nodes.length);
      router.copy(nodes, null, array);
    }
    gathered.add(nodes);
    gatheredArrays.add(array);
    return array;
  }

  private int borrow(int count) {
    borrowed.add(memory.take(count));
    return borrowed.last();
  }

  private int compute(Op op, int[] operands) {
    if (op.arity() != Op.VARIADIC) {
      return add(new Line.Compute(op, operands));
    }
    int total = operands[0];
    for (int k = 1; k < operands.length; k++) {
      total = add(new Line.Compute(Ops.ADD, total, operands[k]));
    }
    return total;
  }

  private int add(Line line) {
    lines.add(line);
    return lines.size() - 1;
  }
}
