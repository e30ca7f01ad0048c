package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.BoundRoutine;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.runtime.Plan;
import io.github.dualjit.runtime.Planner;
import org.jspecify.annotations.Nullable;

/** Joins a script's code to a binding, and to the next one. */
final class StructuredPlanner implements Planner {
  private final StructuredCode code;
  private final @Nullable BoundInputs inputs;
  private final @Nullable SparseBinding sparse;

  private StructuredPlanner(
      StructuredCode code, @Nullable BoundInputs inputs, @Nullable SparseBinding sparse) {
    this.code = code;
    this.inputs = inputs;
    this.sparse = sparse;
  }

  static KernelBase kernel(StructuredCode code, BoundInputs inputs) {
    StructuredPlanner planner = new StructuredPlanner(code, null, null);
    return Signature.base(code.goal, planner.plan(inputs, Plan.awaitingSizes(planner)), inputs);
  }

  @Override
  public Plan plan(BoundInputs next, Plan current) {
    Binding binding = next.binding();
    if (inputs != null && inputs.hasSameArrays(next)) {
      return current;
    }
    if (!binding.hasShape()) {
      return Plan.awaitingSizes(new StructuredPlanner(code, null, null));
    }
    int variables = binding.variableCount();
    int outputs = binding.outputCount();
    Goal goal = code.goal.first() == null ? Goal.values(outputs) : code.goal;
    Signature.checkPossible(goal, variables, outputs);
    Assembler.Assembled flat = code.writesOut ? writeOut(binding) : null;
    boolean isSame = inputs != null && inputs.binding().shape().equals(binding.shape());
    SparseBinding pattern = isSame || !goal.sparse() ? sparse : new SparseBinding(code, binding);
    Signature signature =
        new Signature(goal, variables, outputs, pattern == null ? null : pattern.plan.pattern);
    Evaluator evaluator = null;
    if (binding.hasArrays()) {
      BoundSweeps sweeps = new BoundSweeps(code, binding, next.executor());
      evaluator =
          flat != null
              ? new WithOwnValues(flat.kernel(), sweeps.bind(Sweep.VALUES), !goal.listsValues())
              : pattern != null
                  ? sweeps.evaluator(signature, pattern)
                  : sweeps.evaluator(signature);
    }
    return Plan.ofData(
        signature.arguments(),
        signature.layout(),
        evaluator,
        new StructuredPlanner(code, next, pattern));
  }

  private Assembler.Assembled writeOut(Binding binding) {
    ModelLoader loader =
        new ModelLoader(ModelLoader.writeOut(binding, code.backends.settings().caps()));
    return new Compilation(code.backends, loader, code.goal).kernel(BoundInputs.NONE, false);
  }

  /** The values of a routine stand, so that all the model's kernels agree on them. */
  private record WithOwnValues(KernelBase derivatives, BoundRoutine values, boolean returnsOutput)
      implements Evaluator {
    @Override
    public double run(Object x, Object v, Object a, Object b, Object parameters) {
      derivatives.run(x, v, a, b, parameters);
      return values.run(x, v, a, b, parameters, returnsOutput);
    }
  }
}
