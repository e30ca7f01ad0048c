package io.github.dualjit.code;

import static io.github.dualjit.code.Methods.draws;
import static io.github.dualjit.code.Methods.read;
import static io.github.dualjit.code.Methods.refused;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.logging.Logger;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** What cannot be read is refused if it reaches the result, and left out if it does not. */
@SuppressWarnings({"NarrowCalculation", "ModifiedButNotUsed"}) // Such code is what is read.
class RefusalsTest {
  private static final String STATE = "as an earlier call has left it";

  private static int calls;

  private static native void scale(double[] numbers);

  private static double halved(double t) {
    return Math.abs(t) < 0.5 ? t : halved(t / 2) + halved(t / 3);
  }

  @TestFactory
  List<DynamicTest> state() {
    double[] memory = new double[100];
    double[][] rows = new double[50][20];
    List<Double> history = new ArrayList<>();
    Map<Double, Double> cache = new HashMap<>();
    return List.of(
        refused(STATE, 1, x -> x[0] * ++calls),
        refused(STATE, 1, x -> memory[3] += x[0]),
        refused(
            STATE,
            1,
            x -> {
              for (int i = 1; i < 99; i++) {
                memory[i] = x[0] * memory[i + 1];
              }
              return memory[50];
            }),
        refused(
            STATE,
            1,
            x -> {
              double sum = Arrays.stream(rows).mapToDouble(row -> row[2]).sum();
              rows[7][2] = x[0];
              return sum;
            }),
        refused(
            STATE,
            1,
            x -> {
              double before = history.size();
              history.add(x[0]);
              return before * x[0];
            }),
        refused(STATE, 1, x -> cache.computeIfAbsent(x[0], Math::exp)),
        refused("System.nanoTime", 1, x -> x[0] * System.nanoTime()),
        refused("state that outlives a call", 1, x -> x[0] * Math.random()));
  }

  @TestFactory
  List<DynamicTest> constructs() {
    DoubleUnaryOperator one = t -> t * t;
    DoubleUnaryOperator other = t -> t * t * t;
    return List.of(
        refused("the bits or the text", 1, x -> Double.parseDouble(String.valueOf(x[0]))),
        refused("the bits or the text", 1, x -> Math.nextUp(x[0])),
        refused(
            "the length of an array depends on x", 1, x -> new double[(int) x[0]].length * x[0]),
        refused("recursion", 1, x -> halved(x[0])),
        refused("does not say which", 1, x -> one.applyAsDouble(other.applyAsDouble(x[0]))),
        refused("whatever x is", 2, x -> x[2]),
        refused(
            "native",
            2,
            x -> {
              scale(x);
              return x[0];
            }),
        refused(
            "DoubleBuffer.wrap",
            2,
            x -> {
              DoubleBuffer.wrap(x).put(0, 1);
              return x[0];
            }),
        refused(
            "an exception that is caught depends on x",
            1,
            x -> {
              try {
                return 12 / (int) x[0];
              } catch (ArithmeticException e) {
                return x[0];
              }
            }),
        refused(
            "has not ended after",
            1,
            x -> {
              int i = 1;
              while (i != 0) {
                i += 2;
              }
              return x[0];
            }));
  }

  @TestFactory
  List<DynamicTest> effects() {
    Logger log = Logger.getLogger("fit");
    List<double[]> visited = new ArrayList<>();
    double[] trail = new double[1000];
    int[] count = {0};
    double[] full = draws(20, 1);
    return List.of(
        read(
            "records of the search",
            x -> {
              long start = System.nanoTime();
              visited.add(x);
              double sum = 0;
              for (int i = 0; i < 100; i++) {
                sum += Math.sin(i * x[0]);
                log.finest(() -> "at " + Arrays.toString(x));
                log.finest(String.format("step %d of %s", i, x[0]));
              }
              trail[count[0]++ % 1000] = sum;
              if (count[0] % 100 == 0) {
                log.finest("took " + (System.nanoTime() - start));
              }
              return sum;
            },
            0.03),
        read(
            "parameters, some of which are set",
            x -> {
              full[3] = x[0];
              return Math.sin(Arrays.stream(full).map(v -> v * v).sum());
            },
            0.3),
        read(
            "an exception that does not depend on x",
            x -> {
              try {
                return Integer.parseInt("none") * x[0];
              } catch (NumberFormatException e) {
                return x[0] * x[0];
              } finally {
                x[0] = 0;
              }
            },
            0.3));
  }
}
