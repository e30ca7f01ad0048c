package io.github.dualjit.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataFileTest {
  private static final DataOptions UNSTATED = new DataOptions(null, null, 0, null);
  private static final double[][] CLEAN = {{1.5, 3}, {-2, 1234.5}};

  private final List<String> notes = new ArrayList<>();

  private DataTable read(byte[] bytes, DataOptions options, String x, String y) {
    DataFile file = new DataFile("d.csv", bytes, options, List.of(x, y));
    return file.read(List.of(file.require("x", x), file.require("y", y)), notes::add);
  }

  private DataTable read(String text, DataOptions options) {
    return read(text.getBytes(UTF_8), options, "x", "y");
  }

  private DataTable read(String text) {
    return read(text, UNSTATED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x,y\n1.5,-2\n3,1234.5",
        "x,y\r\n1.5,-2\r3,1234.5\n\n\u001A",
        "y;x\n-2;1,5\n1234,5;3\n",
        "x;y\n1,5;−2\n3;1.234,5\n",
        "x;y\n1,5;-2\n3;1\u00A0234,5\n",
        "x;y\n1.5;-2\n3;1'234.5\n",
        "x\ty\n1,5\t-2\n3\t1234,5\n",
        "x\t\ty\n1.5\t-2\n3\t\t\t1234.5\n",
        "x,y\n\"1,5\",-2\n3,\"1234,5\"\n",
        "x,y\n1.5,-2\n3,\"1,234.5\"\n",
        "   x      y\n 1,5     -2\n   3 1234,5  # last\n",
        "x y\n.15D1 -2.\n+３ 12345e-1\n",
        "\"x\", \"y\" \n \"1.5\" , -2\n3 , 1234.5\n",
        "x, y\n1.5, -2\n3, 1234.5\n",
        "x,y,\n1.5,-2,\n,,\n  \n3,1234.5,\n,,\n",
        "sep=;\nx;y\n1,5;-2\n3;1234,5\n",
        "Plot of y against x\n\nx y\n1.5 -2\n3 1234.5\n",
        "The 5\" disk, \"run 2\nRate,10\nx,mm\nx,y\n1.5,-2\n3,1234.5\n",
        "Values,\nx,y\n1.5,-2\n3,1234.5\n",
        "# x y\n1.5 -2\n  # a remark\n% another\n3 1234.5\n",
        "# x,y\nx,y\n1.5,-2\n# so, \"be it\n3,1234.5\n",
        "id,x,y\n# remark\n#1,1.5,-2\n#2,3,1234.5\n",
        "#,x,y\n1,1.5,-2\n2,3,1234.5\n",
        ",x,y\n0,1.5,-2\n1,3,1234.5\n",
        "y = a * x\n a = 1 2\n\nData:  x  y\n 1.5 -2\n 3 1234.5\n",
        "```csv\nx,y\n1.5,-2\n3,1234.5\n```\n",
        "X ,Y \n1.5,-2\n3,1234.5\n",
        "x (mm),y [V]\n1.5,-2\n3,1234.5\n",
        "x (mm) y (V)\n1.5 -2\n3 1234.5\n",
        "\"x\n(mm)\",\"y\n(V)\"\n1.5,-2\n3,1234.5\n",
        "note,x,y\n\"a, b\nand \"\"c\"\"\",1.5,-2\n5\" disk,3,1234.5\n",
        "city       x    y\nNew York   1.5  -2\nRome       3    1234.5\n",
      })
  void eachFormGivesTheCleanTableInSilence(String text) {
    assertArrayEquals(CLEAN, read(text).columns());
    assertEquals(List.of(), notes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UTF-8",
        "+UTF-8",
        "UTF-16LE",
        "+UTF-16LE",
        "UTF-16BE",
        "+UTF-16BE",
        "+UTF-32LE",
        "cp1252"
      })
  void eachEncodingKeepsTheHeadings(String name) {
    String text = (name.startsWith("+") ? "\uFEFF" : "") + "Größe  µm\t€\r\n1.5\t-2\r\n3\t1234.5";
    byte[] bytes = text.getBytes(Charset.forName(name.replace("+", "")));
    assertArrayEquals(CLEAN, read(bytes, UNSTATED, "Gro\u0308ße µm", "€").columns());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5,-2\n3,1234.5\n",
        "1,5 -2\n3 1234,5\n",
        "# remark\n1,5;-2\n3;1234,5\n",
        "A title\nTime (s)   Flow rate\n1.5  -2\n3  1234.5\n"
      })
  void columnsGoByNumberToo(String text) {
    assertArrayEquals(CLEAN, read(text.getBytes(UTF_8), UNSTATED, "1", "2").columns());
  }

  static Stream<Arguments> reported() {
    return Stream.of(
        Arguments.of("x,y\nmm,1/s\n1.5,-2\n3,1234.5\n", "1 row (line 2) of units"),
        Arguments.of("| x | y |\n|---|---|\n| 1.5 | -2 |\n| 3 | 1234.5 |\n", "(line 2) of units"),
        Arguments.of("x,y\n1.5,-2\n#7,8\n3,1234.5\n", "1 row (line 3) of numbers, marked"),
        Arguments.of("x,y,z\n1.5,-2\n3,1234.5,a\n", "1 row (line 2) with too few cells"),
        Arguments.of(
            "x,y\nNA,1\n1.5,-2\n#N/A,1\n#DIV/0!,1\n2,\n2\n3,1234.5\n7,nan\n",
            "6 rows (lines 2, 4, 5, 6, 7, ...) with a missing value"));
  }

  @ParameterizedTest
  @MethodSource("reported")
  void noRowIsLeftOutSilently(String text, String note) {
    assertArrayEquals(CLEAN, read(text).columns());
    assertEquals(1, notes.size(), notes.toString());
    assertTrue(notes.get(0).contains(note), notes.toString());
  }

  static Stream<Arguments> refused() {
    return Stream.of(
        Arguments.of("", "d.csv is empty"),
        Arguments.of("PK\3\4x,y", "save it as CSV"),
        Arguments.of("some words\n", "no table of numbers"),
        Arguments.of("x,y\n", "line 1: the header has no rows"),
        Arguments.of("x,y\n1,\n2,\n", "every row of the table lacks a value in column 2 ('y')"),
        Arguments.of("x,y\n1,\n,2\n", "lacks a value in a column that is needed"),
        Arguments.of("x,y\n1,2\n3,4O\n", "line 3, column 2 ('y'): expected a finite number"),
        Arguments.of("x,y\n1 mm,2 V\n3,4\n", "line 2, column 1 ('x')"),
        Arguments.of("x,y\n1,2\n3,10²\n", "found '10²'"),
        Arguments.of("x,y\n1,2\n3,5f\n", "found '5f'"),
        Arguments.of("x,y\n1,2\n3,1e999\n", "found '1e999'"),
        Arguments.of("x,y\n1,2\n3,\u001B4\u001B[0m\n", "?[0m'"),
        Arguments.of("x,y\n1,5,2,5\n3,5,4,5\n", "line 2, column 3: expected 2 cells"),
        Arguments.of("x y z\n1 2 3\n4   6\n", "line 3, column 3: expected 3 cells"),
        Arguments.of("x,y,y\n1,2,3\n", "--column y=3"),
        Arguments.of("x;y\n1,5;2\n2.5;3\n", "line 3, column 1 ('x'): '2.5' needs a decimal point"),
        Arguments.of("x\ty\n1\t1,234\n2\t2,345\n", "line 2, column 2 ('y'): the comma in '1,234'"),
        Arguments.of("x;y\n1;950\n2;1.200\n", "--decimal"),
        Arguments.of("x;y\n1,5;1.200\n2;1.300\n", "--decimal"),
        Arguments.of("x,y,n\n1,2,\"a\n3,4,b\n5,6,c\n", "line 2, column 3: a quote opens"),
        Arguments.of("x,y,n\n1,2,a\n3,4,\"\n5,6,\"\n7,8,b\n", "line 3, column 3: a quote opens"),
        Arguments.of("x,y\n1,2\n3,\"4\"5\n", "line 3, column 2: a quoted cell"),
        Arguments.of("x,y\n1,2\n\nx,y\n3,4\n", "--skip 3"));
  }

  @ParameterizedTest
  @MethodSource("refused")
  void faultsAreLocated(String text, String fragment) {
    String message = assertThrows(DataException.class, () -> read(text)).getMessage();
    assertTrue(message.contains(fragment), message);
  }

  @Test
  void threeDigitsAfterAMarkFollowTheEvidenceOrTheOption() {
    double[] small = {1.001, 2.345};
    double[] large = {1001, 2345};
    assertArrayEquals(small, read("x,y\n1,1.001\n2,2.345\n").columns()[1]);
    assertArrayEquals(small, read("x\ty\n1\t1,001\n0,5\t2,345\n").columns()[1]);
    assertArrayEquals(large, read("x;y\n1;1.001\n1.000,5;2.345\n").columns()[1]);
    String tabs = "x\ty\n1\t1,001\n2\t2,345\n";
    assertArrayEquals(
        small, read(tabs, new DataOptions(null, DecimalMark.COMMA, 0, null)).columns()[1]);
    assertArrayEquals(
        large, read(tabs, new DataOptions(null, DecimalMark.POINT, 0, null)).columns()[1]);
    assertEquals(List.of(), notes);
    assertArrayEquals(small, read(tabs.replace('\t', ';')).columns()[1]);
    assertTrue(notes.get(0).contains("--decimal point"), notes.toString());
    DataOptions comma = new DataOptions(null, DecimalMark.COMMA, 0, null);
    assertThrows(DataException.class, () -> read("x;y\n1;2.5\n", comma));
  }

  @Test
  void linesCountEverythingAboveARow() {
    String text = "x,y\n0,0\n\nx,y,n\r\n1,2,\"a\r\nb\"\n# c\n\n3,,d\n5,6,e\n";
    DataTable table = read(text, new DataOptions(Separator.COMMA, null, 3, null));
    assertEquals(List.of(2, 1), List.of(table.rows(), table.incompleteRows()));
    assertEquals(List.of(5, 10), List.of(table.line(0), table.line(1)));
  }
}
