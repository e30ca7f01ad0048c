package io.github.dualjit.expr;

import static io.github.dualjit.expr.Functions.variable;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Jit;
import io.github.dualjit.binding.Models;
import io.github.dualjit.text.Formula;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SerializationTest {
  private static final Variable X = variable("x");

  /** What model-v1.ser holds. */
  static Model stored() {
    return Formula.parser()
        .with(UserFunction.cubicTable("cd", new double[] {0, 1, 3}, new double[] {1, 2, 0}))
        .with(UserFunction.linearTable("cl", new double[] {0, 1}, new double[] {1, 2}))
        .parse(
            "r = hypot(x, y[2]); r > 0 && !isnan(k) ? cd(r) - cd_d2(-k) : -0.0;"
                + " sum(cl(x), r^2, quantize(x, e4m3, stochastic(k, 4), saturate))",
            List.of("y[2]", "x", "unused"),
            List.of("k"));
  }

  /** What model-v2.ser holds. */
  static Model storedWithData() {
    return Formula.parser()
        .with(UserFunction.linearTable("cl", new double[] {0, 1}, new double[] {1, 2}))
        .parse(
            "var w[d]; param X[n, d], k, free; index to[n]\nsum(i = 0..n-1, cl(k*X[i, 1]*w[to[i]]))")
        .withData(
            Map.of("X", new double[][] {{1, -0.0}, {3, 4}}, "to", new int[] {1, 0}, "k", 0.5));
  }

  @Test
  void aStoredStreamOfVersionTwoIsStillRead() throws Exception {
    assertEquals(storedWithData(), Streams.read(resource("model-v2.ser")));
  }

  @Test
  void aWrittenOutModelIsStillWrittenInVersionOne() throws Exception {
    assertArrayEquals(resource("model-v1-released.ser"), Streams.write(stored()));
  }

  private byte[] resource(String name) throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/serial/" + name)) {
      return in.readAllBytes();
    }
  }

  @Test
  void everyFormOfModelSurvives() throws Exception {
    Model loop = Formula.parser().parse("unused = z; for i = 0..1; e*k*x[i]; end", List.of("e"));
    for (Model model :
        List.of(
            stored().withData(Map.of("k", Double.NaN)),
            loop.parameterize("k", "e").withData(Map.of("e", 2)),
            Formula.parse("f(u) = k*u; logsumexp(f(x), x)", List.of("y", "x"), List.of("k")),
            Formula.parse("logsumexp(x, 1)"),
            Formula.parse("var x[d]; param X[n, d]; index k[n]; 1")
                .withData(Map.of("X", new double[0][], "k", new int[0], "d", 3)))) {
      assertEquals(model, Streams.read(Streams.write(model)));
    }
    Model plain = Formula.parse("sum(i = 0..9999, k*x[i])").parameterize("k");
    assertEquals(plain, Streams.read(Streams.write(plain)));
    assertTrue(Streams.write(plain).length < 300);
  }

  @Property(seed = "12", tries = 100)
  void modelsSurvive(@ForAll long seed) throws Exception {
    Model model = Model.of(RandomTrees.wild(seed, 60), RandomTrees.wild(seed, 30), X);
    assertEquals(model.parameterize("x"), Streams.read(Streams.write(model.parameterize("x"))));
  }

  @Test
  void aStoredStreamOfVersionOneIsStillRead() throws Exception {
    assertEquals(stored(), Streams.read(resource("model-v1.ser")));
  }

  @Test
  void serializableCodeTravels() throws Exception {
    double k = 3;
    UserFunction f = UserFunction.of("f", x -> k * x * x, x -> 2 * k * x);
    UserFunction g =
        UserFunction.of("g", (a, b, c) -> a * b + 1)
            .withPartial((a, b, c) -> b, 0)
            .withPartial((a, b, c) -> a, 1)
            .withZeroPartial(2);
    Model copy = (Model) Streams.read(Streams.write(Model.of(g.apply(f.apply(X), X, X))));
    Expr output = copy.outputs().get(0);
    assertEquals(25, TreeEvaluator.evaluate(output, Map.of("x", 2.0)));
    assertEquals(36, TreeEvaluator.at(output.derivative(X), 2));
  }

  @Test
  void otherCodeIsRefusedByName() {
    Optional<Double> captured = Optional.of(2.0);
    Model model = Model.of(UserFunction.of("lift", x -> captured.orElseThrow() * x).apply(X));
    String message =
        assertThrows(NotSerializableException.class, () -> Streams.write(model)).getMessage();
    assertTrue(message.contains("'lift'") && message.contains("Optional"), message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"model-v1.ser", "model-v2.ser"})
  void noDamagedOrShortStreamGivesAnotherModel(String name) throws Exception {
    byte[] bytes = resource(name);
    int data = ModelFuzzer.stream(new byte[0]).length - 5;
    for (int at = data; at < bytes.length - 1; at++) {
      byte[] damaged = bytes.clone();
      damaged[at] ^= (byte) (1 << (at % 8));
      // The length of the checksum's block is the stream's own, and Java refuses it later.
      boolean isFraming = at == bytes.length - 6;
      Class<? extends IOException> refusal =
          isFraming ? IOException.class : InvalidObjectException.class;
      assertThrows(refusal, () -> Streams.read(damaged), "byte " + at);
      byte[] cut = Arrays.copyOf(bytes, at);
      assertThrows(InvalidObjectException.class, () -> Streams.read(cut), "length " + at);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "00000004, format version",
    "00000003, cannot read a model",
    "00000002 01 7ffffff0 78, ends inside a name",
    "00000002 01 00000001 78 00 7ffffff0, cannot read a model",
    "00000002 01 00000001 78 00 Z Z Z 00000001 00 00000003 73696e, a user",
    "00000002 01 00000001 78 00 Z Z Z Z 00000001 00000001 79 01 7ffffff0, cannot read a model",
    "00000002 01 00000001 78 00 Z Z Z Z 00000001 00000001 79 01 00000001 7ffffff0, cannot read",
    "00000002 01 00000001 78 00 Z Z Z Z 00000001 00000001 79 02 00000001 ffffffff, a dimension",
    "00000001 7ffffff0 00000000 7ffffff0 78, ends inside a name",
    "00000001 ffffffff, found -1",
    "00000001 00000000 00000000 00000000 00000000, at least 1 output",
    "00000001 00000001 00000000 00000001 31, is not a name",
    "00000001 00000002 00000000 00000001 78 00000001 78 00000000 00000001 00000000, twice",
    "X 01 00000000 00 00000003 73696e 00000001, found 1",
    "X 01 00000000 00 00000008 706c75735a65726f 00000000, a known operation",
    "X 01 00000000 00 00000001 21 00000000, expected a condition",
    "X 01 00000000 00 00000001 3c 00000000 00000000 00000001 00000001, expected a number",
    "X 01 00000000 00 00000003 73756d 00000000, 1 or more",
    "X 01 00000000 00 00000003 73756d 7ffffff0 00000000, cannot read a model",
    "X 01 00000000 02 00000000 00000001 74 01 7ffffff0, cannot read a model",
    "X 01 00000000 02 00000000 00000001 74 02 01 00000000 00000000, no code for its value"
  })
  void hostileDataIsRefused(String hex, String cause) throws IOException {
    String oneNodeOfX = "00000001 00000001 00000000 00000001 78 00000001";
    byte[] data =
        HexFormat.of()
            .parseHex(hex.replace("X", oneNodeOfX).replace("Z", "00000000").replace(" ", ""));
    byte[] stream = ModelFuzzer.stream(data);
    String message =
        assertThrows(InvalidObjectException.class, () -> Streams.read(stream)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Test
  @Timeout(value = 5, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aCopyIsComparedWithoutNamingEachVariable() throws Exception {
    Model model = Formula.parse("f(a) = a^2; sum(i = 0..2, f(x[i]))");
    assertEquals(model, Streams.read(Streams.write(model)));
    Model wide = Formula.parse("var x[n]; x[0]").withData(Map.of("n", 200_000_000));
    Model copy = (Model) Streams.read(Streams.write(wide));
    assertTrue(Models.binding(wide).variableNames().equals(Models.binding(copy).variableNames()));
    assertNotEquals(
        Models.binding(model).variableNames(),
        Models.binding(Formula.parse("f(a) = a^2; sum(i = 1..3, f(x[i]))")).variableNames());
  }

  @Test
  void limitsSurvive() throws Exception {
    Limits limits = Limits.standard().withNodes(7).withNesting(3).withSteps(0).withMemory(1L << 40);
    assertEquals(limits, Streams.read(Streams.write(limits)));
    Jit jit = Jit.standard().with(limits);
    assertEquals(jit, Streams.read(Streams.write(jit)));
    for (Limits ofCode : List.of(limits.withIterations(5), Limits.standard().withTape(99))) {
      assertEquals(jit.with(ofCode), Streams.read(Streams.write(jit.with(ofCode))));
    }
  }

  @Test
  void aStoredJitOfVersionThreeOpens() throws Exception {
    Limits limits = Limits.standard().withSteps(8);
    assertEquals(Jit.standard().with(limits.withTape(9)), Streams.read(resource("jit-v3.ser")));
  }

  @Test
  void aStoredModelWithCodeOpens() throws Exception {
    for (String name : List.of("model-code-inline.ser", "model-code-ahead.ser")) {
      Model model = (Model) Streams.read(resource(name));
      assertEquals(6, TreeEvaluator.at(model.outputs().get(0), 2), name);
    }
  }

  /** What the two stored models with code call. */
  record Tripling() implements UserFunction.Unary {
    @Override
    public double applyAsDouble(double x) {
      return 3 * x;
    }
  }

  @Test
  void storedLimitsOpenWithTheStandardStepsAndMemory() throws Exception {
    assertEquals(Limits.standard().withNodes(7), Streams.read(resource("limits-v1.ser")));
  }
}
