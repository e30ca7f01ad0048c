package io.github.dualjit.compile;

import io.github.dualjit.bytecode.DualWriter;
import io.github.dualjit.bytecode.Emission;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.runtime.ArrayDual;
import io.github.dualjit.runtime.Batch;
import io.github.dualjit.runtime.BatchPlan;
import io.github.dualjit.runtime.DualKernels;
import io.github.dualjit.runtime.Kernel;
import io.github.dualjit.runtime.RowProgram;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes each kind of kernel from one or more compilations. */
public final class Compiler {
  private static final int MOST_PARTIALS = 256;

  private final Settings settings;
  private final Tuning tuning;
  private final Emission emission;

  /** Adds each class that it writes to {@code classFiles}, if that is given. */
  public Compiler(Settings settings, Tuning tuning, @Nullable List<byte[]> classFiles) {
    this.settings = settings;
    this.tuning = tuning;
    emission = new Emission(tuning.methodBytes(), classFiles);
  }

  /** Compiles a model only to say how that went. */
  public static Report report(Settings settings, Model model, Goal goal) {
    List<byte[]> classFiles = new ArrayList<>();
    Compilation compilation =
        new Compiler(settings, Tuning.STANDARD, classFiles).compile(new ModelLoader(model), goal);
    return compilation.report(compilation.kernel().program(), classFiles);
  }

  /** A kernel that implements the interface that goes with the goal. */
  public Kernel kernel(Model model, Goal goal) {
    return compile(new ModelLoader(model), goal).kernel().kernel();
  }

  private Compilation compile(ModelLoader loader, Goal goal) {
    Objects.requireNonNull(loader.model(), "model is null");
    return new Compilation(settings, tuning, emission, loader, goal);
  }

  public Dual dual(Model model, int partials) {
    int variables = model.variables().size();
    if (partials < 0 || partials > MOST_PARTIALS) {
      throw new IllegalArgumentException(
          ("a dual has 0 to " + MOST_PARTIALS + " partials, but " + partials + " were asked for")
              + (partials < 0 ? "" : "; use gradient for more"));
    }
    if ((long) variables * partials > settings.limits().nodes()) {
      throw new IllegalArgumentException(
          (partials + " seeds for each of " + variables + " variables pass the limit of ")
              + (settings.limits().nodes() + " nodes (Limits.withNodes); use gradient"));
    }
    Assembler.Assembled seeded = compile(new ModelLoader(model), Goal.seeded(partials)).kernel();
    // Without seeds, more partials are structurally zero.
    Assembler.Assembled unit =
        partials == variables ? compile(new ModelLoader(model), Goal.GRADIENT).kernel() : null;
    DualKernels kernels = new DualKernels(seeded.kernel(), unit == null ? null : unit.kernel());
    if (settings.backend() == Backend.INTERPRETER) {
      return new ArrayDual(kernels);
    }
    DualWriter.Shape shape =
        new DualWriter.Shape(
            variables, partials, !model.parameters().isEmpty(), settings.isSingle());
    return DualWriter.dual(
        emission, shape, kernels, seeded.program(), unit == null ? null : unit.program());
  }

  public BatchKernel batch(Model model, List<String> names) {
    List<String> perRow = List.copyOf(names);
    checkBatch(model, perRow);
    ModelLoader byAll = new ModelLoader(model, perRow, false);
    ModelLoader byShared = new ModelLoader(model, perRow, true);
    Compilation values = compile(byAll, Goal.values(1));
    RowProgram partials = compile(byAll, Goal.GRADIENT).rows();
    RowProgram sharedPartials =
        byShared.variableCount() == byAll.variableCount()
            ? partials
            : compile(byShared, Goal.GRADIENT).rows();
    Arithmetic arithmetic = settings.arithmetic();
    BatchPlan plan =
        new BatchPlan(
            values.rows(),
            partials,
            sharedPartials,
            perRow,
            values.parameters(),
            settings.isMasked(),
            arithmetic);
    return new Batch(plan, plan.parameters().initial(), null);
  }

  private static void checkBatch(Model model, List<String> perRow) {
    if (model.outputs().size() != 1) {
      throw new IllegalArgumentException(
          "a batch needs a model with 1 output, but this one has " + model.outputs().size());
    }
    if (perRow.isEmpty()) {
      throw new IllegalArgumentException("perRow must name at least one input, but is empty");
    }
    List<String> inputs = new ArrayList<>();
    for (List<Variable> declared : List.of(model.variables(), model.parameters())) {
      for (Variable input : declared) {
        inputs.add(input.name());
      }
    }
    Set<String> known = new HashSet<>(inputs);
    Set<String> seen = new HashSet<>();
    for (String name : perRow) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            ("perRow names " + name + ", but the model's inputs are ")
                + (inputs.size() <= 20 ? inputs : inputs.subList(0, 20) + " and more"));
      }
      if (!seen.add(name)) {
        throw new IllegalArgumentException("perRow names " + name + " twice");
      }
    }
  }
}
