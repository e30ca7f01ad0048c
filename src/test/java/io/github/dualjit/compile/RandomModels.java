package io.github.dualjit.compile;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.RandomTrees;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Small random models in the variables x, y and z and the parameter p. */
final class RandomModels {
  private static final String ARITHMETIC = "+ + - - * * * / negate square sum prod ";
  private static final String CHOICES = "where where where < <= > >= == != && || ! min max ";

  /** What rounds the same in every implementation. */
  static final List<Op> EXACT = named(ARITHMETIC + CHOICES + "sqrt abs");

  /** What has no pole and no edge. */
  static final List<Op> TAME =
      named("+ + - - * * * negate square sum sin cos tanh atan where < > min max abs");

  /** What formulas mostly hold. */
  static final List<Op> COMMON =
      named(ARITHMETIC + CHOICES + "sqrt sqrt abs exp log sin cos tanh pow pow atan");

  static final List<Op> ALL = all();

  static final List<String> NAMES = List.of("x", "y", "z", "y", "z", "p");

  static final double[] PLAIN_CONSTANTS = {1, -1, 2, 2, 3, 0.5, -0.5, 1.5, -2, 0.25, 4, -3, 2.5};

  static final double[] ANY_CONSTANTS = {
    0.0,
    -0.0,
    0.0,
    1,
    1,
    -1,
    2,
    2,
    3,
    4,
    0.5,
    -0.5,
    1.5,
    -1.5,
    -2,
    -3,
    -4,
    0.75,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };

  private RandomModels() {}

  static List<Op> named(String names) {
    return Arrays.stream(names.split(" ", -1)).map(Ops::named).toList();
  }

  private static List<Op> all() {
    List<Op> ops = new ArrayList<>(COMMON);
    for (Op op : Ops.all()) {
      // These two take their order as a constant.
      if (op.isNamedFunction() && !List.of("polygamma", "sincd").contains(op.name())) {
        ops.add(op);
      }
    }
    return List.copyOf(ops);
  }

  static Model any(Random random) {
    return of(random, random.nextBoolean() ? ALL : COMMON, ANY_CONSTANTS, 40);
  }

  /** Mostly one output. Several share subexpressions, and can be inputs, constants or repeats. */
  static Model of(Random random, List<Op> ops, double[] constants, int largest) {
    long seed = random.nextLong();
    int size = 1 + random.nextInt(1 + random.nextInt(largest));
    List<Expr> outputs = new ArrayList<>();
    for (int i = random.nextInt(3) == 0 ? 2 + random.nextInt(3) : 1; i > 0; i--) {
      outputs.add(RandomTrees.grow(new Random(seed), size, ops, NAMES, constants));
      size = random.nextInt(size + 3);
      seed += random.nextInt(2);
    }
    if (outputs.size() > 1 && random.nextInt(8) == 0) {
      outputs.set(1, Functions.constant(constants[random.nextInt(constants.length)]));
    }
    return Model.of(outputs, variables("x", "y", "z"), variables("p"));
  }

  private static List<Variable> variables(String... names) {
    return Arrays.stream(names).map(Functions::variable).toList();
  }
}
