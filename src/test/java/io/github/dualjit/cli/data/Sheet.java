package io.github.dualjit.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file to read in a test, in which ¶ ends a line and → is a tab. */
final class Sheet {
  private final List<String> notes = new ArrayList<>();
  private final DataTable table;

  /** The columns are headings or numbers, with spaces between them. */
  Sheet(String text, String columns, DataOptions options) {
    List<String> names = List.of(columns.split(" "));
    DataFile file = new DataFile("d.csv", bytes(text), options, names);
    table =
        file.read(names.stream().map(name -> file.require("--column", name)).toList(), notes::add);
  }

  Sheet(String text, String columns) {
    this(text, columns, new DataOptions(null, null, 0, null));
  }

  static byte[] bytes(String text) {
    return text.replace('¶', '\n').replace('→', '\t').getBytes(UTF_8);
  }

  static void assertRefused(String text, String columns, String fragment) {
    String message = assertThrows(DataException.class, () -> new Sheet(text, columns)).getMessage();
    assertTrue(message.contains(fragment), message);
  }

  double[][] columns() {
    return table.columns();
  }

  /** With null, that there was no note at all. */
  void assertTold(@Nullable String fragment) {
    if (fragment == null) {
      assertEquals(List.of(), notes);
    } else {
      assertTrue(String.join("\n", notes).contains(fragment), notes.toString());
    }
  }
}
