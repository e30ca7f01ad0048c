package io.github.dualjit.reader;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.classes.Classes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The library functions that are operations of the table, and those that the user has replaced. */
final class MathCalls {
  private static final Set<String> LIBRARIES =
      Set.of(
          "java.lang.Math",
          "java.lang.StrictMath",
          "org.hipparchus.util.FastMath",
          "org.apache.commons.math3.util.FastMath");

  private static final Set<String> SAME_NAMES =
      Set.of(
          "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "asinh",
          "acosh", "atanh", "exp", "expm1", "log", "log10", "log1p", "sqrt", "cbrt", "hypot", "pow",
          "abs", "floor", "ceil", "rint", "min", "max", "fma");

  private static final Map<String, String> OTHER_NAMES =
      Map.of("signum", "sign", "copySign", "copysign", "scalb", "ldexp");

  private static final String NUMBERS = "org.apache.commons.numbers.gamma";

  private static final Map<String, String> SPECIAL =
      Map.of(
          "Gamma",
          "gamma",
          "LogGamma",
          "lgamma",
          "Digamma",
          "digamma",
          "Erf",
          "erf",
          "Erfc",
          "erfc");

  private final Reading reading;
  private final RealArithmetic reals;

  MathCalls(Reading reading) {
    this.reading = reading;
    reals = reading.reals;
  }

  static boolean isLibrary(Class<?> owner) {
    return LIBRARIES.contains(owner.getName());
  }

  /** Null if the method is none of them. */
  @Nullable Val call(Callee method, Val[] arguments) {
    if (!method.isStatic()) {
      return null;
    }
    Map<List<Object>, Op> replacements = reading.reader.replacements;
    Op own =
        replacements.isEmpty()
            ? null
            : replacements.get(List.of(method.owner, method.name + method.descriptor));
    if (own != null) {
      return reals.apply(own, arguments);
    }
    boolean isSpecial =
        method.name.equals("value")
            && method.descriptor.equals("(D)D")
            && method.owner.getPackageName().equals(NUMBERS)
            && SPECIAL.containsKey(method.owner.getSimpleName());
    if (!(isSpecial || isLibrary(method.owner)) || arguments.length == 0) {
      return null;
    }
    boolean areKnown = method.isPublic() && method.result.getSort() < Type.ARRAY;
    for (Val argument : arguments) {
      areKnown &= Val.isConstant(argument);
    }
    if (!areKnown) {
      return fromTable(method, arguments, isSpecial);
    }
    // The method's own result stands. The table's is as good if it is the same, and has an origin.
    Val result = reading.realCalls.call(method, arguments);
    return result instanceof Val.Real real
            && fromTable(method, arguments, isSpecial) instanceof Val.Real folded
            && Double.compare(real.value(), folded.value()) == 0
        ? folded
        : result;
  }

  private @Nullable Val fromTable(Callee method, Val[] arguments, boolean isSpecial) {
    return isSpecial
        ? special(Objects.requireNonNull(SPECIAL.get(method.owner.getSimpleName())), arguments[0])
        : elementary(method, arguments);
  }

  /** Commons Numbers gives NaN in places where the table goes on. */
  private Val special(String name, Val x) {
    Val zero = new Val.Real(0);
    int isUndefined =
        name.equals("gamma")
            ? reals.compare(Ops.EQUAL, x, zero)
            : name.equals("lgamma") ? reals.compare(Ops.AT_MOST, x, zero) : Guards.NEVER;
    return reading.choices.choose(isUndefined, new Val.Real(Double.NaN), reals.call(name, x));
  }

  private @Nullable Val elementary(Callee method, Val[] arguments) {
    Class<?> type = Calls.primitiveOf(method.result);
    String name = method.name;
    if (method.descriptor.startsWith("(D)L")
        && (name.equals("sinCos") || name.equals("sinhCosh"))) {
      String suffix = name.equals("sinCos") ? "" : "h";
      Callee pair =
          reading.classes.method(Classes.of(method.result, method.owner), "<init>", "(DD)V");
      return reading.calls.construct(
          pair, reals.call("sin" + suffix, arguments), reals.call("cos" + suffix, arguments));
    }
    if (type == int.class || type == long.class) {
      return name.equals("min") || name.equals("max")
          ? reading.ints.extreme(name.equals("max"), arguments[0], arguments[1])
          : null;
    }
    String function = SAME_NAMES.contains(name) ? name : OTHER_NAMES.get(name);
    if (!Val.isReal(type) || function == null || Ops.named(function).arity() != arguments.length) {
      return null;
    }
    Val[] operands = new Val[arguments.length];
    for (int i = 0; i < operands.length; i++) {
      operands[i] =
          reading.boxes.convert(
              arguments[i], Calls.primitiveOf(method.parameters.get(i)), double.class);
    }
    return reading.boxes.convert(reals.call(function, operands), double.class, type);
  }
}
