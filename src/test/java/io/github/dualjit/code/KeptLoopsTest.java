package io.github.dualjit.code;

import static io.github.dualjit.code.Methods.draws;
import static io.github.dualjit.code.Methods.kept;
import static io.github.dualjit.code.Methods.read;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Loops stay loops, whatever their steps hand on. */
class KeptLoopsTest {
  private static final double[] DATA = draws(2000, 1);
  private static final int N = 200;

  private record Pair(double a, double b) {
    Pair plus(Pair other, double scale) {
      return new Pair(a + scale * other.a, b + scale * other.b);
    }
  }

  private static final class Bead {
    double place;
    double speed;

    Bead(double place) {
      this.place = place;
    }
  }

  private static double shake(Bead[] beads, double stiffness) {
    for (int step = 0; step < 30; step++) {
      for (int i = 1; i < beads.length; i++) {
        beads[i].speed += 0.1 * Math.sin(stiffness * (beads[i - 1].place - beads[i].place));
      }
      for (Bead bead : beads) {
        bead.place += 0.1 * bead.speed;
      }
    }
    return beads[beads.length - 1].place * beads[3].speed;
  }

  private static double[] smoothed(double[] u, double rate) {
    double[] next = new double[u.length];
    for (int i = 0; i < u.length; i++) {
      next[i] = u[i] + rate * ((i > 0 ? Math.sin(u[i - 1]) : 0) + u[(i + 1) % u.length] - 2 * u[i]);
    }
    return next;
  }

  @TestFactory
  DynamicTest aSumThatALoopEndingOnThePointRepeats() {
    return kept(
        "it is not moved out",
        x -> {
          double total = 0;
          for (int i = 0; i < (int) x[0]; i++) {
            double squares = 0;
            for (double datum : DATA) {
              squares += x[1] * x[1] * datum * datum;
            }
            total += squares / DATA.length * Math.sin(i + total);
          }
          return total;
        },
        3.5,
        0.7);
  }

  @TestFactory
  List<DynamicTest> objects() {
    Bead[] captured = IntStream.range(0, N).mapToObj(Bead::new).toArray(Bead[]::new);
    return List.of(
        kept(
            "changeable objects in an array",
            x ->
                shake(
                    IntStream.range(0, N)
                        .mapToObj(i -> new Bead(x[0] * DATA[i]))
                        .toArray(Bead[]::new),
                    x[1]),
            0.7,
            1.1),
        kept(
            "captured ones that are set first",
            x -> {
              for (int i = 0; i < N; i++) {
                captured[i].place = x[0] * DATA[i];
                captured[i].speed = 0;
              }
              return shake(captured, x[1]);
            },
            0.7,
            1.1),
        kept(
            "records that are replaced",
            x -> {
              Pair[] pairs = new Pair[N];
              Arrays.fill(pairs, new Pair(0, 1));
              for (int step = 0; step < 20; step++) {
                for (int i = 1; i < N; i++) {
                  pairs[i] = pairs[i].plus(pairs[i - 1], 0.02 * x[i % 2] * DATA[i]);
                }
              }
              return pairs[N - 1].b();
            },
            0.7,
            1.1),
        kept(
            "the best so far",
            x -> {
              Pair best = null;
              for (double v : DATA) {
                Pair next = new Pair(Math.floor(v * 5), x[0] * x[0] * v);
                best = best == null || next.a() > best.a() ? next : best;
              }
              return Objects.requireNonNull(best).b();
            },
            0.7));
  }

  @TestFactory
  List<DynamicTest> arrays() {
    double[][] work = new double[30][30];
    return List.of(
        kept(
            "a new array in each step",
            x -> {
              double[] u = x;
              double[] older = x;
              for (int step = 0; step < N; step++) {
                double[] next = smoothed(u, 0.1);
                next[0] += 0.01 * older[1];
                older = u;
                u = next;
              }
              return u[3] * older[4] * x[5];
            },
            draws(12, 2)),
        kept(
            "one that is changed before it is replaced",
            x -> {
              double[] u = x.clone();
              for (int step = 0; step < N; step++) {
                u[0] = x[1];
                u = smoothed(u, 0.1);
              }
              u[2] *= 2;
              return u[2] * u[7];
            },
            draws(12, 2)),
        read(
            "a history of rows",
            x -> {
              double[][] u = new double[20][];
              u[0] = x;
              for (int t = 1; t < 20; t++) {
                u[t] = smoothed(u[t - 1], 0.1);
              }
              return u[19][2] * u[5][7];
            },
            draws(12, 2)),
        kept(
            "a captured triangle that is written first",
            x -> {
              for (int i = 0; i < 30; i++) {
                for (int j = 0; j <= i; j++) {
                  work[i][j] = j == 0 ? x[0] : Math.sin(work[i][j - 1] + work[i - 1][j - 1] * x[1]);
                }
              }
              return work[29][20];
            },
            0.7,
            0.4),
        kept(
            "a packed triangle with a counter",
            x -> {
              double[] packed = new double[40 * 41 / 2];
              int next = 0;
              for (int i = 0; i < 40; i++) {
                for (int j = 0; j <= i; j++) {
                  packed[next++] = Math.cos(x[0] * i + x[1] * j);
                }
              }
              return packed[next - 1] * packed[100];
            },
            0.07,
            0.04));
  }

  private static int firstAbove(double bound) {
    for (int i = 0; i < DATA.length; i++) {
      for (int j = 0; j < 20; j++) {
        if (0.1 * i + j > bound) {
          return i + j;
        }
      }
    }
    throw new IllegalArgumentException("none is above " + bound);
  }

  @TestFactory
  List<DynamicTest> ends() {
    return List.of(
        kept("a return from a nest", x -> firstAbove(x[0]) * x[0] * x[0], 30.05),
        kept("a throw after it", x -> firstAbove(x[0]) * x[0] * x[0], 3000),
        kept(
            "a real counter",
            x -> {
              double y = x[0];
              for (double t = 0; t < 10; t += 0.001) {
                y += 0.001 * Math.cos(t * y);
              }
              return y;
            },
            0.7),
        kept(
            "an iteration for each row",
            x -> {
              double sum = 0;
              for (double mean : DATA) {
                double e = mean;
                for (int steps = 0;
                    Math.abs(e - x[0] * Math.sin(e) - mean * x[1]) > 1e-14;
                    steps++) {
                  if (steps > 50) {
                    throw new IllegalStateException();
                  }
                  e -= (e - x[0] * Math.sin(e) - mean * x[1]) / (1 - x[0] * Math.cos(e));
                }
                sum += e * e;
              }
              return sum;
            },
            0.4,
            1.3),
        kept(
            "an array that is iterated until it settles",
            x -> {
              double[] u = new double[20];
              double change;
              do {
                change = 0;
                for (int i = 1; i < u.length; i++) {
                  double next = 0.3 * Math.cos(u[i - 1] + u[u.length - i]) * x[i % 2];
                  change = Math.max(change, Math.abs(next - u[i]));
                  u[i] = next;
                }
              } while (change > 1e-15);
              return u[7];
            },
            0.4,
            1.3),
        read(
            "a count that a long loop gives",
            x -> {
              int count = 0;
              for (int i = 0; i < 20_000; i++) {
                count += DATA[i % DATA.length] > 1.199 ? 1 : 0;
              }
              double[] some = new double[count + 1];
              Arrays.fill(some, x[0] * x[0]);
              return some[count] * some.length;
            },
            0.4));
  }
}
