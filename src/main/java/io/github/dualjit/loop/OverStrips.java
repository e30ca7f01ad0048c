package io.github.dualjit.loop;

import io.github.dualjit.program.Line.Order;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.List;

/** A loop over the strips of another, which carries that one's sums and carries between them. */
final class OverStrips {
  /** The other loop, over one strip. Its results are leaves of their own. */
  final Loop strip;

  private final Loop whole;
  private final Range over;

  OverStrips(Values values, Loop loop, int width) {
    whole = loop;
    Wholes wholes = values.wholes;
    Range range = loop.range();
    Range strips = values.newRange(wholes.of(0), wholes.divideUp(values.count(range), width));
    over = range.descends() ? strips.in(Order.DESCENDING) : strips;
    int number = wholes.is(strips.to(), 1) ? wholes.of(0) : over.index();
    int start = wholes.add(range.from(), wholes.multiply(number, wholes.of(width)));
    int[] entering = Commands.results(loop);
    int[] leaving = entering.clone();
    for (int i = 0; i < entering.length; i++) {
      entering[i] = values.newLike(entering[i]);
      leaving[i] = values.newLike(entering[i]);
    }
    strip =
        loop.over(start, wholes.min(range.to(), wholes.plus(start, width)))
            .between(entering, leaving);
  }

  /** Takes what runs one strip, and the nodes for that one's results. */
  Loop around(List<Command> body, int[] results) {
    int[] initials = whole.initials();
    int[] totals = Commands.results(whole);
    int[] entering = strip.initials();
    List<Carry> carries = new ArrayList<>();
    for (int i = 0; i < totals.length; i++) {
      carries.add(new Carry(totals[i], initials[i], entering[i], results[i]));
    }
    return new Loop(over, body, List.of(), carries);
  }
}
