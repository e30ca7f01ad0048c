package io.github.dualjit.compile;

import io.github.dualjit.derive.Derivatives;
import io.github.dualjit.derive.Differentiator;
import io.github.dualjit.derive.Pattern;
import io.github.dualjit.derive.Seeds;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.tree.Heap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a written-out kernel's definition when it is first needed: forward duals with a mask on
 * each partial. Where those would be far larger than the kernel, as for a long product, or might
 * not fit the heap, it uses masked sweeps.
 */
final class SlowPath implements Definition {
  private static final int ALLOWANCE_FACTOR = 12;
  private static final int LEAST_ALLOWANCE = 50_000;

  /** The heap that is asked for each unit of work, several times what one takes. */
  private static final int HEAP_FOR_WORK = 1600;

  private final Backends backends;
  private final ModelLoader loader;
  private final Signature signature;
  private final boolean trustsFinite;

  private final long allowance;
  private volatile @Nullable Definition compiled;

  /**
   * Takes what the fast path cost to load and to differentiate.
   *
   * @param trustsFinite whether a derivative that the fast path left finite is right
   */
  SlowPath(
      Backends backends, ModelLoader loader, Signature signature, long work, boolean trustsFinite) {
    this.backends = backends;
    this.loader = loader;
    this.signature = signature;
    this.trustsFinite = trustsFinite;
    allowance = Math.min(ALLOWANCE_FACTOR * work, Heap.bytes() / HEAP_FOR_WORK) + LEAST_ALLOWANCE;
  }

  @Override
  public void redo(Object x, Object v, Object a, Object b, Object parameters) {
    // Checks differ in what else fails them, and that must not change a bit.
    if (trustsFinite
        && Reals.areFinite(a, Reals.length(a))
        && Reals.areFinite(b, Reals.length(b))) {
      return;
    }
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
    boolean isUnit = Objects.requireNonNull(goal.first()).isUnit();
    Tuning.SlowPath choice = backends.tuning().slowPath();
    if (!isUnit || (choice != Tuning.SlowPath.BY_DIRECTION && choice != Tuning.SlowPath.BACKWARD)) {
      KernelBase whole = whole(isUnit ? allowance : Long.MAX_VALUE / 2);
      if (whole != null) {
        return new Whole(whole);
      }
    }
    int given = goal.weighted() ? signature.outputs : loader.perRow().size();
    SweepVector layout = new SweepVector(given, signature.variables, goal.roots(signature.outputs));
    Definition swept =
        new SweptDefinition(
            new GraphSweeps(backends, loader, goal, layout), backends, signature, given);
    return trustsFinite ? swept : new Afresh(swept, signature);
  }

  private @Nullable KernelBase whole(long most) {
    Goal goal = signature.goal;
    boolean masked = backends.settings().isMasked();
    Sweep sweep = goal.second() == null ? Sweep.MASKED_TANGENT : Sweep.MASKED_CURVATURE;
    ModelLoader.Loaded loaded = loader.loadDefinition(backends.settings(), sweep);
    int[] roots = loaded.roots(goal, masked);
    Seeds first = Objects.requireNonNull(goal.first());
    Derivatives derivatives =
        new Differentiator(loaded.builder(), roots, loaded.variables(), first, goal.second())
            .definition(masked, most);
    return derivatives == null
        ? null
        : assemble(backends, loaded, roots, derivatives, signature, masked);
  }

  /** A kernel that writes only derivatives, and has no check. */
  static KernelBase assemble(
      Backends backends,
      ModelLoader.Loaded loaded,
      int[] roots,
      Derivatives derivatives,
      Signature own,
      boolean signsZeros) {
    Results results =
        new Results(
            loaded.builder(), loaded.values(), roots, derivatives, backends.tuning(), false);
    if (signsZeros) {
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

  /** Has every derivative redone that is not structurally zero. */
  private record Afresh(Definition swept, Signature signature) implements Definition {
    @Override
    public void redo(Object x, Object v, Object a, Object b, Object parameters) {
      Goal goal = signature.goal;
      Object last = goal.listsValues() || goal.second() != null ? b : a;
      if (goal.second() != null) {
        Reals.fill(a, Double.NaN);
      }
      Reals.clear(last);
      Pattern structure = signature.structure;
      for (int row = 0; row < structure.rowCount(); row++) {
        for (int entry = structure.start(row); entry < structure.start(row + 1); entry++) {
          Reals.set(last, signature.layout().entry(row, structure.column(entry)), Double.NaN);
        }
      }
      swept.redo(x, v, a, b, parameters);
    }
  }
}
