package io.github.dualjit.loop;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Lowering;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import java.util.BitSet;

/** Replaces the operations that stand for a formula, and rounds to an emulated format. */
public final class Expansion {
  private Expansion() {}

  public static Routine of(Routine routine) {
    BitSet inputs = new BitSet();
    for (Command command : Commands.all(routine.body())) {
      if (command instanceof Load load && !load.from().storage().isWhole()) {
        inputs.set(load.value(), load.from().storage().isInput());
      }
    }
    IntList order = Nodes.order(routine.graph(), new BitSet(), Commands.allUses(routine.body()));
    Lowering lowering = new Lowering(routine.values().builder, order, inputs);
    Rewriter rewriter =
        new Rewriter(routine.values(), false) {
          @Override
          protected int intercept(int node) {
            return lowering.of(new int[] {node})[0];
          }
        };
    return routine.with(rewriter.body(routine.body()));
  }
}
