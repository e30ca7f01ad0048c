package io.github.dualjit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs each Java block of the manual: import lines, and then statements. */
class ManualExamplesTest {
  private static final Pattern CLAIM =
      Pattern.compile(
          "(?!.*println)((?:double|float|int) (\\w+) = )?([\\w.()]+.*); +// (-?[0-9]+(?:\\.[0-9]+)?)(?:$|[,:].*)");
  private static final Pattern LINK = Pattern.compile("]\\(([^)#:]*)(?:#([^)]+))?\\)");

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      for (Matcher link =
              LINK.matcher(Files.readString(page).replaceAll("(?s)```.*?```|`[^`\\n]*`", ""));
          link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
          broken.add(page + ": " + link.group());
        }
      }
    }
    assertEquals(List.of(), broken);
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .toList();
  }

  @TestFactory
  List<DynamicTest> everyExampleRuns(@TempDir Path folder) throws IOException {
    Map<String, String> examples = new LinkedHashMap<>();
    for (Path page : pages()) {
      collect(page, examples);
    }
    assertFalse(examples.isEmpty());
    List<Path> sources = new ArrayList<>();
    for (Map.Entry<String, String> example : examples.entrySet()) {
      sources.add(
          Files.writeString(folder.resolve(example.getKey() + ".java"), example.getValue()));
    }
    compile(sources, folder);
    return examples.keySet().stream()
        .map(name -> DynamicTest.dynamicTest(name, () -> run(name, folder)))
        .toList();
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md") && Files.exists(page))
          .toList();
    }
  }

  /** Adds a class for each block, named after its page and line. */
  private static void collect(Path page, Map<String, String> examples) throws IOException {
    List<String> lines = Files.readAllLines(page);
    for (int at = 0; at < lines.size(); at++) {
      if (lines.get(at).strip().equals("```java")) {
        String name = page.getFileName().toString().replaceAll("\\W", "_") + "_line_" + (at + 1);
        StringBuilder imports = new StringBuilder();
        StringBuilder body = new StringBuilder();
        for (int i = at + 1; !lines.get(i).strip().equals("```"); i++) {
          (lines.get(i).strip().startsWith("import ") ? imports : body)
              .append(checked(lines.get(i)) + "\n");
        }
        examples.put(
            name,
            (imports + "public class " + name + " {\n")
                + ("public static void run() throws Throwable {\n" + body + "}}\n"));
      }
    }
  }

  /** Where a comment starts with a number, holds the statement's result to it. */
  private static String checked(String line) {
    Matcher claim = CLAIM.matcher(line);
    if (!claim.matches()) {
      return line;
    }
    String check =
        "org.junit.jupiter.api.Assertions.assertEquals("
            + claim.group(4)
            + ", %s, 1e-6*Math.abs("
            + claim.group(4)
            + "));";
    return claim.group(2) != null
        ? claim.group(1) + claim.group(3) + "; " + check.formatted(claim.group(2))
        : check.formatted(claim.group(3));
  }

  private static void compile(List<Path> sources, Path folder) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    List<String> options =
        List.of(
            "-proc:none", "-d", folder.toString(), "-cp", System.getProperty("java.class.path"));
    StringWriter messages = new StringWriter();
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      assertTrue(
          javac
              .getTask(
                  messages, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
              .call(),
          messages::toString);
    }
  }

  private static void run(String name, Path folder) throws Exception {
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Jit.class.getClassLoader())) {
      loader.loadClass(name).getMethod("run").invoke(null);
    }
  }
}
