package io.github.dualjit.op;

import java.util.ArrayList;
import java.util.List;

/** Java's operations on {@code long}s, other than the built-in ones. A division by zero gives 0. */
public final class JavaWholes extends WholeFunction {
  public static final JavaWholes DIVIDE = new JavaWholes('/');
  public static final JavaWholes REMAINDER = new JavaWholes('%');
  public static final JavaWholes AND = new JavaWholes('&');
  public static final JavaWholes OR = new JavaWholes('|');
  public static final JavaWholes XOR = new JavaWholes('^');
  public static final JavaWholes SHIFT_LEFT = new JavaWholes('<');
  public static final JavaWholes SHIFT_RIGHT = new JavaWholes('>');
  public static final JavaWholes SHIFT_UNSIGNED = new JavaWholes('u');

  public static final JavaWholes MIN = new JavaWholes('m');
  public static final JavaWholes MAX = new JavaWholes('M');

  /** Keeps as many low bits as its second operand says, with their sign. */
  public static final JavaWholes NARROW = new JavaWholes('n');

  private static final List<JavaWholes> ALL =
      List.of(
          DIVIDE,
          REMAINDER,
          AND,
          OR,
          XOR,
          SHIFT_LEFT,
          SHIFT_RIGHT,
          SHIFT_UNSIGNED,
          MIN,
          MAX,
          NARROW);

  private final char symbol;

  private JavaWholes(char symbol) {
    super(
        switch (symbol) {
          case '<' -> "<<";
          case '>' -> ">>";
          case 'u' -> ">>>";
          case 'm' -> "min";
          case 'M' -> "max";
          case 'n' -> "narrow";
          default -> String.valueOf(symbol);
        },
        2);
    this.symbol = symbol;
  }

  /** Every operation on whole numbers that a Java method's routine has. Their names differ. */
  public static List<Op> operations() {
    List<Op> all = new ArrayList<>(List.of(WholeOps.ADD, WholeOps.SUBTRACT, WholeOps.MULTIPLY));
    all.addAll(List.of(WholeOps.LESS, WholeOps.EQUAL, WholeOps.SELECT));
    all.addAll(List.of(WholeOps.TO_REAL, WholeOps.FROM_REAL));
    for (JavaWholes function : ALL) {
      all.add(function.op());
    }
    return all;
  }

  @Override
  public long apply(long a, long b, long c) {
    return switch (symbol) {
      case '/' -> b == 0 ? 0 : a / b;
      case '%' -> b == 0 ? 0 : a % b;
      case '&' -> a & b;
      case '|' -> a | b;
      case '^' -> a ^ b;
      case '<' -> a << b;
      case '>' -> a >> b;
      case 'u' -> a >>> b;
      case 'm' -> Math.min(a, b);
      case 'M' -> Math.max(a, b);
      default -> a << -b >> -b;
    };
  }
}
