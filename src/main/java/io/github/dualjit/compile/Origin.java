package io.github.dualjit.compile;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Diagnosis;
import io.github.dualjit.tree.Trees;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Diagnoser} found.
 *
 * @param place in a structured model, the line, the step and the text that it was written out from
 * @param loss says that a wider range would have kept the value
 */
@SuppressWarnings("ArrayRecordComponent") // copied on the way out
record Origin(
    Expr subexpression,
    double[] arguments,
    double value,
    Optional<Variable> variable,
    Optional<String> place,
    Optional<String> loss)
    implements Diagnosis {
  private static final int MOST_CHARACTERS = 300;
  private static final int MOST_ARGUMENTS = 8;

  @Override
  public double[] arguments() {
    return arguments.clone();
  }

  // On JDK 17, a record's own equals and hashCode keep its class loader from being collected.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Origin that
        && subexpression.equals(that.subexpression)
        && Arrays.equals(arguments, that.arguments)
        && Double.compare(value, that.value) == 0
        && variable.equals(that.variable);
  }

  @Override
  public int hashCode() {
    return 31 * subexpression.hashCode() + Arrays.hashCode(arguments);
  }

  @Override
  public String toString() {
    boolean isUnsolved = Double.isNaN(value) && Trees.node(subexpression).isRoot();
    return finding()
        + (isUnsolved ? "; no root was found from there" : "")
        + loss.map(cause -> "; " + cause).orElse("");
  }

  static String name(Expr subexpression, Optional<String> place) {
    if (place.isPresent()) {
      return place.get();
    }
    String text = subexpression.toString();
    // The definitions come first, so the end is the part that matters.
    return text.length() > MOST_CHARACTERS
        ? "..." + text.substring(text.length() - MOST_CHARACTERS)
        : text;
  }

  private String finding() {
    String text = name(subexpression, place);
    String finding =
        variable.isPresent()
            ? text + " is " + value + ", but its partial by " + variable.get() + " is not finite"
            : text + " is " + value;
    if (arguments.length == 0) {
      return finding;
    }
    String shown =
        Arrays.toString(Arrays.copyOf(arguments, Math.min(arguments.length, MOST_ARGUMENTS)));
    return finding
        + (arguments.length == 1 ? "; its argument is " : "; its arguments are ")
        + shown.substring(1, shown.length() - 1)
        + (arguments.length > MOST_ARGUMENTS ? ", ..." : "");
  }
}
