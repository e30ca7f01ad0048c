package io.github.dualjit.examples.ipopt;

import com.sun.jna.Callback;
import com.sun.jna.Library;
import com.sun.jna.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * The part of Ipopt's C interface that the examples use. A callback returns 1 for success. The
 * flags that say whether a point is new are ignored: a kernel keeps no state.
 *
 * <p>A truth value is an {@code int} in Ipopt 3.11, and in 3.14 a {@code bool}, which defines only
 * its lowest byte. Reading a {@code byte} and returning a whole {@code int} is right for both.
 */
@SuppressWarnings("IdentifierName") // JNA finds each C function by its method's name
interface IpoptLibrary extends Library {
  /** Computes the objective or its gradient. */
  interface ObjectiveCallback extends Callback {
    int invoke(int n, Pointer x, byte isNew, Pointer result, @Nullable Pointer user);
  }

  /** Computes the constraints. */
  interface ConstraintsCallback extends Callback {
    int invoke(int n, Pointer x, byte isNew, int m, Pointer result, @Nullable Pointer user);
  }

  /** Writes the pattern if {@code entries} is null, and the entries otherwise. */
  interface JacobianCallback extends Callback {
    int invoke(
        int n,
        Pointer x,
        byte isNew,
        int m,
        int size,
        Pointer rows,
        Pointer columns,
        @Nullable Pointer entries,
        @Nullable Pointer user);
  }

  /** The same for one triangle of the Lagrangian's Hessian. */
  interface HessianCallback extends Callback {
    int invoke(
        int n,
        Pointer x,
        byte isNew,
        double objectiveWeight,
        int m,
        Pointer multipliers,
        byte areNew,
        int size,
        Pointer rows,
        Pointer columns,
        @Nullable Pointer entries,
        @Nullable Pointer user);
  }

  @Nullable Pointer CreateIpoptProblem(
      int n,
      double[] lower,
      double[] upper,
      int m,
      double[] constraintLower,
      double[] constraintUpper,
      int jacobianSize,
      int hessianSize,
      int firstIndex,
      ObjectiveCallback objective,
      ConstraintsCallback constraints,
      ObjectiveCallback gradient,
      JacobianCallback jacobian,
      HessianCallback hessian);

  void FreeIpoptProblem(Pointer problem);

  byte AddIpoptStrOption(Pointer problem, String name, String value);

  byte AddIpoptNumOption(Pointer problem, String name, double value);

  byte AddIpoptIntOption(Pointer problem, String name, int value);

  int IpoptSolve(
      Pointer problem,
      double[] x,
      double @Nullable [] constraints,
      double[] objective,
      double @Nullable [] multipliers,
      double @Nullable [] lowerMultipliers,
      double @Nullable [] upperMultipliers,
      @Nullable Pointer user);
}
