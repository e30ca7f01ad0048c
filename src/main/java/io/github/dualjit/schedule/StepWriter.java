package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.op.Instruction;
import java.util.List;

/** Writes the stages that are not loops, each after the copying that it needs. */
final class StepWriter {
  private final Graph graph;
  private final Stager stager;
  private final Workshop shop;

  StepWriter(Graph graph, Stager stager, Workshop shop) {
    this.graph = graph;
    this.stager = stager;
    this.shop = shop;
  }

  void writeStraight(Stage stage, List<Line> opening) {
    Lines lines = new Lines(shop.places);
    for (Line line : opening) {
      lines.add(line);
    }
    for (int i = 0, stores = 0; i <= stage.scalars.size(); i++) {
      for (; stores < stage.stores.size() && stage.storePlaces.get(stores) == i; stores++) {
        Stage.Store store = stage.stores.get(stores);
        lines.add(
            new Line.Store(
                store.array(), Address.fixed(store.index()), lines.scalar(store.node())));
      }
      if (i < stage.scalars.size()) {
        writeScalar(stage.scalars.get(i), lines);
      }
    }
    shop.steps.add(new Step.Straight(lines.toList()));
  }

  private void writeScalar(int node, Lines lines) {
    int[] operands = graph.operands(node);
    for (int k = 0; k < operands.length; k++) {
      operands[k] = lines.scalar(operands[k]);
    }
    int line = lines.compute(graph.op(node), operands);
    lines.define(node, line);
    if (stager.isSpilled(node)) {
      int index = shop.memory.newScalar();
      shop.places.putScalar(node, index);
      lines.add(new Line.Store(Program.SCALARS, Address.fixed(index), line));
    }
  }

  void writeBlock(Family family) {
    int[] arguments = new int[family.sources.size()];
    for (int k = 0; k < arguments.length; k++) {
      int uniform = family.sources.get(k).uniform();
      arguments[k] =
          uniform == NONE
              ? shop.gather(shop.families.operands(family, k))
              : shop.broadcast(uniform, shop.borrow(family.count), family.count);
    }
    shop.memory.reserveBlockWork(family.count);
    shop.steps.add(new Step.Block(family.count, family.op, arguments, shop.arrayFor(family)));
  }

  void writeTotals(Family family) {
    Places places = shop.places;
    int[] terms = shop.families.terms(family);
    int[] starts = new int[family.count];
    int[] counts = new int[family.count];
    boolean inPlace = true;
    for (int lane = 0, start = 0; lane < starts.length; start += counts[lane++]) {
      starts[lane] = start;
      counts[lane] = graph.arity(family.lanes[lane]);
      inPlace =
          inPlace
              && shop.router.areNeighbours(terms, start, counts[lane])
              && places.array(terms[start]) == places.array(terms[0]);
    }
    for (int lane = 0; inPlace && lane < starts.length; lane++) {
      starts[lane] = places.index(terms[starts[lane]]);
    }
    int source = inPlace ? places.array(terms[0]) : shop.gather(terms);
    boolean ordered = family.op.instruction() == Instruction.ORDERED_SUM;
    shop.steps.add(
        new Step.Move(new Transfer.Totals(starts, counts, ordered), source, shop.arrayFor(family)));
  }
}
