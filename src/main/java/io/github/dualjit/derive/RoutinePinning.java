package io.github.dualjit.derive;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Companions;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Applies {@link Pinning} to a routine. Beside each moving number in memory lies its mark. */
public final class RoutinePinning extends Companions {
  private final Activity activity;
  private final Pinning pinning;

  private RoutinePinning(Routine model) {
    super(model.values());
    activity = Activity.of(model);
    pinning = new Pinning(values.builder, activity.leaves());
  }

  public static Routine of(Routine model) {
    return model.with(bodyOf(model));
  }

  /** Also for a part of a routine, which uses leaves from around it. */
  static List<Command> bodyOf(Routine model) {
    RoutinePinning pass = new RoutinePinning(model);
    for (Map.Entry<Integer, Integer> leaf : pass.findLeaves(model.body()).entrySet()) {
      pass.pinning.define(leaf.getKey(), leaf.getValue());
    }
    pass.pinning.copy(Nodes.order(model.graph(), new BitSet(), Commands.allUses(model.body())));
    return pass.body(model.body());
  }

  @Override
  protected boolean isAccompanied(Storage array) {
    return array.isScratch() && activity.of(array) != 0;
  }

  @Override
  protected boolean isAccompanied(int leaf) {
    return activity.of(leaf) != 0;
  }

  @Override
  protected int[] kept(int node) {
    return new int[] {pinning.of(node), pinning.mark(node)};
  }

  @Override
  protected int intercept(int node) {
    return pinning.of(node);
  }
}
