package io.github.dualjit.expr;

import static io.github.dualjit.expr.ModelTest.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Models;
import io.github.dualjit.binding.WrittenOut;
import io.github.dualjit.text.Formula;
import io.github.dualjit.tree.Caps;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WithDataTest {
  private static final String TEXT =
      """
      var bias, W[groups, d]
      param X[n, d], y[n], scale
      index group[n]
      for i = 0..n-1
        bias + scale*sum(j = 0..d-1, W[group[i], j]*X[i, j]) - y[i]
      end
      """;
  private static final Model MODEL = Formula.parse(TEXT);
  private static final Map<String, Object> DATA =
      Map.of(
          "groups", 2,
          "X", new double[][] {{1, 2}, {3, 4}},
          "y", new int[] {5, 6},
          "group", new double[] {1, 0});

  private static void assertUnbound(String name, Executable work) {
    String message = assertThrows(IllegalStateException.class, work).getMessage();
    assertTrue(message.contains("'" + name + "'"), message);
  }

  @Test
  void boundDataIsWrittenOutAsConstants() {
    Model bound = MODEL.withData(DATA);
    assertEquals(
        "[bias + scale*sum(W[1, 0]*1, W[1, 1]*2) - 5, bias + scale*sum(W[0, 0]*3, W[0, 1]*4) - 6]",
        bound.outputs().toString());
    assertEquals("[bias, W[0, 0], W[0, 1], W[1, 0], W[1, 1]]", bound.variables().toString());
    assertEquals("[scale]", bound.parameters().toString());
    assertEquals(List.of(5, 2), List.of(bound.variableCount(), bound.outputCount()));
    assertEquals(List.of(1, 3), List.of(bound.offsetOf("W"), bound.offsetOf("W[1, 0]")));
    assertArrayEquals(new int[] {2, 2}, bound.dimensionsOf("X"));
    assertRefused("'X' is not a variable", () -> bound.offsetOf("X"));
    assertRefused("did you mean 'bias'", () -> bound.dimensionsOf("bais"));
    Model whole = bound.withData(Map.of("scale", 0.5f));
    assertEquals(List.of(), whole.parameters());
    assertTrue(whole.outputs().get(0).toString().startsWith("bias + 0.5*"));
    assertTrue(whole.toString().endsWith("# group has 2 entries\n# scale = 0.5"), whole.toString());
    assertEquals(MODEL, Formula.parse(whole.toString()));
  }

  @Test
  void aWrittenOutMatrixIsAModelLikeAnyOther() throws Exception {
    Model bound = MODEL.withData(DATA);
    Model written = Model.of(bound.outputs(), bound.variables(), bound.parameters());
    assertEquals(written, Streams.read(Streams.write(written)));
    Expr first = written.outputs().get(0);
    List<String> names = Model.names(written.variables());
    assertEquals(first, Formula.parse(first.toString(), names, List.of("scale")).outputs().get(0));
  }

  @Test
  void eachThingIsKnownAsEarlyAsItCanBe() {
    assertUnbound("groups", MODEL::variables);
    Model sized = MODEL.withData(Map.of("groups", 100_000, "d", 100));
    assertEquals("W[99999, 99]", sized.variables().get(10_000_000).name());
    assertUnbound("group", sized::outputCount);
    Model shaped = sized.withData(Map.of("group", new int[] {7}));
    assertEquals(1, shaped.outputCount());
    assertUnbound("X", shaped::outputs);
    assertEquals(1, Formula.parse("var x[n]; x[0]").outputCount());
  }

  @Test
  void dataIsCopiedAndSizesAreTakenAfresh() {
    Model model = Formula.parse("var a; param r[n]; a*sum(i = 0..n-1, r[i])");
    double[] r = {1, 2};
    Model first = model.withData(Map.of("n", 9)).withData(Map.of("r", r));
    r[0] = 7;
    assertEquals("[a*sum(1, 2)]", first.outputs().toString());
    assertEquals("[a*sum(3)]", first.withData(Map.of("r", new long[] {3})).outputs().toString());
    assertEquals("[a*0]", first.withData(Map.of("r", new float[0])).outputs().toString());
    Model same = model.withData(Map.of("r", new int[] {1, 2}));
    assertEquals(first, same);
    assertEquals(first.hashCode(), same.hashCode());
    assertNotEquals(first, model.withData(Map.of("r", r)));
  }

  @Test
  void aDimensionMayBeArithmeticOnData() {
    Model model =
        Formula.parse(
            "index start[rows + 1]; half(k) = k/2; m = start[rows]; var x[half(m)]; x[0]");
    assertEquals(
        3, model.withData(Map.of("rows", 2, "start", new int[] {0, 1, 6})).variableCount());
    assertUnbound("start", model.withData(Map.of("rows", 2))::variableCount);
    assertRefused(
        "'start' is declared with 3 entries for rows = 2, but has 2",
        () -> model.withData(Map.of("rows", 2, "start", new int[2])));
    assertRefused("2.5", () -> model.withData(Map.of("rows", 0, "start", new int[] {5})));
  }

  static Stream<Arguments> badBindings() {
    return Stream.of(
        Arguments.of("group", new int[] {0, 2}, List.of("line 5", "W[2, 0]")),
        Arguments.of("group", new int[] {-1, 0}, List.of("line 5", "W[-1, 0]")),
        Arguments.of("group", new double[] {0, 0.5}, List.of("line 3", "group[1] is 0.5")),
        Arguments.of("group", new long[] {0, 1L << 32}, List.of("line 3", "4294967296")),
        Arguments.of("y", new double[3], List.of("line 2", "'y' has 3", "'n'", "'X'", "2 x 2")),
        Arguments.of("n", 4, List.of("line 2", "'X'", "'n' 2", "given as 4")),
        Arguments.of(
            "X", new double[][] {{1, 2}, {3}}, List.of("line 2", "X[1] has length 1", "2")),
        Arguments.of("X", new double[][] {{1, 2}, null}, List.of("line 2", "X[1]", "null")),
        Arguments.of("X", new double[4], List.of("line 2", "'X'", "double[][]", "got double[]")),
        Arguments.of("y", List.of(1, 2), List.of("line 2", "'y'", "double[]")),
        Arguments.of("scale", new double[1], List.of("line 2", "'scale'", "Number")),
        Arguments.of("groups", -1, List.of("line 1", "'groups'", "-1")),
        Arguments.of("groups", 2.5, List.of("line 1", "'groups'", "2.5")),
        Arguments.of("groups", 2_000_000_000, List.of("line 1", "'W'", "2000000000 x 2")),
        Arguments.of("scael", 1, List.of("line 2", "'scael'", "did you mean 'scale'")),
        Arguments.of("bias", 1, List.of("line 1", "'bias' is a variable")));
  }

  @ParameterizedTest
  @MethodSource("badBindings")
  void aBadBindingNamesTheLineAndTheNumbers(String name, Object value, List<String> parts) {
    Map<String, Object> all = new HashMap<>(DATA);
    all.put(name, value);
    Model bound = MODEL.withData(DATA);
    for (String part : parts) {
      assertRefused(part, () -> MODEL.withData(all));
      assertRefused(part, () -> bound.withData(Map.of(name, value)));
    }
    assertEquals(MODEL.withData(DATA), bound);
  }

  @Test
  void entriesMustBeDefinedOnceAndBeforeTheyAreRead() {
    Model model = Formula.parse("var x; index to[n], k\nfor i = 0..n-1\nh[to[i]] = x\nend\nh[k]");
    assertEquals(1, model.withData(Map.of("to", new int[] {4, 1}, "k", 4)).outputs().size());
    assertRefused("line 3", () -> model.withData(Map.of("to", new int[] {4, 4}, "k", 4)));
    assertRefused("h[2]", () -> model.withData(Map.of("to", new int[] {4, 1}, "k", 2)));
  }

  @Test
  void theLimitsOfTheParserApply() {
    Model model =
        Formula.parser().with(Limits.standard().withSteps(5).withMemory(1000)).parse(TEXT);
    assertRefused("steps limit is 5", () -> model.withData(DATA));
    double[][] aliased = new double[1_000_000][];
    Arrays.fill(aliased, new double[1_000_000]);
    assertRefused("memory limit is 1000", () -> model.withData(Map.of("X", aliased)));
    assertRefused("1000000 x 1000000", () -> MODEL.withData(Map.of("X", aliased)));
  }

  @Test
  void anyModelBindsItsParametersByName() {
    for (String text : List.of("a*x + c[1]", "f(u) = a*u; f(x) + c[1]")) {
      Model model = Formula.parse(text).parameterize("c[1]", "a").withData(Map.of("c[1]", 3));
      assertEquals("[a*x + 3][a]", model.outputs() + "" + model.parameters());
      assertEquals("[a, x]", model.parameterize("x").parameters().toString());
      assertRefused("'x' is a variable", () -> model.withData(Map.of("x", 1)));
      assertRefused("did you mean 'a'", () -> model.withData(Map.of("A", 1)));
      assertRefused("must be a Number", () -> model.withData(Map.of("a", "1")));
    }
  }

  @Test
  void aDeclaredNumberCanBecomeAParameter() {
    Model model = MODEL.withData(DATA).parameterize("bias");
    assertEquals("[scale, bias]", model.parameters().toString());
    assertEquals(4, model.variableCount());
    assertEquals(MODEL.withData(DATA).outputs(), model.outputs());
    assertRefused("parameter twice", () -> model.parameterize("bias"));
    assertRefused("declare it with param", () -> model.parameterize("W"));
    assertRefused("'y' is not a variable", () -> model.parameterize("y"));
  }

  @Test
  void newRealDataKeepsTheShapeAndSharesTheRest() {
    Binding first = Models.binding(MODEL.withData(DATA));
    Binding second =
        first.with(Map.of("y", new double[2], "group", new int[] {1, 0}), Caps.STANDARD);
    assertSame(first.shape(), second.shape());
    assertSame(first.reals("X"), second.reals("X"));
    assertNotSame(first.shape(), first.with(Map.of("group", new int[2]), Caps.STANDARD).shape());
    assertEquals(List.of("scale"), second.missing());
  }

  @Test
  void aSubtreeOfTheWrittenOutFormIsTracedToItsText() {
    Model bound = MODEL.withData(DATA);
    WrittenOut written = Models.binding(bound).writeOut(Caps.STANDARD);
    assertEquals(
        List.of("scale", "X[0, 0]", "X[0, 1]", "X[1, 0]", "X[1, 1]", "y[0]", "y[1]"),
        written.parameters());
    assertEquals(
        Optional.of("line 5, i = 1, j = 0: W[group[i], j]*X[i, j]"),
        Models.binding(bound)
            .locate(written.outputs().get(1).operand(0).operand(1).operand(1).operand(0)));
  }
}
