package io.github.dualjit.expr;

import io.github.dualjit.op.UserOps;
import io.github.dualjit.tree.Names;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function of your own: Java code for its value and its partials, or a table. Use it in a tree
 * with {@link #apply}, and in text by giving it to a parser.
 *
 * <pre>{@code
 * UserFunction cube = UserFunction.of("cube", x -> x*x*x, x -> 3*x*x, x -> 6*x);
 * UserFunction area = UserFunction.of("area", (w, h) -> w*h)
 *     .withPartial((w, h) -> h, 0)
 *     .withPartial((w, h) -> w, 1);
 * }</pre>
 *
 * <p>Asking for a derivative that was not supplied is an {@link IllegalArgumentException} when the
 * model is compiled or differentiated. In text, a partial is named by its order in each argument:
 * {@code cube_d2}, {@code area_d0_1}.
 *
 * <p>The code must be pure and safe to call from many threads: a kernel may call it more or less
 * often than the formula shows, and in a branch that is not taken. Instances are immutable, and
 * equal if their names and their code or data are.
 */
public final class UserFunction {
  /** Code of one argument. A model that uses it can be serialized if all that it captures can. */
  @FunctionalInterface
  public interface Unary extends DoubleUnaryOperator, Serializable {}

  /** Code of two arguments. */
  @FunctionalInterface
  public interface Binary extends DoubleBinaryOperator, Serializable {}

  /** Code of three arguments. */
  @FunctionalInterface
  public interface Ternary extends Serializable {
    /**
     * Computes the result.
     *
     * @param x argument 0
     * @param y argument 1
     * @param z argument 2
     * @return the result, or NaN outside the domain
     */
    double applyAsDouble(double x, double y, double z);
  }

  final UserOps ops;

  private UserFunction(UserOps ops) {
    this.ops = ops;
  }

  private static UserFunction create(String name, int arity, Object value) {
    Map<List<Integer>, Object> code =
        Map.of(Collections.nCopies(arity, 0), UserCode.adapt(value, arity));
    return new UserFunction(new UserOps(UserCode.requireFreeName(name), arity, code, Set.of()));
  }

  /**
   * Defines a function of one argument.
   *
   * @param name its name in formula text
   * @param value computes its value
   * @param derivatives compute its first derivative, its second and so on, up to the 32nd
   * @return the function
   * @throws IllegalArgumentException if the name is not valid or is built in
   */
  public static UserFunction of(String name, Unary value, Unary... derivatives) {
    UserFunction function = create(name, 1, value);
    for (int i = 0; i < derivatives.length; i++) {
      function = function.withPartial(derivatives[i], new int[i + 1]);
    }
    return function;
  }

  /**
   * Defines a function of two arguments.
   *
   * @param name its name in formula text
   * @param value computes its value
   * @return the function, as yet without partials
   * @throws IllegalArgumentException if the name is not valid or is built in
   */
  public static UserFunction of(String name, Binary value) {
    return create(name, 2, value);
  }

  /**
   * Defines a function of three arguments.
   *
   * @param name its name in formula text
   * @param value computes its value
   * @return the function, as yet without partials
   * @throws IllegalArgumentException if the name is not valid or is built in
   */
  public static UserFunction of(String name, Ternary value) {
    return create(name, 3, value);
  }

  /**
   * Defines a function of 4 to 100 arguments. A model that uses it cannot be serialized.
   *
   * @param name its name in formula text
   * @param value a handle from that many doubles to a double
   * @return the function, as yet without partials
   * @throws IllegalArgumentException if the name is not valid or is built in, or the handle has
   *     another type
   */
  public static UserFunction of(String name, MethodHandle value) {
    return create(name, UserCode.arityOf(value), value);
  }

  /**
   * Defines a curve of straight lines between points. The first and last lines go on beyond the
   * ends; clamp the argument to hold the end values instead. At a knot the slope is that on its
   * right. NaN gives NaN.
   *
   * @param name its name in formula text
   * @param knots two or more finite arguments in increasing order; they are copied
   * @param values the finite value at each knot; they are copied
   * @return a function of one argument with every order of derivative
   * @throws IllegalArgumentException if the name or the points are not valid
   */
  public static UserFunction linearTable(String name, double[] knots, double[] values) {
    return new UserFunction(new Table(false, knots, values).named(UserCode.requireFreeName(name)));
  }

  /**
   * Defines the natural cubic spline through points. It goes on in a straight line beyond each end,
   * so its first two derivatives are continuous everywhere. NaN gives NaN.
   *
   * @param name its name in formula text
   * @param knots two or more finite arguments in increasing order; they are copied
   * @param values the finite value at each knot; they are copied
   * @return a function of one argument with every order of derivative
   * @throws IllegalArgumentException if the name or the points are not valid
   */
  public static UserFunction cubicTable(String name, double[] knots, double[] values) {
    return new UserFunction(new Table(true, knots, values).named(UserCode.requireFreeName(name)));
  }

  /**
   * Adds a derivative to a function of one argument.
   *
   * @param code computes the partial
   * @param by a 0 for each differentiation
   * @return a copy with that derivative
   * @throws IllegalArgumentException if it was given before, or does not fit the function
   */
  public UserFunction withPartial(Unary code, int... by) {
    return with(code, 1, by);
  }

  /**
   * Adds a partial to a function of two arguments: {@code withPartial(code, 0, 1)} is the mixed
   * second one. An order can be used once each of its partials is supplied or declared zero.
   *
   * @param code computes the partial
   * @param by the arguments that it is taken by, from 0 and in any order
   * @return a copy with that partial
   * @throws IllegalArgumentException if it was given before, or does not fit the function
   */
  public UserFunction withPartial(Binary code, int... by) {
    return with(code, 2, by);
  }

  /**
   * Adds a partial to a function of three arguments.
   *
   * @param code computes the partial
   * @param by the arguments that it is taken by, from 0 and in any order
   * @return a copy with that partial
   * @throws IllegalArgumentException if it was given before, or does not fit the function
   */
  public UserFunction withPartial(Ternary code, int... by) {
    return with(code, 3, by);
  }

  /**
   * Adds a partial to a function of four or more arguments.
   *
   * @param code computes the partial
   * @param by the arguments that it is taken by, from 0 and in any order
   * @return a copy with that partial
   * @throws IllegalArgumentException if it was given before, or does not fit the function
   */
  public UserFunction withPartial(MethodHandle code, int... by) {
    return with(code, UserCode.arityOf(code), by);
  }

  /**
   * Declares a partial to be zero everywhere, and so all of its own partials too.
   *
   * @param by the arguments that it is taken by, from 0 and in any order
   * @return a copy in which that partial is structurally zero
   * @throws IllegalArgumentException if it was given as code, or does not fit the function
   */
  public UserFunction withZeroPartial(int... by) {
    Set<List<Integer>> zeros = new LinkedHashSet<>(ops.zeros());
    zeros.add(orders(by));
    return new UserFunction(new UserOps(name(), arity(), ops.code(), zeros));
  }

  private UserFunction with(Object partial, int arity, int[] by) {
    if (arity != arity()) {
      throw new IllegalArgumentException(
          name() + " takes " + arity() + " argument(s), but its partial takes " + arity);
    }
    Map<List<Integer>, Object> code = new LinkedHashMap<>(ops.code());
    if (code.put(orders(by), UserCode.adapt(partial, arity)) != null) {
      throw new IllegalArgumentException(ops.nameOf(orders(by)) + " is given twice");
    }
    return new UserFunction(new UserOps(name(), arity, code, ops.zeros()));
  }

  private List<Integer> orders(int[] by) {
    List<Integer> orders = new ArrayList<>(Collections.nCopies(arity(), 0));
    boolean valid = by.length >= 1 && by.length <= UserOps.MAX_ORDER;
    for (int i = 0; valid && i < by.length; i++) {
      valid = by[i] >= 0 && by[i] < arity();
      if (valid) {
        orders.set(by[i], orders.get(by[i]) + 1);
      }
    }
    if (!valid) {
      throw new IllegalArgumentException(
          "a partial of "
              + name()
              + " is taken by 1 to "
              + UserOps.MAX_ORDER
              + " arguments from 0 to "
              + (arity() - 1)
              + ", but was given "
              + Names.shorten(Arrays.toString(by)));
    }
    return List.copyOf(orders);
  }

  /**
   * Calls the function in a tree.
   *
   * @param arguments as many as it takes
   * @return the call
   * @throws IllegalArgumentException if their number is wrong
   */
  public Expr apply(Expr... arguments) {
    return Calls.call(ops.value(), Arrays.asList(arguments));
  }

  /**
   * Gives the name.
   *
   * @return the function's name in formula text, where its letter case matters
   */
  public String name() {
    return ops.name();
  }

  /**
   * Counts the arguments.
   *
   * @return how many the function takes
   */
  public int arity() {
    return ops.arity();
  }

  @Override
  @SuppressWarnings("exports") // users do not need the annotation
  public boolean equals(@Nullable Object other) {
    return other instanceof UserFunction that && ops.equals(that.ops);
  }

  @Override
  public int hashCode() {
    return ops.hashCode();
  }

  @Override
  public String toString() {
    return name();
  }
}
