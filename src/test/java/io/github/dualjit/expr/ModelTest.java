package io.github.dualjit.expr;

import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.variable;
import static io.github.dualjit.expr.Functions.where;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.text.Formula;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {
  private static final Variable X = variable("x");
  private static final Variable Y = variable("y");
  private static final Variable Z = variable("z");

  static void assertRefused(String cause, Executable work) {
    String message = assertThrows(IllegalArgumentException.class, work).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Test
  void freeNamesAreInNaturalOrder() {
    List<Variable> sorted =
        List.of(
                "B",
                "a",
                "x",
                "x01",
                "x1",
                "x2",
                "x2a",
                "x10",
                "x99999999999999999999",
                "x[2]",
                "x[10]")
            .stream()
            .map(Functions::variable)
            .toList();
    List<Variable> shuffled = new ArrayList<>(sorted);
    Collections.shuffle(shuffled, new Random(1));
    assertEquals(sorted, Model.of(Functions.sum(shuffled)).variables());
  }

  @Test
  void parameterizeKeepsTheOrderGiven() {
    Model model = Model.of(X.plus(Y).plus(Z));
    Model expected = Model.of(model.outputs(), List.of(Y), List.of(Z, X));
    assertEquals(expected, model.parameterize("z").parameterize("x"));
    assertEquals(expected.hashCode(), model.parameterize("z", "x").hashCode());
    assertNotEquals(expected, model.parameterize("x", "z"));
    assertEquals("Model[variables=[y], parameters=[z, x], outputs=x + y + z]", expected.toString());
  }

  @Test
  void badDeclarationsAreNamed() {
    assertRefused("at least 1 output", Model::of);
    assertRefused(
        "'y' is used but not declared", () -> Model.of(List.of(Y), List.of(X), List.of()));
    assertRefused("'x' is declared twice", () -> Model.of(List.of(X), List.of(X), List.of(X)));
    assertRefused("did you mean 'x'", () -> Model.of(X).parameterize("X"));
    assertRefused("parameter twice", () -> Model.of(X).parameterize("x", "x"));
    assertRefused("0 or more", () -> Limits.standard().withNodes(-1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "1x",
        "a b",
        "a.b",
        "x²",
        "inf",
        "NaN",
        "Infinity[0]",
        "x[]",
        "x[-1]",
        "x[01]",
        "x[i]",
        "x[1][2]",
        "[1]",
        "x[2147483648]"
      })
  void invalidNamesAreRefused(String name) {
    assertRefused("'" + name + "'", () -> variable(name));
  }

  @Test
  void equalityIsStructural() {
    assertNotEquals(constant(0.0), constant(-0.0));
    assertNotEquals(X.plus(Y), Y.plus(X));
    // These two names have the same hash code.
    assertNotEquals(variable("Aa").plus(1), variable("BB").plus(1));
    Expr payload = constant(Double.longBitsToDouble(0xFFF0_0000_0000_0001L));
    assertEquals(constant(Double.NaN), payload);
    assertEquals(
        0x7FF8_0000_0000_0000L, Double.doubleToRawLongBits(payload.constantValue().orElseThrow()));
  }

  @Test
  void theTreeCanBeWalked() {
    Term tree = where(X.lessThan(2), X, 0);
    assertEquals("where", tree.operation());
    assertEquals(List.of(X.lessThan(2), X, constant(0)), tree.operands());
    assertInstanceOf(Condition.class, tree.operands().get(0));
    assertEquals("x", assertInstanceOf(Variable.class, tree.operands().get(1)).name());
    assertEquals(
        List.of("<", "variable", "constant"),
        tree.operands().stream().map(Term::operation).toList());
    assertTrue(tree.constantValue().isEmpty());
  }

  @Test
  void everyFunctionBuildsWhatItsTextMeans() throws ReflectiveOperationException {
    Set<String> unseen = new TreeSet<>();
    Ops.all().stream().filter(Op::isNamedFunction).forEach(op -> unseen.add(op.name()));
    for (Method method : Functions.class.getDeclaredMethods()) {
      if (Ops.findFunction(method.getName()) == null) {
        continue;
      }
      List<Object> arguments = new ArrayList<>();
      List<String> texts = new ArrayList<>();
      for (Class<?> type : method.getParameterTypes()) {
        int position = texts.size();
        Variable v = variable("v" + position);
        Object argument = v;
        if (type == double.class) {
          argument = position + 0.5;
        } else if (type == Condition.class) {
          argument = v.atMost(0);
        }
        texts.add(argument.toString());
        arguments.add(type == List.class ? List.of(v) : type.isArray() ? new Expr[] {v} : argument);
      }
      String text = method.getName() + "(" + String.join(", ", texts) + ")";
      assertEquals(Formula.parse(text).outputs().get(0), method.invoke(null, arguments.toArray()));
      unseen.remove(method.getName());
    }
    assertEquals(Set.of("polygamma", "sincd"), unseen);
  }
}
