package io.github.dualjit.code;

import static io.github.dualjit.code.Methods.kept;
import static io.github.dualjit.code.Methods.read;
import static io.github.dualjit.code.Methods.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.DoubleBuffer;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** An object that is changed under one name and read under another is followed, or refused. */
class OtherNamesTest {
  private static final String STALE = "a captured collection as an earlier call has left it";

  @TestFactory
  Stream<DynamicTest> viewsOfWhatIsChangedAreRefused() {
    Double[] boxes = {1.0, 2.0};
    List<Double> ofArray = Arrays.asList(boxes);
    List<Double> list = new ArrayList<>(ofArray);
    List<Double> wrapper = Collections.unmodifiableList(list);
    List<Double> range = list.subList(0, 1);
    Map<String, Double> map = new HashMap<>(Map.of("a", 1.0));
    Collection<Double> values = map.values();
    double[] numbers = {1, 2};
    List<Double> own =
        new AbstractList<>() {
          @Override
          public Double get(int i) {
            return numbers[i];
          }

          @Override
          public int size() {
            return numbers.length;
          }
        };
    return Stream.of(
        refused(
            STALE,
            1,
            x -> {
              boxes[0] = x[0];
              return ofArray.get(0);
            }),
        refused(
            "may change a view",
            1,
            x -> {
              ofArray.set(0, x[0]);
              return boxes[0];
            }),
        refused(
            "may change a view",
            1,
            x -> {
              range.set(0, x[0]);
              return list.get(0);
            }),
        refused(
            STALE,
            1,
            x -> {
              list.set(0, x[0]);
              return wrapper.get(0);
            }),
        refused(
            STALE,
            1,
            x -> {
              list.set(0, x[0]);
              return range.get(0);
            }),
        refused(
            STALE,
            1,
            x -> {
              map.put("a", x[0]);
              return values.iterator().next();
            }),
        refused(
            STALE,
            1,
            x -> {
              map.entrySet().iterator().next().setValue(x[0]);
              return map.get("a");
            }),
        refused(
            STALE,
            1,
            x -> {
              numbers[0] = x[0];
              return own.iterator().next();
            }));
  }

  @TestFactory
  Stream<DynamicTest> changesThatAreOutOfSightAreRefused() {
    double[] numbers = {1, 2};
    AtomicReference<double[]> holder = new AtomicReference<>(numbers);
    DoubleBuffer buffer = DoubleBuffer.wrap(numbers);
    Deque<double[]> pool = new ArrayDeque<>(List.of(numbers));
    List<Double> list = new ArrayList<>(List.of(1.0, 2.0));
    LinkedBlockingQueue<Double> queue = new LinkedBlockingQueue<>(list);
    return Stream.of(
        refused(
            "AtomicReference.get",
            1,
            x -> {
              holder.get()[0] = x[0];
              return numbers[0];
            }),
        refused(
            "Buffer.put",
            1,
            x -> {
              buffer.put(0, x[0]);
              return numbers[0];
            }),
        refused(
            STALE,
            1,
            x -> {
              pool.remove()[0] = x[0];
              pool.add(numbers);
              return numbers[0];
            }),
        refused(
            STALE,
            1,
            x -> {
              double[] sum = {0};
              list.replaceAll(each -> sum[0] += x[0]);
              return sum[0];
            }),
        refused(
            STALE,
            1,
            x -> {
              List<Double> taken = new ArrayList<>();
              queue.drainTo(taken);
              return x[0] * taken.size();
            }),
        refused(
            "ForkJoinTask.invoke",
            1,
            x -> {
              new Doubling(x).invoke();
              return x[0];
            }),
        refused("Object.hashCode", 1, x -> x[0] * new Object().hashCode()));
  }

  private static final class Doubling extends RecursiveAction {
    private static final long serialVersionUID = 1;
    private final double[] numbers;

    Doubling(double[] numbers) {
      this.numbers = numbers;
    }

    @Override
    protected void compute() {
      numbers[0] *= 2;
    }
  }

  @TestFactory
  Stream<DynamicTest> whatIsInSightIsRead() {
    List<Double> history = Collections.synchronizedList(new ArrayList<>());
    List<Double> wrapped = Collections.unmodifiableList(Arrays.asList(1.0, 2.0));
    Map<String, Double> weights = new TreeMap<>(Map.of("a", 3.0));
    int[] key = {1};
    List<int[]> keys = List.of(key);
    return Stream.of(
        read(
            "a history beside views of data",
            x -> {
              double sum = x[0] * wrapped.get(1);
              for (Map.Entry<String, Double> weight : weights.entrySet()) {
                sum *= weight.getValue() * x[0];
              }
              history.add(sum);
              return sum;
            },
            0.7),
        read("an array in a list", x -> keys.contains(key) ? x[0] : -x[0], 0.7),
        kept(
            "one row in every place",
            x -> {
              double[] row = new double[2];
              double[][] rows = new double[300][];
              Arrays.fill(rows, row);
              for (double[] each : rows) {
                each[0] += x[0];
              }
              return row[0] * rows[7][0];
            },
            0.7));
  }

  @Test
  void aLookUpLeavesTheOrderOfAMap() {
    Map<String, Double> recent = new LinkedHashMap<>(4, 0.75f, true);
    recent.put("a", 1.0);
    recent.put("b", 2.0);
    Code.of(1, x -> x[0] * recent.get("a"));
    assertEquals(List.of("a", "b"), List.copyOf(recent.keySet()));
  }

  @TestFactory
  Stream<DynamicTest> rowsThatOverlapOrChangePlacesAreFollowed() {
    double[][] matrix = new double[20][];
    Arrays.setAll(matrix, i -> Methods.draws(20, 7919L * i));
    return Stream.of(
        kept(
            "each row from the one before",
            x -> {
              double[][] u = new double[500][4];
              u[0][1] = x[0];
              for (int t = 0; t < 499; t++) {
                for (int i = 1; i < 3; i++) {
                  u[t + 1][i] = 0.5 * (u[t][i] + u[t][3 - i]) + 1e-3 * x[1] * x[1];
                }
              }
              return u[499][2] * u[5][1];
            },
            0.7,
            0.4),
        kept(
            "three arrays in turn",
            x -> {
              double[] before = new double[20];
              double[] now = new double[20];
              double[] next = new double[20];
              now[10] = x[0];
              for (int t = 0; t < 500; t++) {
                for (int i = 1; i < 19; i++) {
                  next[i] =
                      1.9 * now[i] - 0.95 * before[i] + 1e-3 * x[1] * (now[i - 1] + now[i + 1] + 1);
                }
                double[] free = before;
                before = now;
                now = next;
                next = free;
              }
              return now[7];
            },
            0.7,
            0.4),
        read(
            "copied rows that are swapped",
            x -> {
              double[][] a = new double[20][];
              for (int i = 0; i < 20; i++) {
                a[i] = matrix[i].clone();
                a[i][0] *= x[0];
              }
              for (int i = 1; i < 20; i++) {
                if (a[i][0] > a[0][0]) {
                  double[] row = a[0];
                  a[0] = a[i];
                  a[i] = row;
                }
              }
              return a[0][0] * a[0][1] * a[19][0];
            },
            0.7));
  }
}
