package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each family an array for as long as it is read, and assembles the program. */
final class ProgramWriter {
  private final Graph graph;
  private final Families families;
  private final Memory memory;
  private final Places places;
  private final StepWriter writer;
  private final List<Stage> stages;
  private final List<Step> steps = new ArrayList<>();
  private final Map<Family, Stage> lastReader = new HashMap<>();
  // Families whose arrays are never given to another.
  private final Set<Family> kept = new HashSet<>();

  ProgramWriter(Graph graph, Families families, Stager stager, Memory memory) {
    this.graph = graph;
    this.families = families;
    this.memory = memory;
    places = new Places(graph, families);
    writer = new StepWriter(graph, families, stager, memory, places, steps);
    stages = stager.finish();
  }

  /**
   * Writes the program.
   *
   * @param copied what the stages do not store of each output
   * @param once how many stages come before those of a batch's rows
   * @param rowResults the batch's outputs, and then its check if it has one
   */
  Program write(Targets targets, List<Targets.Output> copied, int once, int[] rowResults) {
    for (int i = 0; i < stages.size(); i++) {
      for (Family input : inputsOf(stages.get(i))) {
        lastReader.put(input, stages.get(i));
        if (i >= once && input.count != Step.ROWS) {
          kept.add(input);
        }
      }
    }
    List<Targets.Output> remaining = new ArrayList<>();
    for (Targets.Output output : copied) {
      remaining.add(computeInPlace(output));
      keep(output.nodes());
    }
    keep(rowResults);
    int[] columns = placeColumns(targets.columnCount());
    // Taken before any array is released, since these are filled only once.
    int[] rowArrays = new int[rowResults.length];
    for (int i = 0; i < rowResults.length; i++) {
      rowArrays[i] = isPerRow(rowResults[i]) ? NONE : memory.take(Step.ROWS);
    }

    clear(targets.outputs(), once > 0 && stages.get(0).members.isEmpty());
    writeStages(stages.subList(0, once));
    for (Targets.Output output : remaining) {
      writer.router().copy(output.nodes(), output.positions(), output.port().number());
    }
    for (int i = 0; i < rowResults.length; i++) {
      if (rowArrays[i] != NONE) {
        writer.broadcast(rowResults[i], rowArrays[i], memory.blockRows());
      }
    }
    List<Step> onceSteps = List.copyOf(steps);
    steps.clear();

    writeStages(stages.subList(once, stages.size()));
    for (int i = 0; i < rowResults.length; i++) {
      rowArrays[i] = rowArrays[i] == NONE ? places.array(rowResults[i]) : rowArrays[i];
    }
    int outputs = targets.rowOutputs().length;
    int rowCheck = rowResults.length > outputs ? rowArrays[outputs] : NONE;
    return new Program(
        onceSteps,
        List.copyOf(steps),
        memory,
        columns,
        Arrays.copyOf(rowArrays, outputs),
        rowCheck);
  }

  private boolean isPerRow(int node) {
    Family family = families.of(node);
    return family != null && family.count == Step.ROWS;
  }

  private void keep(int[] nodes) {
    for (int i = 0; i < nodes.length; i++) {
      Family family = families.of(nodes[i]);
      if (family != null && (i == 0 || !family.equals(families.of(nodes[i - 1])))) {
        kept.add(family);
      }
    }
  }

  private int[] placeColumns(int count) {
    int[] columns = IntList.filled(count, NONE);
    for (Family family : families.all()) {
      if (family.kind == Family.Kind.COLUMN) {
        places.put(family, memory.take(Step.ROWS));
        kept.add(family);
        columns[graph.position(family.lanes[0])] = places.array(family);
      }
    }
    return columns;
  }

  /** Lets the family that an output begins with use the caller's array. Returns what is left. */
  private Targets.Output computeInPlace(Targets.Output output) {
    int[] nodes = output.nodes();
    int[] positions = output.positions();
    Family first = nodes.length == 0 ? null : families.of(nodes[0]);
    if (first == null
        || places.has(first)
        || first.count > nodes.length
        || positions[first.count - 1] != first.count - 1
        || !Arrays.equals(nodes, 0, first.count, first.lanes, 0, first.count)) {
      return output;
    }
    places.put(first, output.port().number());
    return new Targets.Output(
        output.port(),
        output.length(),
        Arrays.copyOfRange(positions, first.count, nodes.length),
        Arrays.copyOfRange(nodes, first.count, nodes.length));
  }

  private void clear(List<Targets.Output> outputs, boolean inFirstStage) {
    for (Targets.Output output : outputs) {
      if (output.nodes().length < output.length()) {
        Line clear = new Line.Clear(output.port().number());
        if (inFirstStage) {
          writer.begin(clear);
        } else {
          steps.add(new Step.Straight(List.of(clear)));
        }
      }
    }
  }

  private void writeStages(List<Stage> some) {
    for (Stage stage : some) {
      Set<Family> stored = new HashSet<>();
      for (Family member : stage.members) {
        if (kept.contains(member) || lastReader.containsKey(member) || !member.runsInLoop()) {
          stored.add(member);
          if (!places.has(member)) {
            places.put(member, memory.take(member.count));
          }
        }
      }
      writer.write(stage, stored);
      for (Family input : inputsOf(stage)) {
        if (!kept.contains(input) && lastReader.remove(input, stage)) {
          memory.release(places.array(input));
        }
      }
    }
  }

  /** The families of earlier stages that a stage reads, perhaps with repeats. */
  private List<Family> inputsOf(Stage stage) {
    List<Family> inputs = new ArrayList<>();
    for (Family member : stage.members) {
      inputs.addAll(member.inputs);
    }
    inputs.removeAll(stage.members);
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
