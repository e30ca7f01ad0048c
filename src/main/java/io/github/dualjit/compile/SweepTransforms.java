package io.github.dualjit.compile;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.derive.Directions;
import io.github.dualjit.derive.RoutineDerivative;
import io.github.dualjit.derive.RoutineForward;
import io.github.dualjit.derive.RoutineReverse;
import io.github.dualjit.derive.StillSteps;
import io.github.dualjit.graph.Port;
import io.github.dualjit.loop.Pruning;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.Set;

/** Composes the forward and reverse transforms of a routine into each sweep that is not sparse. */
final class SweepTransforms {
  private SweepTransforms() {}

  static RoutineDerivative of(Routine model, Sweep sweep, boolean isWeighted) {
    // The places in the vector port, as in a SweepVector.
    Values values = model.values();
    int start = isWeighted ? values.newSize(new Size.Outputs()) : values.wholes.of(0);
    int variables = values.newSize(new Size.Variables());
    int probe = values.wholes.add(start, variables);
    int choices = values.wholes.add(probe, variables);
    Set<Storage> outputs = Set.of(model.outputs());
    return switch (sweep) {
      case VALUES -> new RoutineDerivative(model, false, 0, Set.of());
      case GRADIENT -> RoutineReverse.of(model, false, Port.FIRST_OUTPUT, false);
      case ADJOINT -> RoutineReverse.of(model, true, Port.SECOND_OUTPUT, false);
      case MASKED_ADJOINT -> RoutineReverse.masked(model, Port.SECOND_OUTPUT, choices);
      case MASKED_TANGENT_ADJOINT -> {
        Directions first = new PortDirections(model, outputs, start, Port.FIRST_OUTPUT);
        Routine moved = Pruning.of(StillSteps.skip(model, start));
        Routine tangent = RoutineForward.tangentsOf(RoutineForward.of(moved, first, true, true));
        RoutineDerivative back = RoutineReverse.masked(tangent, Port.SECOND_OUTPUT, choices);
        yield new RoutineDerivative(
            Pruning.withoutWrites(back.routine(), tangent.outputs()),
            false,
            back.masks(),
            back.written());
      }
      case SPARSE_JACOBIAN, SPARSE_HESSIAN -> throw new IllegalStateException("a sparse sweep");
      case TANGENT, PARTIALS, MASKED_TANGENT -> {
        int seeds = sweep == Sweep.PARTIALS ? NONE : start;
        Directions directions = new PortDirections(model, outputs, seeds, Port.SECOND_OUTPUT);
        yield RoutineForward.of(model, directions, sweep.isDefinition(), false);
      }
      case CURVATURE ->
          again(RoutineReverse.of(model, false, Port.FIRST_OUTPUT, true), start, false);
      case MASKED_CURVATURE -> {
        Directions first = new PortDirections(model, outputs, probe, Port.FIRST_OUTPUT);
        yield again(RoutineForward.of(model, first, true, true), start, true);
      }
    };
  }

  private static RoutineDerivative again(RoutineDerivative first, int seeds, boolean isMasked) {
    Routine routine = first.routine();
    Directions directions = new PortDirections(routine, first.written(), seeds, Port.SECOND_OUTPUT);
    RoutineDerivative second = RoutineForward.of(routine, directions, isMasked, false);
    return new RoutineDerivative(
        second.routine(),
        first.storesZeros() || second.storesZeros(),
        second.masks(),
        second.written());
  }
}
