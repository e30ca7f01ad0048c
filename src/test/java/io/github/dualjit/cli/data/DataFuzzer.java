package io.github.dualjit.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Any bytes give a sound table that reads back the same, or a refusal. */
public final class DataFuzzer {
  private static final List<String> NAMES = List.of("x", "y");

  private DataFuzzer() {}

  public static void check(byte[] data) {
    int choice = data.length % 16;
    DataOptions options =
        new DataOptions(
            choice < 5 ? List.of(Separator.values()).get(choice) : null,
            choice == 5 || choice == 6 ? List.of(DecimalMark.values()).get(choice - 5) : null,
            choice == 7 ? 2 : 0,
            null);
    List<String> notes = new ArrayList<>();
    DataTable table;
    try {
      DataFile file = new DataFile("fuzz.csv", data, options, NAMES);
      file.describeColumns();
      int x = file.resembling("x").orElse(0);
      table = file.read(List.of(x, file.resembling("y").orElse(x)), notes::add);
    } catch (DataException refusal) {
      if (!refusal.getMessage().contains("fuzz.csv")) {
        throw new AssertionError("the message does not name the file", refusal);
      }
      return;
    }
    if (table.incompleteRows() > 0 && notes.stream().noneMatch(n -> n.contains("missing"))) {
      throw new AssertionError("rows were dropped silently");
    }
    StringBuilder clean = new StringBuilder("x,y\n");
    for (int row = 0; row < table.rows(); row++) {
      if (table.line(row) <= (row == 0 ? 0 : table.line(row - 1))
          || table.line(row) > data.length) {
        throw new AssertionError("row " + row + " has line " + table.line(row));
      }
      clean.append(table.columns()[0][row] + "," + table.columns()[1][row] + "\n");
    }
    byte[] saved = clean.toString().getBytes(UTF_8);
    DataFile again = new DataFile("clean.csv", saved, new DataOptions(null, null, 0, null), NAMES);
    if (!Arrays.deepEquals(table.columns(), again.read(List.of(0, 1), notes::add).columns())) {
      throw new AssertionError("the table does not read back from " + clean);
    }
  }
}
