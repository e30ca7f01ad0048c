package io.github.dualjit.cli.data;

import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for the options that say how to read a table. */
public final class TableOptions {
  @Option(
      names = "--column",
      paramLabel = "NAME=COLUMN",
      description = "Name a column by its heading or number, as in 't=Time (s)' or t=2.")
  private List<String> columns = new ArrayList<>();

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
      names = "--date-order",
      paramLabel = "ORDER",
      description = "dmy, mdy or ymd, for dates such as 03/04/25. Default: found from the file.")
  private @Nullable DateOrder dateOrder;

  @Option(
      names = "--skip",
      paramLabel = "LINES",
      description = "Pass over this many lines before looking for the table.")
  private int skip;

  public boolean areGiven() {
    return !columns.isEmpty()
        || separator != null
        || decimal != null
        || dateOrder != null
        || skip != 0;
  }

  /** Finds the table whose header is expected to hold some of these headings. */
  public DataFile open(DataBytes file, List<String> headings) {
    return new DataFile(
        file.name, file.bytes, new DataOptions(separator, decimal, skip, dateOrder), headings);
  }

  /** What {@code --column} says: from names to headings or numbers. */
  public Map<String, String> aliases() {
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
}
