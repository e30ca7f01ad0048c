package io.github.dualjit.op;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The operations of one user's function: its value and each partial that it supplies. A partial is
 * identified by its orders, which count the differentiations by each argument, and is named after
 * them: {@code f_d2}, or {@code g_d1_0}.
 */
public final class UserOps {
  /** The highest order of a partial. */
  public static final int MAX_ORDER = 32;

  /** The {@link Op#key()} of a user's function or of one of its partials. */
  public record Key(UserOps function, List<Integer> orders) {
    // Written out because linking a record's own equals and hashCode slows a first compilation.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && orders.equals(that.orders)
          && function.equals(that.function);
    }

    @Override
    public int hashCode() {
      return 31 * function.hashCode() + orders.hashCode();
    }
  }

  private final String name;
  private final int arity;
  private final Map<List<Integer>, Object> code;
  private final Set<List<Integer>> zeros;
  private final int hash;
  private volatile @Nullable Map<List<Integer>, Op> ops;

  /**
   * Takes code of the {@link Code#targetType} by orders, and the orders of the partials that are
   * zero everywhere, as are then all above them.
   */
  public UserOps(
      String name, int arity, Map<List<Integer>, Object> code, Set<List<Integer>> zeros) {
    this.name = name;
    this.arity = arity;
    this.code = Collections.unmodifiableMap(new LinkedHashMap<>(code));
    this.zeros = Collections.unmodifiableSet(new LinkedHashSet<>(zeros));
    hash = Objects.hash(name, code, zeros);
    if (!code.containsKey(Collections.nCopies(arity, 0))) {
      throw new IllegalArgumentException(name + " has no code for its value");
    }
    for (List<Integer> orders : code.keySet()) {
      if (total(orders) > MAX_ORDER) {
        throw new IllegalArgumentException(
            "expected partials up to order "
                + MAX_ORDER
                + ", but "
                + name
                + " was given one of order "
                + total(orders));
      }
      if (isZero(orders)) {
        throw new IllegalArgumentException(
            nameOf(orders) + " is given as code, but also as zero or as a partial of a zero");
      }
    }
  }

  public String name() {
    return name;
  }

  public int arity() {
    return arity;
  }

  public Map<List<Integer>, Object> code() {
    return code;
  }

  public Set<List<Integer>> zeros() {
    return zeros;
  }

  /** The operation of the function itself. */
  public Op value() {
    return Objects.requireNonNull(ops().get(Collections.nCopies(arity, 0)));
  }

  /** The operations by their orders. */
  public Map<List<Integer>, Op> ops() {
    Map<List<Integer>, Op> known = ops;
    if (known == null) {
      known = new HashMap<>();
      // A rule holds the operations of the next order, so those come first.
      for (int order = MAX_ORDER; order >= 0; order--) {
        for (List<Integer> orders : code.keySet()) {
          if (total(orders) == order) {
            known.put(orders, define(orders, known));
          }
        }
      }
      known = Collections.unmodifiableMap(known);
      ops = known;
    }
    return known;
  }

  private Op define(List<Integer> orders, Map<List<Integer>, Op> higher) {
    Entry entry =
        Entry.function(nameOf(orders), arity)
            .callsObject(Objects.requireNonNull(code.get(orders)))
            .keyedBy(new Key(this, orders))
            .hidingNaN()
            .checkingDomain();
    Rule[] arguments = new Rule[arity];
    for (int i = 0; i < arity; i++) {
      arguments[i] = Rule.argument(i);
    }
    @Nullable Rule[] slopes = new Rule[arity];
    for (int i = 0; i < arity; i++) {
      List<Integer> next = new ArrayList<>(orders);
      next.set(i, next.get(i) + 1);
      Op partial = higher.get(next);
      if (partial != null) {
        slopes[i] = Rule.call(partial, arguments);
      } else if (!isZero(next)) {
        return entry.lacksSlopes(missing(next)).define();
      }
    }
    return entry.slopes(slopes).define();
  }

  @SuppressWarnings("UnnecessaryStringBuilder") // not an error path, and + is slow in a cold JVM
  private String missing(List<Integer> orders) {
    StringBuilder arguments = new StringBuilder();
    for (int i = 0; i < arity; i++) {
      arguments.append(", ".concat(Integer.toString(i)).repeat(orders.get(i)));
    }
    return new StringBuilder("a derivative of order ")
        .append(total(orders))
        .append(" of the function '")
        .append(name)
        .append("' is needed, but was not supplied; add it with withPartial(code")
        .append(arguments)
        .append(") or withZeroPartial(")
        .append(arguments.substring(2))
        .append(')')
        .toString();
  }

  /** The name in formula text of the partial with these orders. */
  public String nameOf(List<Integer> orders) {
    StringBuilder text = new StringBuilder(name);
    for (int i = 0; i < arity && total(orders) > 0; i++) {
      text.append(i == 0 ? "_d" : "_").append(orders.get(i));
    }
    return text.toString();
  }

  private boolean isZero(List<Integer> orders) {
    for (List<Integer> zero : zeros) {
      int reached = 0;
      while (reached < arity && zero.get(reached) <= orders.get(reached)) {
        reached++;
      }
      if (reached == arity) {
        return true;
      }
    }
    return false;
  }

  private static int total(List<Integer> orders) {
    int total = 0;
    for (int order : orders) {
      total += order;
    }
    return total;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof UserOps that
            && hash == that.hash
            && name.equals(that.name)
            && code.equals(that.code)
            && zeros.equals(that.zeros));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
