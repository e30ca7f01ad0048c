package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.BoundRoutine;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.runtime.Plan;
import io.github.dualjit.runtime.Planner;
import java.util.concurrent.Executor;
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
    return Signature.base(code.asked, planner.plan(inputs, Plan.awaitingSizes(planner)), inputs);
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
    Signature.checkPossible(code.asked, variables, outputs);
    Assembler.Assembled flat = code.writesOut ? writeOut(binding) : null;
    boolean isSame = inputs != null && inputs.binding().shape().equals(binding.shape());
    SparseBinding pattern = isSame || !goal.sparse() ? sparse : new SparseBinding(code, binding);
    Signature signature =
        code.asked.sparse()
            ? signature(code, binding, pattern)
            : new Signature(goal.first() == null ? goal : code.asked, variables, outputs, null);
    Evaluator evaluator = null;
    if (binding.hasArrays() && flat != null) {
      BoundRoutine values = new BoundSweeps(code, binding, next.executor()).bind(Sweep.VALUES);
      evaluator = new WithOwnValues(flat.kernel(), values, !goal.listsValues());
    } else if (binding.hasArrays()) {
      evaluator = evaluator(code, binding, pattern, next.executor());
    }
    return Plan.ofData(
        signature.arguments(),
        signature.layout(),
        evaluator,
        new StructuredPlanner(code, next, pattern));
  }

  private static Signature signature(
      StructuredCode code, Binding binding, @Nullable SparseBinding sparse) {
    return new Signature(
        code.goal,
        binding.variableCount(),
        binding.outputCount(),
        sparse == null ? null : sparse.plan.pattern);
  }

  /** Runs the code's routines on a binding that has all its arrays. */
  static Evaluator evaluator(
      StructuredCode code,
      Binding binding,
      @Nullable SparseBinding sparse,
      @Nullable Executor executor) {
    BoundSweeps sweeps = new BoundSweeps(code, binding, executor);
    if (sparse == null) {
      return sweeps.evaluator(signature(code, binding, null));
    }
    Evaluator entries = sweeps.evaluator(signature(code, binding, sparse), sparse);
    return code.asked.sparse()
        ? entries
        : new Densified(entries, sparse.plan.pattern, code.goal.second() != null, sweeps.single);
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
