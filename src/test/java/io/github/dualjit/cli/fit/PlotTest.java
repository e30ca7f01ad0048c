package io.github.dualjit.cli.fit;

import static io.github.dualjit.cli.fit.FitCommandTest.LINE;
import static io.github.dualjit.cli.fit.FitCommandTest.fit;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlotTest {
  @TempDir Path folder;

  private String plot(String data, String... arguments) throws IOException {
    Path file = folder.resolve("fit.svg");
    Run run =
        fit(
            data,
            Stream.concat(Stream.of(arguments), Stream.of("--plot=" + file))
                .toArray(String[]::new));
    assertEquals(0, run.status(), run.toString());
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(file), files.toList());
    }
    String svg = Files.readString(file);
    assertTrue(svg.endsWith("</svg>\n"));
    assertFalse(svg.contains("NaN") || svg.contains("Infinity"), svg);
    return svg;
  }

  @Test
  void drawsEachRowInBothPanelsAndKeepsHeadingsAsText() throws IOException {
    String svg = plot(LINE.replace("x,", "<script>&\uFFFF,"), "y = a*x + b", "--column", "x=1");
    assertEquals(10, svg.split("h\\.01", -1).length - 1);
    assertTrue(svg.contains(">&lt;script&gt;&amp; </text>"), svg);
    assertTrue(svg.contains(">a = 0.6, b = 2.2<"), svg);
  }

  @Test
  void severalPredictorsAreDrawnAgainstTheFittedValue() throws IOException {
    assertTrue(plot("u,v,y\n1,0,1\n0,1,2\n1,1,4\n", "y = a*u + b*v").contains(">fitted y<"));
    assertTrue(plot("y\n7\n7\n", "y = m", "--start", "m=0").contains(">row<"));
  }

  @Test
  void manyRowsFitAndTheirPlotStaysSmall() throws IOException {
    Random random = new Random(1);
    StringBuilder data = new StringBuilder("x,y\n");
    for (int row = 0; row < 100_000; row++) {
      data.append(row).append(',').append(random.nextInt(100_000)).append('\n');
    }
    String svg = plot(data.toString(), "y = a*x + b");
    assertTrue(svg.contains("100,000 rows"));
    assertTrue(svg.length() < 400_000, svg.length() + " characters"); // noise fills both panels
  }

  @Test
  void nothingIsOverwrittenByMistake() throws IOException {
    String data = Files.writeString(folder.resolve("data.svg"), LINE).toString();
    Path formula = Files.writeString(folder.resolve("formula.svg"), "y = a*x");
    Path notes = Files.writeString(folder.resolve("notes.csv"), "kept");
    Run.of("fit", data, "y = a*x", "--plot", folder + "/./data.svg").assertRefused("an input");
    Run.of("fit", data, "--file=" + formula, "--plot=" + formula).assertRefused("an input");
    fit(LINE, "y = a*x", "--plot=" + notes).assertRefused("does not end in .svg");
    fit(LINE, "y = a*x", "--plot=" + folder + "/no/a.svg").assertRefused("does not exist");
    fit("x,y\n1,oops\n", "y = a*x", "--plot=" + formula).assertRefused("oops");
    assertEquals(LINE, Files.readString(Path.of(data)));
    assertEquals("y = a*x", Files.readString(formula));
    assertEquals("kept", Files.readString(notes));
  }
}
