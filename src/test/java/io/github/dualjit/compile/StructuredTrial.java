package io.github.dualjit.compile;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;

/** A random structured model with one set of data, at one point. */
final class StructuredTrial {
  /** With more variables than these, the oracle or a dense kernel would take too long. */
  private static final int MOST_FOR_HESSIANS = 45;

  private static final int MOST_FOR_MATRICES = 300;

  /** How many of the numbers are zeros, ties, infinities and NaNs. */
  enum Numbers {
    ORDINARY,
    ONE_SPECIAL,
    ZEROS,
    AWKWARD
  }

  final RandomStructure structure;
  final Map<String, Object> data;
  final Model model;
  final Point point;

  private final List<List<Jet>> shaken = new ArrayList<>();
  private Jet.Rules rules;
  private List<Jet> jets;

  StructuredTrial(RandomStructure structure, Random random, Numbers numbers) {
    this.structure = structure;
    boolean spoilsData = numbers != Numbers.ORDINARY && random.nextInt(3) == 0;
    Map<String, Integer> sizes = structure.sizes();

    data =
        structure.data(
            sizes,
            () ->
                spoilsData && random.nextInt(12) == 0
                    ? (numbers == Numbers.ZEROS ? 0 : Point.special(random))
                    : Point.ordinary(random));
    model = structure.model.withData(data);
    point =
        switch (numbers) {
          case ORDINARY -> Point.ordinary(model, random);
          case ONE_SPECIAL ->
              model.variableCount() == 0
                  ? Point.ordinary(model, random)
                  : Point.withOneSpecial(model, random);
          case ZEROS -> Point.of(model, () -> random.nextInt(3) == 0 ? 0 : Point.ordinary(random));
          case AWKWARD -> Point.awkward(model, random);
        };
  }

  /** One at each sort of point. */
  static List<StructuredTrial> of(RandomStructure structure, Random random) {
    List<StructuredTrial> trials = new ArrayList<>();
    for (Numbers numbers : Numbers.values()) {
      trials.add(new StructuredTrial(structure, random, numbers));
    }
    return trials;
  }

  boolean affords(Kind kind) {
    return switch (kind) {
      case HESSIAN, SPARSE_HESSIAN, LAGRANGIAN -> point.x().length <= MOST_FOR_HESSIANS;
      case JACOBIAN, SPARSE_JACOBIAN -> point.x().length <= MOST_FOR_MATRICES;
      case DUAL -> point.x().length <= MOST_FOR_HESSIANS;
      default -> true;
    };
  }

  /** Binds a kernel of the unbound model, or of this one with any other data. */
  Outcome run(Kind kind, Kernel kernel) {
    return kind.prepare(kernel.withData(data), point).run();
  }

  Expectation expectation(Kind kind, Variant variant, Expectation.Tally tally) {
    int n = point.x().length;
    int lowestRow = kind == Kind.HESSIAN_TIMES_VECTOR ? n : kind.isSecondOrder() ? 0 : n + 1;
    boolean masked = variant.settings().isMasked();
    if (rules == null || rules.masked() != masked || rules.lowestRow() > lowestRow) {
      rules = new Jet.Rules(masked, lowestRow, 0);
      jets = Jet.of(model, point, rules);
      shaken.clear();
    }
    return new Expectation(
        kind, variant, point, jets, this::shaken, tally, () -> describe(kind, variant));
  }

  private List<List<Jet>> shaken() {
    if (shaken.isEmpty()) {
      LongStream.rangeClosed(1, 6)
          .forEach(
              seed ->
                  shaken.add(
                      Jet.of(
                          model, point, new Jet.Rules(rules.masked(), rules.lowestRow(), seed))));
    }
    return shaken;
  }

  String describe(Object what, Variant variant) {
    return what
        + " with "
        + variant
        + " of\n"
        + structure.text
        + "\nat "
        + point
        + " and\n"
        + RandomStructure.describe(data);
  }
}
