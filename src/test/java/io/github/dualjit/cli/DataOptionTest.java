package io.github.dualjit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How {@code --data}, {@code --param} and {@code --at} give a model's inputs their values. */
class DataOptionTest {
  private static final String DOT = "var a; param x[n], y[n]; a*sum(i = 0..n-1, x[i]*y[i])";

  /** The gradient by W is the matrix itself. */
  private static final String MATRIX =
      "var W[n, d]; param X[n, d]; sum(i = 0..n-1, sum(j = 0..d-1, W[i, j]*X[i, j]))";

  private static final String GROUPS =
      "var level[k]; param y[n], c; index g[n]; c*sum(i = 0..n-1, y[i]*level[g[i]])";

  @TempDir Path folder;

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private static Run eval(String model, String at, String... more) {
    List<String> arguments = new ArrayList<>(List.of("eval", model, "--at", at, "--json"));
    arguments.addAll(List.of(more));
    return Run.of(arguments.toArray(String[]::new));
  }

  private static Run piped(String data, String model, String at, String... more) {
    List<String> arguments =
        new ArrayList<>(List.of("eval", model, "--at", at, "--json", "--data", "-"));
    arguments.addAll(List.of(more));
    return Run.withInput(data.getBytes(UTF_8), arguments.toArray(String[]::new));
  }

  private static Run assertGradient(Run run, double... expected) {
    assertArrayEquals(expected, new Gson().fromJson(run.json().get("gradient"), double[].class));
    return run;
  }

  private static void assertTold(Run run, String fragment) {
    assertTrue(run.err().contains(fragment), run.err());
  }

  @Test
  void columnsBindByHeadingAsInAFit() {
    assertEquals("", assertGradient(piped("y,id,x\n3,p,1\n4,q,2\n", DOT, "a=1"), 11).err());
    Run untidy = piped("Run 7\n\nX (s);y\n1,5;2\n7;NA\n2;4\n", DOT, "a=1");
    assertGradient(untidy, 11);
    assertTold(untidy, "took 'x' for column 1 ('X (s)')");
    assertTold(untidy, "left out 1 row (line 5) with a missing value");
    assertGradient(piped("1 3\n2 4\n", DOT, "a=1", "--column", "x=1,y=2"), 11);
    assertGradient(piped("x\ty\n1,500\t2\n", DOT, "a=1", "--decimal", "comma"), 3);
  }

  @Test
  void aLeftOutRowNeverMispairsTheRest() throws IOException {
    String x = "x=" + file("x.txt", "1\nnan\n5\n");
    String late = "y=" + file("late.txt", "1\n2\nnan\n");
    String blank = "y=" + file("blank.txt", "1\n2\n\n3\n");
    for (String y : List.of(late, blank, "y=" + file("y.json", "[1, 2]"))) {
      eval(DOT, "a=1", "--data", x, "--data", y).assertRefused("x.txt, line 2", "'y'", "fill it");
    }
    String whole = "x=" + file("whole.txt", "1\n2\n3\n");
    eval(DOT, "a=1", "--data", whole, "--data", blank).assertRefused("blank.txt, line 3");
    eval(DOT, "a=1", "--data", x, "--param", "y=1,y[1]=2").assertRefused("--param");
    eval(DOT.replace("y[n]", "y[m]"), "a=1", "--data", x, "--data", late).assertRefused("line 2");
    assertGradient(eval(DOT, "a=1", "--data", x, "--param", "y=2"), 12);
    assertGradient(eval(DOT, "a=1", "--data", x, "--data", "y=" + file("y", "2\nNA\n3\n")), 17);
    String apart = "var a; param x[n], y[m]; a*(sum(i = 0..n-1, x[i]) + sum(i = 0..m-1, y[i]))";
    assertGradient(eval(apart, "a=1", "--data", x, "--data", late), 9);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sum(k = 0..m-1, a*x[g[k]])",
        "sum(k = g[0]..g[1], a*x[k])",
        "f(k) = x[k]; for i = 0..n-1; h[i] = a*f(i); end; j = g[1]; h[j]"
      })
  void aLeftOutRowNeverMovesWhatIndexDataPointsTo(String body) throws IOException {
    String model = "var a; param x[n]; index g[m]; " + body;
    piped("x\n1\nNA\n5\n", model, "a=1", "--data", file("g.json", "{\"g\": [0, 1]}"))
        .assertRefused("line 3", "renumber 'g'");
  }

  @Test
  void aRowGoesWithItsOwnIndexData() {
    assertGradient(piped("y,g\n1,0\nNA,1\n4,1\n", GROUPS, "level=0", "--param", "k=2,c=1"), 1, 4);
  }

  @Test
  void aShortColumnOfAnotherLengthDoesNotCutTheOthers() {
    String model = "var a; param y[n], w[m]; a*(sum(i = 0..n-1, y[i]) + 100*m)";
    assertTold(assertGradient(piped("y,w\n1,9\n2,\n4,\n", model, "a=1"), 107), "value, for w");
  }

  @ParameterizedTest
  @ValueSource(strings = {"X2,id,X1", "X[1],id,X[0]", "X_1,id,X_0", "x2 (m),id,x1 (m)"})
  void aMatrixTakesNumberedColumns(String header) {
    Run run = piped(header + "\n2,7,1\n4,8,3\n", MATRIX, "W=0");
    assertTold(assertGradient(run, 1, 2, 3, 4), "took 'X' for the columns");
  }

  @Test
  void aMatrixTakesListedColumnsOrAWholeFile() throws IOException {
    String table = "age,id,height\n1,7,2\n3,8,4\n";
    assertGradient(piped(table, MATRIX, "W=0", "--column", "X=height,age"), 2, 1, 4, 3);
    assertGradient(piped(table, MATRIX, "W=0", "--column", "X=2..3"), 7, 2, 8, 4);
    for (String text : List.of("1 2\n3 4\n", ",p,q\n0,1,2\n1,3,4\n", "[[1, 2], [3, 4]]")) {
      assertGradient(eval(MATRIX, "W=0", "--data", "X=" + file("m.txt", text)), 1, 2, 3, 4);
    }
    piped(table, MATRIX, "W=0").assertRefused("no data for X", "'age'", "X1, X2", "--data X=FILE");
    assertTold(eval(MATRIX, "W=0", "--data", "X=" + file("n.csv", "0,1\n5,6\n")), "--skip 1");
    piped("X1,X3\n1,2\n", MATRIX, "W=0").assertRefused("none numbered 2");
    piped("X1,X_1\n1,2\n", MATRIX, "W=0").assertRefused("clash");
    piped(table, MATRIX, "W=0", "--column", "X=3..1").assertRefused("is empty");
  }

  @Test
  void severalFilesAndParamShareTheWork() throws IOException {
    String table = file("rows.csv", "y,g\n1,0\n2,1\n4,1\n");
    String json = file("rest.json", "{\"k\": 2, \"c\": 10, \"note\": [null]}");
    Run both = eval(GROUPS, "level=0", "--data", table, "--data", json);
    assertTold(assertGradient(both, 10, 60), "passed over 'note'");
    assertGradient(
        eval(GROUPS, "level=0", "--data", table, "--data", json, "--param", "k=3,c=1"), 1, 6, 0);
    assertGradient(eval(GROUPS, "level=0", "--param", "k=2,n=3,c=1,y=2,g=1,g[0]=0"), 2, 4);
    eval(GROUPS, "level=0", "--data", table).assertRefused("no value for k, c", "--param k=1");
    eval(GROUPS, "level=0", "--data", table, "--data", table).assertRefused("'y' is in both");
    eval(GROUPS, "level=0", "--data", table, "--param", "k=1,c=1").assertRefused("line 1", "level");
    eval(GROUPS, "level=0", "--param", "k=2,c=1,y=2,g=1").assertRefused("size of 'y'");
    eval(GROUPS, "level=0", "--data", table, "--data", json, "--column", "y=1")
        .assertRefused("--data y=FILE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"X": [[1, 2], [3]]}        | ragged
          {"X": [1, 2]}               | at X[0]: expected an array, but found a number
          {"X": [[[1]]]}              | declared with 2 dimensions
          {"X": [[1, null]]}          | at X[0][1]: expected a number, but found null
          {"X": [["1"]]}              | the string '1'
          {"X": [[1e999]]}            | too large
          {"X": [[1]], "X": [[2]]}    | comes twice
          {"X": [[NaN]]}              | line 1, column 9: this is not valid JSON
          {"X": [[1]]} {}             | not valid JSON
          {"X": [[1]                  | ends too soon
          {"X": [[1]], "n": 2}        | given as 2
          {"x": [[1]]}                | no data for X
          [[1, 2]]                    | --data NAME=FILE
          """)
  void badJsonIsRefusedWithItsPlace(String json, String message) {
    piped(json, MATRIX, "W=0").assertRefused(message);
  }

  @Test
  void badDataIsRefused() {
    eval(DOT, "a=1").assertRefused("no data for x, y", "--data FILE");
    eval(DOT, "a=1", "--data", "absent.csv").assertRefused("cannot read absent.csv");
    eval(DOT, "a=1", "--data", "z=-").assertRefused("'z' is not an array");
    eval(DOT, "a=1", "--skip", "2").assertRefused("how to read --data");
    eval(DOT, "a=1", "--data", "-", "--data", "x=-").assertRefused("standard input");
    piped("x,z\n1,2\n", DOT, "a=1").assertRefused("no data for y", "'x', 'z'", "--column");
    piped("x,y\n1,2\n", DOT, "a=1", "--column", "a=1").assertRefused("'a' is not a vector");
    piped("x,y\n1,2\n", "a*x", "a=1,x=1").assertRefused("declares its inputs");
    piped("y,g\n1,0\n2,0.5\n", GROUPS, "level=0").assertRefused("line 3, column 2", "0.5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"W=1,W[1, 2]=3,b=5", "b=5,W[1,2]=3,W=1", "W[0, 0..2]=1,W[1,0..1]=1,W[1,2]=3,b=5"})
  void anEntryOverridesItsArrayInAnyOrder(String at) {
    String model = "var W[2, d], b; (b^2 + sum(i = 0..1, sum(j = 0..d-1, W[i, j]^2)))/2";
    JsonObject json = assertGradient(eval(model, at, "--param", "d=3"), 1, 1, 1, 1, 1, 3, 5).json();
    assertEquals("W[1, 2]", json.getAsJsonArray("variables").get(5).getAsString());
  }

  @Test
  void aBareNameSetsAnUndeclaredArrayToo() {
    String model = "sum(i = 0..2, c[i]*x[i]^2)/2 + y";
    assertGradient(eval(model, "x[1]=3,x=1,y=0", "--param", "c=2"), 2, 6, 2, 1);
    eval(model, "x=1", "--param", "c=2").assertRefused("no value for y");
  }

  @Test
  void paramHoldsADeclaredVariableFixed() {
    String model = "var a, w[2]; a*w[0]*w[1]";
    assertGradient(eval(model, "w=2", "--param", "a=3"), 6, 6);
    eval(model, "a=1", "--param", "w=3").assertRefused("array of variables");
    eval(model, "a=1,w=1", "--param", "z=3").assertRefused("--param: 'z' is not declared");
    eval(model, "a=1,w=1", "--param", "a=3").assertRefused("'a'");
    eval(model, "a=1").assertRefused("no value for w", "--at w=1");
    eval(model, "a=1,w[0]=1").assertRefused("no value for w[1]");
    eval(model, "a=1,w=1,w[2]=1").assertRefused("no 'w[2]'", "2 entries");
    eval(model, "a[0]=1,w=1").assertRefused("'a' is one number");
    eval(model, "a=1,W=1").assertRefused("did you mean 'w'");
  }
}
