package io.github.dualjit.sparse;

import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.List;

/** Has every sum and carry start from a constant, as in text, since slots follow no others. */
public final class ConstantStarts extends Rewriter {
  private ConstantStarts(Values values) {
    super(values, false);
  }

  public static Routine of(Routine routine) {
    return routine.with(new ConstantStarts(routine.values()).body(routine.body()));
  }

  @Override
  public Loop loop(Loop given) {
    Range range = given.range();
    int isFirst = values.wholes.equal(range.index(), node(range.from()));
    int runs = values.wholes.less(node(range.from()), node(range.to()));
    int zero = values.builder.zero();
    List<Carry> carries = new ArrayList<>();
    for (Carry carry : given.carries()) {
      int initial = node(carry.initial());
      if (graph.isWhole(initial) || graph.isConstant(initial)) {
        carries.add(carry);
      } else {
        Carry own = new Carry(values.newReal(), zero, values.newReal(), carry.next());
        replace(carry.current(), values.builder.apply(Ops.WHERE, isFirst, initial, own.current()));
        replace(carry.result(), values.builder.apply(Ops.WHERE, runs, own.result(), initial));
        carries.add(own);
      }
    }
    return super.loop(new Loop(range, given.body(), given.sums(), carries));
  }
}
