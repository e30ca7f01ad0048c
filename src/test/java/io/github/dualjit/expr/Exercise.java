package io.github.dualjit.expr;

import io.github.dualjit.Jit;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.syntax.SyntaxError;
import java.util.Arrays;

/** What the fuzzers ask of a model that was accepted: the back ends agree, or refuse it clearly. */
public final class Exercise {
  private static final Jit JIT =
      Jit.standard()
          .with(
              Limits.standard()
                  .withNodes(50_000)
                  .withSteps(200_000)
                  .withMemory(16 << 20)
                  .withIterations(2_000)
                  .withTape(1 << 20));

  private Exercise() {}

  public static void differentiate(Model model) {
    try {
      double[] interpreted = jacobian(JIT.with(Backend.INTERPRETER), model);
      if (!Arrays.equals(interpreted, jacobian(JIT, model))) {
        throw new AssertionError("the back ends disagree on " + model);
      }
    } catch (IllegalArgumentException | IllegalStateException refusal) {
      requireOurs(refusal);
    }
  }

  /** A refusal that the JDK words, such as an index out of bounds, does not name the cause. */
  public static void requireOurs(Throwable refusal) {
    StackTraceElement[] frames = refusal.getStackTrace();
    if (refusal.getMessage() == null
        || !(refusal instanceof IllegalArgumentException
            || refusal instanceof IllegalStateException
            || refusal instanceof SyntaxError)
        || !frames[0].getClassName().startsWith("io.github.dualjit.")) {
      throw new AssertionError("an unclear refusal", refusal);
    }
  }

  private static double[] jacobian(Jit jit, Model model) {
    JacobianKernel kernel = jit.jacobian(model);
    double[] parameters = new double[model.parameters().size()];
    Arrays.fill(parameters, 0.75);
    kernel = parameters.length == 0 ? kernel : kernel.withParameters(parameters);
    int columns = kernel.variableCount();
    int rows = kernel.outputCount();
    if ((columns + 1L) * (rows + 1L) > 100_000) {
      return new double[0];
    }
    double[] x = new double[columns];
    Arrays.setAll(x, i -> 0.25 + i);
    double[] entries = new double[rows * columns];
    kernel.evaluate(x, new double[rows], entries);
    return entries;
  }
}
