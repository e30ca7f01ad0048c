package io.github.dualjit;

import static io.github.dualjit.compile.Kind.blank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.HessianProductKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.LagrangianKernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** A bad call says what was expected and what was given, and writes nothing. */
@ParameterizedClass
@CsvSource({"BYTECODE, false", "BYTECODE, true", "INTERPRETER, false"})
class ArgumentErrorsTest {
  private static final Class<IllegalArgumentException> BAD = IllegalArgumentException.class;
  private static final Model ONE = Formula.parse("x*y^2");
  private static final Model TWO = Formula.parse("x*y^2; x^2 + y");

  private final Jit jit;

  ArgumentErrorsTest(Backend backend, boolean single) {
    jit = Jit.standard().with(backend).with(single ? Precision.FLOAT32 : Precision.FLOAT64);
  }

  static void assertRefused(Class<? extends Exception> type, Executable call, String... words) {
    String message = assertThrows(type, call).getMessage();
    for (String word : words) {
      assertTrue(message.contains(word), () -> "no \"" + word + "\" in: " + message);
    }
  }

  @Test
  void everyArrayOfEveryKindIsChecked() {
    ValueKernel value = jit.value(ONE);
    check(a -> value.evaluate(a[0]), 1, 2);
    check(a -> value.evaluate(a[0], a[1]), 1, 2, 1);
    ValueKernel values = jit.value(TWO);
    check(a -> values.evaluate(a[0], a[1]), 1, 2, 2);
    GradientKernel gradient = jit.gradient(ONE);
    check(a -> gradient.evaluate(a[0], a[1]), 1, 2, 2);
    JacobianKernel jacobian = jit.jacobian(TWO);
    check(a -> jacobian.evaluate(a[0], a[1], a[2]), 1, 2, 2, 4);
    HessianKernel hessian = jit.sparseHessian(ONE);
    check(a -> hessian.evaluate(a[0], a[1], a[2]), 1, 2, 2, 2);
    LagrangianKernel lagrangian = jit.sparseLagrangian(TWO);
    check(a -> lagrangian.evaluate(a[0], a[1], a[2], a[3]), 2, 2, 2, 2, 3);
    for (ProductKernel product :
        List.of(jit.jacobianTimesVector(TWO), jit.vectorTimesJacobian(TWO))) {
      check(a -> product.evaluate(a[0], a[1], a[2], a[3]), 2, 2, 2, 2, 2);
    }
    HessianProductKernel curvature = jit.hessianTimesVector(ONE);
    check(a -> curvature.evaluate(a[0], a[1], a[2], a[3]), 2, 2, 2, 2, 2);
  }

  /** Spoils each array in turn. The first {@code inputs} of them are only read. */
  private static void check(Consumer<double[][]> call, int inputs, int... lengths) {
    call.accept(blanks(lengths));
    for (int i = 0; i < lengths.length; i++) {
      String expected = "length " + lengths[i];
      spoil(call, lengths, i, -1, blank(lengths[i] + 1), BAD, expected, "has " + (lengths[i] + 1));
      spoil(call, lengths, i, -1, blank(0), BAD, expected, "has 0");
      spoil(call, lengths, i, -1, null, NullPointerException.class, "is null");
      for (int j = 0; i >= inputs && j < i; j++) {
        if (lengths[j] == lengths[i]) {
          spoil(call, lengths, i, j, blank(lengths[i]), BAD, "different arrays");
        }
      }
    }
  }

  private static void spoil(
      Consumer<double[][]> call,
      int[] lengths,
      int place,
      int alsoAt,
      double[] array,
      Class<? extends Exception> type,
      String... words) {
    double[][] arrays = blanks(lengths);
    arrays[place] = array;
    arrays[alsoAt < 0 ? place : alsoAt] = array;
    assertRefused(type, () -> call.accept(arrays), words);
    for (double[] passed : arrays) {
      assertArrayEquals(passed == null ? null : blank(passed.length), passed);
    }
  }

  private static double[][] blanks(int[] lengths) {
    return Arrays.stream(lengths).mapToObj(length -> blank(length)).toArray(double[][]::new);
  }

  @Test
  void parametersAreBoundWithoutRecompiling() {
    GradientKernel unbound = jit.gradient(Formula.parse("a*x + rate").parameterize("a", "rate"));
    double[] x = {3};
    double[] gradient = new double[1];
    assertRefused(IllegalStateException.class, () -> unbound.evaluate(x, gradient), "a, rate");
    assertRefused(BAD, () -> unbound.withParameters(1), "expected 2", "given 1");
    double[] parameters = {2, 5};
    GradientKernel bound = unbound.withParameters(parameters);
    parameters[0] = 100;
    assertSame(unbound.getClass(), bound.getClass());
    assertEquals(4, bound.withParameters(1, 1).evaluate(x, gradient));
    assertEquals(11, bound.evaluate(x, gradient));
    assertEquals(2, gradient[0]);
  }

  @Test
  void severalOutputsAreRefusedWhereOneIsNeeded() {
    assertRefused(BAD, () -> jit.gradient(TWO), "1 output", "has 2", "jacobian");
    assertRefused(BAD, () -> jit.hessian(TWO), "1 output", "has 2", "sparseLagrangian");
    assertRefused(BAD, () -> jit.hessianTimesVector(TWO), "1 output", "has 2");
    assertRefused(BAD, () -> jit.dual(TWO), "1 output", "has 2");
    assertRefused(
        IllegalStateException.class, () -> jit.value(TWO).evaluate(new double[2]), "1 output", "2");
  }

  @Test
  void aDenseResultThatCannotFitPointsToTheSparseForm() {
    Model wide = Model.of(Functions.sum(Models.variables(50_000)));
    assertRefused(BAD, () -> jit.hessian(wide), "2500000000", "sparseHessian");
    Model square = Model.of(wide.variables(), wide.variables(), List.of());
    assertRefused(BAD, () -> jit.jacobian(square), "2500000000", "sparseJacobian");
  }

  @Test
  void floatArraysNeedSinglePrecision() {
    GradientKernel wide = jit.with(Precision.FLOAT64).gradient(ONE);
    assertRefused(
        IllegalStateException.class, () -> wide.evaluate(new float[2], new float[2]), "FLOAT32");
    GradientKernel single = jit.with(Precision.FLOAT32).gradient(ONE);
    assertRefused(BAD, () -> single.evaluate(new float[2], new float[3]), "length 2", "has 3");
  }

  @Test
  void aNullModelIsNamed() {
    for (Executable call :
        List.<Executable>of(
            () -> jit.value(null),
            () -> jit.gradient(null),
            () -> jit.dual(null),
            () -> jit.dual(null, 2),
            () -> jit.batch(null, List.of("x")),
            () -> jit.diagnose(null, new double[0]))) {
      assertRefused(NullPointerException.class, call, "is null");
    }
  }
}
