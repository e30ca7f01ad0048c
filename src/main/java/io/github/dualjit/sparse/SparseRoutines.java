package io.github.dualjit.sparse;

import io.github.dualjit.derive.Activity;
import io.github.dualjit.derive.RoutineDerivative;
import io.github.dualjit.derive.RoutineReverse;
import io.github.dualjit.graph.Port;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A model's sparse Jacobian or Hessian, as far as it can be made without data. */
public final class SparseRoutines {
  /**
   * Leaves the outputs, or the gradient, in the first port, and adds the entries that need no
   * vertex into the second.
   */
  public final RoutineDerivative derivative;

  /** Fills the {@link #records} at binding. */
  public final Routine recording;

  public final Storage records;

  /** For each run of a site, the first of its entries. Binding fills it. */
  public final Storage places;

  /** The local derivatives that involve vertices, and then what is made of them. */
  public final Storage cells;

  final boolean isHessian;
  final Sites sites;

  final Slots slots;

  /**
   * A Hessian needs a model with one output.
   *
   * @param usesGuardedLoads whether a load's value may be used where its guard fails
   */
  public SparseRoutines(
      Routine given,
      boolean isHessian,
      boolean usesGuardedLoads,
      Strategy strategy,
      boolean masked) {
    this.isHessian = isHessian;
    Routine model = isHessian ? EarlyIndices.of(given) : given;
    Values values = model.values();
    slots = new Slots(model);
    Activity activity = Activity.of(model);
    LocalDerivatives local = new LocalDerivatives(values, slots, activity, strategy);
    SlotForward forward =
        new SlotForward(model, slots, activity, local, !isHessian, usesGuardedLoads);
    Routine routine = forward.routine;
    if (isHessian) {
      Map<List<Integer>, List<RoutineReverse.Sink>> sinks = new LinkedHashMap<>();
      routine = RoutineReverse.noting(routine, Port.FIRST_OUTPUT, sinks).routine();
      for (Map.Entry<List<Integer>, List<RoutineReverse.Sink>> body : sinks.entrySet()) {
        Body own = Objects.requireNonNull(forward.bodies.get(body.getKey()));
        own.curvatures.addAll(local.curvatures(body.getValue(), forward, own));
      }
      CurvatureMotion.apply(values, slots, forward.top);
    }
    sites = new Sites(values, slots, forward.top, isHessian);
    records = Storage.of("#records", Storage.Kind.WHOLE_SCRATCH, sites.records);
    places = Storage.of("#places", Storage.Kind.INDEX, sites.places);
    cells = Storage.of("#cells", Storage.Kind.SCRATCH, sites.cells);
    recording = Recording.of(forward, sites, records);
    Scattering scattering = new Scattering(forward, sites, places, cells, masked);
    derivative = new RoutineDerivative(scattering.apply(routine), true, 1, Set.of());
  }

  /** Whether some entries are left to an {@link Elimination}. */
  public boolean hasVertices() {
    return !sites.vertices.isEmpty();
  }

  /** Whether the entries have to start as zeros. If not, the routine returns a check on them. */
  public boolean accumulates() {
    return sites.accumulates;
  }
}
