package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.WrittenOut;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.runtime.Batch;
import io.github.dualjit.runtime.BatchPlan;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.PointWorkers;
import io.github.dualjit.runtime.RowWorkers;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a batch's three programs: for values, for all partials, and for the shared ones. */
final class BatchCompiler {
  private final Backends backends;
  private final Settings settings;
  private final List<String> perRow;

  BatchCompiler(Backends backends, List<String> perRow) {
    this.backends = backends;
    this.perRow = perRow;
    settings = backends.settings();
  }

  BatchKernel compile(Binding binding) {
    if (perRow.isEmpty()) {
      throw new IllegalArgumentException("perRow must name at least one input, but is empty");
    }
    Set<String> names = new HashSet<>();
    for (String name : perRow) {
      if (!names.add(name)) {
        throw new IllegalArgumentException("perRow names " + name + " twice");
      }
      if (binding.isDeclared()) {
        requireColumn(binding, name);
      }
    }
    BoundInputs inputs = BoundInputs.of(binding, names, settings.caps(), settings.isSingle());
    if (binding.isPlain()) {
      return new Batch(writtenOut(binding), null, inputs);
    }
    if (binding.script() != null && !binding.isDeclared() && binding.freeInputs() == null) {
      return compile(binding.writtenOut(settings.caps()));
    }
    PointPlanner planner = new PointPlanner(binding);
    return new Batch(planner.plan(binding), planner, inputs);
  }

  /** It goes by the declarations, since the columns are located only once the data is bound. */
  private static void requireColumn(Binding binding, String name) {
    Declare input = binding.declarations().get(Names.stem(Names.requireValid(name)));
    String fault;
    if (input == null) {
      Set<String> known = binding.declarations().keySet();
      fault = "the model's inputs are " + Names.list(known) + Names.suggestion(name, known);
    } else if (input.role() == Role.INDEX || input.role() == Role.SIZE) {
      fault =
          "that is whole-number data, which cannot change from row to row; declare it a param if"
              + " it is only used as a number, or else loop over the rows in the model";
    } else if (input.role() == Role.PARAM && !input.dimensions().isEmpty()) {
      fault =
          "a param array is the same for all rows; declare a param of one number for each column,"
              + " or loop over the rows in the model";
    } else if (!binding.hasReal(name)) {
      fault =
          input.dimensions().isEmpty()
              ? Names.quote(input.name()) + " is one number; name it without a subscript"
              : "a column is one number for each row; name an entry that the array has, as in "
                  + Names.entry(input.name(), new int[input.dimensions().size()]);
    } else {
      return;
    }
    throw new IllegalArgumentException("perRow names " + name + ", but " + fault);
  }

  /** For each column the position of its variable, or the complement of its parameter's. */
  private int[] locate(Binding binding) {
    List<String> inputs = new ArrayList<>(binding.variableNames());
    inputs.addAll(binding.parameterNames());
    Map<String, Integer> positions = new HashMap<>();
    for (String input : inputs) {
      int position = positions.size();
      positions.put(
          input,
          position < binding.variableCount() ? position : ~(position - binding.variableCount()));
    }
    int[] columns = new int[perRow.size()];
    for (int c = 0; c < columns.length; c++) {
      Integer position = positions.get(perRow.get(c));
      if (position == null) {
        throw new IllegalArgumentException(
            ("perRow names " + perRow.get(c) + ", but the model's inputs are ")
                + (inputs.size() <= 20 ? inputs : inputs.subList(0, 20) + " and more"));
      }
      columns[c] = position;
    }
    return columns;
  }

  private BatchPlan writtenOut(Binding binding) {
    locate(binding);
    WrittenOut model = ModelLoader.writeOut(binding, settings.caps());
    int outputs = model.outputs().size();
    ModelLoader byAll = new ModelLoader(model, perRow, false);
    ModelLoader byShared = new ModelLoader(model, perRow, true);
    Goal goal = outputs == 1 ? Goal.GRADIENT : Goal.JACOBIAN;
    RowWorkers values = new Compilation(backends, byAll, Goal.values(outputs)).rows();
    RowWorkers partials = new Compilation(backends, byAll, goal).rows();
    boolean isSame = byShared.variableCount() == byAll.variableCount();
    return plan(
        values, partials, isSame ? partials : new Compilation(backends, byShared, goal).rows());
  }

  private BatchPlan plan(RowWorkers values, RowWorkers partials, RowWorkers sharedPartials) {
    return new BatchPlan(
        values, partials, sharedPartials, perRow, settings.isMasked(), settings.arithmetic());
  }

  private static Evaluator evaluator(StructuredCode code, Binding binding) {
    return StructuredPlanner.evaluator(
        code, binding, code.goal.sparse() ? new SparseBinding(code, binding) : null, null);
  }

  /** Binds a script's own routines, which then run once for each row. */
  private final class PointPlanner implements BatchPlan.Maker {
    private final StructuredCode values;
    private final StructuredCode jacobian;

    PointPlanner(Binding binding) {
      values = new StructuredCode(backends, binding, Goal.LISTED_VALUES, false);
      jacobian = new StructuredCode(backends, binding, Goal.JACOBIAN, false);
    }

    @Override
    public @Nullable BatchPlan plan(Binding binding) {
      if (!binding.hasArrays()) {
        return null;
      }
      int variables = binding.variableCount();
      int outputs = binding.outputCount();
      Signature.checkPossible(Goal.JACOBIAN, variables, outputs);
      int[] columns = locate(binding);
      BitSet shared = new BitSet();
      shared.set(0, variables);
      int[] all = shared.stream().toArray();
      for (int position : columns) {
        if (position >= 0) {
          shared.clear(position);
        }
      }
      PointWorkers.Inputs inputs =
          new PointWorkers.Inputs(
              columns, shared.stream().toArray(), variables, binding.parameterNames().size());
      Evaluator partials = evaluator(jacobian, binding);
      boolean single = settings.isSingle();
      return BatchCompiler.this.plan(
          new PointWorkers(evaluator(values, binding), inputs, new int[0], outputs, single),
          new PointWorkers(partials, inputs, all, outputs, single),
          new PointWorkers(partials, inputs, inputs.shared(), outputs, single));
    }
  }
}
