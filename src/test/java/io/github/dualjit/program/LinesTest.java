package io.github.dualjit.program;

import static io.github.dualjit.graph.Graph.NONE;
import static io.github.dualjit.program.Address.fixed;
import static io.github.dualjit.program.Frame.A;
import static io.github.dualjit.program.Frame.OUT;
import static io.github.dualjit.program.Frame.POINT;
import static io.github.dualjit.program.Line.Order.ASCENDING;
import static io.github.dualjit.program.Line.Order.DESCENDING;
import static io.github.dualjit.program.Line.Order.INDEPENDENT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.github.dualjit.bytecode.Emission;
import io.github.dualjit.bytecode.KernelWriter;
import io.github.dualjit.bytecode.MethodTooLong;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.WholeOps;
import io.github.dualjit.runtime.Part;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.util.TraceClassVisitor;

/** What lines mean, against values worked out by hand. */
class LinesTest {
  private final Listing step = new Listing();

  @ParameterizedTest
  @EnumSource
  void loopsNestAndGoBothWays(Backend backend) {
    int digits = step.add(new Line.Variable(step.whole(0)));
    int i = step.loop(1, 4, ASCENDING);
    int j = step.add(new Line.Loop(step.whole(1), i, DESCENDING));
    int shifted =
        step.compute(WholeOps.MULTIPLY, step.add(new Line.Read(digits)), step.whole(100_000));
    int pair = step.compute(WholeOps.ADD, step.compute(WholeOps.MULTIPLY, i, step.whole(10)), j);
    step.add(new Line.Assign(digits, step.compute(WholeOps.ADD, shifted, pair)));
    step.end();
    step.end();
    step.add(
        new Line.Store(Element.LONG, Program.WHOLES, fixed(0), step.add(new Line.Read(digits))));
    assertEquals(21_00032_00031L, new Frame(false).run(backend, step.step()).wholes()[0]);
  }

  @ParameterizedTest
  @EnumSource
  void loopsEndAtTheEdgesOfAnInt(Backend backend) {
    long least = Integer.MIN_VALUE;
    long most = Integer.MAX_VALUE;
    long[][] bounds = {{least, least}, {least, least + 9}, {most - 9, most}, {most, least}};
    for (Line.Order order : Line.Order.values()) {
      for (int k = 0; k < bounds.length; k++) {
        step.loop(bounds[k][0], bounds[k][1], order);
        step.add(new Line.AddTo(OUT, fixed(k), step.real(1)));
        step.end();
      }
    }
    assertArrayEquals(
        new double[] {0, 27, 27, 0}, new Frame(false).run(backend, step.step()).reals(OUT, 4));
  }

  @ParameterizedTest
  @EnumSource
  void aValueIsWhatItWasWhenItsLineRan(Backend backend) {
    Listing called = new Listing();
    called.store(A, fixed(1), called.real(-1));
    int variable = step.add(new Line.Variable(step.real(7)));
    int read = step.add(new Line.Read(variable));
    step.add(new Line.Accumulate(variable, step.real(1)));
    step.store(OUT, fixed(0), read);
    int beforeStore = step.load(A, fixed(0));
    step.store(A, Address.of(step.whole(0)), step.real(-1));
    step.store(OUT, fixed(1), beforeStore);
    int beforeCall = step.compute(Ops.NEGATE, step.load(A, fixed(1)));
    step.add(new Line.Call(called.step()));
    step.store(OUT, fixed(2), beforeCall);
    int beforeLoop = step.load(A, fixed(2));
    step.loop(0, 3, ASCENDING);
    step.add(new Line.AddTo(A, fixed(2), beforeLoop));
    step.end();
    step.store(OUT, fixed(3), step.load(A, fixed(2)));
    Frame frame = new Frame(false).with(A, 1, 2, 3).run(backend, step.step());
    assertArrayEquals(new double[] {7, 1, -2, 12}, frame.reals(OUT, 4));
  }

  @ParameterizedTest
  @EnumSource
  void aBranchRunsOneSide(Backend backend) {
    int i = step.loop(0, 4, ASCENDING);
    step.add(new Line.If(step.compute(Ops.LESS, step.load(POINT, Address.of(i)), step.real(0))));
    step.store(OUT, Address.of(i), step.compute(WholeOps.TO_REAL, i));
    step.add(new Line.Else());
    step.store(OUT, Address.of(i), step.real(9));
    step.end();
    step.end();
    Frame frame = new Frame(true).with(POINT, 1, -1, Double.NaN, -2).run(backend, step.step());
    assertArrayEquals(new double[] {9, 1, 9, 3}, frame.reals(OUT, 4));
  }

  @ParameterizedTest
  @EnumSource
  void anIndependentLoopKeepsTheOrderOfItsWrites(Backend backend) {
    int total = step.add(new Line.Variable(step.real(0)));
    int i = step.loop(0, 300, INDEPENDENT);
    step.store(A, Address.of(i), step.real(1));
    step.store(A, new Address(1, NONE, 1, i), step.real(2));
    // Taken in turn, each 1 is lost beside the large number, until the last.
    for (double term : new double[] {1e17, -1e17, 1}) {
      step.add(new Line.AddTo(OUT, fixed(0), step.real(term)));
      step.add(new Line.Accumulate(total, step.real(term)));
    }
    step.end();
    step.store(OUT, fixed(1), step.add(new Line.Read(total)));
    Frame frame = new Frame(false).run(backend, step.step());
    assertArrayEquals(new double[] {1, 1}, frame.reals(OUT, 2));
    assertEquals(302, Arrays.stream(frame.reals(A, 400)).sum());
  }

  @ParameterizedTest
  @EnumSource
  void wholeNumbersAreLongs(Backend backend) {
    int most = step.add(new Line.Load(Element.INT, Frame.INTS, fixed(0)));
    int next = step.compute(WholeOps.ADD, most, step.whole(1));
    step.store(OUT, fixed(0), step.compute(WholeOps.LESS, most, next));
    step.add(new Line.Store(Element.INT, Frame.INTS, fixed(1), next));
    // Just over a tie between floats, which rounding through a double would lose.
    step.store(
        OUT, fixed(1), step.compute(WholeOps.TO_REAL, step.whole((1L << 60) + (1L << 36) + 1)));
    Frame frame = new Frame(true);
    frame.ints(Frame.INTS)[0] = Integer.MAX_VALUE;
    assertArrayEquals(
        new double[] {1, 0x1p60 + 0x1p37}, frame.run(backend, step.step()).reals(OUT, 2));
    assertEquals(Integer.MIN_VALUE, frame.ints(Frame.INTS)[1]);
  }

  @ParameterizedTest
  @EnumSource
  void bulkLinesTakeTheirCounts(Backend backend) {
    step.add(new Line.Copy(A, fixed(0), A, fixed(1), step.whole(3)));
    step.add(new Line.Clear(OUT));
    step.add(new Line.Block(Ops.named("exp").inLoops(), new int[] {POINT}, OUT, step.whole(2)));
    step.store(OUT, fixed(3), step.add(new Line.Reduce(Reduction.SUM, A, fixed(1), step.whole(4))));
    int greatest = step.add(new Line.Reduce(Reduction.FIRST_GREATEST, A, fixed(1), step.whole(4)));
    step.store(OUT, fixed(4), step.compute(WholeOps.TO_REAL, greatest));
    Frame frame = new Frame(false).with(A, 1, 8, 2, 100, 4).with(OUT, 5, 5, 5);
    assertArrayEquals(new double[] {1, 1, 0, 15, 1}, frame.run(backend, step.step()).reals(OUT, 5));
  }

  @ParameterizedTest
  @EnumSource
  void callsNestThroughSeveralClasses(Backend backend) {
    Step inner = step.step();
    for (int depth = 0; depth < 1200; depth++) {
      Listing caller = new Listing();
      int own = caller.compute(Ops.ADD, caller.real(depth), caller.load(POINT, fixed(0)));
      caller.add(new Line.Call(inner));
      caller.store(OUT, fixed(depth), own);
      inner = caller.step();
    }
    double[] written = new Frame(false).with(POINT, 1).run(backend, inner).reals(OUT, 1200);
    assertArrayEquals(
        Stream.iterate(1, n -> n + 1).limit(1200).mapToDouble(n -> n).toArray(), written);
  }

  @Test
  void theInterpreterAllocatesNothingAfterItsFirstCall() {
    Random random = new Random(5);
    List<Step> steps = Stream.generate(() -> RandomSteps.of(random, false)).limit(20).toList();
    Part part = Frame.part(Backend.INTERPRETER, steps, false);
    Frame frame = Frame.random(false, 5).run(part);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long fewest = Long.MAX_VALUE;
    // The JVM itself allocates now and then, as it links and compiles.
    for (int attempt = 0; attempt < 20; attempt++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      frame.run(part);
      fewest = Math.min(fewest, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertEquals(0, fewest);
  }

  @Test
  void aStepThatIsTooLongIsRefused() {
    for (int i = 0; i < 2000; i++) {
      step.store(OUT, fixed(i), step.real(i));
    }
    assertThrows(MethodTooLong.class, () -> new Frame(false).run(Backend.BYTECODE, step.step()));
  }

  @Test
  void addressesAndIndicesAreComputedInInts() {
    int n = step.add(new Line.Load(Element.LONG, Program.WHOLES, fixed(0)));
    int i = step.add(new Line.Loop(step.whole(0), n, DESCENDING));
    int j = step.add(new Line.Loop(step.whole(0), n, ASCENDING));
    int next = step.compute(WholeOps.ADD, j, step.whole(1));
    step.add(new Line.If(step.compute(WholeOps.LESS, next, i)));
    Address at = new Address(0, step.compute(WholeOps.MULTIPLY, i, n), 1, j);
    step.add(new Line.AddTo(OUT, at, step.compute(WholeOps.TO_REAL, next)));
    step.end();
    step.end();
    step.end();
    List<byte[]> classes = new ArrayList<>();
    new KernelWriter(
            new Emission(Emission.LONGEST_METHOD, false, classes), Budget.unlimited(), false)
        .part(List.of(step.step()));
    StringWriter text = new StringWriter();
    new ClassReader(classes.get(0)).accept(new TraceClassVisitor(new PrintWriter(text)), 0);
    assertTrue(text.toString().contains("I2D"), text::toString);
    Pattern wide = Pattern.compile("\\b(LADD|LMUL|LCMP|LSTORE|I2L|L2D)\\b");
    assertFalse(wide.matcher(text.toString()).find(), text::toString);
  }
}
