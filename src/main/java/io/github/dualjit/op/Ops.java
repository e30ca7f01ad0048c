package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.function;
import static io.github.dualjit.op.Entry.internal;
import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.number;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operations that the compiler builds with, and the index of the whole table. */
public final class Ops {
  private static final Map<String, Op> BY_NAME = new LinkedHashMap<>();
  private static final List<Op> ALL = new ArrayList<>();
  private static final Set<String> LATER_ALIASES = Set.of("expit", "gammaln", "ndtr");
  private static final Map<Double, Op> POWERS = new HashMap<>();

  public static final Op CONSTANT = add(internal("constant", 0).is(Instruction.CONSTANT));
  public static final Op INPUT = add(internal("input", 0).is(Instruction.INPUT));

  public static final Op ADD = add(internal("+", 2).is(Instruction.ADD).slopes(ONE, ONE));
  public static final Op SUBTRACT =
      add(internal("-", 2).is(Instruction.SUBTRACT).slopes(ONE, number(-1)));
  public static final Op MULTIPLY = add(internal("*", 2).is(Instruction.MULTIPLY).slopes(Y, X));
  // Dividing twice, because the divisor's square can underflow or overflow.
  public static final Op DIVIDE =
      add(
          internal("/", 2)
              .is(Instruction.DIVIDE)
              .slopes(ONE.over(Y), RESULT.over(Y).negate())
              .curvatures(
                  null, ONE.over(Y).over(Y).negate(), number(2).times(RESULT.over(Y).over(Y)))
              .relativeTo(
                  ONE.over(Y),
                  internal("/", 2)
                      .slopes(ONE, RESULT.negate())
                      .curvatures(null, number(-1), RESULT.times(2)))
              .decaying(Y, 2, 2)
              .checkingDomain());
  public static final Op NEGATE =
      add(internal("negate", 1).is(Instruction.NEGATE).slopes(number(-1)));
  public static final Op SQUARE =
      add(
          function("square", 1)
              .is(Instruction.SQUARE)
              .slopes(number(2).times(X))
              .curvatures(number(2)));

  public static final Op SUM = add(function("sum", Op.VARIADIC).is(Instruction.SUM));

  /** Its partials are not in the table: a product is taken apart into multiplications. */
  public static final Op PROD = add(function("prod", Op.VARIADIC));

  public static final Op ORDERED_SUM =
      add(internal("orderedSum", Op.VARIADIC).is(Instruction.ORDERED_SUM));

  public static final Op LESS = add(internal("<", 2).is(Instruction.LESS));
  public static final Op AT_MOST = add(internal("<=", 2).is(Instruction.AT_MOST));
  public static final Op GREATER = add(internal(">", 2).is(Instruction.GREATER));
  public static final Op AT_LEAST = add(internal(">=", 2).is(Instruction.AT_LEAST));
  public static final Op EQUAL = add(internal("==", 2).is(Instruction.EQUAL));
  public static final Op NOT_EQUAL = add(internal("!=", 2).is(Instruction.NOT_EQUAL));
  public static final Op AND = add(internal("&&", 2).is(Instruction.AND));
  public static final Op OR = add(internal("||", 2).is(Instruction.OR));
  public static final Op NOT = add(internal("!", 1).is(Instruction.NOT));
  public static final Op WHERE =
      add(
          function("where", 3, "if")
              .is(Instruction.SELECT)
              .slopes(null, ONE, ONE)
              .takenWhen(null, X, call("!", X))
              .hidingNaN());

  public static final Op NAN_WITH = add(internal("nanWith", 2).is(Instruction.NAN_WITH));

  /** A node's slope by one operand times a partial, while it awaits a second differentiation. */
  public static final Op CHAIN = internal("chain", 3).define();

  /** Never computed: it lends its rules to a square whose factor 2 is applied later. */
  public static final Op HALF_SQUARE = internal("halfSquare", 1).slopes(X).curvatures(ONE).define();

  /** Its first operand, which also moves with the third, by the second as a fixed slope. */
  public static final Op MOVING =
      internal("moving", 3)
          .expandsTo(X)
          .slopes(ONE, null, Y)
          .curvatures(null, null, null, null, null, null)
          .hidingNaN()
          .define();

  public static final Op FUSED = internal("fused", 3).is(Instruction.FUSED).define();
  public static final Op PLUS_ZERO = add(internal("plusZero", 1).is(Instruction.PLUS_ZERO));

  /**
   * Like a product, it is taken apart to be differentiated. A user's function may hide its name.
   */
  public static final Op LOGSUMEXP = function("logsumexp", Op.VARIADIC).define();

  public static final Op POW = add(ArithmeticOps.pow());

  /**
   * How far a number lies from a greatest one that is held fixed: zero even if both are infinite.
   */
  public static final Op GAP =
      internal("gap", 2)
          .expandsTo(Rule.where(call("==", X, Y), Rule.ZERO, X.minus(Y)))
          .slopes(ONE, null)
          .define();

  // The groups hold no state of their own, so this is the only initialiser of the table.
  static {
    POWERS.put(2.0, SQUARE);
    ArithmeticOps.define();
    ConstantPowers.define();
    ExponentialOps.define();
    CircularOps.define();
    HyperbolicOps.define();
    StatisticalOps.define();
    SpecialOps.define();
    PiecewiseOps.define();
  }

  private Ops() {}

  /** Defines an entry and lists it under its name and aliases. */
  static Op add(Entry entry) {
    Op op = entry.define();
    ALL.add(op);
    list(op.name(), op);
    for (String alias : op.aliases()) {
      list(alias, op);
    }
    return op;
  }

  static void addPower(double exponent, Entry entry) {
    POWERS.put(exponent, add(entry));
  }

  private static void list(String name, Op op) {
    if (BY_NAME.put(name, op) != null) {
      throw new IllegalStateException(name + " is defined twice");
    }
  }

  /** The entry with this name or alias, which must exist. */
  public static Op named(String name) {
    Op op = find(name);
    if (op == null) {
      throw new IllegalStateException("no operation is named " + name);
    }
    return op;
  }

  /** The function that formula text calls by this lower-case name or alias, or null. */
  public static @Nullable Op findFunction(String name) {
    Op op = find(name);
    return op != null && op.isNamedFunction() ? op : null;
  }

  private static @Nullable Op find(String name) {
    Op op = BY_NAME.get(name);
    return op != null
        ? op
        : name.equals(LOGSUMEXP.name()) ? LOGSUMEXP : MoreSpecialOps.BY_NAME.get(name);
  }

  /**
   * Whether a function has had this lower-case name since the first release. A user's function may
   * have any other, and then hides the built-in one.
   */
  public static boolean isReserved(String name) {
    Op op = BY_NAME.get(name);
    return op != null && op.isNamedFunction() && !LATER_ALIASES.contains(name);
  }

  /** The one-argument entry that raises to this constant without calling pow, or null. */
  public static @Nullable Op powerOf(double exponent) {
    return POWERS.get(exponent == 0 ? 0 : exponent);
  }

  /** Every built-in entry, other than {@link #LOGSUMEXP} and the partials of a function. */
  public static List<Op> all() {
    List<Op> all = new ArrayList<>(ALL);
    all.addAll(MoreSpecialOps.ALL);
    return all;
  }
}
