package io.github.dualjit.binding;

import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.TapeFull;
import io.github.dualjit.routine.TextArithmetic;
import java.util.List;

/** The numbers that a routine's {@link Size}s stand for under one binding. */
public final class Sizes {
  private final Skeleton skeleton;
  private final long[] values;

  /**
   * Finds them.
   *
   * @param routine one with the model's own loops, whose graph has all the sizes that are wanted
   */
  public Sizes(Routine routine, WholeData data, Shape shape, int variables) {
    List<Size> sizes = routine.values().sizes();
    skeleton = new Skeleton(routine, data);
    values = new long[sizes.size()];
    for (int i = 0; i < values.length; i++) {
      if (sizes.get(i) instanceof Size.Named named) {
        set(i, data.whole(named.name()));
      } else if (sizes.get(i) instanceof Size.Dimension dimension) {
        set(i, shape.dimensions(dimension.array())[dimension.dimension()]);
      } else if (sizes.get(i) instanceof Size.Variables) {
        set(i, variables);
      } else if (sizes.get(i) instanceof Size.Outputs) {
        set(i, shape.outputCount());
      } else if (sizes.get(i) instanceof Size.Capacity) {
        set(i, TapeFull.FIRST_CAPACITY);
      } else if (sizes.get(i) instanceof Size.Extent extent) {
        set(i, shape.extent(extent));
      }
    }
    skeleton.build();
    for (int i = 0; i < values.length; i++) {
      if (sizes.get(i) instanceof Size.Steps steps) {
        set(i, Census.steps(skeleton, steps.loop(), steps.within()));
      } else if (sizes.get(i) instanceof Size.LongestRun run) {
        set(i, Census.longestRun(skeleton, run.loop()));
      }
    }
  }

  private void set(int position, long value) {
    values[position] = value;
    skeleton.setSize(position, value);
  }

  /** By position. */
  public long[] values() {
    return values;
  }

  /** The value of a node that depends on sizes alone. */
  public long of(int node) {
    long value = skeleton.machine.run(skeleton.machine.plan(node));
    return WholeMachine.isRefused(value) ? TextArithmetic.LIMIT : value;
  }

  /** The steps of a loop at the top level, with those of all loops inside it. */
  public long work(int loop) {
    return Census.work(skeleton, loop);
  }
}
