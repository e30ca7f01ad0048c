package io.github.dualjit.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.ChildJvm;
import org.junit.jupiter.api.Test;

/** Each failure inside FastCSV is reported as what it is. */
class CsvFaultsTest {
  private static Rows rows(String text) {
    return new Rows(DataText.decode("t.csv", text.getBytes(UTF_8)), Separator.COMMA, 0, 1);
  }

  @Test
  void aStrayQuoteAndAnOverlongCellAreToldApart() {
    String quote = assertThrows(DataException.class, rows("1,\"a\"b\n")::next).getMessage();
    assertTrue(quote.contains("column 2: a quoted cell"), quote);
    Rows overlong = rows("1," + "7".repeat(17 << 20));
    String length = assertThrows(DataException.class, overlong::next).getMessage();
    assertTrue(length.contains("column 2: a cell is longer than"), length);
  }

  @Test
  void aFullHeapIsNotBlamedOnTheFile() throws Exception {
    assertEquals("next split", ChildJvm.run(WideRow.class, "-Xmx48m"));
  }

  static final class WideRow {
    private WideRow() {}

    public static void main(String[] arguments) {
      String row = "1,".repeat(2_000_000);
      try {
        rows(row).next();
      } catch (OutOfMemoryError expected) {
        System.out.print("next");
      }
      try {
        Rows.split(row, Separator.COMMA, 1);
      } catch (OutOfMemoryError expected) {
        System.out.print(" split");
      }
    }
  }
}
