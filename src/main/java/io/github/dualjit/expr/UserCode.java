package io.github.dualjit.expr;

import io.github.dualjit.math.DoubleTernaryOperator;
import io.github.dualjit.op.Code;
import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Names;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the name and the code of a user's function, and adapts the code for the compiler. */
final class UserCode {
  private static final int MAX_ARITY = 100;
  private static final Set<String> PARSER_WORDS = Set.of("quantize", "isnan", "isfinite", "pi");

  private record Adapter(UserFunction.Ternary code) implements DoubleTernaryOperator {
    @Override
    public double applyAsDouble(double a, double b, double c) {
      return code.applyAsDouble(a, b, c);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Adapter that && code.equals(that.code);
    }

    @Override
    public int hashCode() {
      return code.hashCode();
    }
  }

  private UserCode() {}

  static String requireFreeName(String name) {
    if (!Names.isPlain(Names.requireValid(name))) {
      throw new IllegalArgumentException(
          "a function's name has no subscript, but was " + Names.quote(name));
    }
    String lower = name.toLowerCase(Locale.ROOT);
    if (Ops.isReserved(lower) || PARSER_WORDS.contains(lower)) {
      throw new IllegalArgumentException(
          Names.quote(name) + " is a built-in function; choose another name");
    }
    return name;
  }

  static int arityOf(MethodHandle code) {
    int arity = code.type().parameterCount();
    MethodType doubles =
        MethodType.methodType(
            double.class, Collections.nCopies(Math.min(arity, MAX_ARITY), double.class));
    if (arity < 4 || !code.type().equals(doubles)) {
      throw new IllegalArgumentException(
          "expected a handle from 4 to "
              + MAX_ARITY
              + " doubles to a double (a lambda serves for fewer), but its type is "
              + code.type());
    }
    return arity;
  }

  /** The user's code as an instance of {@link Code#targetType}. */
  static Object adapt(Object code, int arity) {
    Objects.requireNonNull(code, "code");
    return switch (arity) {
      case 1 -> (UserFunction.Unary) code;
      case 2 -> (UserFunction.Binary) code;
      case 3 -> new Adapter((UserFunction.Ternary) code);
      default -> (MethodHandle) code;
    };
  }

  /** The inverse of {@link #adapt}. */
  static Object original(Object adapted) {
    return adapted instanceof Adapter adapter ? adapter.code : adapted;
  }
}
