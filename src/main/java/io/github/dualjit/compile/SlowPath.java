package io.github.dualjit.compile;

import io.github.dualjit.derive.Derivatives;
import io.github.dualjit.derive.Differentiator;
import io.github.dualjit.derive.Seeds;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.tree.Node;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a kernel's definition: forward duals with a mask on each partial. Where those would be
 * far larger than the kernel, as for a long product, it sweeps back for a gradient, and otherwise
 * compiles one direction and loops over them.
 */
final class SlowPath implements Definition {
  /** A kernel that cost less than this gets its slow path at once, and never allocates for it. */
  private static final int EAGER_WORK = 1500;

  private static final int GRADIENT_FACTOR = 3;
  private static final int ALLOWANCE_FACTOR = 12;
  private static final int LEAST_ALLOWANCE = 50_000;

  private final Settings settings;
  private final Tuning tuning;
  private final Backends backends;
  private final ModelLoader loader;
  private final Signature signature;
  private final long allowance;
  private volatile @Nullable Definition compiled;

  /** Takes what the fast path cost to load and to differentiate. */
  SlowPath(Backends backends, ModelLoader loader, Signature signature, long work) {
    this.backends = backends;
    settings = backends.settings();
    tuning = backends.tuning();
    this.loader = loader;
    this.signature = signature;
    allowance = ALLOWANCE_FACTOR * work + LEAST_ALLOWANCE;
    if (work < EAGER_WORK) {
      compiled = compile();
    }
  }

  /** For trees whose fast path has not been built, and is taken to cost what a gradient does. */
  static SlowPath ofTrees(Backends backends, ModelLoader loader, Signature signature) {
    long nodes = 0;
    for (Node output : loader.model().outputs()) {
      nodes += output.treeSize();
    }
    return new SlowPath(
        backends,
        loader,
        signature,
        GRADIENT_FACTOR * Math.min(nodes, backends.settings().limits().nodes()));
  }

  @Override
  public void redo(Object x, Object v, Object a, Object b, Object parameters) {
    Definition known = compiled;
    (known != null ? known : compileOnce()).redo(x, v, a, b, parameters);
  }

  private synchronized Definition compileOnce() {
    Definition known = compiled;
    if (known == null) {
      known = compile();
      compiled = known;
    }
    return known;
  }

  private Definition compile() {
    Goal goal = signature.goal;
    Seeds first = Objects.requireNonNull(goal.first());
    Tuning.SlowPath choice = tuning.slowPath();
    boolean mayGoBack =
        goal.kind() == Goal.Kind.GRADIENT && loader.perRow().isEmpty() && settings.isMasked();
    boolean mustGoBack = mayGoBack && choice == Tuning.SlowPath.BACKWARD;
    if (!first.isUnit() || (choice != Tuning.SlowPath.BY_DIRECTION && !mustGoBack)) {
      KernelBase whole =
          forward(
              goal,
              signature,
              first.isUnit() ? allowance : Long.MAX_VALUE / 2,
              settings.isMasked());
      if (whole != null) {
        return new Whole(whole);
      }
    }
    boolean hasManyVariables = signature.variables > BackwardDefinition.FEW_VARIABLES;
    if (mustGoBack || (mayGoBack && hasManyVariables && choice != Tuning.SlowPath.BY_DIRECTION)) {
      ModelLoader.Loaded loaded = loader.load(settings.arithmetic(), Budget.unlimited());
      if (BackwardDefinition.suits(loaded.builder())) {
        Derivatives adjoint =
            new Differentiator(loaded.builder(), loaded.values(), loaded.variables(), first, null)
                .maskedAdjoint();
        KernelBase kernel = assemble(loaded, loaded.values(), adjoint, signature, false);
        return new BackwardGradient(kernel, this::byDirection, backends, signature.variables);
      }
    }
    return byDirection();
  }

  private DirectionLoop byDirection() {
    Goal goal = signature.goal;
    int given = goal.weighted() ? signature.outputs : loader.perRow().size();
    Seeds second = goal.second() == null ? null : new Seeds(1, given + signature.variables);
    Goal oneDirection = new Goal(goal.weighted(), false, new Seeds(1, given), second, false);
    // A zero seed stands for a structural zero only if it is masked.
    KernelBase probe =
        Objects.requireNonNull(forward(oneDirection, null, Long.MAX_VALUE / 2, true));
    return new DirectionLoop(probe, signature, given, settings.isSingle());
  }

  private @Nullable KernelBase forward(
      Goal goal, @Nullable Signature wanted, long most, boolean masked) {
    ModelLoader.Loaded loaded = loader.load(settings.arithmetic(), Budget.unlimited());
    int[] roots = loaded.roots(goal, masked);
    Differentiator differentiator =
        new Differentiator(
            loaded.builder(),
            roots,
            loaded.variables(),
            Objects.requireNonNull(goal.first()),
            goal.second());
    Derivatives derivatives = differentiator.definition(masked, most);
    if (derivatives == null) {
      return null;
    }
    Signature own =
        wanted != null
            ? wanted
            : new Signature(goal, signature.variables, signature.outputs, derivatives);
    return assemble(loaded, roots, derivatives, own, masked);
  }

  private KernelBase assemble(
      ModelLoader.Loaded loaded,
      int[] roots,
      Derivatives derivatives,
      Signature own,
      boolean masked) {
    Results results =
        new Results(loaded.builder(), loaded.values(), roots, derivatives, tuning, false);
    if (masked) {
      results.makeZerosPositive();
    }
    return new Assembler(backends, results, own.targets(results, derivatives, new int[0], false))
        .kernel(own, BoundInputs.NONE, Definition.NEVER_NEEDED)
        .kernel();
  }

  private record Whole(KernelBase kernel) implements Definition {
    @Override
    public void redo(Object x, Object v, Object a, Object b, Object parameters) {
      kernel.run(x, v, a, b, parameters);
    }
  }
}
