package io.github.dualjit;

import static io.github.dualjit.ArgumentErrorsTest.assertRefused;
import static io.github.dualjit.Models.array;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.text.Formula;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

@ParameterizedClass
@CsvSource({"BYTECODE, false", "BYTECODE, true", "INTERPRETER, false", "INTERPRETER, true"})
class DualTest {
  private static final Model PRODUCT = Formula.parse("x*y");

  private final Jit jit;
  private final boolean single;

  DualTest(Backend backend, boolean single) {
    this.single = single;
    jit = Jit.standard().with(backend).with(single ? Precision.FLOAT32 : Precision.FLOAT64);
  }

  private static void assertHolds(Dual dual, double value, double... partials) {
    assertEquals(value, dual.value());
    assertArrayEquals(partials, array(dual.size(), dual::partial));
  }

  private static Dual holding(Jit jit, double value, double... partials) {
    Dual dual = jit.dual(Formula.parse("u"), partials.length);
    dual.set(value, partials);
    return dual;
  }

  @Test
  void isAHiddenClassWithAPrimitiveFieldForEachNumber() {
    for (int partials : new int[] {0, 3, 256}) {
      Class<?> type = jit.with(Backend.BYTECODE).dual(PRODUCT, partials).getClass();
      List<Field> fields =
          Arrays.stream(type.getDeclaredFields())
              .filter(field -> !Modifier.isStatic(field.getModifiers()))
              .toList();
      assertTrue(type.isHidden());
      assertEquals("value", fields.get(0).getName());
      assertEquals(
          Collections.nCopies(partials + 1, single ? float.class : double.class),
          fields.stream().map(Field::getType).toList());
    }
  }

  @Test
  void takesUnitSeedsOrGivenOnes() {
    Dual dual = jit.dual(PRODUCT);
    assertHolds(dual, 0, 0, 0);
    dual.evaluate(new double[] {2, 3});
    assertHolds(dual, 6, 3, 2);
    Dual three = jit.dual(PRODUCT, 3);
    three.evaluate(new double[] {2, 3}, new double[] {1, 2, 0, 10, -20, 0});
    assertHolds(three, 6, 23, -34, 0);
    if (single) {
      dual.evaluate(new float[] {4, 5});
      assertHolds(dual, 20, 5, 4);
      three.evaluate(new float[] {2, 3}, new float[] {1, 2, 0, 10, -20, 1});
      assertHolds(three, 6, 23, -34, 2);
      three.set(1f, new float[] {2, 3, 4});
      assertHolds(three, 1, 2, 3, 4);
    }
  }

  @Test
  void overwritesPartialsThatAreStructurallyZero() {
    for (int n : new int[] {3, 40}) {
      Dual dual = jit.dual(Formula.parse("x[1]^2", names(n), List.of()));
      dual.set(7, array(n, i -> 7));
      dual.evaluate(array(n, i -> 3));
      assertHolds(dual, 9, array(n, i -> i == 1 ? 6 : 0));
      Dual constant = jit.dual(Formula.parse("floor(x)"), n);
      constant.set(7, array(n, i -> 7));
      constant.evaluate(new Dual[] {constant});
      assertHolds(constant, 7, new double[n]);
    }
  }

  private static List<String> names(int n) {
    return Models.variables(n).stream().map(variable -> variable.name()).toList();
  }

  @Test
  void chainsWithItsOwnClassOtherClassesAndItself() {
    Dual product = jit.dual(PRODUCT);
    Dual twin = product.copy();
    twin.set(2, new double[] {1, 0});
    for (Jit other :
        List.of(
            jit,
            Jit.standard(),
            Jit.standard().with(Precision.FLOAT32),
            Jit.standard().with(Backend.INTERPRETER))) {
      product.evaluate(new Dual[] {twin, holding(other, 3, 0, 1)});
      assertHolds(product, 6, 3, 2);
      product.evaluate(new Dual[] {product, twin});
      assertHolds(product, 12, 12, 4);
      product.evaluate(new Dual[] {product, product});
      assertHolds(product, 144, 288, 96);
    }
    assertHolds(twin, 2, 1, 0);
  }

  @Test
  void masksAZeroSeedEvenWhenItIsItsOwnInput() {
    Dual root = jit.dual(Formula.parse("sqrt(x) + 1"), 2);
    root.set(0, new double[] {0, 1});
    root.evaluate(new Dual[] {root});
    assertHolds(root, 1, 0, Double.POSITIVE_INFINITY);
    Dual unmasked = jit.with(NanMode.UNMASKED).dual(Formula.parse("sqrt(x) + 1"), 2);
    unmasked.evaluate(new double[] {0}, new double[] {0, 1});
    assertHolds(unmasked, 1, Double.NaN, Double.POSITIVE_INFINITY);
  }

  @Test
  void manyPartialsOfLargeModelsEqualProducts() {
    for (int[] shape : new int[][] {{2, 30}, {2, 256}, {6, 9}, {12, 12}, {40, 5}, {300, 3}}) {
      int n = shape[0];
      int partials = shape[1];
      Model model = Models.rosenbrock(n);
      double[] x = array(n, i -> i % 3 - 1);
      double[] seeds = array(n * partials, i -> i % 5 - 2);
      ProductKernel product = jit.jacobianTimesVector(model);
      double[] value = new double[1];
      double[] expected =
          array(
              partials,
              i -> {
                double[] out = new double[1];
                product.evaluate(x, array(n, v -> seeds[v * partials + i]), value, out);
                return out[0];
              });
      Dual dual = jit.dual(model, partials);
      dual.evaluate(x, seeds);
      assertHolds(dual, value[0], expected);
      Dual[] inputs = new Dual[n];
      for (int v = 0; v < n; v++) {
        inputs[v] = v == 0 ? dual : dual.copy();
        inputs[v].set(x[v], Arrays.copyOfRange(seeds, v * partials, (v + 1) * partials));
      }
      dual.evaluate(inputs);
      assertHolds(dual, value[0], expected);
    }
  }

  @Test
  void copiesAndBindingsAreIndependent() {
    Dual unbound = jit.dual(PRODUCT.parameterize("y"));
    assertRefused(IllegalStateException.class, () -> unbound.evaluate(new double[1]), "(y)");
    assertRefused(IllegalStateException.class, () -> unbound.evaluate(new Dual[] {unbound}), "(y)");
    Dual bound = unbound.withParameters(5);
    bound.evaluate(new double[] {2});
    Dual copy = bound.copy();
    assertHolds(copy, 10, 5);
    copy.evaluate(new Dual[] {copy});
    assertHolds(copy, 50, 25);
    assertHolds(bound, 10, 5);
    assertHolds(unbound, 0, 0);
    assertSame(unbound.getClass(), copy.getClass());
  }

  @Test
  void refusesBadArgumentsAndKeepsItsNumbers() {
    Class<IllegalArgumentException> bad = IllegalArgumentException.class;
    assertRefused(bad, () -> jit.dual(PRODUCT, 257), "256", "257", "gradient");
    assertRefused(bad, () -> jit.dual(Models.rosenbrock(257)), "256", "gradient");
    assertRefused(bad, () -> jit.dual(PRODUCT, -1), "-1");
    Dual dual = jit.dual(PRODUCT);
    dual.set(1, new double[] {2, 3});
    assertRefused(bad, () -> dual.evaluate(new double[3]), "length 2", "has 3");
    assertRefused(bad, () -> dual.evaluate(new double[2], new double[3]), "length 4", "has 3");
    assertRefused(bad, () -> dual.evaluate(new Dual[] {dual}), "length 2", "has 1");
    assertRefused(
        bad, () -> dual.evaluate(new Dual[] {dual, holding(jit, 1, 1)}), "2 partials", "has 1");
    assertRefused(NullPointerException.class, () -> dual.evaluate(new Dual[] {dual, null}), "[1]");
    assertRefused(bad, () -> dual.set(5, new double[1]), "length 2", "has 1");
    assertRefused(bad, () -> dual.partial(2), "partial 2");
    assertRefused(
        IllegalStateException.class, () -> jit.dual(PRODUCT, 3).evaluate(new double[2]), "seeds");
    assertHolds(dual, 1, 2, 3);
  }
}
