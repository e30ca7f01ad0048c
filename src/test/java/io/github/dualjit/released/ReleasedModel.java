package io.github.dualjit.released;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A row of {@code released/models.tsv}.
 *
 * @param special values of the first variables at which a mask or a branch matters
 */
record ReleasedModel(String name, String hold, List<Double> special, String formula) {
  private static final Pattern REPEATED = Pattern.compile("\\{i=(\\d+)\\.\\.(\\d+) (.): ([^}]*)}");

  static List<ReleasedModel> all() {
    return rowsOf("models.tsv").stream()
        .map(row -> row.split("\t", -1))
        .map(
            cells ->
                new ReleasedModel(
                    cells[0],
                    cells[1],
                    Arrays.stream(cells[2].split(" ", -1)).map(Double::valueOf).toList(),
                    cells[3]))
        .toList();
  }

  static List<String> rowsOf(String file) {
    try (InputStream in = ReleasedModel.class.getResourceAsStream("/released/" + file)) {
      return new String(in.readAllBytes(), UTF_8).lines().filter(s -> !s.startsWith("#")).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether its bits depend on neither the JDK nor the order of a sum. */
  boolean isPortable() {
    return hold.equals("exact") || hold.equals("scaled");
  }

  boolean isExactIn(String setting) {
    return hold.equals("exact") || (isPortable() && setting.startsWith("half"));
  }

  Model parse() {
    Model model =
        Formula.parse(
            REPEATED
                .matcher(formula)
                .replaceAll(
                    found ->
                        IntStream.rangeClosed(
                                Integer.parseInt(found.group(1)), Integer.parseInt(found.group(2)))
                            .mapToObj(i -> Matcher.quoteReplacement(term(found.group(4), i)))
                            .collect(Collectors.joining(" " + found.group(3) + " "))));
    for (String name : List.of("p", "q")) {
      if (model.variables().stream().anyMatch(variable -> variable.name().equals(name))) {
        model = model.parameterize(name);
      }
    }
    return model;
  }

  private static String term(String pattern, int i) {
    return pattern
        .replace("<i+1>", String.valueOf(i + 1))
        .replace("<i>", String.valueOf(i))
        .replaceAll("\\bi\\b", String.valueOf(i));
  }

  @Override
  public String toString() {
    return name;
  }
}
