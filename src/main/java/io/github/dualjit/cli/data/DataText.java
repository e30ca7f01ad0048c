package io.github.dualjit.cli.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.dualjit.tree.Names;
import java.nio.charset.Charset;

/**
 * A file's characters.
 *
 * @param name what messages call the file
 * @param text its contents, in which every line ends in a line feed alone
 */
record DataText(String name, String text) {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final String DOS_END_OF_FILE = "\u001A";

  static DataText decode(String name, byte[] bytes) {
    String head = new String(bytes, 0, Math.min(bytes.length, 4), ISO_8859_1);
    if (head.equals("PK\3\4") || head.equals("\320\317\21\340") || head.startsWith("\37\213")) {
      throw new DataException(
          name + " is a workbook or an archive, not text; save it as CSV, or unpack it");
    }
    Charset charset = charset(head);
    String text = new String(bytes, charset);
    if (charset.equals(UTF_8) && text.indexOf('\uFFFD') >= 0 && !head.startsWith("\357\273\277")) {
      text = new String(bytes, Charset.forName("windows-1252"));
    }
    text = text.replace(BYTE_ORDER_MARK, "").replace(DOS_END_OF_FILE, "");
    return new DataText(name, text.replace("\r\n", "\n").replace('\r', '\n'));
  }

  private static Charset charset(String head) {
    if (head.equals("\377\376\0\0") || head.equals("\0\0\376\377")) {
      return Charset.forName("UTF-32");
    }
    if (head.startsWith("\377\376") || head.startsWith("\376\377")) {
      return UTF_16;
    }
    int zero = head.indexOf('\0');
    return zero < 0 ? UTF_8 : zero % 2 == 0 ? UTF_16BE : UTF_16LE;
  }

  /** The offset of the line after the one that holds this offset. */
  int nextLine(int offset) {
    int end = text.indexOf('\n', offset);
    return end < 0 ? text.length() : end + 1;
  }

  String place(int line) {
    return name + ", line " + line;
  }

  DataException fault(int line, String cause) {
    return new DataException(place(line) + ": " + cause);
  }

  /** The column is as {@link Header#describe} gives it. */
  DataException fault(int line, String column, String cause) {
    return new DataException(place(line) + ", " + column + ": " + cause);
  }

  /** A file's text in quotes, short, and with nothing that a terminal would obey. */
  static String quote(String cell) {
    return Names.quote(cell).replaceAll("\\p{Cc}", "?");
  }
}
