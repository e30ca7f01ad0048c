package io.github.dualjit.code;

import java.util.ArrayList;
import java.util.List;

/** What a generated statement can see and may do where it stands. */
final class RandomScope {
  enum Sort {
    REAL("double"),
    WHOLE("int"),
    TRUTH("boolean"),
    ARRAY("double[]"),
    WHOLES("int[]"),
    MATRIX("double[][]"),
    BOX("Box");

    final String source;

    Sort(String source) {
      this.source = source;
    }
  }

  /** One that is not changeable is not assigned, and nor are its entries. */
  record Variable(Syntax name, Sort type, boolean isChangeable) {}

  /** The known range lets it be a plain subscript, which the reader treats apart. */
  record Counter(Syntax name, int least, int most) {}

  final List<Variable> variables = new ArrayList<>();
  final List<Counter> counters = new ArrayList<>();
  final List<String> labels = new ArrayList<>();

  /** How many times a statement here may run in one call. */
  int runs = 1;

  int depth;
  int helpers;
  boolean seesPoint;

  RandomScope inner(int trips) {
    RandomScope inner = new RandomScope();
    inner.variables.addAll(variables);
    inner.counters.addAll(counters);
    inner.labels.addAll(labels);
    inner.runs = runs * Math.max(1, trips);
    inner.depth = depth + 1;
    inner.helpers = helpers;
    inner.seesPoint = seesPoint;
    return inner;
  }

  void add(Syntax name, Sort type, boolean isChangeable) {
    variables.add(new Variable(name, type, isChangeable));
  }

  List<Syntax> names(Sort type, boolean mustBeChangeable) {
    return variables.stream()
        .filter(v -> v.type() == type && (v.isChangeable() || !mustBeChangeable))
        .map(Variable::name)
        .toList();
  }
}
