package io.github.dualjit.code;

import io.github.dualjit.binding.Models;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.op.Op;
import io.github.dualjit.reader.MethodReader;
import io.github.dualjit.reader.Refusal;
import io.github.dualjit.tree.Trees;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Makes a model of an ordinary Java method, by reading its bytecode.
 *
 * <pre>{@code
 * GradientKernel f = Jit.standard().gradient(Code.of(n, x -> energy(x)));
 * }</pre>
 *
 * <p>Code that is a pure function of {@code x} and of what it has captured gets its own value, and
 * the derivatives of the steps that it takes at that point. What it reads of the captured objects
 * is copied, and they are never changed. Where it would throw, every result is NaN. A null argument
 * is a {@link NullPointerException}.
 */
public final class Code {
  /** A method with one result. */
  @FunctionalInterface
  public interface Objective extends Serializable {
    /**
     * Computes the result.
     *
     * @param x a copy of the point
     * @return its value
     */
    double apply(double[] x);
  }

  /** A method with several results. */
  @FunctionalInterface
  public interface Outputs extends Serializable {
    /**
     * Computes the results.
     *
     * @param x a copy of the point
     * @param outputs zeros, in which to leave them
     */
    void apply(double[] x, double[] outputs);
  }

  /**
   * A number on which a kernel and a method disagree.
   *
   * @param output which result, from 0
   * @param variable the subscript in {@code x} of a derivative, or {@link #VALUE}
   * @param kernel the kernel's number
   * @param method the method's value, or the slope that its differences give
   */
  public record Disagreement(int output, int variable, double kernel, double method) {
    /** Stands for the variable where it is the result itself that differs. */
    public static final int VALUE = -1;

    @Override
    public String toString() {
      return variable == VALUE
          ? "output " + output + ": the kernel gives " + kernel + ", the method " + method
          : ("output " + output + " by x[" + variable + "]: the kernel gives " + kernel)
              + (", differences " + method);
    }
  }

  /** Reads methods with limits and replacements of its own. It is immutable. */
  public static final class Reader {
    private final Limits limits;
    private final Map<List<Object>, Op> replacements;

    private Reader(Limits limits, Map<List<Object>, Op> replacements) {
      this.limits = limits;
      this.replacements = replacements;
    }

    /**
     * Changes the limits.
     *
     * @param other those on nodes and steps while reading, and on iterations and tape in each call
     * @return a copy with them
     */
    public Reader with(Limits other) {
      return new Reader(Objects.requireNonNull(other, "limits"), replacements);
    }

    /**
     * Has a function stand for a static method of doubles: one that has no bytecode, or whose
     * derivatives are known better than those of its steps.
     *
     * @param owner the class that declares it
     * @param method its name
     * @param f a function with as many arguments
     * @return a copy that reads each call of the method as a call of the function
     * @throws IllegalArgumentException if the class declares no such method
     */
    public Reader replacing(Class<?> owner, String method, UserFunction f) {
      Class<?>[] doubles = new Class<?>[f.arity()];
      Arrays.fill(doubles, double.class);
      String wanted =
          "static double "
              + method
              + "("
              + String.join(", ", Collections.nCopies(f.arity(), "double"))
              + ")";
      try {
        Method found = owner.getDeclaredMethod(method, doubles);
        if (!Modifier.isStatic(found.getModifiers()) || found.getReturnType() != double.class) {
          throw new IllegalArgumentException("expected " + wanted + ", but found " + found);
        }
      } catch (NoSuchMethodException e) {
        throw new IllegalArgumentException(owner.getName() + " does not declare " + wanted, e);
      }
      Map<List<Object>, Op> more = new HashMap<>(replacements);
      more.put(
          List.of(owner, method + "(" + "D".repeat(f.arity()) + ")D"), Trees.operations(f).value());
      return new Reader(limits, more);
    }

    /**
     * Reads a method with one result.
     *
     * @param variables the length of {@code x}
     * @param f the method
     * @return a model with the variables {@code x[0]}, {@code x[1]} and so on
     * @throws CodeException if the method cannot be read
     * @throws IllegalArgumentException if the count is negative
     */
    public Model of(int variables, Objective f) {
      return read(f, Objective.class, variables, -1);
    }

    /**
     * Reads a method with several results.
     *
     * @param variables the length of {@code x}
     * @param outputs the length of the array of results
     * @param f the method
     * @return a model with the variables {@code x[0]}, {@code x[1]} and so on
     * @throws CodeException if the method cannot be read
     * @throws IllegalArgumentException if a count is negative
     */
    public Model of(int variables, int outputs, Outputs f) {
      return read(f, Outputs.class, variables, requireCount(outputs, "outputs"));
    }

    private Model read(Object f, Class<?> type, int variables, int outputs) {
      Objects.requireNonNull(f, "f");
      requireCount(variables, "variables");
      try {
        return (Model)
            Models.model(
                new MethodReader(Models.caps(limits), replacements)
                    .read(f, type, variables, outputs));
      } catch (Refusal refusal) {
        throw new CodeException(refusal.getMessage());
      }
    }

    private static int requireCount(int count, String name) {
      if (count < 0) {
        throw new IllegalArgumentException("expected 0 or more " + name + ", but got " + count);
      }
      return count;
    }
  }

  private Code() {}

  /**
   * Gives the reader that the methods of this class use.
   *
   * @return one with the standard limits, which replaces nothing
   */
  public static Reader reader() {
    return new Reader(Limits.standard(), Map.of());
  }

  /**
   * Reads a method with one result.
   *
   * @param variables the length of {@code x}
   * @param f the method
   * @return a model with the variables {@code x[0]}, {@code x[1]} and so on
   * @throws CodeException if the method cannot be read
   * @throws IllegalArgumentException if the count is negative
   */
  public static Model of(int variables, Objective f) {
    return reader().of(variables, f);
  }

  /**
   * Reads a method with several results.
   *
   * @param variables the length of {@code x}
   * @param outputs the length of the array of results
   * @param f the method
   * @return a model with the variables {@code x[0]}, {@code x[1]} and so on
   * @throws CodeException if the method cannot be read
   * @throws IllegalArgumentException if a count is negative
   */
  public static Model of(int variables, int outputs, Outputs f) {
    return reader().of(variables, outputs, f);
  }

  /**
   * Compares a kernel's value and gradient with the method's value and its differences.
   *
   * <p>The method is run about 45 times for each variable, and up to twice that for one near zero,
   * on copies of the point. Where it throws, it counts as NaN. A derivative is reported only if the
   * differences settle, and it is off by more than their error and a millionth of their size. At a
   * kink, anything between the two sides' slopes passes.
   *
   * @param kernel one that computes in {@code double}
   * @param f the method
   * @param x the point, which is not changed
   * @return an immutable list, with the value first and then by variable; empty if all agree
   * @throws IllegalArgumentException if the point has the wrong length
   * @throws IllegalStateException if the kernel's parameters are unbound
   */
  public static List<Disagreement> compare(GradientKernel kernel, Objective f, double[] x) {
    return Comparison.of(kernel, f, x);
  }

  /**
   * Compares a kernel's values and Jacobian with the method's, as {@link #compare(GradientKernel,
   * Objective, double[])} does. An entry that a sparse layout lacks is compared as a zero.
   *
   * @param kernel one that computes in {@code double}, dense or sparse
   * @param f the method
   * @param x the point, which is not changed
   * @return an immutable list, by output and then by variable; empty if all agree
   * @throws IllegalArgumentException if the point has the wrong length
   * @throws IllegalStateException if the kernel's parameters are unbound
   */
  public static List<Disagreement> compare(JacobianKernel kernel, Outputs f, double[] x) {
    return Comparison.of(kernel, f, x);
  }
}
