package io.github.dualjit.examples.ipopt;

import io.github.dualjit.examples.Check;
import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Problem 71 of Hock and Schittkowski, with Ipopt checking our first and second derivatives. */
public final class HockSchittkowski71 {
  private static final String CHECKER_PASSED = "No errors detected by derivative checker.";

  private HockSchittkowski71() {}

  public static void main(String[] args) throws IOException {
    Model model =
        Formula.parse(
            """
            x1*x4*(x1 + x2 + x3) + x3     # minimize
            x1*x2*x3*x4                   # at least 25
            x1^2 + x2^2 + x3^2 + x4^2     # exactly 40
            """);
    Bounds constraints = new Bounds(2, 40, 40).set(0, 25, Double.POSITIVE_INFINITY);

    // The checker reports to the log alone.
    Path log = Files.createTempFile("ipopt", ".log");
    try {
      try (Ipopt ipopt = new Ipopt(model, new Bounds(4, 1, 5), constraints)) {
        ipopt.option("print_level", 0);
        ipopt.option("output_file", log.toString());
        ipopt.option("file_print_level", 5);
        ipopt.option("derivative_test", "second-order");
        ipopt.option("tol", 1e-9);
        ipopt.option("bound_relax_factor", 0.0); // the default moves the eighth digit
        Check.near(
            "objective", ipopt.solve(new double[] {1, 5, 5, 1}).objective(), 17.0140173, 5e-8);
      }
      String report = Files.readString(log);
      Check.that(
          report.contains("derivative checker for second derivatives")
              && report.contains(CHECKER_PASSED),
          "the derivative checker did not pass:\n" + report);
      System.out.println(CHECKER_PASSED);
    } finally {
      Files.delete(log);
    }
  }
}
