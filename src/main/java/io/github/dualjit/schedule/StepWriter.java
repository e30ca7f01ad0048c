package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Program;
import java.util.List;

/** Writes the stages that are not loops, each after the copying that it needs. */
final class StepWriter {
  private final Graph graph;
  private final LoopFusion fusion;
  private final BufferAllocator buffers;

  StepWriter(Graph graph, LoopFusion fusion, BufferAllocator buffers) {
    this.graph = graph;
    this.fusion = fusion;
    this.buffers = buffers;
  }

  void writeStraight(Stage stage, List<Line> opening) {
    Lines lines = buffers.newLines();
    for (Line line : opening) {
      lines.add(line);
    }
    for (int i = 0, stores = 0; i <= stage.scalars.size(); i++) {
      for (; stores < stage.stores.size() && stage.storePlaces.get(stores) == i; stores++) {
        Stage.Store store = stage.stores.get(stores);
        lines.store(store.array(), Address.fixed(store.index()), lines.scalar(store.node()));
      }
      if (i < stage.scalars.size()) {
        writeScalar(stage.scalars.get(i), lines);
      }
    }
    buffers.steps.add(lines.toStep());
  }

  private void writeScalar(int node, Lines lines) {
    int[] operands = graph.operands(node);
    for (int k = 0; k < operands.length; k++) {
      operands[k] = lines.scalar(operands[k]);
    }
    int line = lines.compute(graph.op(node), operands);
    lines.define(node, line);
    if (fusion.isSpilled(node)) {
      int index = buffers.memory.newScalar();
      buffers.places.putScalar(node, index);
      lines.store(Program.SCALARS, Address.fixed(index), line);
    }
  }

  void writeBlock(Family family) {
    int[] arguments = new int[family.operands.size()];
    for (int k = 0; k < arguments.length; k++) {
      int uniform = family.operands.get(k).uniform();
      arguments[k] =
          uniform == NONE
              ? buffers.gather(buffers.families.operands(family, k))
              : buffers.broadcast(uniform, buffers.borrow(family.count), family.count);
    }
    buffers.memory.reserveBlockWork(family.count);
    Lines lines = buffers.newLines();
    lines.add(
        new Line.Block(family.op, arguments, buffers.arrayFor(family), lines.count(family.count)));
    buffers.steps.add(lines.toStep());
  }

  void writeTotals(Family family) {
    Places places = buffers.places;
    int[] terms = buffers.families.terms(family);
    int[] starts = new int[family.count];
    int[] counts = new int[family.count];
    boolean inPlace = true;
    for (int lane = 0, start = 0; lane < starts.length; start += counts[lane++]) {
      starts[lane] = start;
      counts[lane] = graph.arity(family.lanes[lane]);
      inPlace =
          inPlace
              && buffers.copies().areNeighbours(terms, start, counts[lane])
              && places.array(terms[start]) == places.array(terms[0]);
    }
    for (int lane = 0; inPlace && lane < starts.length; lane++) {
      starts[lane] = places.index(terms[starts[lane]]);
    }
    int source = inPlace ? places.array(terms[0]) : buffers.gather(terms);
    Reduction plain =
        family.op.instruction() == Instruction.ORDERED_SUM ? Reduction.ORDERED_SUM : Reduction.SUM;
    Reduction sum = family.op.key() instanceof Reduction own ? own : plain;
    writeSums(sum, source, starts, counts, buffers.arrayFor(family));
  }

  /** Writes to element i the sum of {@code counts[i]} elements from {@code starts[i]}. */
  private void writeSums(Reduction sum, int source, int[] starts, int[] counts, int target) {
    Lines lines = buffers.newLines();
    if (starts.length == 1) {
      Line total = new Line.Reduce(sum, source, Address.fixed(starts[0]), lines.count(counts[0]));
      lines.store(target, Address.fixed(0), lines.add(total));
    } else {
      int loop = lines.beginLoop(starts.length, Line.Order.ASCENDING);
      Line total =
          new Line.Reduce(sum, source, lines.address(starts, loop), lines.lookUp(counts, loop));
      lines.store(target, Address.of(loop), lines.add(total));
      lines.endLoop();
    }
    buffers.steps.add(lines.toStep());
  }
}
