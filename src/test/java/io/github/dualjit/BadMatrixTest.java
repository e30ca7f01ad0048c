package io.github.dualjit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.compile.Kind;
import io.github.dualjit.compile.Outcome;
import io.github.dualjit.compile.Point;
import io.github.dualjit.compile.Variant;
import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A bad number costs second derivatives and sparse matrices a few sweeps, at any size. */
@ParameterizedClass
@CsvSource({"300, false", "3000, false", "300, true"})
class BadMatrixTest {
  private static final int WIDTH = 6;

  private final int groups;
  private final boolean isWrittenOut;
  private final AtomicLong calls = new AtomicLong();

  BadMatrixTest(int groups, boolean isWrittenOut) {
    this.groups = groups;
    this.isWrittenOut = isWrittenOut;
  }

  /** The statements call {@code same} once for each group. */
  private Outcome run(Kind kind, String statements, double[] x, int mostSweeps) {
    Model model =
        Formula.parser()
            .with(Models.counted(calls))
            .parse("n = " + groups + "; var x[n, " + WIDTH + "];" + statements);
    if (isWrittenOut) {
      model = Model.of(model.outputs(), model.variables(), List.of());
    }
    Point ones = Point.of(model, () -> 1);
    System.arraycopy(x, 0, ones.x(), 0, x.length);
    Kind.Call call = kind.compile(Variant.STANDARD.compiler(), model).apply(ones);
    calls.set(0);
    Outcome outcome = call.run();
    assertTrue(calls.get() <= (long) mostSweeps * groups, calls + " calls");
    return outcome;
  }

  private static long countFinite(double[] numbers) {
    return Arrays.stream(numbers).filter(Double::isFinite).count();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void normsAtZeroSpoilOnlyTheirOwnDiagonals(boolean all) {
    String norms = "sum(g = 0..n-1, same(sqrt(sum(k = 0..5, x[g, k]^2))))";
    int zeros = all ? groups * WIDTH : WIDTH;
    Outcome hessian = run(Kind.SPARSE_HESSIAN, norms, new double[zeros], 4 + 3 * WIDTH);
    assertEquals(hessian.first().length, countFinite(hessian.first()));
    assertEquals(hessian.second().length - zeros, countFinite(hessian.second()));
    assertEquals(0.0, hessian.second()[1]);
    Outcome product = run(Kind.HESSIAN_TIMES_VECTOR, norms, new double[zeros], 4 + WIDTH);
    assertEquals(product.second().length - zeros, countFinite(product.second()));
  }

  @Test
  void oneNanReachesAllOfAProductWithTheHessianOfAVariance() {
    String variance =
        "m = sum(g = 0..n-1, x[g, 0])/n; sum(g = 0..n-1, exp(same(x[g, 0]) - m) + x[g, 1]^2)";
    Outcome product = run(Kind.HESSIAN_TIMES_VECTOR, variance, new double[] {Double.NaN}, 8);
    for (int i = 0; i < product.second().length; i++) {
      assertEquals(i % WIDTH == 0 ? Double.NaN : i % WIDTH == 1 ? 2 : 0, product.second()[i]);
    }
  }

  @Test
  void coloursSkipTheTermsThatTheyDoNotMove() {
    // Each variable has 80 neighbours, so there are more colours than that.
    String mesh = "sum(k = 0..40*n-1, same(x[mod(k, n), 0]*x[mod(k + 1 + floor(k/n), n), 0]))";
    double[] nans = Models.array(groups * WIDTH, i -> Double.NaN);
    Outcome hessian = run(Kind.SPARSE_HESSIAN, mesh, nans, isWrittenOut ? 40 * 200 : 40 * 10);
    assertEquals(0, countFinite(hessian.second()));
  }

  @Test
  void aKinkAfterARecurrenceHasNoSlope() {
    String recurrence =
        "h[0] = 0; for t = 0..n-1; h[t+1] = 0.999*h[t] + same(x[t, 0]); end; sqrt(h[n]^2)";
    double[] zeros = new double[groups * WIDTH];
    assertArrayEquals(zeros, run(Kind.HESSIAN_TIMES_VECTOR, recurrence, zeros, 8).first());
    assertArrayEquals(new double[groups], run(Kind.SPARSE_JACOBIAN, recurrence, zeros, 4).first());
  }

  @Test
  void oneNanReachesEveryStepOfADampedRecurrence() {
    String damped = "h[0] = 0; for t = 0..n-1; h[t+1] = 0.6*h[t] + same(x[t, 0]); end; h[n]^2";
    Outcome jacobian = run(Kind.SPARSE_JACOBIAN, damped, new double[] {Double.NaN}, 32);
    assertEquals(0, countFinite(jacobian.first()));
  }

  @Test
  void partialsThatCancelUpToRoundingTakeNoSweepEach() {
    String centred = "m = sum(g = 0..n-1, same(x[g, 0]))/n; sqrt(sum(g = 0..n-1, x[g, 0] - m))";
    Outcome jacobian = run(Kind.SPARSE_JACOBIAN, centred, new double[groups * WIDTH], 64);
    assertTrue(countFinite(jacobian.first()) > groups / 2);
  }

  @Test
  void scalingByAPowerOfTwoTakesNoSweepForEachEntry() {
    String scaled = "ldexp(ldexp(sum(g = 0..n-1, same(x[g, 0]))^2, -1030), 1031) + x[0, 1]^2";
    Outcome product = run(Kind.HESSIAN_TIMES_VECTOR, scaled, new double[] {Double.NaN}, 8);
    assertEquals(groups * (WIDTH - 1L), countFinite(product.first()));
    assertEquals(2, product.second()[1]);
  }

  @Test
  void aJacobianWithAFullRowAndAFullColumnTakesAFewColours() {
    String arrow =
        "for g = 1..n-1; sqrt(same(x[g, 0])^2 + x[0, 0]^2); end; sqrt(sum(g = 0..n-1, x[g, 0]^2))";
    Outcome jacobian = run(Kind.SPARSE_JACOBIAN, arrow, new double[groups * WIDTH], 8);
    assertArrayEquals(new double[3 * groups - 2], jacobian.first());
  }
}
