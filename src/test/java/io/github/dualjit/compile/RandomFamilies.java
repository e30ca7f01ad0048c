package io.github.dualjit.compile;

import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.prod;
import static io.github.dualjit.expr.Functions.sqrt;
import static io.github.dualjit.expr.Functions.square;
import static io.github.dualjit.expr.Functions.sum;
import static io.github.dualjit.expr.Functions.variable;
import static io.github.dualjit.expr.Functions.where;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.RandomTrees;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Flat;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Random models made of like terms, indexed and combined in the ways that users' models are. */
final class RandomFamilies {
  private static final List<String> SLOTS = List.of("x", "y", "z", "p");

  /** Coupling every pair of variables costs the square of the length. */
  private static final int LONGEST_COUPLED = 70;

  private final Random random;
  private final int length;
  private final List<Op> ops;
  private final List<Variable> x;
  private final List<Variable> p;
  private boolean coupled;
  private List<Expr> previous = List.of();

  private RandomFamilies(Random random, int length, List<Op> ops) {
    this.random = random;
    this.length = length;
    this.ops = ops;
    int variables = random.nextInt(5) == 0 ? 3 : length + 2;
    coupled = variables <= LONGEST_COUPLED;
    x = IntStream.range(0, variables).mapToObj(i -> variable("x[" + i + "]")).toList();
    p = IntStream.range(0, length + 1).mapToObj(i -> variable("p[" + i + "]")).toList();
  }

  /** One to three families, each of about this many terms. */
  static Model of(Random random, int length, List<Op> ops) {
    return new RandomFamilies(random, length, ops).model();
  }

  /** A total that is added up term by term, so that its order is the user's. */
  static Model chains(Random random, int length) {
    RandomFamilies families = new RandomFamilies(random, length, RandomModels.EXACT);
    families.coupled = false;
    Expr total = families.chain(families.terms(length), 4 + random.nextInt(4));
    return Model.of(List.of(total), families.x, families.p);
  }

  private Model model() {
    List<Expr> outputs = new ArrayList<>();
    boolean many = random.nextInt(3) == 0;
    for (int family = random.nextInt(3); family >= 0; family--) {
      List<Expr> terms = terms(Math.max(0, length - (family == 0 ? 0 : random.nextInt(3))));
      if (many && !terms.isEmpty() && random.nextInt(3) > 0) {
        outputs.addAll(terms);
      } else {
        outputs.add(outer(combine(terms)));
      }
      previous = terms;
    }
    if (random.nextInt(4) == 0) {
      Collections.shuffle(outputs, random);
    }
    List<Variable> declared = new ArrayList<>(x);
    if (random.nextInt(6) == 0) {
      Collections.shuffle(declared, random);
    }
    return Model.of(many ? outputs : List.of(combineFew(outputs)), declared, p);
  }

  private Expr combineFew(List<Expr> parts) {
    return parts.stream().reduce(random.nextBoolean() ? Expr::plus : Expr::minus).orElseThrow();
  }

  private List<Expr> terms(int count) {
    Expr shape =
        RandomTrees.grow(random, 1 + random.nextInt(7), ops, SLOTS, RandomModels.PLAIN_CONSTANTS);
    List<Expr> terms = new ArrayList<>();
    Map<String, IntFunction<Expr>> slots = new HashMap<>();
    SLOTS.forEach(name -> slots.put(name, slot(name.equals("p"), terms)));
    for (int i = 0; i < count; i++) {
      Map<String, Expr> arguments = new HashMap<>();
      for (String name : SLOTS) {
        arguments.put(name, slots.get(name).apply(i));
      }
      terms.add(substitute(shape, arguments));
    }
    return terms;
  }

  /** What stands in one place of each term. */
  private IntFunction<Expr> slot(boolean data, List<Expr> earlier) {
    int offset = random.nextInt(3);
    if (data) {
      return switch (random.nextInt(4)) {
        case 0 -> i -> constant(i - offset);
        case 1 -> i -> constant(Point.ordinary(random));
        case 2 -> i -> p.get(0);
        default -> i -> p.get((i + offset) % p.size());
      };
    }
    return switch (random.nextInt(coupled ? 16 : 12)) {
      case 0 -> i -> x(random.nextInt(x.size()));
      case 1 -> i -> x(x.size() - 1 - i - offset);
      case 2 -> i -> x(2 * i + offset);
      case 3 -> i -> x(i / 3);
      case 4 -> i -> x(offset);
      case 5 -> i -> x(0).times(x(1)).minus(1);
      case 6 -> i -> i < previous.size() ? previous.get(i) : x(i);
      case 12 -> i -> matrixRow(offset == 0 ? Math.min(length + 1, 20) : 3 + offset);
      case 13 -> shared(previous.size() > LONGEST_COUPLED ? x(0) : sum(previous));
      case 14 -> i -> i <= offset || i > 20 ? x(i) : damped(earlier.get(i - 1 - offset));
      default -> i -> x(i + offset);
    };
  }

  /** Keeps a recurrence from magnifying rounding errors. */
  private static Expr damped(Expr term) {
    return constant(1).div(square(term).plus(16));
  }

  private static IntFunction<Expr> shared(Expr expression) {
    return i -> expression;
  }

  private Expr x(int index) {
    return x.get(Math.floorMod(index, x.size()));
  }

  private Expr matrixRow(int width) {
    return sum(
        IntStream.range(0, width).mapToObj(j -> x(j).times(Point.ordinary(random))).toList());
  }

  private Expr combine(List<Expr> terms) {
    int way = random.nextInt(8);
    if (way < 3) {
      return sum(terms);
    }
    if (way == 3 && length <= 20) {
      return prod(terms);
    }
    return chain(terms, way);
  }

  private Expr chain(List<Expr> terms, int way) {
    Expr total = random.nextBoolean() ? constant(0) : x(0);
    for (Expr term : terms) {
      total =
          switch (way) {
            case 4 -> term.plus(total);
            case 5 -> random.nextBoolean() ? total.plus(term) : total.minus(term);
            case 6 -> total.minus(term);
            default -> total.plus(term);
          };
    }
    return total;
  }

  private Expr outer(Expr total) {
    return switch (random.nextInt(coupled ? 8 : 5)) {
      case 0 -> total.times(x(1));
      case 1 -> where(x(0).greaterThan(0.7), total, x(1));
      case 5 -> sqrt(square(total).plus(1));
      case 6 -> square(total);
      default -> total;
    };
  }

  private static Expr substitute(Expr shape, Map<String, Expr> arguments) {
    Flat flat = Flat.of(List.of(Trees.node(shape)));
    Node[] copies = new Node[flat.size()];
    for (int id = 0; id < copies.length; id++) {
      Node node = flat.node(id);
      Node[] operands = new Node[node.arity()];
      for (int k = 0; k < operands.length; k++) {
        operands[k] = copies[flat.operand(id, k)];
      }
      copies[id] =
          node.isInput()
              ? Trees.node(arguments.get(node.name()))
              : node.isConstant() ? node : Node.call(node.op(), operands);
    }
    return Trees.wrap(copies[flat.root(0)], Expr.class);
  }
}
