package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.data.DataBytes;
import io.github.dualjit.cli.data.DataFile;
import io.github.dualjit.cli.data.TableOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A mixin for the data file and the options that say how to read it. */
final class DataSource {
  @Parameters(index = "0", paramLabel = "DATA", description = "The data file; - is standard input.")
  private String path = "";

  @Option(
      names = "--sigma",
      paramLabel = "COLUMN",
      description = "The column that holds each row's uncertainty, as one standard deviation.")
  private @Nullable String sigma;

  @Mixin private TableOptions table = new TableOptions();

  String path() {
    return path;
  }

  boolean readsStandardInput() {
    return path.equals("-");
  }

  @Nullable String sigma() {
    return sigma;
  }

  Map<String, String> aliases() {
    return table.aliases();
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
    return table.open(DataBytes.read(path, terminal), headings);
  }
}
