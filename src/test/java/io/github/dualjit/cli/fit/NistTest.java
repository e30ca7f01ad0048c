package io.github.dualjit.cli.fit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.gson.JsonObject;
import io.github.dualjit.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** NIST's 27 nonlinear regression datasets, read as published, with default settings. */
class NistTest {
  private static final Path FOLDER = Path.of(System.getProperty("dualjit.nist", "nist"));

  @TestFactory
  List<DynamicTest> certifiedValuesFromBothStarts() throws IOException {
    Path models = FOLDER.resolve("models.tsv");
    assertTrue(Files.exists(models), models + " is absent; name its folder with -Ddualjit.nist");
    List<DynamicTest> tests = new ArrayList<>();
    for (String line : Files.readAllLines(models).stream().skip(1).toList()) {
      String[] model = line.split("\t", -1);
      tests.add(dynamicTest(model[0] + " from start 1", () -> check(model, model[3])));
      tests.add(dynamicTest(model[0] + " from start 2", () -> check(model, model[4])));
    }
    assertEquals(54, tests.size());
    return tests;
  }

  private static void check(String[] model, String start) throws IOException {
    Path file = FOLDER.resolve(model[0] + ".dat");
    String[] values = start.split(",", -1);
    StringJoiner pairs = new StringJoiner(",");
    for (int i = 0; i < values.length; i++) {
      pairs.add("b" + (i + 1) + "=" + values[i]);
    }
    String equation = model[2] + " = " + model[1];
    Run run = Run.of("fit", file.toString(), equation, "--start", pairs.toString(), "--json");
    assertEquals(0, run.status(), model[0] + " " + run);
    assertEquals("", run.err());

    JsonObject result = run.json();
    List<String> lines = Files.readAllLines(file);
    boolean roundingOnly = model[0].equals("Lanczos1"); // its residuals are about 1e-13
    for (int i = 1; i <= values.length; i++) {
      String name = "b" + i;
      double value = certified(lines, name + " =", 2);
      double error = certified(lines, name + " =", 1);
      double found = result.getAsJsonObject("parameters").get(name).getAsDouble();
      assertEquals(value, found, 1e-7 * Math.abs(value), model[0] + " " + name);
      if (!roundingOnly) {
        double foundError = result.getAsJsonObject("standardErrors").get(name).getAsDouble();
        assertEquals(error, foundError, 1e-5 * error, model[0] + " " + name);
      }
    }
    double rss = certified(lines, "Residual Sum of Squares:", 1);
    assertEquals(rss, result.get("rss").getAsDouble(), roundingOnly ? 1e-26 : 1e-8 * rss);
    assertEquals(certified(lines, "Number of Observations:", 1), result.get("rows").getAsDouble());
  }

  private static double certified(List<String> lines, String label, int fromEnd) {
    String line = lines.stream().filter(l -> l.strip().startsWith(label)).findFirst().orElseThrow();
    String[] words = line.strip().split(" +", -1);
    return Double.parseDouble(words[words.length - fromEnd]);
  }
}
