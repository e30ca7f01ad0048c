package io.github.dualjit;

import static io.github.dualjit.ArgumentErrorsTest.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.compile.Kind;
import io.github.dualjit.compile.Outcome;
import io.github.dualjit.compile.Point;
import io.github.dualjit.compile.Variant;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Streams;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.text.Formula;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JitTest {
  static final Jit UNUSUAL =
      Jit.standard()
          .with(NanMode.UNMASKED)
          .with(Precision.emulating(FloatFormat.E4M3.rounder(RoundMode.TOWARD_ZERO, true)))
          .with(Strategy.REVERSE)
          .with(Backend.INTERPRETER)
          .with(
              Limits.standard()
                  .withTextLength(11)
                  .withNesting(12)
                  .withRangeTerms(13)
                  .withNodes(14));

  @ParameterizedTest
  @ValueSource(strings = {"en-US", "de-DE", "tr-TR", "ar-EG"})
  void givesTheSameNumbersAndWordsInAnyLocale(String tag) throws Exception {
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(tag));
    try {
      Model model = Formula.parse("(1 - x)^2 + 1.0E2*(y - x^2)^2 + MIN(SIN(0), 1.5)");
      GradientKernel f = Jit.standard().gradient(model);
      double[] gradient = new double[2];
      assertEquals(24.2, f.evaluate(new double[] {-1.2, 1}, gradient), 1e-13);
      assertArrayEquals(new double[] {-215.6, -88}, gradient, 1e-12);
      assertTrue(f.getClass().isHidden());
      assertRefused(
          IllegalArgumentException.class, () -> f.evaluate(new double[1234], gradient), "has 1234");
      assertEquals(
          "log(x - 1.5) is NaN; its argument is -1.5",
          Jit.standard().diagnose(Formula.parse("LOG(x - 1.5)"), new double[1]).get().toString());
      assertEquals(UNUSUAL, Streams.read(Streams.write(UNUSUAL)));
    } finally {
      Locale.setDefault(usual);
    }
  }

  @Test
  void eachOptionChangesOneThing() {
    Jit standard = Jit.standard();
    assertEquals(
        List.of(
            NanMode.MASKED, Precision.FLOAT64, Strategy.AUTO, Backend.BYTECODE, Limits.standard()),
        options(standard));
    assertEquals(
        List.of(NanMode.UNMASKED, UNUSUAL.precision(), Strategy.REVERSE, Backend.INTERPRETER),
        options(UNUSUAL).subList(0, 4));
    assertNotEquals(standard, standard.with(Precision.FLOAT32));
    assertEquals(standard, standard.with(Strategy.FORWARD).with(Strategy.AUTO));
    assertEquals(standard.hashCode(), standard.with(Strategy.AUTO).hashCode());
    assertRefused(NullPointerException.class, () -> standard.with((Backend) null), "backend");
  }

  private static List<Object> options(Jit jit) {
    return List.of(jit.nanMode(), jit.precision(), jit.strategy(), jit.backend(), jit.limits());
  }

  @Test
  void exportsAPatternAsCoordinatesAndAsCompressedRows() {
    Sparsity layout = Jit.standard().sparseJacobian(Formula.parse("x*z; 3; y + floor(x)")).layout();
    assertArrayEquals(new int[] {0, 0, 2}, layout.rowIndices());
    assertArrayEquals(new int[] {0, 2, 1}, layout.columnIndices());
    assertArrayEquals(new int[] {0, 2, 2, 3}, layout.rowPointers());
    assertEquals(2, layout.row(2));
    assertRefused(IllegalArgumentException.class, () -> layout.column(3), "entry 3");
  }

  @Test
  void aModelWithoutVariablesHasEmptyDerivatives() {
    Model model = Formula.parse("2*p").parameterize("p");
    for (Kind kind : Kind.values()) {
      for (Variant variant :
          List.of(Variant.STANDARD, Variant.STANDARD.with(Backend.INTERPRETER))) {
        Outcome outcome = kind.evaluate(variant, model, Point.of(model, () -> 1));
        assertArrayEquals(new double[] {2}, outcome.values());
        assertArrayEquals(new double[outcome.first().length], outcome.first());
      }
    }
  }

  @Test
  void isSerializableAndKernelsAreNot() throws Exception {
    Jit custom =
        Jit.standard()
            .with(
                Precision.emulating(FloatFormat.ieee(4, 9).rounder(RoundMode.TIES_TO_AWAY, false)));
    for (Jit jit : List.of(Jit.standard(), UNUSUAL.with(Precision.FLOAT32), UNUSUAL, custom)) {
      assertEquals(jit, Streams.read(Streams.write(jit)));
    }
    assertFalse(Jit.standard().value(Formula.parse("x")) instanceof Serializable);
  }

  @Test
  void readsTheFirstStoredFormat() throws Exception {
    try (InputStream in = JitTest.class.getResourceAsStream("/serial/jit-v1.ser")) {
      assertEquals(UNUSUAL, Streams.read(in.readAllBytes()));
    }
  }

  @Test
  void readsTheSecondStoredFormat() throws Exception {
    Jit expected = Jit.standard().with(Limits.standard().withSteps(5).withMemory(1L << 40));
    try (InputStream in = getClass().getResourceAsStream("/serial/jit-v2.ser")) {
      assertEquals(expected, Streams.read(in.readAllBytes()));
    }
  }

  @Test
  void refusesMalformedStreams() throws IOException {
    byte[] bytes = Streams.write(UNUSUAL);
    String text = new String(bytes, ISO_8859_1);
    for (String[] change :
        new String[][] {
          {"\0\0\0\1\0\bUNMASKED", "\0\0\0\2\0\bUNMASKED", "format 2"},
          {"UNMASKED", "UNMARKED", "UNMARKED"},
          {"EMULATED", "FLOAT128", "FLOAT128"},
          {"\0\0\0\16", "\377\0\0\16", "malformed"},
          {"\0\33io.github.dualjit.StoredJit", "\0\25io.github.dualjit.Jit", "version"}
        }) {
      byte[] changed = text.replace(change[0], change[1]).getBytes(ISO_8859_1);
      assertRefused(InvalidObjectException.class, () -> Streams.read(changed), change[2]);
    }
    for (int length = 0; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThrows(IOException.class, () -> Streams.read(cut));
    }
  }

  @Test
  void aModelPastTheLimitIsRefusedByName() {
    Jit strict = Jit.standard().with(Limits.standard().withNodes(5000));
    Class<IllegalArgumentException> bad = IllegalArgumentException.class;
    assertRefused(bad, () -> strict.value(Models.rosenbrock(5000)), "5000 nodes", "withNodes");
    Model coupled = Formula.parse("exp(sum(i = 0..199, x[i]^2))");
    assertEquals(1, strict.gradient(coupled).evaluate(new double[200], new double[200]));
    assertRefused(bad, () -> strict.sparseHessian(coupled), "5000 nodes");
    assertRefused(bad, () -> strict.dual(coupled), "5000 nodes");
    assertRefused(bad, () -> strict.diagnose(Models.rosenbrock(5000), new double[5000]), "5000");
  }

  @Test
  void anInterruptEndsACompilationButNotAnEvaluation() {
    Model model = Formula.parse("sum(i = 0..9999, sqrt(x[i]^2))");
    GradientKernel kernel = Jit.standard().gradient(model);
    double[] gradient = Kind.blank(10_000);
    Thread.currentThread().interrupt();
    try {
      assertThrows(CancellationException.class, () -> Jit.standard().sparseHessian(model));
      // This is the first call that needs the slow path, so it compiles it.
      assertEquals(0, kernel.evaluate(new double[10_000], gradient));
    } finally {
      assertTrue(Thread.interrupted());
    }
    assertArrayEquals(new double[10_000], gradient);
  }
}
