package io.github.dualjit.schedule;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Program;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Assembles a program from its stages. */
final class ProgramWriter {
  private final Graph graph;
  private final Families families;
  private final BufferAllocator buffers;
  private final StepWriter writer;
  private final List<Stage> stages;
  private final List<Line> opening = new ArrayList<>();

  ProgramWriter(Graph graph, LoopFusion fusion, BufferAllocator buffers) {
    this.graph = graph;
    this.buffers = buffers;
    families = buffers.families;
    writer = new StepWriter(graph, fusion, buffers);
    stages = fusion.finish();
  }

  Program write(Targets targets) {
    for (Stage stage : stages) {
      for (Family input : inputsOf(stage)) {
        buffers.expectRead(input);
      }
    }
    clear(targets.outputs(), !stages.isEmpty() && stages.get(0).members.isEmpty());
    writeStages(stages);
    for (Targets.Output output : buffers.destinations.remaining()) {
      if (output.nodes().length > 0) {
        buffers.copies().copy(output.nodes(), output.positions(), output.port().number());
      }
    }
    return new Program(List.copyOf(buffers.steps), buffers.memory.scratch());
  }

  private void clear(List<Targets.Output> outputs, boolean inFirstStage) {
    for (Targets.Output output : outputs) {
      if (output.startsAsTemplate(graph)) {
        buffers.copies().copyConstants(output);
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
      buffers.endStage();
      for (Family input : inputsOf(stage)) {
        buffers.finishRead(input);
      }
    }
  }

  /** Returns whether the loop took in the next stage as well. */
  private boolean writeLoop(Stage stage, Stage next) {
    Family following = next.members.isEmpty() ? null : next.members.get(0);
    LoopWriter loop = new LoopWriter(buffers, stage.members, following);
    Set<Family> read = loop.absorbsNext() ? inputsOf(next) : Set.of();
    // A member that only the sum reads then needs no array.
    for (Family input : read) {
      if (stage.members.contains(input)) {
        buffers.finishRead(input);
      }
    }
    loop.write(following);
    for (Family input : read) {
      if (!stage.members.contains(input)) {
        buffers.finishRead(input);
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
