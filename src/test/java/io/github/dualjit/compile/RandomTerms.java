package io.github.dualjit.compile;

import io.github.dualjit.compile.Visible.Array;
import io.github.dualjit.compile.Visible.Index;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/**
 * Writes random expressions whose subscripts exist for any sizes. The sizes are {@code n} and
 * {@code m}, which may be zero, a small {@code d} that is not, and the count {@code z} of a sparse
 * matrix's entries.
 */
final class RandomTerms {
  enum Style {
    DECLARED,
    /** Loops and functions, but no declarations. */
    FREE,
    /** Ranges alone. */
    PLAIN
  }

  /** A loop's {@code i = a..b}, what is visible inside, and whether it visits a whole size. */
  record Header(String text, Index index, Visible inside, boolean isFull) {}

  static final List<String> SIZES = List.of("n", "m", "d", "z");

  private static final List<String> UNARY =
      List.of(
          "sin(@)",
          "cos(@)",
          "tanh(@)",
          "exp(tanh(@))",
          "exp(-abs(@))",
          "log(1 + (@)^2)",
          "log1p(abs(@))",
          "sqrt(abs(@))",
          "sqrt(1 + (@)^2)",
          "(@)^2",
          "(-(@))",
          "atan(@)",
          "abs(@)",
          "logistic(@)",
          "softplus(@)",
          "(0.5*@)",
          "max(@, 0)",
          "cbrt(@)");

  private static final List<String> RISKY =
      List.of("sqrt(@)", "log(@)", "(1/(@))", "detach(@)", "sign(@)", "(0*@)", "ldexp(@, 2)");

  // No exponent is 0: written out as a constant, it would make the slope structurally zero.
  private static final List<String> BINARY =
      List.of(
          "(@ + #)",
          "(@ + #)",
          "(@ - #)",
          "(@*#)",
          "(@*#)",
          "(@*#)",
          "(@/(1 + (#)^2))",
          "max(@, #)",
          "min(@, #)",
          "hypot(@, #)",
          "((1 + abs(@))^(tanh(#) - 0.2))",
          "logsumexp(@, #)",
          "maxnum(@, #)");

  final Random random;
  final Style style;

  /** The sizes of the loops around each innermost body, from which the work follows. */
  final List<String> nests = new ArrayList<>();

  /** The index arrays in use: {@code gnd} has an entry below {@code d} for each of {@code n}. */
  final Set<String> gathers = new TreeSet<>();

  private int names;

  RandomTerms(Random random, Style style) {
    this.random = random;
    this.style = style;
  }

  <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String any(String... choices) {
    return any(List.of(choices));
  }

  /** One of the later ones, mostly, since those are the nearest. */
  private <T> T recent(List<T> choices) {
    int size = choices.size();
    return choices.get(size - 1 - random.nextInt(oneIn(2) ? size : Math.min(size, 2)));
  }

  boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }

  String fresh(String stem) {
    return stem + ++names;
  }

  String term(Visible at, int depth) {
    if (depth <= 0) {
      return leaf(at);
    }
    return switch (random.nextInt(14)) {
      case 0 -> leaf(at);
      case 1, 2, 3 -> any(oneIn(8) ? RISKY : UNARY).replace("@", term(at, depth - 1));
      case 4, 5 -> at.nest.length() < 3 ? range(at, depth - 1) : leaf(at);
      case 6 -> stencil(at, depth - 1);
      case 7 -> choice(at, depth - 1);
      case 8 -> {
        List<Visible.Function> single =
            at.functions.stream().filter(f -> f.results() == 1).toList();
        String call = single.isEmpty() ? null : call(any(single), at, depth - 1);
        yield call == null ? stencil(at, depth - 1) : call;
      }
      default -> any(BINARY).replace("@", term(at, depth - 1)).replace("#", term(at, depth - 1));
    };
  }

  /** Null if it needs an index that is not at hand. */
  String call(Visible.Function function, Visible at, int depth) {
    String whole = function.size().isEmpty() ? "" : subscript(function.size(), at);
    return whole == null
        ? null
        : (function.name() + "(" + whole + (whole.isEmpty() ? "" : ", "))
            + (term(at, depth) + ", " + leaf(at) + ")");
  }

  private String leaf(Visible at) {
    int choice = random.nextInt(16);
    if (choice == 0) {
      return any("0.5", "2", "1", "0.3", "0", "1.7");
    }
    if (choice == 1 && !at.indices.isEmpty()) {
      Index index = any(at.indices);
      return any("(@/(1 + #))", "mod(@, 3)", "(1/(1 + @))", "(-1)^@")
          .replace("@", index.name())
          .replace("#", index.size());
    }
    if (choice == 2 && oneIn(2)) {
      return "((" + subscript("d", at) + ")/d)";
    }
    return choice < 6 ? recent(at.numbers) : entry(at);
  }

  private String entry(Visible at) {
    for (int attempt = 0; attempt < 4; attempt++) {
      String entry = entry(recent(at.arrays), at);
      if (entry != null) {
        return entry;
      }
    }
    Array array = recent(at.arrays);
    if (style == Style.PLAIN || array.slots().size() > 1 || !SIZES.contains(array.slots().get(0))) {
      return any(at.numbers);
    }
    return any("where(# > 0, @[0], 1)", "where(# < 2, 0.5, @[# - 2])")
        .replace("@", array.name())
        .replace("#", array.slots().get(0));
  }

  /** Null if no subscript is sure to exist. */
  String entry(Array array, Visible at) {
    List<String> subscripts = new ArrayList<>();
    for (String slot : array.slots()) {
      subscripts.add(SIZES.contains(slot) ? subscript(slot, at) : slot);
    }
    return subscripts.contains(null) ? null : array.name() + subscripts;
  }

  /** A whole number below a size, or null. */
  String subscript(String size, Visible at) {
    List<Index> own = at.indicesOf(size);
    if (oneIn(12) && (size.equals("d") || !own.isEmpty())) {
      String condition =
          at.indices.isEmpty() || oneIn(2)
              ? any("n > 2", "d < 3")
              : any(at.indices).name() + " > 1";
      return "where(%s, %s, %s)".formatted(condition, subscript(size, at), subscript(size, at));
    }
    if (style == Style.DECLARED && !at.indices.isEmpty() && oneIn(own.isEmpty() ? 2 : 7)) {
      Index from = recent(at.indices);
      if (size.equals("d") || size.equals(from.size()) || (from.size() + size).equals("zn")) {
        gathers.add("g" + from.size() + size);
        return "g" + from.size() + size + "[" + from.name() + "]";
      }
    }
    if (own.isEmpty()) {
      return !size.equals("d")
          ? null
          : at.indices.isEmpty() || oneIn(2)
              ? any("0", "d - 1")
              : "mod(" + any(at.indices).name() + ", d)";
    }
    Index index = recent(own);
    if (!oneIn(4)) {
      int offset = random.nextInt(-index.below(), index.above() + 1);
      return index.name() + (offset == 0 ? "" : offset < 0 ? " - " + -offset : " + " + offset);
    }
    return any(
            "0",
            "# - 1",
            "# - 1 - @",
            "mod(@ + 1, #)",
            "mod(@ - 2, #)",
            "floor(@/2)",
            "min(@ + 1, # - 1)",
            "max(@ - 1, 0)",
            "mod(@*(@ + 1)/2, #)",
            "floor(sqrt(@))",
            "ceil(0.5*@)",
            "where(@ > 0, @ - 1, # - 1)",
            "abs(@ - " + any(own).name() + ")")
        .replace("@", index.name())
        .replace("#", size);
  }

  /** A choice on whole numbers, one of whose arms may reach further than the other could. */
  private String stencil(Visible at, int depth) {
    if (at.indices.isEmpty()) {
      return "where(%s, %s, %s)"
          .formatted(any("n > 2", "m == 0", "d < 3"), term(at, depth), leaf(at));
    }
    if (oneIn(5)) {
      return "where(%s > 0, %s, %s)".formatted(subscript("d", at), term(at, depth), leaf(at));
    }
    Index index = recent(at.indices);
    String[] edge =
        any(
                "@ > 0;1;0",
                "@ >= 2;2;0",
                "@ != 0;1;0",
                "@ < # - 1;0;1",
                "@ + 2 < #;0;2",
                "@ != # - 1;0;1",
                "@ > 0 && @ < # - 1;1;1",
                "!(@ == 0 || @ >= # - 2);1;2",
                "mod(@, 2) == 1;1;0",
                "2*@ > #;1;0",
                "@/3 > 0.5;2;0",
                "@ == 1;1;0",
                "@ <= " + any(at.indices).name() + ";0;0")
            .split(";", -1);
    String condition = edge[0].replace("@", index.name()).replace("#", index.size());
    Visible inside =
        style == Style.PLAIN
            ? at
            : at.knowing(index, Integer.parseInt(edge[1]), Integer.parseInt(edge[2]));
    String other = term(at, oneIn(2) ? 0 : depth);
    return oneIn(3)
        ? "where(!(%s), %s, %s)".formatted(condition, other, term(inside, depth))
        : "where(%s, %s, %s)".formatted(condition, term(inside, depth), other);
  }

  /** A choice on real numbers, which often hides a NaN or an infinite slope. */
  private String choice(Visible at, int depth) {
    String tested = leaf(at);
    String hidden = any("sqrt(@)*#", "log(@)*#", "#/(@)", "#", "#");
    return "where(%s > 0, %s, %s)"
        .formatted(tested, hidden.replace("@", tested).replace("#", term(at, depth)), leaf(at));
  }

  String range(Visible at, int depth) {
    Header header = header(at);
    String term = term(header.inside, depth);
    String size = header.index.size();
    return switch (random.nextInt(10)) {
      case 0 ->
          "prod(%s, %s)"
              .formatted(
                  header.text,
                  size.equals("d") ? term : "1 + tanh(%s)/(1 + %s)".formatted(term, size));
      case 1, 2, 3 -> {
        String extreme = any("max", "min", "logsumexp") + "(" + header.text + ", " + term + ")";
        // An empty one is infinite, which would leave little else to compare.
        yield header.isFull || oneIn(4) ? extreme : "atan(clamp(" + extreme + ", -9, 9))";
      }
      case 4, 5 -> "sum(%s, %s)".formatted(header.text, term);
      default -> "(sum(%s, %s)/(1 + %s))".formatted(header.text, term, size);
    };
  }

  String anySize(Visible at) {
    if (at.isInFunction) {
      return "d";
    }
    return at.nest.isEmpty()
        ? any("n", "n", "n", "m", "d")
        : at.nest.contains("n") ? any("d", "d", "d", "d", "m", "n") : any("n", "m", "d");
  }

  Header header(Visible at) {
    String size = anySize(at);
    String name = fresh("i");
    List<Index> outer = at.indicesOf(size);
    List<Index> rows = at.indicesOf("n");
    if (style == Style.DECLARED && !rows.isEmpty() && oneIn(4)) {
      gathers.add("start");
      String bounds = "start[@]..start[@ + 1] - 1".replace("@", any(rows).name());
      return header(at, new Index(name, "z"), bounds, "2", false);
    }
    if (!outer.isEmpty() && !oneIn(4)) {
      String bounds = any("0..@", "0..@ - 1", "@..# - 1", "@ + 1..# - 1");
      boolean isBand = size.equals("n") && !oneIn(4);
      bounds = isBand ? any("max(0, @ - 2)..@", "@..min(@ + 1, # - 1)", "@..@") : bounds;
      bounds = bounds.replace("@", any(outer).name()).replace("#", size);
      return header(at, new Index(name, size), bounds, isBand ? "2" : size, false);
    }
    if (size.equals("d") && oneIn(5)) {
      String bounds = "(" + subscript(size, at) + ")..(" + subscript(size, at) + ")";
      return header(at, new Index(name, size), bounds, size, false);
    }
    if (style == Style.DECLARED && oneIn(12)) {
      return header(at, new Index(name, size), "lag.." + size + " - 1", size, false);
    }
    int below = oneIn(4) ? 1 + random.nextInt(2) : 0;
    int above = oneIn(5) ? 1 + random.nextInt(2) : 0;
    String bounds = below + ".." + size + " - " + (above + 1);
    return header(at, new Index(name, size, below, above), bounds, size, below + above == 0);
  }

  Header whole(Visible at, String size) {
    return header(at, new Index(fresh("i"), size), "0.." + size + " - 1", size, true);
  }

  private Header header(Visible at, Index index, String bounds, String work, boolean isFull) {
    Visible inside = at.copy();
    inside.indices.add(index);
    inside.steps.add(index.name());
    inside.nest += work;
    nests.add(inside.nest);
    return new Header(index.name() + " = " + bounds, index, inside, isFull);
  }
}
