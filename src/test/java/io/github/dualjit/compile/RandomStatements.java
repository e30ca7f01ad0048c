package io.github.dualjit.compile;

import io.github.dualjit.compile.RandomTerms.Header;
import io.github.dualjit.compile.Visible.Array;
import io.github.dualjit.compile.Visible.Index;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Writes random statements. Recurrences contract, so that a difference of rounding does not grow
 * from step to step.
 */
final class RandomStatements {
  final List<String> lines = new ArrayList<>();
  private final RandomTerms terms;

  RandomStatements(RandomTerms terms) {
    this.terms = terms;
  }

  @SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the class path
  private void line(String format, Object... arguments) {
    lines.add(format.formatted(arguments));
  }

  private String term(Visible at) {
    return terms.term(at, terms.random.nextInt(3));
  }

  /** Writes one statement, or a few that belong together, and makes what they define visible. */
  void statement(Visible at) {
    boolean mayLoop = at.nest.length() < 2 && at.steps.size() < 2;
    switch (terms.style == RandomTerms.Style.PLAIN ? 0 : terms.random.nextInt(mayLoop ? 13 : 3)) {
      case 0 -> number(at);
      case 1 -> results(at);
      case 2 -> wholeNumber(at);
      case 3, 4, 5 -> map(at);
      case 6, 7, 8 -> recurrence(at);
      case 9 -> edgeRecurrence(at);
      case 10 -> table(at);
      default -> {
        if (at.steps.isEmpty()) {
          accumulation(at);
        } else {
          recurrence(at);
        }
      }
    }
  }

  private void number(Visible at) {
    String name = terms.fresh("v");
    line("%s = %s", name, terms.term(at, 2));
    at.numbers.add(name);
  }

  private void wholeNumber(Visible at) {
    String size = at.indices.isEmpty() ? "d" : terms.any(at.indices).size();
    String name = terms.fresh("k");
    line("%s = %s", name, terms.subscript(size, at));
    at.indices.add(new Index(name, size));
  }

  /** A call with two results, or null. */
  private String pair(Visible at) {
    List<Visible.Function> pairs = at.functions.stream().filter(f -> f.results() == 2).toList();
    return pairs.isEmpty() ? null : terms.call(terms.any(pairs), at, 1);
  }

  private void results(Visible at) {
    String call = pair(at);
    if (call == null) {
      number(at);
      return;
    }
    List<String> names = List.of(terms.fresh("v"), terms.fresh("v"));
    line("%s, %s = %s", names.get(0), names.get(1), call);
    at.numbers.addAll(names);
  }

  /** An array with a row, or a column, for each step of the loops around it. */
  private Array newArray(Visible at, String... sizes) {
    List<String> slots = new ArrayList<>(at.steps);
    slots.addAll(terms.oneIn(4) ? 0 : slots.size(), List.of(sizes));
    StringBuilder entries = new StringBuilder(String.join("", sizes));
    at.indices.stream()
        .filter(i -> at.steps.contains(i.name()))
        .forEach(i -> entries.append(i.size()));
    terms.nests.add(entries.toString());
    return new Array(terms.fresh("h"), slots);
  }

  private static String entry(Array array, String... subscripts) {
    List<String> slots = new ArrayList<>();
    int next = 0;
    for (String slot : array.slots()) {
      slots.add(RandomTerms.SIZES.contains(slot) ? subscripts[next++] : slot);
    }
    return array.name() + slots;
  }

  private void begin(Header header) {
    line("for %s", header.text());
    while (terms.oneIn(2)) {
      statement(header.inside());
    }
  }

  /** Ends a loop. If it visited a whole size, the arrays of its steps can be read below. */
  private void end(Header header, Visible at) {
    line("end");
    String index = header.index().name();
    for (Array array : header.inside().arrays) {
      if (header.isFull() && array.slots().contains(index)) {
        List<String> slots = new ArrayList<>(array.slots());
        Collections.replaceAll(slots, index, header.index().size());
        at.arrays.add(new Array(array.name(), slots));
      }
    }
  }

  private void map(Visible at) {
    Header header = terms.oneIn(5) ? terms.header(at) : terms.whole(at, terms.anySize(at));
    Array array = newArray(at, header.index().size());
    Array second = newArray(at, header.index().size());
    begin(header);
    String index = header.index().name();
    String place = terms.oneIn(6) ? header.index().size() + " - 1 - " + index : index;
    String call = terms.oneIn(2) ? pair(header.inside()) : null;
    if (call == null) {
      line("%s = %s", entry(array, place), term(header.inside()));
    } else {
      line("%s, %s = %s", entry(array, place), entry(second, index), call);
    }
    if (call == null && terms.oneIn(4)) {
      line("%s = %s*%s", entry(second, index), entry(array, place), term(header.inside()));
      call = "";
    }
    end(header, at);
    if (header.isFull()) {
      at.arrays.addAll(call == null ? List.of(array) : List.of(array, second));
    }
  }

  private String damped(String earlier, Visible at) {
    return terms
        .any("0.3*@", "0.3*@", "0.3*sin(@)", "0.3*@*cos(#)", "0.3*tanh(@ + #)", "0.3*max(@, #)")
        .replace("@", earlier)
        .replace("#", terms.term(at, 0));
  }

  /** One array or two coupled ones, with lags, upward or downward. */
  private void recurrence(Visible at) {
    String size = terms.anySize(at);
    int lag = terms.any(List.of(1, 1, 1, 2, 3, 6));
    boolean descends = terms.oneIn(4);
    List<Array> arrays = new ArrayList<>(List.of(newArray(at, size)));
    if (terms.oneIn(3)) {
      arrays.add(newArray(at, size));
    }
    for (Array array : arrays) {
      for (int k = 0; k < lag; k++) {
        line("%s = %s", entry(array, descends ? size + " + " + k : "" + k), terms.term(at, 0));
      }
    }
    Header header = terms.whole(at, size);
    Visible inside = header.inside();
    begin(header);
    String t = descends ? terms.fresh("k") : header.index().name();
    if (descends) {
      line("%s = %s - 1 - %s", t, size, header.index().name());
      inside.indices.add(new Index(t, size));
    }
    String now = descends ? t : t + " + " + lag;
    for (int a = 0; a < arrays.size(); a++) {
      StringBuilder value = new StringBuilder(term(inside));
      for (int k = terms.random.nextInt(2); k < 2; k++) {
        int other = terms.random.nextInt(arrays.size());
        int back = terms.random.nextInt(other < a ? 0 : 1, lag + 1);
        String earlier = entry(arrays.get(other), t + " + " + (descends ? back : lag - back));
        value.append(" + ").append(damped(earlier, inside));
      }
      line("%s = %s", entry(arrays.get(a), now), value);
    }
    end(header, at);
    at.arrays.addAll(arrays);
    at.numbers.add(entry(terms.any(arrays), descends ? "0" : size + " + " + (lag - 1)));
  }

  /** A recurrence that starts inside its loop, and may reach far back. */
  private void edgeRecurrence(Visible at) {
    String size = terms.anySize(at);
    Array array = newArray(at, size);
    Header header = terms.whole(at, size);
    begin(header);
    String t = header.index().name();
    String k = terms.fresh("i");
    String earlier =
        switch (terms.random.nextInt(5)) {
          case 0 -> entry(array, "floor(" + t + "/2)");
          case 1 -> entry(array, "0");
          case 2 ->
              "%s(%s = max(0, %s - 3)..%3$s - 1, %s)"
                  .formatted(terms.any("sum", "max", "logsumexp"), k, t, entry(array, k));
          default -> entry(array, t + " - 1");
        };
    Visible inside = header.inside();
    line(
        "%s = where(%s > 0, %s, %s) + %s",
        entry(array, t), t, damped(earlier, inside), terms.term(inside, 0), term(inside));
    end(header, at);
    at.arrays.add(array);
  }

  /** A dynamic programme. */
  private void table(Visible at) {
    Header rows = terms.whole(at, terms.anySize(at));
    Header columns = terms.whole(rows.inside(), terms.anySize(rows.inside()));
    Array array = newArray(at, rows.index().size(), columns.index().size());
    String i = rows.index().name();
    String j = columns.index().name();
    Visible inside = columns.inside();
    String k = terms.fresh("i");
    String above =
        columns.index().size().equals("d") && terms.oneIn(2)
            ? "%s(%s = 0..d - 1, %s/d)"
                .formatted(terms.any("sum", "logsumexp", "min"), k, entry(array, i + " - 1", k))
            : entry(array, i + " - 1", j);
    String left = terms.oneIn(2) ? "0" : damped(entry(array, i, j + " - 1"), inside);
    line("for %s", rows.text());
    line("for %s", columns.text());
    line(
        "%s = where(%s > 0, %s, 1) + where(%s == 0, %s, %s) + %s",
        entry(array, i, j), i, damped(above, inside), j, terms.term(inside, 0), left, term(inside));
    line("end");
    line("end");
    at.arrays.add(array);
  }

  private void accumulation(Visible at) {
    String size = terms.anySize(at);
    Array array = newArray(at, size);
    Header first = terms.whole(at, size);
    line("for %s", first.text());
    String own = entry(array, first.index().name());
    line("%s = %s", own, terms.oneIn(2) ? "0" : term(first.inside()));
    if (terms.oneIn(4)) {
      line("%s += %s", own, term(first.inside()));
    }
    line("end");
    Header second = terms.oneIn(2) ? terms.whole(at, size) : terms.header(at);
    begin(second);
    Header third = terms.oneIn(3) ? terms.header(second.inside()) : null;
    if (third != null) {
      line("for %s", third.text());
    }
    Visible inside = third == null ? second.inside() : third.inside();
    for (int k = terms.random.nextInt(2); k < 2; k++) {
      String target = terms.entry(array, inside);
      if (target != null) {
        line("%s += %s/(1 + %s)", target, term(inside), second.index().size());
      }
    }
    number(inside);
    if (third != null) {
      line("end");
    }
    end(second, at);
    at.arrays.add(array);
  }

  void function(Visible at) {
    Visible inside = at.copy();
    inside.isInFunction = true;
    inside.nest = "2";
    String size = terms.any("", "", "n", "d");
    List<String> parameters = new ArrayList<>(List.of(terms.fresh("s"), terms.fresh("s")));
    inside.numbers.addAll(parameters);
    if (!size.isEmpty()) {
      parameters.add(0, terms.fresh("k"));
      inside.indices.add(new Index(parameters.get(0), size));
    }
    String name = terms.fresh("f");
    String head = name + "(" + String.join(", ", parameters) + ")";
    int results = terms.random.nextInt(3);
    if (results == 0) {
      line("%s = %s", head, terms.term(inside, 2));
    } else {
      line("function %s", head);
      statement(inside);
      for (int k = 0; k < results; k++) {
        line("1*%s", terms.term(inside, 1 + terms.random.nextInt(2)));
      }
      line("end");
    }
    at.functions.add(new Visible.Function(name, size, Math.max(1, results)));
  }

  /** One output, which reads the latest array more often than chance would. */
  void output(Visible at) {
    Array array = at.arrays.get(at.arrays.size() - 1);
    Visible inside = at;
    String text = "@";
    for (String size : array.slots()) {
      Header header = terms.whole(inside, size);
      text = text.replace("@", "sum(" + header.text() + ", @)");
      inside = header.inside();
    }
    String read = terms.any("@*#", "sin(@ + #)", "(@ - #)^2", "@ + #");
    read = read.replace("@", terms.entry(array, inside)).replace("#", term(inside));
    String first = terms.oneIn(4) ? terms.range(at, 3) : text.replace("@", read);
    if (terms.style == RandomTerms.Style.DECLARED && terms.oneIn(4)) {
      // Whether it counts is decided by data that is read after it.
      String name = terms.fresh("v");
      line("%s = %s", name, first);
      terms.gathers.add("start");
      first =
          terms
              .any("where(start[n] > 2, @, #)", "where(start[n] > 2, #, @^2)", "(@*start[n] + #)")
              .replace("@", name)
              .replace("#", term(at));
    }
    line(
        "%s",
        terms
            .any("@", "@ + #", "@*#", "#*tanh(@/(1 + n))", "@ + #")
            .replace("@", first)
            .replace("#", terms.oneIn(2) ? terms.range(at, 2) : term(at)));
  }

  /** Outputs in a loop, and perhaps in a ragged one inside that. */
  void outputs(Visible at) {
    Header header = terms.header(at);
    begin(header);
    do {
      if (at.nest.isEmpty() && terms.oneIn(3)) {
        outputs(header.inside());
      } else {
        line("1*%s", terms.term(header.inside(), 2));
      }
    } while (terms.oneIn(3));
    end(header, at);
  }
}
