package io.github.dualjit.code;

import static io.github.dualjit.code.Syntax.binary;
import static io.github.dualjit.code.Syntax.math;

import io.github.dualjit.code.RandomScope.Counter;
import io.github.dualjit.code.RandomScope.Sort;
import io.github.dualjit.code.Syntax.Form;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Draws the expressions of one method. */
final class RandomExpressions {
  /** Each method has only some, so that the others are dense enough to meet. */
  enum Feature {
    BRANCHES,
    JUMPS,
    WHILES,
    ALIASES,
    WHOLES_FROM_X,
    HELPERS,
    THROWS,
    BULK_COPIES,
    MATRICES,
    BOXES,
    WHOLE_ARRAYS,
    OVERFLOW
  }

  static final int ROWS = 3;

  final int length;
  final int variables;
  private final SplittableRandom random;
  private final Set<Feature> features = EnumSet.noneOf(Feature.class);

  RandomExpressions(long seed) {
    random = new SplittableRandom(seed);
    length = pick(List.of(2, 3, 4, 6, 9, 12, 20, 40, 70));
    variables = length <= 12 && oneIn(2) ? length : 3;
    for (Feature feature : Feature.values()) {
      if (oneIn(feature.compareTo(Feature.THROWS) < 0 ? 2 : 4)) {
        features.add(feature);
      }
    }
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int count) {
    return below(count) == 0;
  }

  <T> T pick(List<T> options) {
    return options.get(below(options.size()));
  }

  boolean has(Feature feature) {
    return features.contains(feature);
  }

  Syntax constant() {
    return Syntax.real(oneIn(6) ? below(3) : (below(300) - 150) / 101.0);
  }

  Syntax any(Sort type, RandomScope scope) {
    return switch (type) {
      case REAL -> oneIn(4) ? constant() : real(scope, 2);
      case WHOLE -> whole(scope, 2);
      case TRUTH -> condition(scope, 1);
      case ARRAY -> has(Feature.ALIASES) && !oneIn(3) ? array(scope, true) : newArray(scope);
      case WHOLES ->
          oneIn(2)
              ? Syntax.of(Form.NEW_ARRAY, "int", Syntax.whole(length))
              : Syntax.of(Form.CLONE, pick(scope.names(Sort.WHOLES, false)));
      case MATRIX ->
          has(Feature.ALIASES) && oneIn(2)
              ? Syntax.of(
                  Form.LISTED,
                  "double[][]",
                  array(scope, true),
                  newArray(scope),
                  array(scope, true))
              : Syntax.of(Form.NEW_MATRIX, Syntax.whole(ROWS), Syntax.whole(length));
      case BOX ->
          scope.names(type, true).isEmpty() || oneIn(2)
              ? Syntax.of(Form.NEW_BOX, real(scope, 1))
              : reference(type, scope, true);
    };
  }

  Syntax newArray(RandomScope scope) {
    return oneIn(3)
        ? Syntax.of(Form.NEW_ARRAY, "double", Syntax.whole(length))
        : Syntax.of(Form.CLONE, array(scope, false));
  }

  Syntax array(RandomScope scope, boolean isWritten) {
    List<Syntax> matrices = scope.names(Sort.MATRIX, true);
    return !matrices.isEmpty() && oneIn(2)
        ? Syntax.of(Form.ENTRY, pick(matrices), subscript(scope, ROWS, 0))
        : reference(Sort.ARRAY, scope, isWritten);
  }

  private Syntax reference(Sort type, RandomScope scope, boolean isWritten) {
    List<Syntax> names = scope.names(type, isWritten);
    return has(Feature.ALIASES) && oneIn(8)
        ? Syntax.of(Form.CHOICE, condition(scope, 0), pick(names), pick(names))
        : pick(names);
  }

  Syntax subscript(RandomScope scope, int size, int depth) {
    if (!scope.counters.isEmpty() && !oneIn(4)) {
      Counter counter = pick(scope.counters);
      int shift = oneIn(2) ? 0 : below(3) - 1;
      Syntax at = shift == 0 ? counter.name() : binary(counter.name(), "+", Syntax.whole(shift));
      if (counter.least() + shift >= 0 && counter.most() + shift < size) {
        return oneIn(6) ? binary(Syntax.whole(size - 1), "-", at) : at;
      }
      return counter.least() + shift >= 0
          ? binary(at, "%", Syntax.whole(size))
          : math("floorMod", at, Syntax.whole(size));
    }
    if (depth <= 0 || oneIn(2)) {
      return Syntax.whole(below(oneIn(2) ? size : 2));
    }
    if (size == length && oneIn(5)) {
      return Syntax.of(Form.ENTRY, Syntax.name("picks"), subscript(scope, size, depth - 1));
    }
    int reach = has(Feature.THROWS) && oneIn(6) ? size + 1 : size;
    return math("floorMod", whole(scope, depth), Syntax.whole(reach));
  }

  /** Something of type double that can be read, or assigned. */
  Syntax place(RandomScope scope, boolean isWritten, int depth) {
    if (!scope.names(Sort.BOX, true).isEmpty() && oneIn(4)) {
      return Syntax.of(Form.FIELD, reference(Sort.BOX, scope, true));
    }
    return oneIn(2)
        ? pick(scope.names(Sort.REAL, isWritten))
        : Syntax.of(Form.ENTRY, array(scope, isWritten), subscript(scope, length, depth));
  }

  Syntax wholePlace(RandomScope scope, boolean isWritten) {
    List<Syntax> arrays = scope.names(Sort.WHOLES, isWritten);
    return !arrays.isEmpty() && oneIn(has(Feature.WHOLE_ARRAYS) ? 2 : 5)
        ? Syntax.of(Form.ENTRY, pick(arrays), subscript(scope, length, isWritten ? 1 : 0))
        : pick(scope.names(Sort.WHOLE, isWritten));
  }

  Syntax real(RandomScope scope, int depth) {
    if (depth <= 0) {
      return scope.seesPoint && oneIn(3)
          ? Syntax.of(Form.ENTRY, Syntax.name("x"), subscript(scope, variables, depth + 1))
          : place(scope, false, depth + 1);
    }
    Syntax a = real(scope, depth - 1 - below(2));
    return switch (below(14)) {
      case 0, 1, 2 -> binary(a, pick(List.of("+", "-")), real(scope, depth - 1));
      case 3, 4 -> binary(a, "*", math("cos", real(scope, depth - 1)));
      case 5 -> binary(a, pick(List.of("+", "*")), constant());
      case 6 -> binary(a, "/", binary(Syntax.real(2), "+", math("sin", real(scope, 0))));
      case 7 ->
          has(Feature.BRANCHES)
              ? Syntax.of(Form.CHOICE, condition(scope, 0), a, real(scope, depth - 1))
              : a;
      case 8 -> oneIn(2) ? math("abs", a) : math(pick(List.of("min", "max")), a, real(scope, 0));
      case 9 -> binary(a, "+", math("sin", Syntax.of(Form.CAST, "double", whole(scope, 1))));
      case 10, 11 -> scope.helpers > 0 && scope.runs <= 40 ? call(scope) : a;
      default -> math(pick(List.of("sin", "atan")), a);
    };
  }

  Syntax call(RandomScope scope) {
    Syntax first = array(scope, true);
    Syntax second = has(Feature.ALIASES) && oneIn(3) ? first : array(scope, true);
    return Syntax.of(
        Form.CALL, "helper" + below(scope.helpers), first, second, real(scope, 0), whole(scope, 0));
  }

  Syntax whole(RandomScope scope, int depth) {
    if (depth <= 0) {
      return oneIn(4) ? Syntax.whole(below(9) - 2) : wholePlace(scope, false);
    }
    if (has(Feature.WHOLES_FROM_X) && oneIn(3)) {
      return Syntax.of(Form.CAST, "int", binary(real(scope, -1), "*", Syntax.real(3.7)));
    }
    Syntax a = whole(scope, depth - 1);
    if (has(Feature.OVERFLOW) && oneIn(3)) {
      return oneIn(2)
          ? binary(a, "*", Syntax.whole(pick(List.of(1103515245, 65537, Integer.MIN_VALUE))))
          : binary(a, pick(List.of("<<", ">>", ">>>", "^", "|", "&")), whole(scope, 0));
    }
    return switch (below(9)) {
      case 0, 1, 2 -> binary(a, pick(List.of("+", "-", "*")), whole(scope, depth - 1));
      case 3, 4 ->
          binary(
              a,
              pick(List.of("/", "%")),
              has(Feature.THROWS) && oneIn(4)
                  ? whole(scope, 0)
                  : Syntax.whole(pick(List.of(2, 3, 5, -2))));
      case 5 -> oneIn(3) ? math("abs", a) : math(pick(List.of("min", "max")), a, whole(scope, 0));
      case 6 ->
          has(Feature.BRANCHES)
              ? Syntax.of(Form.CHOICE, condition(scope, 0), a, whole(scope, 0))
              : a;
      default -> a;
    };
  }

  Syntax condition(RandomScope scope, int depth) {
    if (depth > 0 && oneIn(4)) {
      Syntax both =
          binary(condition(scope, depth - 1), pick(List.of("&&", "||")), condition(scope, 0));
      return oneIn(4) ? Syntax.of(Form.NOT, both) : both;
    }
    List<Syntax> flags = scope.names(Sort.TRUTH, false);
    if (!flags.isEmpty() && oneIn(3)) {
      return pick(flags);
    }
    if (has(Feature.ALIASES) && oneIn(15)) {
      List<Syntax> arrays = scope.names(Sort.ARRAY, false);
      return Syntax.of(Form.SAME, pick(arrays), pick(arrays));
    }
    if (oneIn(3)) {
      Syntax left =
          scope.counters.isEmpty() || oneIn(2) ? whole(scope, depth) : pick(scope.counters).name();
      return binary(left, pick(List.of("<", "<=", ">", ">=", "==", "!=")), whole(scope, 0));
    }
    return binary(
        real(scope, depth - 1 + below(2) * depth),
        pick(List.of("<", "<=", ">", ">=")),
        oneIn(2) ? constant() : real(scope, -1));
  }
}
