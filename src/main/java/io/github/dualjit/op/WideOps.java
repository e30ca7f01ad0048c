package io.github.dualjit.op;

import io.github.dualjit.math.Reduction;
import io.github.dualjit.math.Wide;

/** The operations on the parts of numbers with a wide exponent. {@link Wide} describes each. */
public final class WideOps {
  public static final Op SCALED = part("scaled", 2);
  public static final Op ARGUMENT = part("argument", 3);
  public static final Op NORMAL_EXPONENT = part("normalExponent", 3);
  public static final Op SUM = part("sum", 3);
  public static final Op SUM_EXPONENT = part("sumExponent", 3);
  public static final Op BESIDE = part("beside", 3);
  public static final Op EXP_EXPONENT = part("expExponent", 2);
  public static final Op PLUS_OCTAVES = part("plusOctaves", 2);
  public static final Op POWER_FRACTION = part("powerFraction", 3);
  public static final Op POWER_EXPONENT = part("powerExponent", 3);

  // Their operands are the fractions of a long sum's terms, and then the exponents.
  public static final Op TOTAL_FRACTION = total("totalFraction", Reduction.WIDE_FRACTION);
  public static final Op TOTAL_EXPONENT = total("totalExponent", Reduction.WIDE_EXPONENT);

  /** A power of a number that is neither zero nor infinite, whatever the size of the result. */
  public static final Op FAR_POWER = Entry.internal("farPower", 2).define();

  private WideOps() {}

  private static Op part(String method, int arity) {
    return Entry.internal(method, arity).calls(Wide.class, method).hidingNaN().define();
  }

  private static Op total(String name, Reduction reduction) {
    return Entry.internal(name, Op.VARIADIC).is(Instruction.SUM).keyedBy(reduction).define();
  }
}
