package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.FileFaults;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.data.DataFile;
import io.github.dualjit.cli.data.DataOptions;
import io.github.dualjit.cli.data.DecimalMark;
import io.github.dualjit.cli.data.Separator;
import io.github.dualjit.tree.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A mixin for the data file and the options that say how to read it. */
final class DataSource {
  private static final int MOST_BYTES = 1_000_000_000;

  @Parameters(index = "0", paramLabel = "DATA", description = "The data file; - is standard input.")
  private String path = "";

  @Option(
      names = "--column",
      paramLabel = "NAME=COLUMN",
      description = "Name a column by its heading or number, as in 't=Time (s)' or t=2.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = "--sigma",
      paramLabel = "COLUMN",
      description = "The column that holds each row's uncertainty, as one standard deviation.")
  private @Nullable String sigma;

  @Option(
      names = "--separator",
      paramLabel = "KIND",
      description = "comma, semicolon, tab, space or bar. Default: found from the file.")
  private @Nullable Separator separator;

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "point or comma. Default: found from the file.")
  private @Nullable DecimalMark decimal;

  @Option(
      names = "--skip",
      paramLabel = "LINES",
      description = "Pass over this many lines before looking for the table.")
  private int skip;

  String path() {
    return path;
  }

  boolean readsStandardInput() {
    return path.equals("-");
  }

  @Nullable String sigma() {
    return sigma;
  }

  /** What {@code --column} says: from names to headings or numbers. */
  Map<String, String> aliases() {
    Map<String, String> aliases = new LinkedHashMap<>();
    for (String list : columns) {
      // A heading may hold commas, so only a comma before "name=" starts another pair.
      for (String pair : list.split(",(?= *[\\p{L}_][\\p{L}\\p{N}_\\[\\]]* *=)", -1)) {
        String[] parts = pair.split("=", 2);
        String name = parts[0].strip();
        if (parts.length < 2 || parts[1].isBlank() || !Names.isValid(name)) {
          throw new IllegalArgumentException(
              "--column: expected NAME=COLUMN, as in 't=Time (s)', but got " + Names.quote(pair));
        }
        if (aliases.put(name, parts[1].strip()) != null) {
          throw new IllegalArgumentException("--column: " + Names.quote(name) + " is given twice");
        }
      }
    }
    return aliases;
  }

  /** Reads the file, whose header is expected to hold some of these names. */
  DataFile open(List<String> names, Terminal terminal) {
    Map<String, String> aliases = aliases();
    List<String> headings = new ArrayList<>();
    for (String name : names) {
      headings.add(aliases.getOrDefault(name, name));
    }
    if (sigma != null) {
      headings.add(aliases.getOrDefault(sigma, sigma));
    }
    DataOptions options = new DataOptions(separator, decimal, skip);
    String name = readsStandardInput() ? "standard input" : path;
    try (InputStream in =
        readsStandardInput() ? terminal.in() : Files.newInputStream(Path.of(path))) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IllegalArgumentException(name + " is too long: the limit is 1 GB");
      }
      return new DataFile(name, bytes, options, headings);
    } catch (IOException e) {
      throw FileFaults.cannot("read", name, e);
    }
  }
}
