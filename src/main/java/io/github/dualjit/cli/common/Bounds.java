package io.github.dualjit.cli.common;

import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Option;

/** A mixin for {@code --bounds k=0..0.4,c=1..inf}. */
public final class Bounds {
  private static final String OPTION = "--bounds";

  /** A lower and an upper bound for each of some names. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Ends(double[] lower, double[] upper) {
    /** Moves a start inside, and says so. */
    public double[] admit(double[] start, List<String> names, Terminal terminal) {
      double[] inside = clamp(start);
      List<String> moved =
          IntStream.range(0, start.length)
              .filter(i -> inside[i] != start[i])
              .mapToObj(names::get)
              .toList();
      if (!moved.isEmpty()) {
        terminal.warn(
            "the start of "
                + Names.list(moved)
                + " is outside "
                + OPTION
                + ", and was moved to the nearest bound");
      }
      return inside;
    }

    public double[] clamp(double[] x) {
      return IntStream.range(0, x.length)
          .mapToDouble(i -> Math.max(lower[i], Math.min(upper[i], x[i])))
          .toArray();
    }

    public boolean touch(double[] x, int i) {
      return x[i] == lower[i] || x[i] == upper[i];
    }

    /** The names of those that lie on a bound. */
    public List<String> touched(double[] x, List<String> names) {
      return IntStream.range(0, x.length).filter(i -> touch(x, i)).mapToObj(names::get).toList();
    }
  }

  @Option(
      names = OPTION,
      paramLabel = "NAME=LOW..HIGH,...",
      description =
          "Keep results in a range, as in k=0..0.4,c=1..inf; an array's name bounds all its entries.")
  private List<String> lists = new ArrayList<>();

  /** Refuses a bound on any other name, and one that no number meets. */
  public Ends of(List<String> names) {
    Assignments lows = Assignments.parseLabelled(OPTION, lists, range -> end(range, 0, "-inf"));
    Assignments highs = Assignments.parseLabelled(OPTION, lists, range -> end(range, 1, "inf"));
    lows.requireAmong(names, "is not among those that are sought, which are");
    double[] lower =
        names.stream()
            .mapToDouble(name -> lows.valueOf(name).orElse(Double.NEGATIVE_INFINITY))
            .toArray();
    double[] upper =
        names.stream()
            .mapToDouble(name -> highs.valueOf(name).orElse(Double.POSITIVE_INFINITY))
            .toArray();
    for (int i = 0; i < lower.length; i++) {
      if (!(lower[i] <= upper[i]
          && lower[i] <= Double.MAX_VALUE
          && upper[i] >= -Double.MAX_VALUE)) {
        throw lows.fault(
            ("no number lies in " + Digits.of(lower[i]) + ".." + Digits.of(upper[i]))
                + (", the range of " + Names.quote(names.get(i)) + "; the lower end comes first"));
      }
    }
    return new Ends(lower, upper);
  }

  private static String end(String range, int which, String open) {
    String[] ends = range.split("\\.\\.", -1);
    if (ends.length != 2 || range.contains("...")) {
      throw new IllegalArgumentException(
          OPTION
              + ": expected NAME=LOW..HIGH, as in k=0..0.4 or c=1..inf, but got the range "
              + Names.quote(range));
    }
    return ends[which].isBlank() ? open : ends[which].strip();
  }
}
