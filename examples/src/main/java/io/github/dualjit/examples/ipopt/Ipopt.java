package io.github.dualjit.examples.ipopt;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import io.github.dualjit.Jit;
import io.github.dualjit.examples.ipopt.IpoptLibrary.ConstraintsCallback;
import io.github.dualjit.examples.ipopt.IpoptLibrary.HessianCallback;
import io.github.dualjit.examples.ipopt.IpoptLibrary.JacobianCallback;
import io.github.dualjit.examples.ipopt.IpoptLibrary.ObjectiveCallback;
import io.github.dualjit.expr.Model;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Minimizes a model's first output, with its variables and its other outputs within bounds. */
final class Ipopt implements AutoCloseable {
  /** The objective at the solution, and how closely Ipopt met its tolerances. */
  record Solution(double objective, Status status) {}

  private final IpoptLibrary library = load();
  private final int variableCount;
  private @Nullable Pointer problem;

  /** JNA frees a callback's native stub once nothing in Java refers to the callback. */
  private final List<Object> callbacks;

  private @Nullable RuntimeException failure;

  /** For a model of one output, with bounds alone. */
  Ipopt(Model model, Bounds variables) {
    this(model, variables, new Bounds(0, 0, 0));
  }

  Ipopt(Model model, Bounds variables, Bounds constraints) {
    variableCount = model.variableCount();
    requireLength("bounds on variables", variableCount, variables.lower);
    requireLength("bounds on constraints", model.outputCount() - 1, constraints.lower);
    Derivatives f = new Derivatives(Jit.standard(), model);
    if (constraints.lower.length > 0 && f.jacobianSize() == 0) {
      throw new IllegalArgumentException(
          "Ipopt needs a constraint that depends on a variable, or no constraints at all");
    }
    ObjectiveCallback objective = (n, x, isNew, out, user) -> run(() -> f.objective(x, out));
    ObjectiveCallback gradient = (n, x, isNew, out, user) -> run(() -> f.gradient(x, out));
    ConstraintsCallback values = (n, x, isNew, m, out, user) -> run(() -> f.constraints(x, out));
    JacobianCallback jacobian =
        (n, x, isNew, m, size, rows, columns, out, user) ->
            out == null
                ? run(() -> f.jacobianPattern(rows, columns))
                : run(() -> f.jacobian(x, out));
    HessianCallback hessian =
        (n, x, isNew, weight, m, multipliers, areNew, size, rows, columns, out, user) ->
            out == null
                ? run(() -> f.hessianPattern(rows, columns))
                : run(() -> f.hessian(x, weight, multipliers, out));
    callbacks = List.of(objective, gradient, values, jacobian, hessian);
    problem =
        library.CreateIpoptProblem(
            variableCount,
            variables.lower,
            variables.upper,
            constraints.lower.length,
            constraints.lower,
            constraints.upper,
            f.jacobianSize(),
            f.hessianSize(),
            0,
            objective,
            values,
            gradient,
            jacobian,
            hessian);
    if (problem == null) {
      throw new IllegalArgumentException("Ipopt refused the problem's dimensions");
    }
  }

  void option(String name, String value) {
    requireAccepted(name, library.AddIpoptStrOption(open(), name, value));
  }

  void option(String name, double value) {
    requireAccepted(name, library.AddIpoptNumOption(open(), name, value));
  }

  void option(String name, int value) {
    requireAccepted(name, library.AddIpoptIntOption(open(), name, value));
  }

  /** Moves {@code x} from the start to the solution, and throws if Ipopt finds none. */
  Solution solve(double[] x) {
    requireLength("starting values", variableCount, x);
    double[] objective = new double[1];
    failure = null;
    int code;
    try {
      code = library.IpoptSolve(open(), x, null, objective, null, null, null, null);
    } finally {
      Reference.reachabilityFence(callbacks);
    }
    Status status = Status.of(code);
    if (failure != null) {
      throw new IllegalStateException("the model failed, and Ipopt ended with " + status, failure);
    }
    if (!status.isSolved()) {
      throw new IllegalStateException("Ipopt ended with " + status);
    }
    return new Solution(objective[0], status);
  }

  @Override
  public void close() {
    if (problem != null) {
      library.FreeIpoptProblem(problem);
      problem = null;
    }
  }

  private Pointer open() {
    if (problem == null) {
      throw new IllegalStateException("the problem is closed");
    }
    return problem;
  }

  /** An exception cannot cross native frames, so it waits until the solver has returned. */
  private int run(Runnable callback) {
    try {
      callback.run();
      return 1;
    } catch (RuntimeException e) {
      failure = e;
      return 0;
    }
  }

  private static IpoptLibrary load() {
    try {
      return Native.load("ipopt", IpoptLibrary.class);
    } catch (UnsatisfiedLinkError e) {
      throw new IllegalStateException(
          "Ipopt could not be loaded: on Debian or Ubuntu, install coinor-libipopt-dev", e);
    }
  }

  /** Native code would read past the end of a short array. */
  private static void requireLength(String what, int expected, double[] given) {
    if (given.length != expected) {
      throw new IllegalArgumentException(
          "expected " + expected + " " + what + ", but was given " + given.length);
    }
  }

  private static void requireAccepted(String name, byte accepted) {
    if (accepted == 0) {
      throw new IllegalArgumentException("Ipopt refused the option " + name);
    }
  }
}
