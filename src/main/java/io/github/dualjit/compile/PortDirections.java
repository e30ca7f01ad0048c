package io.github.dualjit.compile;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.derive.Directions;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Wholes;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The directions of a forward sweep whose seeds and results are in a kernel's ports. */
final class PortDirections implements Directions {
  private final Routine routine;
  private final Set<Storage> wanted;
  private final int seedOffset;
  private final Port resultPort;
  private final Map<Storage, Storage> shadows = new HashMap<>();

  /**
   * Prepares the derivatives of some views.
   *
   * @param seedOffset the node for where the one direction starts in the vector port; none gives
   *     each variable, which has to be a scalar, a direction of its own
   */
  PortDirections(Routine routine, Set<Storage> wanted, int seedOffset, Port resultPort) {
    this.routine = routine;
    this.wanted = wanted;
    this.seedOffset = seedOffset;
    this.resultPort = resultPort;
  }

  @Override
  public int count() {
    return seedOffset == NONE ? routine.variables().size() : 1;
  }

  @Override
  public Map<Storage, Long> inputs() {
    Map<Storage, Long> inputs = new HashMap<>();
    for (Storage variable : routine.variables()) {
      inputs.put(variable, seedOffset == NONE ? 1L << inputs.size() : 1L);
    }
    return inputs;
  }

  @Override
  public @Nullable Access seed(Access input, int direction) {
    return seedOffset == NONE ? null : input.in(shadow(input.storage(), Port.VECTOR, seedOffset));
  }

  @Override
  public Set<Storage> wanted() {
    return wanted;
  }

  @Override
  public Access result(Access access, int direction) {
    Wholes wholes = routine.values().wholes;
    Access result = access.in(shadow(access.storage(), resultPort, wholes.of(0)));
    return seedOffset != NONE
        ? result
        : result.at(
            wholes.plus(wholes.multiply(access.subscripts()[0], wholes.of(count())), direction));
  }

  private Storage shadow(Storage view, Port port, int offset) {
    if (!shadows.containsKey(view)) {
      shadows.put(
          view, view.shadow(".", port.number(), routine.values().wholes.add(view.offset, offset)));
    }
    return shadows.get(view);
  }
}
