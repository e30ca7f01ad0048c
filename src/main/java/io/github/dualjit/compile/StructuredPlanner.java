package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.runtime.Plan;
import io.github.dualjit.runtime.Planner;
import org.jspecify.annotations.Nullable;

/** Joins a script's code to a binding, and to the next one. */
final class StructuredPlanner implements Planner {
  private final StructuredCode code;
  private final @Nullable BoundInputs inputs;
  private final Assembler.@Nullable Assembled writtenOut;

  private StructuredPlanner(
      StructuredCode code, @Nullable BoundInputs inputs, Assembler.@Nullable Assembled writtenOut) {
    this.code = code;
    this.inputs = inputs;
    this.writtenOut = writtenOut;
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
    Assembler.Assembled flat = null;
    if (code.writesOut) {
      boolean isSame = inputs != null && inputs.binding().shape().equals(binding.shape());
      flat = isSame ? writtenOut : writeOut(binding);
    }
    Signature signature =
        flat != null ? flat.signature() : new Signature(goal, variables, outputs, null);
    Evaluator evaluator = null;
    if (binding.hasArrays()) {
      BoundSweeps sweeps = new BoundSweeps(code, binding, next.executor());
      evaluator =
          flat != null ? new WrittenOutEvaluator(flat.kernel(), sweeps, goal) : sweeps.evaluator();
    }
    return Plan.ofData(
        signature.arguments(),
        signature.layout(),
        evaluator,
        new StructuredPlanner(code, next, flat));
  }

  private Assembler.Assembled writeOut(Binding binding) {
    ModelLoader loader =
        new ModelLoader(ModelLoader.writeOut(binding, code.backends.settings().caps()));
    // The values of a routine stand, so that all the model's kernels agree on them.
    return new Compilation(code.backends, loader, code.goal)
        .kernel(BoundInputs.NONE, code.sweeps.isEmpty());
  }
}
