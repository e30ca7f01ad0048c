package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Assembles a program from its stages. */
final class ProgramWriter {
  private final Graph graph;
  private final Families families;
  private final Workshop shop;
  private final StepWriter writer;
  private final List<Stage> stages;
  private final List<Line> opening = new ArrayList<>();

  ProgramWriter(Graph graph, Stager stager, Workshop shop) {
    this.graph = graph;
    this.shop = shop;
    families = shop.families;
    writer = new StepWriter(graph, stager, shop);
    stages = stager.finish();
  }

  /**
   * Writes the program.
   *
   * @param once how many stages come before those of a batch's rows
   * @param rowResults the batch's outputs, and then its check if it has one
   */
  Program write(Targets targets, int once, int[] rowResults) {
    for (int i = 0; i < stages.size(); i++) {
      for (Family input : inputsOf(stages.get(i))) {
        shop.expectRead(input);
        if (i >= once && input.count != Step.ROWS) {
          shop.keep(input);
        }
      }
    }
    int[] columns = placeColumns(targets.columnCount());
    // Taken before any array is released, since these are filled only once.
    int[] rowArrays = new int[rowResults.length];
    for (int i = 0; i < rowResults.length; i++) {
      Family family = families.of(rowResults[i]);
      if (family != null) {
        shop.keep(family);
      }
      rowArrays[i] =
          family != null && family.count == Step.ROWS ? NONE : shop.memory.take(Step.ROWS);
    }

    clear(targets.outputs(), once > 0 && stages.get(0).members.isEmpty());
    writeStages(stages.subList(0, once));
    for (Targets.Output output : shop.deliveries.remaining()) {
      shop.router.copy(output.nodes(), output.positions(), output.port().number());
    }
    for (int i = 0; i < rowResults.length; i++) {
      if (rowArrays[i] != NONE) {
        shop.broadcast(rowResults[i], rowArrays[i], shop.memory.blockRows());
      }
    }
    List<Step> onceSteps = List.copyOf(shop.steps);
    shop.steps.clear();

    writeStages(stages.subList(once, stages.size()));
    for (int i = 0; i < rowResults.length; i++) {
      rowArrays[i] = rowArrays[i] == NONE ? shop.places.array(rowResults[i]) : rowArrays[i];
    }
    int outputs = targets.rowOutputs().length;
    int rowCheck = rowResults.length > outputs ? rowArrays[outputs] : NONE;
    return new Program(
        onceSteps,
        List.copyOf(shop.steps),
        shop.memory,
        columns,
        Arrays.copyOf(rowArrays, outputs),
        rowCheck);
  }

  private int[] placeColumns(int count) {
    int[] columns = IntList.filled(count, NONE);
    for (Family family : families.all()) {
      if (family.kind == Family.Kind.COLUMN) {
        shop.keep(family);
        columns[graph.position(family.lanes[0])] = shop.arrayFor(family);
      }
    }
    return columns;
  }

  private void clear(List<Targets.Output> outputs, boolean inFirstStage) {
    for (Targets.Output output : outputs) {
      if (output.startsAsTemplate(graph)) {
        shop.router.copyConstants(output);
      } else if (output.nodes().length < output.length()) {
        opening.add(new Line.Clear(output.port().number()));
      }
    }
    if (!inFirstStage && !opening.isEmpty()) {
      writer.writeStraight(new Stage(), opening);
      opening.clear();
    }
  }

  private void writeStages(List<Stage> some) {
    for (int i = 0; i < some.size(); i++) {
      Stage stage = some.get(i);
      if (stage.members.isEmpty()) {
        writer.writeStraight(stage, opening);
        opening.clear();
      } else if (stage.members.get(0).runsInLoop()) {
        i += writeLoop(stage, i + 1 < some.size() ? some.get(i + 1) : new Stage()) ? 1 : 0;
      } else if (stage.members.get(0).kind == Family.Kind.BLOCK) {
        writer.writeBlock(stage.members.get(0));
      } else {
        writer.writeTotals(stage.members.get(0));
      }
      shop.endStage();
      for (Family input : inputsOf(stage)) {
        shop.finishRead(input);
      }
    }
  }

  /** Returns whether the loop took in the next stage as well. */
  private boolean writeLoop(Stage stage, Stage next) {
    Family following = next.members.isEmpty() ? null : next.members.get(0);
    LoopWriter loop = new LoopWriter(shop, stage.members, following);
    Set<Family> read = loop.absorbsNext() ? inputsOf(next) : Set.of();
    // A member that only the sum reads then needs no array.
    for (Family input : read) {
      if (stage.members.contains(input)) {
        shop.finishRead(input);
      }
    }
    loop.write(following);
    for (Family input : read) {
      if (!stage.members.contains(input)) {
        shop.finishRead(input);
      }
    }
    return loop.absorbsNext();
  }

  /** The families of earlier stages that a stage reads. */
  private Set<Family> inputsOf(Stage stage) {
    Set<Family> inputs = new LinkedHashSet<>();
    for (Family member : stage.members) {
      inputs.addAll(member.inputs);
    }
    for (Family member : stage.members) {
      inputs.remove(member);
    }
    IntList read = new IntList();
    for (int i = 0; i < stage.scalars.size(); i++) {
      read.addAll(graph.operands(stage.scalars.get(i)));
    }
    for (Stage.Store store : stage.stores) {
      read.add(store.node());
    }
    for (int i = 0; i < read.size(); i++) {
      Family family = families.of(read.get(i));
      if (family != null) {
        inputs.add(family);
      }
    }
    return inputs;
  }
}
