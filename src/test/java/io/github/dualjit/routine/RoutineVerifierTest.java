package io.github.dualjit.routine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoutineVerifierTest {
  private final Builder builder =
      new Builder(new Graph(Budget.unlimited(), 0), Arithmetic.of(false, null));
  private final Values values = new Values(builder);
  private final int zero = values.wholes.of(0);
  private final int size = values.newSize(new Size.Named("n"));
  private final Storage x = Storage.view("x", Port.POINT.number(), zero, size);
  private final Storage outputs = Storage.view("outputs", Port.FIRST_OUTPUT.number(), zero, size);
  private final Access first = Access.of(outputs, zero);
  private final Range range = values.newRange(zero, size);
  private final int entry = values.newReal();
  private final Load load = new Load(entry, Access.of(x, range.index()));
  private final int hasSteps = values.wholes.less(zero, size);

  private Routine routine(Command... commands) {
    return new Routine(values, List.of(commands), outputs, List.of(x));
  }

  private void assertRejected(String fault, Command... commands) {
    String message =
        assertThrows(IllegalStateException.class, () -> RoutineVerifier.accepts(routine(commands)))
            .getMessage();
    assertEquals(fault + " in\n" + routine(commands), message);
  }

  @Test
  void aSoundRoutineIsAcceptedAndListed() {
    Sum sum =
        new Sum(values.newReal(), builder.zero(), builder.apply(Ops.MULTIPLY, entry, entry), true);
    Merge merge = new Merge(values.newReal(), sum.result(), builder.constant(1));
    Routine routine =
        routine(
            new Loop(range, List.of(load), List.of(sum), List.of()),
            values.branch(hasSteps, List.of(), List.of(), List.of(merge)),
            new Store(first, merge.result()));
    assertTrue(RoutineVerifier.accepts(routine));
    assertEquals(
        """
        v0 = 0.0
        for i1 from 0 until n
          v2 = x[i1]
          v3 = square(v2)
          v0 += v3
        end
        v4 = 0 < n
        if v4
          v5 = v0
        else
          v5 = 1.0
        end
        outputs[0] = v5
        """,
        routine.toString());
  }

  @Test
  void aLeafIsDefinedOnceAndSeenOnlyInItsScope() {
    String outside = "a leaf outside its scope";
    Load lone = new Load(entry, Access.of(x, zero));
    assertRejected(outside, load);
    assertRejected(outside, new Store(first, entry), lone);
    assertRejected(outside, Loop.of(range, List.of(load)), new Store(first, entry));
    assertRejected(
        outside,
        values.branch(hasSteps, List.of(lone), List.of(new Store(first, entry)), List.of()));
    Sum fromInside = new Sum(values.newReal(), entry, entry, true);
    assertRejected(outside, new Loop(range, List.of(load), List.of(fromInside), List.of()));
    assertRejected("a second definition of a leaf", lone, lone);
  }

  @Test
  void aMirrorMayNameTheValuesOfItsOrigin() {
    List<Command> back = List.of(new AddTo(first, entry));
    Loop origin = Loop.of(range, List.of(load));
    assertTrue(
        RoutineVerifier.accepts(
            routine(origin, Loop.of(range.mirror(values.newWhole(), range.to()), back))));
    assertRejected("a leaf outside its scope", origin, Loop.of(values.newRange(zero, size), back));
  }

  @Test
  void wholeAndRealNumbersAreKeptApart() {
    String confused = "a whole number and a real one confused";
    assertRejected(confused, new Store(first, size));
    assertRejected(confused, new Load(entry, Access.of(x, builder.zero())));
    assertRejected(confused, new Load(values.newWhole(), Access.of(x, zero)));
    assertRejected(confused, Loop.of(values.newRange(zero, builder.zero()), List.of()));
    Carry carry = new Carry(values.newReal(), builder.zero(), values.newReal(), size);
    assertRejected(confused, new Loop(range, List.of(), List.of(), List.of(carry)));
  }

  @Test
  void anAccessFitsItsArray() {
    assertRejected("a write to an input", new Store(Access.of(x, zero), builder.zero()));
    assertRejected("a wrong number of subscripts", new Load(entry, Access.of(x, zero, zero)));
    assertRejected("a guarded store", new Store(first.guardedBy(hasSteps), builder.zero()));
  }
}
