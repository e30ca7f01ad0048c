package io.github.dualjit.op;

import io.github.dualjit.math.IncompleteBeta;
import io.github.dualjit.math.IncompleteGamma;
import io.github.dualjit.math.Voigt;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A function whose partials have no closed form. Each partial up to the second order is a function
 * of its own, and is named as those of a user's function are: {@code gammainc_d1_0}.
 */
enum PartialFamily {
  GAMMAINC(2),
  GAMMAINCC(2),
  BETAINC(3),
  VOIGT(3);

  private static final int HIGHEST_ORDER = 2;

  private final int arity;

  PartialFamily(int arity) {
    this.arity = arity;
  }

  /** The function and its partials. */
  List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    for (int[] orders : allOrders()) {
      entries.add(entry(orders));
    }
    return entries;
  }

  /** Null for a name that is none of theirs. */
  static @Nullable Rule wideForm(String name, boolean single) {
    for (PartialFamily family : values()) {
      for (int[] orders : name.startsWith(family.title()) ? family.allOrders() : List.<int[]>of()) {
        if (name.equals(family.nameOf(orders))) {
          return family == VOIGT
              ? new WideVoigtForms(single).of(orders)
              : new WideIncompleteForms(family, single).of(orders);
        }
      }
    }
    return null;
  }

  /**
   * A partial's bare code, which is what its wide form calls. The key lets forms share a call.
   *
   * @param isReduced whether it leaves out the {@link #logScale} and the powers of x
   */
  Op narrow(int[] orders, boolean isReduced) {
    String name = nameOf(orders) + (isReduced ? " reduced" : " narrow");
    return Entry.internal(name, arity).callsObject(code(orders, isReduced)).keyedBy(name).define();
  }

  Op logScale() {
    Class<?> owner = this == BETAINC ? IncompleteBeta.class : IncompleteGamma.class;
    return Entry.internal("logScale", arity).calls(owner, "logScale").keyedBy(owner).define();
  }

  private List<int[]> allOrders() {
    List<int[]> all = new ArrayList<>(List.of(new int[arity]));
    for (int first = 0; first < arity; first++) {
      all.add(raised(all.get(0), first));
      for (int second = 0; second <= first; second++) {
        all.add(raised(raised(all.get(0), first), second));
      }
    }
    return all;
  }

  private static int[] raised(int[] orders, int argument) {
    int[] raised = orders.clone();
    raised[argument]++;
    return raised;
  }

  private static int total(int[] orders) {
    int total = 0;
    for (int order : orders) {
      total += order;
    }
    return total;
  }

  private String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  private String nameOf(int[] orders) {
    StringBuilder name = new StringBuilder(title());
    for (int k = 0; k < arity && total(orders) > 0; k++) {
      name.append(k == 0 ? "_d" : "_").append(orders[k]);
    }
    return name.toString();
  }

  private Entry entry(int[] orders) {
    boolean hasAlias = this == VOIGT && total(orders) == 0;
    Entry entry =
        Entry.function(
                nameOf(orders), arity, hasAlias ? new String[] {"voigt_profile"} : new String[0])
            .callsObject(code(orders, false));
    if (total(orders) == HIGHEST_ORDER) {
      return entry.lacksSlopes(title() + " has derivatives only up to the second order");
    }
    Rule[] arguments = Rule.arguments(arity);
    Rule[] slopes = new Rule[arity];
    for (int k = 0; k < arity; k++) {
      slopes[k] = Rule.call(nameOf(raised(orders, k)), arguments);
    }
    entry.slopes(slopes);
    return switch (this) {
      case VOIGT -> entry.decaying(Rule.X.abs().plus(Rule.Y).plus(Rule.Z), 3, 4);
      case BETAINC -> entry.decaying(Rule.X.plus(Rule.Y), 1, 2);
      case GAMMAINC, GAMMAINCC -> entry;
    };
  }

  private Object code(int[] orders, boolean isReduced) {
    if (arity == 2) {
      return new IncompleteGamma(this == GAMMAINCC, orders[0], orders[1], isReduced);
    }
    return this == BETAINC
        ? new IncompleteBeta(orders[0], orders[1], orders[2], isReduced)
        : new Voigt(orders[0], orders[1], orders[2]);
  }
}
