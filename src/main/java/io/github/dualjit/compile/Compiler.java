package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Models;
import io.github.dualjit.bytecode.DualWriter;
import io.github.dualjit.bytecode.Emission;
import io.github.dualjit.bytecode.VectorApi;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.program.Program;
import io.github.dualjit.runtime.ArrayDual;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.DualKernels;
import io.github.dualjit.runtime.KernelBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes each kind of kernel, from a model's loops or from its written-out form. */
public final class Compiler {
  private static final int MOST_PARTIALS = 256;

  private final Settings settings;
  private final Backends backends;

  /** Adds each class that it writes to {@code classFiles}, if that is given. */
  public Compiler(Settings settings, Tuning tuning, @Nullable List<byte[]> classFiles) {
    this.settings = settings;
    boolean usesVectors = settings.backend() == Backend.VECTOR && VectorApi.isUsable();
    backends =
        new Backends(settings, tuning, new Emission(tuning.methodBytes(), usesVectors, classFiles));
  }

  /** Compiles a model only to say how that went. One that keeps its loops needs no data. */
  public static Report report(Settings settings, Model model, Goal goal) {
    List<byte[]> classFiles = new ArrayList<>();
    Compiler compiler = new Compiler(settings, Tuning.STANDARD, classFiles);
    Binding binding = compiler.compilable(Models.binding(model));
    if (compiler.keepsLoops(binding)) {
      StructuredCode code = new StructuredCode(compiler.backends, binding, goal, false);
      if (!code.writesOut) {
        return Report.of(code.routine(code.sweeps.get(0)), settings.isMasked(), classFiles);
      }
      classFiles.clear();
    }
    Compilation compilation = compiler.compile(binding, goal);
    return compilation.report(compilation.kernel(BoundInputs.NONE, true).program(), classFiles);
  }

  /** An emulated format adds written-out ranges pairwise, as its loops could not. */
  private boolean keepsLoops(Binding binding) {
    return binding.code() != null
        || (binding.script() != null
            && (binding.isDeclared() || binding.freeInputs() != null)
            && !(binding.isPlain() && settings.precision().rounder().isPresent()));
  }

  public ValueKernel value(Model model) {
    Binding binding = bindingOf(model);
    return (ValueKernel)
        kernel(
            model, keepsLoops(binding) ? Goal.LISTED_VALUES : Goal.values(binding.outputCount()));
  }

  /** A kernel that implements the interface that goes with the goal. */
  public KernelBase kernel(Model model, Goal goal) {
    Binding binding = bindingOf(model);
    return keepsLoops(binding)
        ? structured(binding, goal, false)
        : writtenOut(binding, goal).kernel();
  }

  private Binding compilable(Binding binding) {
    return keepsLoops(binding) || !binding.holdsRoot()
        ? binding
        : binding.asScriptOfTrees(settings.caps());
  }

  private Binding bindingOf(Model model) {
    Binding binding = compilable(Models.binding(Objects.requireNonNull(model, "model is null")));
    // What the model has bound was checked against its own limits.
    return binding.isDeclared() && binding.hasArrays()
        ? binding.with(Map.of(), settings.caps())
        : binding;
  }

  private BoundInputs inputsOf(Binding binding) {
    return BoundInputs.of(binding, Set.of(), settings.caps(), settings.isSingle());
  }

  private KernelBase structured(Binding binding, Goal goal, boolean isForDual) {
    if (binding.hasFixedOutputs()) {
      Signature.checkPossible(goal, 0, binding.outputCount());
    }
    return StructuredPlanner.kernel(
        new StructuredCode(backends, binding, goal, isForDual), inputsOf(binding));
  }

  private Compilation compile(Binding binding, Goal goal) {
    return new Compilation(
        backends, new ModelLoader(ModelLoader.writeOut(binding, settings.caps())), goal);
  }

  private Assembler.Assembled writtenOut(Binding binding, Goal goal) {
    return compile(binding, goal).kernel(inputsOf(binding), true);
  }

  public Dual dual(Model model, int partials) {
    if (partials < 0 || partials > MOST_PARTIALS) {
      throw new IllegalArgumentException(
          ("a dual has 0 to " + MOST_PARTIALS + " partials, but " + partials + " were asked for")
              + (partials < 0 ? "" : "; use gradient for more"));
    }
    Binding binding = bindingOf(model);
    int variables = binding.isPlain() ? binding.variableCount() : 0;
    if ((long) variables * partials > settings.limits().nodes()) {
      throw new IllegalArgumentException(
          (partials + " seeds for each of " + variables + " variables pass the limit of ")
              + (settings.limits().nodes() + " nodes (Limits.withNodes); use gradient"));
    }
    // Without seeds, more partials are structurally zero.
    boolean hasUnit = !binding.isPlain() || partials == variables;
    if (keepsLoops(binding)) {
      KernelBase unit = hasUnit ? structured(binding, Goal.GRADIENT, false) : null;
      return dual(
          new DualKernels(structured(binding, Goal.seeded(partials), true), unit, partials),
          null,
          null);
    }
    Assembler.Assembled seeded = writtenOut(binding, Goal.seeded(partials));
    Assembler.Assembled unit =
        partials == binding.variableCount() ? writtenOut(binding, Goal.GRADIENT) : null;
    DualKernels kernels =
        new DualKernels(seeded.kernel(), unit == null ? null : unit.kernel(), partials);
    return dual(kernels, seeded.program(), unit == null ? null : unit.program());
  }

  private Dual dual(DualKernels kernels, @Nullable Program seeded, @Nullable Program unit) {
    if (backends.interprets()) {
      return new ArrayDual(kernels);
    }
    Binding binding = kernels.seeded().binding();
    DualWriter.Shape shape =
        new DualWriter.Shape(
            seeded == null ? 0 : binding.variableCount(),
            kernels.partials(),
            !binding.parameterNames().isEmpty(),
            settings.isSingle());
    return DualWriter.dual(backends.emission(), shape, kernels, seeded, unit);
  }

  public BatchKernel batch(Model model, List<String> perRow) {
    return new BatchCompiler(backends, List.copyOf(perRow)).compile(bindingOf(model));
  }
}
