package io.github.dualjit.program;

import static io.github.dualjit.graph.Graph.NONE;
import static io.github.dualjit.program.Address.fixed;
import static io.github.dualjit.program.Element.INT;
import static io.github.dualjit.program.Element.REAL;
import static io.github.dualjit.program.Frame.A;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.kernel.Backend;
import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.WholeOps;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProgramVerifierTest {
  // Every step here begins with these three lines.
  private static final int HALF = 0;
  private static final int ZERO = 1;
  private static final int TEN = 2;

  private static final Line LOOP = new Line.Loop(ZERO, TEN, Line.Order.ASCENDING);
  private static final Line INDEPENDENT = new Line.Loop(ZERO, TEN, Line.Order.INDEPENDENT);
  private static final Line IF = new Line.If(HALF);
  private static final Line ELSE = new Line.Else();
  private static final Line END = new Line.End();
  private static final Op EXP = Ops.named("exp").inLoops();

  private static List<Step> program(Line... lines) {
    Stream<Line> first = Stream.of(new Line.Constant(0.5), new Line.Whole(0), new Line.Whole(10));
    return List.of(new Step(Stream.concat(first, Stream.of(lines)).toList()));
  }

  private static void assertRejected(String fault, Line... lines) {
    String message =
        assertThrows(IllegalStateException.class, () -> ProgramVerifier.verify(program(lines)))
            .getMessage();
    assertTrue(message.contains(fault), message);
  }

  private static Line negate(int line) {
    return new Line.Compute(Ops.NEGATE, line);
  }

  @Test
  void controlMustBalance() {
    assertRejected("step 0, line 3 (for %1 until %2 ascending): it has no End", LOOP);
    assertRejected("nothing is open", END);
    assertRejected("no If is open", LOOP, ELSE, END);
    assertRejected("no If is open", IF, ELSE, ELSE, END);
  }

  @Test
  void linesNameOnlyValuesInScope() {
    assertRejected("does not precede", negate(3));
    assertRejected("does not precede", negate(NONE));
    assertRejected("has no value", new Line.Clear(A), negate(3));
    assertRejected("out of scope", IF, negate(HALF), ELSE, negate(4), END);
    assertRejected("out of scope", LOOP, END, new Line.Load(REAL, A, Address.of(3)));
    assertRejected("needs a variable", new Line.Read(HALF));
    assertRejected("a variable for a value", new Line.Variable(HALF), negate(3));
  }

  @Test
  void typesMustFit() {
    assertRejected("a whole number for a real", negate(TEN));
    assertRejected("a whole number for a real", new Line.Compute(WholeOps.SELECT, TEN, TEN, TEN));
    assertRejected(
        "a whole number for a real", new Line.Variable(TEN), new Line.Accumulate(3, TEN));
    assertRejected("a real for a whole number", new Line.Variable(TEN), new Line.Assign(3, HALF));
    assertRejected("a real for a whole number", new Line.Load(REAL, A, Address.of(HALF)));
    assertRejected("a real for a whole number", new Line.Store(INT, A, fixed(0), HALF));
    assertRejected("wrong number", new Line.Compute(Ops.ADD, HALF));
    assertRejected("no back end", new Line.Compute(Ops.SUM, HALF, HALF));
    assertRejected(
        "fit an int", new Line.Whole(1L << 31), new Line.Loop(ZERO, 3, Line.Order.ASCENDING), END);
  }

  @Test
  void arraysAndCallsAreUsedAsTheyMayBe() {
    Line call = new Line.Call(new Step(List.of(new Line.Clear(A))));
    assertRejected(
        "step 1, line 0 (clear a9): the array holds another",
        call,
        new Line.Load(INT, A, fixed(0)));
    assertRejected("calls the same step", call, call);
    assertRejected("no array of numbers", new Line.Clear(Program.REGISTERS));
    assertRejected("negative", new Line.Load(REAL, A, fixed(-1)));
    assertRejected("one of its arguments", new Line.Block(EXP, new int[] {A}, A, TEN));
    assertRejected("no whole-block form", new Line.Block(Ops.NEGATE, new int[] {0}, A, TEN));
  }

  @Test
  void anIndependentLoopIsStraightAndCarriesNothing() {
    Line load = new Line.Load(REAL, A, Address.of(3));
    assertRejected("cannot hold", INDEPENDENT, IF, END, END);
    assertRejected("cannot hold", new Line.Variable(HALF), INDEPENDENT, new Line.Read(3), END);
    assertRejected("has written", INDEPENDENT, storeAt(0), load, END);
    assertRejected("has written", INDEPENDENT, load, storeAt(9), END);
    assertRejected(
        "has written",
        INDEPENDENT,
        new Line.Load(REAL, A, fixed(0)),
        new Line.AddTo(A, fixed(0), 4),
        END);
    assertTrue(ProgramVerifier.verify(program(INDEPENDENT, load, storeAt(0), storeAt(10), END)));
  }

  private static Line storeAt(int offset) {
    return new Line.Store(REAL, A, new Address(offset, NONE, 1, 3), HALF);
  }

  @Test
  void bothBackEndsVerifyWhatTheyAreHanded() {
    for (Backend backend : Backend.values()) {
      assertThrows(IllegalStateException.class, () -> Frame.part(backend, program(LOOP), false));
    }
  }

  @Test
  void aListingHasOneIndentedLineForEach() {
    Step called = program(new Line.Clear(2), new Line.Block(EXP, new int[] {0}, A, TEN)).get(0);
    List<Step> steps =
        program(
            new Line.Variable(HALF),
            LOOP,
            new Line.Load(INT, A + 1, Address.of(4)),
            new Line.Load(REAL, 0, new Address(1, 5, 2, 4)),
            new Line.Compute(Ops.LESS, 6, HALF),
            new Line.If(7),
            new Line.Accumulate(3, 6),
            ELSE,
            new Line.Call(called),
            END,
            END,
            new Line.Reduce(Reduction.SUM, A, fixed(0), TEN),
            new Line.Store(REAL, Program.SCALARS, fixed(0), 14),
            new Line.Copy(A, fixed(1), 2, fixed(0), TEN));
    assertEquals(
        """
        step 0
          %0 = 0.5
          %1 = 0
          %2 = 10
          %3 = variable %0
          %4 = for %1 until %2 ascending
            %5 = int a10[%4]
            %6 = point[%5 + 2*%4 + 1]
            %7 = %6 < %0
            if %7
              %3 += %6
            else
              call step 1
            end
          end
          %14 = sum of %2 from a9[0]
          scalars[0] := %14
          copy %2 from a9[1] to first[0]
        called step 1
          %0 = 0.5
          %1 = 0
          %2 = 10
          clear first
          a9 := exp(point) for %2
        """,
        ProgramPrinter.print(steps));
  }
}
