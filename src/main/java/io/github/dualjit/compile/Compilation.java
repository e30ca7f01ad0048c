package io.github.dualjit.compile;

import io.github.dualjit.graph.Budget;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.program.Program;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.RowWorkers;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One written-out model and one goal. Derivatives that {@code AUTO} chose can pass the limit in a
 * later stage, where the other strategy's, or the same in a graph of their own, would not. So each
 * strategy is then tried alone.
 */
final class Compilation {
  private final Backends backends;
  private final ModelLoader loader;
  private final Goal goal;
  private final List<Strategy> strategies;
  private @Nullable GraphCompilation finished;

  Compilation(Backends backends, ModelLoader loader, Goal goal) {
    this.backends = backends;
    this.loader = loader;
    this.goal = goal;
    Signature.checkPossible(goal, loader.variableCount(), loader.model().outputs().size());
    Strategy asked = backends.settings().strategy();
    strategies =
        asked == Strategy.AUTO && goal.first() != null && goal.first().isUnit()
            ? List.of(asked, Strategy.REVERSE, Strategy.FORWARD)
            : List.of(asked);
  }

  /** Unless it is made {@code withValues}, the kernel writes only derivatives. */
  Assembler.Assembled kernel(BoundInputs inputs, boolean withValues) {
    return (Assembler.Assembled) firstThatFits(inputs, withValues);
  }

  /** A batch's program, whose results are each output's value and then its partials. */
  RowWorkers rows() {
    return (RowWorkers) firstThatFits(null, true);
  }

  /** Describes the kernel that has been made. */
  Report report(Program program, List<byte[]> classFiles) {
    return Objects.requireNonNull(finished).report(program, classFiles);
  }

  private Object firstThatFits(@Nullable BoundInputs inputs, boolean withValues) {
    List<byte[]> classFiles = backends.emission().copies();
    int written = classFiles == null ? 0 : classFiles.size();
    for (Strategy strategy : strategies) {
      try {
        return compile(strategy, inputs, withValues);
      } catch (GraphCompilation.LateExcess | Budget.TooLarge e) {
        // While it differentiates, AUTO has tried both strategies already.
        if (strategy == Strategy.AUTO && e instanceof Budget.TooLarge) {
          break;
        }
        if (classFiles != null) {
          classFiles.subList(written, classFiles.size()).clear();
        }
      }
    }
    throw new IllegalArgumentException(
        new Budget.TooLarge(backends.settings().limits().nodes()).getMessage());
  }

  /** Without inputs, makes a batch's program. */
  private Object compile(Strategy strategy, @Nullable BoundInputs inputs, boolean withValues) {
    GraphCompilation one = new GraphCompilation(backends, loader, goal, strategy);
    Object made = inputs == null ? one.rows() : one.kernel(inputs, withValues);
    finished = one;
    return made;
  }
}
