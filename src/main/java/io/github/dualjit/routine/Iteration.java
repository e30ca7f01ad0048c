package io.github.dualjit.routine;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.tree.Place;
import java.util.ArrayList;
import java.util.List;

/** Writes a loop that runs if a condition holds, and ends on its own numbers. */
final class Iteration {
  /** A number that each step hands on. */
  final class Carried {
    /** At the start of a step. */
    final Real now = leaf();

    /** After the loop. */
    final Real last = leaf();

    private final Real initial;

    private Carried(Real initial) {
      this.initial = initial;
    }

    void becomes(Real next) {
      carries.add(new Carry(last.node, initial.node, now.node, next.node));
    }
  }

  private final ScriptLoader loader;
  private final Values values;
  private final Range range;
  private final List<Carry> carries = new ArrayList<>();

  /** Opens the loop's body, until {@link #endWhen}. */
  Iteration(ScriptLoader loader, Real runs, int mostSteps, Place place) {
    this.loader = loader;
    values = loader.values;
    int none = values.wholes.of(0);
    Range all =
        Range.of(values.newWhole(), none, values.wholes.of(mostSteps), "", place).until(Graph.NONE);
    range =
        all.over(all.index(), none, values.wholes.select(runs.node, all.to(), none)).within(all);
    loader.open(range);
  }

  private Real leaf() {
    return new Real(values.builder, values.newReal());
  }

  Carried carry(Real initial) {
    return new Carried(initial);
  }

  /** The number of steps before this one. */
  Real step() {
    return new Real(values.builder, values.wholes.toReal(range.index()));
  }

  Real isStep(int step) {
    return new Real(values.builder, values.wholes.equal(range.index(), values.wholes.of(step)));
  }

  Real isBefore(int step) {
    return new Real(values.builder, values.wholes.less(range.index(), values.wholes.of(step)));
  }

  /** Makes a step the last in which the condition holds. */
  void endWhen(Real condition) {
    List<Command> body = loader.leave();
    loader.body.commands.add(
        new Command.Loop(range.until(condition.node), body, List.of(), carries));
  }
}
