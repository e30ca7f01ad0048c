package io.github.dualjit.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class ExplainTest {
  private static String shows(Run run, String... fragments) {
    assertEquals(0, run.status(), run.err());
    for (String fragment : fragments) {
      assertTrue(run.out().contains(fragment), fragment + " is not in\n" + run.out());
    }
    return run.out();
  }

  @Test
  void showsFormulasCountsAndPatterns() {
    shows(
        Run.of("explain", "x*y + sin(z)", "--strategy", "forward", "--hessian"),
        "df/dx = y\ndf/dy = x\ndf/dz = cos(z)\nd2f/dx dy = 1\nd2f/dz dz = -sin(z)\n",
        "strategy    forward\n",
        "operations  3 for the value",
        "3 of 3 x 3 entries",
        "  x  . # .\n  y  # . .\n  z  . . #\n");
  }

  @Test
  void severalOutputsShareDefinitionsAndShowTheJacobian() {
    shows(
        Run.of("explain", "exp(k*x + y*y); x", "--param", "k=2"),
        "_t1 = exp(k*x + y*y)\n",
        "df2/dx = 1\n",
        "parameters  k\n",
        "  f1  # #\n  f2  # .\n");
    Run.of("explain", "x; x^2", "--hessian").assertRefused("1 output");
  }

  @Test
  void onlyAMaskedKernelHasMasks() {
    assertFalse(shows(Run.of("explain", "sqrt(x*x + y*y)"), "masks").contains("masks       0"));
    shows(Run.of("explain", "sqrt(x*x + y*y)", "--nan-mode", "unmasked"), "masks       0\n");
  }

  @Test
  void diagnosesAPoint() {
    shows(
        Run.of("explain", "y + log(x - 3)", "--at", "x=1,y=0"), "At this point, log(x - 3)", "-2");
    shows(Run.of("explain", "y + log(x - 3)", "--at", "x=4,y=0"), "first derivative is finite");
  }

  @Test
  void listsBytecodeOnRequest() {
    assertFalse(shows(Run.of("explain", "x*y")).contains("DMUL"));
    shows(Run.of("explain", "x*y", "--bytecode"), "DMUL");
    shows(Run.of("explain", "x*y", "--bytecode", "--precision", "float32"), "FMUL");
  }

  @Test
  void aFormulaMayHaveNoDerivatives() {
    shows(Run.of("explain", "2 + 2"), "structurally zero");
    shows(Run.of("explain", "floor(x)", "--hessian"), "structurally zero", "0 of 1 x 1");
  }

  @Test
  void outputStaysBounded() {
    String banded =
        shows(
            Run.of("explain", "sum(i = 0..638, (x[i+1] - x[i]^2)^2)"),
            "... and 580 more derivatives",
            "1,918 of 640 x 640",
            "x[20]   + + + . . ",
            "block of 20 x 20");
    assertTrue(banded.lines().count() < 200);
    String chain =
        shows(Run.of("explain", "sin(".repeat(3000) + "x" + ")".repeat(3000)), "more definitions");
    assertTrue(chain.length() < 70_000);
    shows(Run.of("explain", "sum(i = 1..1000, sin(i*x))"), "more characters");
  }
}
