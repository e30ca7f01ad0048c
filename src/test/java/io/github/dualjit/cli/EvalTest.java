package io.github.dualjit.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvalTest {
  static final String ROSENBROCK = "(1 - x)^2 + 100*(y - x^2)^2";

  private static void assertJson(String expected, Run run) {
    assertEquals(0, run.status(), run.err());
    assertEquals(JsonParser.parseString(expected), run.json());
  }

  @Test
  void printsAReadableTableInEveryLocale() {
    String table =
        """
        value  24.2

        variable    at  gradient
        x         -1.2    -215.6
        y            1       -88

        hessian     x    y
        x        1330  480
        y         480  200
        """;
    Locale before = Locale.getDefault();
    try {
      for (String tag : List.of("en", "de-DE", "tr-TR", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertEquals(
            new Run(0, table, ""),
            Run.of(
                "eval", ROSENBROCK, "--at", "x=-1.2,y=1", "--hessian", "--backend", "interpreter"));
      }
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void jsonKeepsEveryDigitAndTheOrderOfTheNames() {
    assertJson(
        "{variables: [y, x, unused], value: 0.30000000000000004, gradient: [0.1, 3, 0], hessian: [[0,1,0],[1,0,0],[0,0,0]]}",
        Run.of("eval", "x*y", "--at", "y=3,x=0.1", "--at=unused=7", "--hessian", "--json"));
    assertJson("{variables: [], value: -4, gradient: []}", Run.of("eval", "-2^2", "--json"));
  }

  @Test
  void parametersGetNoDerivativeAndDeclaredNamesBeatConstants() {
    assertJson(
        "{variables: [θ], value: -18, gradient: [-12]}",
        Run.of("eval", "-e*θ^2", "--at", "θ=3", "--param", "e=2", "--json"));
  }

  @Test
  void severalOutputsGiveAJacobian() {
    assertJson(
        "{variables: [x, y], values: [6, 4], jacobian: [[3,2],[4,0]], hessians: [[[0,1],[1,0]], [[2,0],[0,0]]]}",
        Run.of("eval", "x*y; x^2", "--at", "x=2,y=3", "--json", "--hessian"));
    assertTrue(
        Run.of("eval", "x*y; x^2", "--at", "x=2,y=3")
            .out()
            .endsWith("jacobian  x  y\nf1        3  2\nf2        4  0\n"));
  }

  @Test
  void aWideMatrixIsListedWithoutItsStructuralZeros() {
    String out = Run.of("eval", "x[2]*x[9]*5", "--at", "x[0..9]=1", "--hessian").out();
    assertTrue(out.endsWith("hessian    by  entry\nx[9]     x[2]      5\n"), out);
    Run.of("eval", "x[0]", "--at", "x[0..19999]=1", "--hessian", "--json")
        .assertRefused("400,000,000 numbers");
  }

  @Test
  void numbersThatAreNotFiniteAreStringsAndGetADiagnosis() {
    Run run = Run.of("eval", "1 + sqrt(x)*y", "--at", "x=0,y=-1", "--json");
    assertJson("{variables: [x, y], value: 1, gradient: ['-Infinity', 0]}", run);
    assertTrue(run.err().contains("sqrt(x)"), run.err());
    assertTrue(
        Run.of("eval", "x^1.5", "--at", "x=0", "--hessian")
            .err()
            .contains("d2f/dx dx is Infinity"));
  }

  @Test
  void theNanModeReachesTheCompiler() {
    String cone = "sqrt(x^2 + y^2)";
    assertJson(
        "{variables: [x, y], value: 0, gradient: [0, 0]}",
        Run.of("eval", cone, "--at", "x=0,y=0", "--json", "--strategy", "reverse"));
    assertJson(
        "{variables: [x, y], value: 0, gradient: ['NaN', 'NaN']}",
        Run.of("eval", cone, "--at", "x=0,y=0", "--json", "--nan-mode", "unmasked"));
  }

  @Test
  void aLowerPrecisionIsShownBesideDouble() {
    JsonObject json =
        Run.of("eval", "x*x", "--at", "x=0.1", "--precision", "float32", "--json").json();
    double single = 0.1f * 0.1f;
    assertEquals(single, json.get("value").getAsDouble());
    assertEquals(0.1 * 0.1, json.getAsJsonObject("float64").get("value").getAsDouble());
    assertEquals(single - 0.1 * 0.1, json.getAsJsonObject("error").get("value").getAsDouble());
    String table =
        """
                   e4m3  float64  error  relative
        value       256      289    -33      0.11
        df/dx        32       34     -2     0.059
        d2f/dx dx     2        2      0         0
        """;
    assertEquals(
        table, Run.of("eval", "x*x", "--at", "x=17", "--precision", "E4M3", "--hessian").out());
    assertTrue(
        Run.of("eval", "x*x", "--at", "x=300", "--precision", "binary16")
            .err()
            .contains("in binary16, x*x"));
  }

  @Test
  void readsFilesAsEditorsSaveThem(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("f.txt");
    String expected = "{variables: [θ], value: 18, gradient: [12]}";
    for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      byte[] bytes = "\uFEFF# area\r\nk = 2\r\nk×θ²\r\n".getBytes(charset);
      Files.write(file, bytes);
      assertJson(expected, Run.of("eval", "--file", file.toString(), "--at", "θ=3", "--json"));
      assertJson(expected, Run.withInput(bytes, "eval", "--file", "-", "--at", "θ=3", "--json"));
    }
    Files.writeString(file, "# café\nx²", ISO_8859_1);
    Run.of("eval", "--file", file.toString(), "--at", "x=3")
        .assertRefused("f.txt: line 2, column 2", "save it as UTF-8");
    Run.of("eval", "--file", folder.toString()).assertRefused("cannot read");
  }

  @Test
  void namesWideWhereAValueIsLostAndWideGivesIt() {
    for (String formula :
        List.of("log(exp(x) + exp(x + 1)) - 1601", "log(exp(-x)) - log(1 + exp(1)) + 1600")) {
      Run lost = Run.of("eval", formula, "--at", "x=800");
      assertTrue(lost.out().contains("Infinity"), lost.out());
      assertTrue(lost.err().contains("flow") && lost.err().contains("wide"), lost.err());
      Run wide = Run.of("eval", formula, "--at", "x=800", "--precision", "wide");
      assertTrue(wide.out().matches("(?s).*79[89]\\.6867383.*"), wide.out());
      assertEquals("", wide.err());
    }
    assertEquals("", Run.of("eval", "1/(1 + exp(-x))", "--at", "x=-800").err());
  }

  @Test
  void warnsOfAnUnusedDefinition() {
    Run run = Run.of("eval", "spare = 2; x", "--at", "x=1");
    assertEquals(0, run.status());
    assertTrue(run.err().contains("warning") && run.err().contains("spare"), run.err());
  }

  @Test
  void badInputIsRefused() {
    Run.of("eval", "2x", "--at", "x=1").assertRefused("column 2", "2*x");
    Run.of("eval", "").assertRefused("line 1");
    Run.of("eval", "x*y*z", "--at", "x=1").assertRefused("no value for y, z", "--at y=1");
    Run.of("eval", "x", "--at", "x=1", "--param", "x=2").assertRefused("twice");
    Run.of("eval", "x", "--at").assertRefused("--at");
    Run.of("eval", "x", "--at", "x=1", "--precision", "half").assertRefused("float32", "bfloat16");
    Run.of("eval", "x", "--at", "x=1", "--strategy", "up").assertRefused("--strategy", "REVERSE");
    Run.of("eval", "sum(i = 0..2000000000, x*i)", "--at", "x=1").assertRefused("limit");
    Run.of("evla", "x").assertRefused("did you mean eval?");
    Run.of().assertRefused("Usage", "minimize");
  }

  @Test
  void everyCommandHasHelp() {
    for (String command : List.of("eval", "explain", "minimize", "bench")) {
      assertTrue(Run.of("--help").out().contains("  " + command + " "));
      assertTrue(Run.of("help", command).out().startsWith("Usage: dualjit " + command));
    }
    assertTrue(Run.of("--version").out().startsWith("dualjit "));
  }
}
