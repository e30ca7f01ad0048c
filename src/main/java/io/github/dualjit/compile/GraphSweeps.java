package io.github.dualjit.compile;

import io.github.dualjit.derive.Derivatives;
import io.github.dualjit.derive.Differentiator;
import io.github.dualjit.derive.MaskedAdjoint;
import io.github.dualjit.derive.Seeds;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.runtime.KernelBase;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The masked sweeps over a written-out model. */
final class GraphSweeps implements MaskedSweeps {
  private final Backends backends;
  private final ModelLoader loader;
  private final Goal goal;
  private final SweepVector layout;
  private final boolean goesBack;
  private final long work;
  private final Map<Sweep, KernelBase> kernels = new HashMap<>();

  GraphSweeps(Backends backends, ModelLoader loader, Goal goal, SweepVector layout) {
    this.backends = backends;
    this.loader = loader;
    this.goal = goal;
    this.layout = layout;
    Builder model = load(Sweep.MASKED_TANGENT).builder();
    goesBack = MaskedSweeps.canGoBack(model);
    work = model.graph().size() + 1L;
  }

  private ModelLoader.Loaded load(Sweep sweep) {
    return loader.loadDefinition(backends.settings(), sweep);
  }

  @Override
  public boolean goesBack() {
    return goesBack;
  }

  @Override
  public long work() {
    return work;
  }

  @Override
  public void run(
      Sweep sweep, Object x, Object vector, Object spare, Object result, Object parameters) {
    boolean isSecond = sweep == Sweep.MASKED_CURVATURE;
    kernel(sweep).run(x, vector, isSecond ? spare : result, isSecond ? result : spare, parameters);
  }

  private synchronized KernelBase kernel(Sweep sweep) {
    KernelBase kernel = kernels.get(sweep);
    if (kernel == null) {
      kernel = compile(sweep);
      kernels.put(sweep, kernel);
    }
    return kernel;
  }

  private KernelBase compile(Sweep sweep) {
    ModelLoader.Loaded loaded = load(sweep);
    int[] roots = loaded.roots(goal, true);
    Seeds direction = new Seeds(1, layout.direction());
    Goal own;
    Derivatives derivatives;
    if (sweep == Sweep.MASKED_TANGENT || sweep == Sweep.MASKED_CURVATURE) {
      Seeds first = sweep == Sweep.MASKED_TANGENT ? direction : new Seeds(1, layout.probe());
      Seeds second = sweep == Sweep.MASKED_TANGENT ? null : direction;
      own = new Goal(false, false, first, second, false);
      derivatives =
          Objects.requireNonNull(
              new Differentiator(loaded.builder(), roots, loaded.variables(), first, second)
                  .definition(true, Long.MAX_VALUE / 2));
    } else {
      if (roots.length > 1) {
        roots = new int[] {Weights.sum(loaded.builder(), roots, layout.weights(), true)};
      }
      own = Goal.GRADIENT;
      derivatives =
          MaskedAdjoint.of(
              loaded.builder(),
              roots[0],
              loaded.variables(),
              sweep == Sweep.MASKED_ADJOINT ? null : direction,
              layout.choices());
    }
    Signature signature = Signature.of(own, layout.variables(), roots.length, derivatives);
    return SlowPath.assemble(backends, loaded, roots, derivatives, signature, false);
  }
}
