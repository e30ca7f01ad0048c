package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.WrittenOut;
import io.github.dualjit.derive.Pinning;
import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.LogSumExp;
import io.github.dualjit.graph.Port;
import io.github.dualjit.graph.TreeLoader;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Heap;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.WriteOut;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the graph of a model, knowing where its inputs come from.
 *
 * @param perRow for a batch, the inputs that come as columns
 * @param sharedOnly whether to differentiate by the other variables alone
 */
record ModelLoader(WrittenOut model, List<String> perRow, boolean sharedOnly) {
  private static final long NODES_FOR_EACH_NAME = 18;

  /** The least that an input takes while it is loaded: its name, its node, and their map entry. */
  private static final long INPUT_BYTES = 112;

  /**
   * What compiling a wide sweep takes for each node of the model. One of second order takes four
   * times that.
   */
  private static final long WIDE_SWEEP_BYTES = 750;

  private static final int MOST_EXPECTED = 20_000_000;

  /** A model as a graph, with the nodes of its outputs and of the variables to differentiate by. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Loaded(Builder builder, int[] values, int[] variables) {
    /** The nodes to differentiate. */
    int[] roots(Goal goal, boolean masked) {
      return goal.weighted() ? new int[] {Weights.sum(builder, values, 0, masked)} : values;
    }
  }

  /**
   * The model as a sweep of its definition sees it. Constants are folded as for the kernel, so the
   * two have the same structural zeros.
   */
  Loaded loadDefinition(Settings settings, Sweep sweep) {
    LogSumExp.Form form = LogSumExp.Form.of(sweep.order(), sweep.in(settings.arithmetic()));
    Loaded loaded = load(settings.arithmetic(), form, Budget.unlimited());
    if (!settings.isRescued()) {
      return loaded;
    }
    // Without room to widen, the guards leave NaN where the range would have mattered.
    long bytes = loaded.builder.graph().size() * WIDE_SWEEP_BYTES * sweep.order() * sweep.order();
    Builder wide =
        bytes > Heap.bytes() ? loaded.builder : loaded.builder.in(sweep.in(settings.arithmetic()));
    IntList order = new Walk(wide.graph()).from(loaded.values).order();
    Pinning pinning = new Pinning(wide, loaded.variables).copy(order);
    int[] pinned = new int[loaded.values.length];
    for (int i = 0; i < pinned.length; i++) {
      pinned[i] = pinning.of(loaded.values[i]);
    }
    return new Loaded(wide, pinned, loaded.variables);
  }

  ModelLoader(WrittenOut model) {
    this(model, List.of(), false);
  }

  /** Writes a model out, unless the heap could not hold its inputs. */
  static WrittenOut writeOut(Binding binding, Caps caps) {
    if (binding.script() != null && binding.hasShape()) {
      requireRoom(binding.variableCount());
    }
    WrittenOut model = binding.writeOut(caps);
    requireRoom((long) model.variables().size() + model.parameters().size());
    return model;
  }

  private static void requireRoom(long inputs) {
    if (inputs * INPUT_BYTES > Heap.bytes()) {
      throw Heap.refusal(
          "written out, the model has " + inputs + " inputs or more",
          inputs * INPUT_BYTES,
          WriteOut.MEND);
    }
  }

  /** The names among these that do not come as columns. */
  List<String> shared(List<String> inputs) {
    List<String> names = new ArrayList<>(inputs);
    names.removeAll(columns().keySet());
    return names;
  }

  int variableCount() {
    return sharedOnly ? shared(model.variables()).size() : model.variables().size();
  }

  private Map<String, Integer> columns() {
    Map<String, Integer> columns = new HashMap<>();
    for (String name : perRow) {
      columns.put(name, columns.size());
    }
    return columns;
  }

  /** Builds the graph, with the per-row inputs coming from the vector port. */
  Loaded load(Arithmetic arithmetic, LogSumExp.Form form, Budget budget) {
    int names = model.variables().size() + model.parameters().size();
    List<Node> trees = model.outputs();
    long written = names;
    for (Node output : trees) {
      written += output.treeSize();
    }
    // A guess with room for a gradient, since growing a huge graph costs as much as filling it.
    long expected = Math.min(written + written / 4, NODES_FOR_EACH_NAME * names);
    Graph graph =
        new Graph(budget, (int) Math.min(expected, Math.min(budget.nodeLimit(), MOST_EXPECTED)));
    Builder builder = new Builder(graph, arithmetic);
    builder.use(form);
    Map<String, Integer> inputs = new HashMap<>(2 * names);
    int[] variables = declare(model.variables(), Port.POINT, graph, inputs);
    declare(model.parameters(), Port.PARAMETERS, graph, inputs);

    TreeLoader treeLoader = new TreeLoader(builder, inputs, trees);
    int[] values = new int[trees.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = treeLoader.load(trees.get(i));
    }
    builder.chooseForms(!perRow.isEmpty());
    return new Loaded(builder, values, variables);
  }

  private int[] declare(
      List<String> declared, Port port, Graph graph, Map<String, Integer> inputs) {
    Map<String, Integer> columns = columns();
    IntList differentiated = new IntList();
    int position = 0;
    for (String input : declared) {
      Integer column = columns.get(input);
      int node = column == null ? graph.input(port, position++) : graph.input(Port.VECTOR, column);
      inputs.put(input, node);
      if (column == null || !sharedOnly) {
        differentiated.add(node);
      }
    }
    return differentiated.toArray();
  }
}
