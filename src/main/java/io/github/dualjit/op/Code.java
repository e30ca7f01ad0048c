package io.github.dualjit.op;

import io.github.dualjit.math.DoubleTernaryOperator;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The Java code of an operation, from doubles to a double: a static method or an object. */
public final class Code {
  private final int arity;
  private final @Nullable Class<?> owner;
  private final String method;
  private volatile @Nullable Object target;
  private volatile @Nullable MethodHandle spreader;

  private Code(int arity, @Nullable Class<?> owner, String method, @Nullable Object target) {
    this.arity = arity;
    this.owner = owner;
    this.method = method;
    this.target = target;
  }

  /** A public static method of up to three doubles. */
  static Code ofStatic(Class<?> owner, String method, int arity) {
    return new Code(arity, owner, method, null);
  }

  /** An instance of {@link #targetType}. */
  static Code ofObject(Object target, int arity) {
    return new Code(arity, null, "", targetType(arity).cast(target));
  }

  /** The type of the object that computes a function of this many arguments. */
  public static Class<?> targetType(int arity) {
    return switch (arity) {
      case 1 -> DoubleUnaryOperator.class;
      case 2 -> DoubleBinaryOperator.class;
      case 3 -> DoubleTernaryOperator.class;
      default -> MethodHandle.class;
    };
  }

  /** The class that has the static method, or null if the code is an object. */
  public @Nullable Class<?> owner() {
    return owner;
  }

  public String method() {
    return method;
  }

  /** The code as an instance of {@link #targetType}. A static method is wrapped on first use. */
  public Object target() {
    Object known = target;
    if (known == null) {
      known = wrapStaticMethod();
      target = known;
    }
    return known;
  }

  /** Calls the code on {@code values[from]} and the elements after it. */
  public double apply(double[] values, int from) {
    return switch (arity) {
      case 1 -> apply(values[from], 0, 0);
      case 2 -> apply(values[from], values[from + 1], 0);
      case 3 -> apply(values[from], values[from + 1], values[from + 2]);
      default -> applyHandle(values, from);
    };
  }

  /** Calls code of up to three arguments, and ignores the rest. */
  double apply(double a, double b, double c) {
    return switch (arity) {
      case 1 -> ((DoubleUnaryOperator) target()).applyAsDouble(a);
      case 2 -> ((DoubleBinaryOperator) target()).applyAsDouble(a, b);
      default -> ((DoubleTernaryOperator) target()).applyAsDouble(a, b, c);
    };
  }

  private double applyHandle(double[] values, int from) {
    try {
      MethodHandle known = spreader;
      if (known == null) {
        known = readingFromArray((MethodHandle) target());
        spreader = known;
      }
      return (double) known.invokeExact(values, from);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("a user function threw " + e, e);
    }
  }

  private MethodHandle readingFromArray(MethodHandle handle) throws ReflectiveOperationException {
    MethodType reader = MethodType.methodType(double.class, double[].class, int.class);
    MethodHandle element =
        MethodHandles.lookup()
            .findStatic(Code.class, "element", reader.insertParameterTypes(0, int.class));
    MethodHandle result = handle;
    for (int i = arity - 1; i >= 0; i--) {
      result =
          MethodHandles.collectArguments(result, i, MethodHandles.insertArguments(element, 0, i));
    }
    int[] sources = new int[2 * arity];
    Arrays.setAll(sources, i -> i % 2);
    return MethodHandles.permuteArguments(result, reader, sources);
  }

  static double element(int offset, double[] values, int from) {
    return values[from + offset];
  }

  private Object wrapStaticMethod() {
    MethodType type = MethodType.methodType(double.class, Collections.nCopies(arity, double.class));
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    try {
      MethodHandle handle = lookup.findStatic(owner, method, type);
      MethodType factory = MethodType.methodType(targetType(arity));
      return LambdaMetafactory.metafactory(lookup, "applyAsDouble", factory, type, handle, type)
          .getTarget()
          .invoke();
    } catch (Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("cannot link " + owner + "." + method, e);
    }
  }
}
