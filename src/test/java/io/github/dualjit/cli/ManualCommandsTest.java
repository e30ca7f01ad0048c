package io.github.dualjit.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs each session of the manual, which is a block whose commands start with a dollar sign. */
class ManualCommandsTest {
  private static final Pattern SESSION = Pattern.compile("(?ms)^```\\n(\\$ .*?)^```");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|([^\\s'\\\\]+)");

  /** Rounding errors and the sizes of classes, which differ between processors. */
  private static final String UNSTEADY = "-?[0-9.]+e-1[3-9]|[0-9,]+ bytes";

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> eachCommandPrintsWhatTheManualShows() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> pages = Files.list(Path.of("docs"))) {
      for (Path page : pages.filter(Files::isRegularFile).sorted().toList()) {
        SESSION
            .matcher(Files.readString(page).replace("\r\n", "\n"))
            .results()
            .forEach(
                session ->
                    tests.add(
                        DynamicTest.dynamicTest(
                            page + " at " + session.start(), () -> replay(session.group(1)))));
      }
    }
    assertFalse(tests.isEmpty());
    return tests;
  }

  private void replay(String session) throws IOException {
    for (String step : session.substring(2).replace("\\\n", "").split("(?m)^\\$ ", -1)) {
      String[] parts = step.split("\n", 2);
      List<String> words =
          WORD.matcher(parts[0])
              .results()
              .map(word -> word.group(1) != null ? word.group(1) : word.group(2))
              .toList();
      if (words.get(0).equals("cat")) {
        Files.writeString(folder.resolve(words.get(1)), parts[1]);
      } else {
        Run run =
            Run.of(
                words.stream()
                    .skip(1)
                    .map(
                        word ->
                            word.matches("\\w+\\.(csv|svg)")
                                ? folder.resolve(word).toString()
                                : word)
                    .toArray(String[]::new));
        String printed =
            (run.err() + run.out()).replace(folder + folder.getFileSystem().getSeparator(), "");
        assertLinesMatch(
            lines(parts[1])
                .map(line -> line.equals("...") ? ">> the rest >>" : Pattern.quote(line)),
            lines(printed));
      }
    }
  }

  private static Stream<String> lines(String text) {
    return text.lines().map(line -> line.replaceAll(UNSTEADY, "0").replaceAll(" +", " "));
  }
}
