package io.github.dualjit.examples.ipopt;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.text.Formula;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class IpoptTest {
  private static final String ROSENBROCK = "(1 - x)^2 + 100*(y - x^2)^2";
  private static final Bounds BOX = new Bounds(2, -2, 2);

  private static Ipopt silent(Ipopt ipopt) {
    ipopt.option("print_level", 0);
    ipopt.option("sb", "yes");
    return ipopt;
  }

  private static void assertSolves(Ipopt problem, double... best) {
    try (Ipopt ipopt = silent(problem)) {
      double[] x = {0.25, 0.75};
      ipopt.solve(x);
      assertArrayEquals(best, x, 1e-6);
    }
  }

  @Test
  void boundsAloneAreEnough() {
    assertSolves(new Ipopt(Formula.parse(ROSENBROCK), new Bounds(2, -2, 0.5)), 0.5, 0.25);
  }

  @Test
  void aLinearProblemHasAnEmptyHessian() {
    assertSolves(new Ipopt(Formula.parse("x - y"), BOX), -2, 2);
    assertSolves(new Ipopt(Formula.parse("x - 2*y; x + y"), BOX, new Bounds(1, 1, 1)), -1, 2);
  }

  @Test
  void equationsNeedNoObjective() {
    assertSolves(
        new Ipopt(Formula.parse("0; x^2 + y^2 - 2; x - y"), BOX, new Bounds(2, 0, 0)), 1, 1);
  }

  @Test
  void constraintsWithoutVariablesAreRefused() {
    Model model = Formula.parse("x + y; 1");
    Bounds bounds = new Bounds(1, 0, 2);
    String message =
        assertThrows(IllegalArgumentException.class, () -> new Ipopt(model, BOX, bounds))
            .getMessage();
    assertTrue(message.contains("constraint that depends on a variable"), message);
  }

  @Test
  void anAcceptableLevelIsASolution() {
    try (Ipopt ipopt =
        silent(new Ipopt(Formula.parse(ROSENBROCK + "; x + y"), BOX, new Bounds(1, -9, 9)))) {
      ipopt.option("tol", 1e-300);
      ipopt.option("acceptable_iter", 1);
      double[] x = {-1.2, 1};
      assertEquals(Status.SOLVED_TO_ACCEPTABLE_LEVEL, ipopt.solve(x).status());
      assertArrayEquals(new double[] {1, 1}, x, 1e-4);
    }
  }

  @Test
  void aFailureIsNamed() {
    try (Ipopt ipopt =
        silent(new Ipopt(Formula.parse("x*y; x^2 + y^2"), BOX, new Bounds(1, 20, 30)))) {
      String message =
          assertThrows(IllegalStateException.class, () -> ipopt.solve(new double[] {1, 0.5}))
              .getMessage();
      assertTrue(message.contains("INFEASIBLE_PROBLEM_DETECTED"), message);
    }
  }

  @Test
  void anExceptionInTheModelEndsThatSolveAlone() {
    AtomicBoolean isBroken = new AtomicBoolean(true);
    RuntimeException broken = new ArithmeticException();
    UserFunction square =
        UserFunction.of(
            "fragile",
            x -> {
              if (isBroken.get()) {
                throw broken;
              }
              return x * x;
            },
            x -> 2 * x,
            x -> 2);
    Model model = Model.of(square.apply(Formula.parse("x").outputs().get(0)));
    try (Ipopt ipopt = silent(new Ipopt(model, new Bounds(1, 1, 3)))) {
      assertSame(
          broken,
          assertThrows(IllegalStateException.class, () -> ipopt.solve(new double[] {2}))
              .getCause());
      isBroken.set(false);
      assertEquals(1, ipopt.solve(new double[] {2}).objective(), 1e-6);
    }
  }

  @Test
  void aBadOptionIsRefused() {
    try (Ipopt ipopt = silent(new Ipopt(Formula.parse(ROSENBROCK), BOX))) {
      assertThrows(IllegalArgumentException.class, () -> ipopt.option("tol", -1.0));
      assertThrows(IllegalArgumentException.class, () -> ipopt.option("max_iter", -1));
      assertThrows(IllegalArgumentException.class, () -> ipopt.option("sb", "perhaps"));
    }
  }

  /** C's labs stands in for each function, and returns a false with other bits set above it. */
  @Test
  void onlyTheLowByteOfABoolCounts() {
    FunctionMapper echo = (library, method) -> "labs";
    IpoptLibrary library =
        Native.load("c", IpoptLibrary.class, Map.of(Library.OPTION_FUNCTION_MAPPER, echo));
    Pointer dirtyFalse = new Pointer(0x7f00);
    assertEquals(0, library.AddIpoptStrOption(dirtyFalse, "", ""));
    assertEquals(0, library.AddIpoptNumOption(dirtyFalse, "", 0));
    assertEquals(0, library.AddIpoptIntOption(dirtyFalse, "", 0));
  }

  @Test
  void aClosedProblemNeverReachesNativeCode() {
    Ipopt ipopt = silent(new Ipopt(Formula.parse(ROSENBROCK), BOX));
    ipopt.close();
    ipopt.close();
    assertThrows(IllegalStateException.class, () -> ipopt.solve(new double[2]));
    assertThrows(IllegalStateException.class, () -> ipopt.option("max_iter", 1));
  }
}
