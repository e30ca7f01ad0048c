package io.github.dualjit.code;

import static io.github.dualjit.code.Syntax.binary;
import static io.github.dualjit.code.Syntax.math;
import static io.github.dualjit.code.Syntax.name;
import static io.github.dualjit.code.Syntax.real;
import static io.github.dualjit.code.Syntax.whole;

import io.github.dualjit.code.RandomExpressions.Feature;
import io.github.dualjit.code.RandomScope.Counter;
import io.github.dualjit.code.RandomScope.Sort;
import io.github.dualjit.code.Syntax.Form;
import java.util.ArrayList;
import java.util.List;

/** Draws the statements of one method, which compiles and ends whatever is drawn. */
final class RandomStatements {
  private static final int MOST_RUNS = 2500;
  private static final int DEEPEST = 4;

  private final RandomExpressions draw;
  private int names;
  private int statementsLeft;

  private RandomStatements(long seed) {
    draw = new RandomExpressions(seed);
  }

  static RandomMethod method(long seed) {
    RandomStatements writer = new RandomStatements(seed);
    RandomExpressions draw = writer.draw;
    List<Syntax> helpers = new ArrayList<>();
    for (int left = draw.has(Feature.HELPERS) ? 1 + draw.below(2) : 0; left > 0; left--) {
      helpers.add(writer.helper(helpers.size()));
    }
    return new RandomMethod(
        seed, draw.variables, draw.length, helpers, writer.body(helpers.size()));
  }

  private static RandomScope fields(int helpers) {
    RandomScope scope = new RandomScope();
    scope.helpers = helpers;
    scope.add(name("data"), Sort.ARRAY, false);
    scope.add(name("picks"), Sort.WHOLES, false);
    return scope;
  }

  private Syntax helper(int earlier) {
    RandomScope scope = fields(earlier);
    scope.runs = 30;
    scope.depth = 1;
    List<Sort> types = List.of(Sort.ARRAY, Sort.ARRAY, Sort.REAL, Sort.WHOLE);
    for (int i = 0; i < types.size(); i++) {
      scope.add(name(RandomMethod.HELPER_PARAMETERS.get(i)), types.get(i), true);
    }
    statementsLeft = 4;
    return Syntax.of(
        Form.BLOCK, block(scope, 1 + draw.below(2)), Syntax.of(Form.RETURN, draw.real(scope, 1)));
  }

  private Syntax body(int helpers) {
    RandomScope scope = fields(helpers);
    scope.seesPoint = true;
    List<Syntax> all = new ArrayList<>();
    all.add(declare(scope, Sort.REAL, Syntax.of(Form.ENTRY, name("x"), whole(0))));
    all.add(declare(scope, Sort.WHOLE, whole(draw.below(3))));
    all.add(declare(scope, Sort.ARRAY, Syntax.of(Form.CLONE, name("data"))));
    if (draw.variables == draw.length) {
      scope.add(name("x"), Sort.ARRAY, draw.oneIn(2));
    }
    if (draw.oneIn(6)) {
      all.add(Syntax.of(Form.FILL, name("scratch"), draw.real(scope, -1)));
      all.add(declare(scope, Sort.ARRAY, name("scratch")));
    }
    all.add(declare(scope, Sort.ARRAY, draw.newArray(scope)));
    for (Sort type : types()) {
      if (type != Sort.ARRAY || draw.oneIn(2)) {
        all.add(declare(scope, type, draw.any(type, scope)));
      }
    }
    statementsLeft = 4 + draw.below(14);
    all.add(block(scope, 2 + draw.below(4)));
    all.add(digest(scope));
    return Syntax.block(all);
  }

  private List<Sort> types() {
    List<Sort> types = new ArrayList<>(List.of(Sort.REAL, Sort.WHOLE, Sort.ARRAY));
    if (draw.has(Feature.BRANCHES)) {
      types.add(Sort.TRUTH);
    }
    if (draw.has(Feature.MATRICES)) {
      types.add(Sort.MATRIX);
    }
    if (draw.has(Feature.BOXES)) {
      types.add(Sort.BOX);
    }
    if (draw.has(Feature.WHOLE_ARRAYS)) {
      types.add(Sort.WHOLES);
    }
    return types;
  }

  /** Brings most of the state to the result, and leaves some of it dead. */
  private Syntax digest(RandomScope scope) {
    List<Syntax> all = new ArrayList<>();
    Syntax total = name("total");
    all.add(Syntax.of(Form.DECLARE, "double", total, draw.real(scope, 1)));
    for (RandomScope.Variable variable : scope.variables) {
      if (!variable.isChangeable() || draw.oneIn(5)) {
        continue;
      }
      Syntax v = variable.name();
      Syntax i = name("i");
      Syntax term =
          switch (variable.type()) {
            case REAL, WHOLE -> v;
            case TRUTH -> Syntax.of(Form.CHOICE, v, real(1), real(2));
            case BOX -> Syntax.of(Form.FIELD, v);
            case ARRAY, WHOLES -> Syntax.of(Form.ENTRY, v, i);
            case MATRIX -> Syntax.of(Form.ENTRY, Syntax.of(Form.ENTRY, v, whole(draw.below(3))), i);
          };
      boolean isArray = term.form() == Form.ENTRY;
      Syntax phase = isArray ? Syntax.of(Form.CAST, "double", i) : draw.constant();
      Syntax add =
          Syntax.of(
              Form.ASSIGN,
              "+",
              total,
              math("sin", binary(Syntax.of(Form.CAST, "double", term), "+", phase)));
      Syntax test = binary(i, "<", whole(draw.length));
      all.add(isArray ? Syntax.of(Form.FOR, "sum", i, whole(0), test, whole(1), add) : add);
    }
    all.add(Syntax.of(Form.RETURN, total));
    return Syntax.block(all);
  }

  private Syntax declare(RandomScope scope, Sort type, Syntax value) {
    Syntax name = name("v" + names++);
    scope.add(name, type, true);
    return Syntax.of(Form.DECLARE, type.source, name, value);
  }

  private Syntax block(RandomScope scope, int count) {
    List<Syntax> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      all.add(statement(scope));
    }
    return Syntax.block(all);
  }

  private Syntax nested(RandomScope inner) {
    return block(inner, statementsLeft > 0 ? 1 + draw.below(3) : 1);
  }

  private Syntax statement(RandomScope scope) {
    boolean mayNest = statementsLeft-- > 0 && scope.depth < DEEPEST;
    if (mayNest && draw.oneIn(scope.labels.isEmpty() ? 2 : 5)) {
      return draw.has(Feature.WHILES) && draw.oneIn(3) ? whileLoop(scope) : countedLoop(scope);
    }
    if (mayNest && draw.has(Feature.BRANCHES) && draw.oneIn(4)) {
      return branch(scope);
    }
    if (draw.has(Feature.JUMPS) && draw.oneIn(scope.labels.isEmpty() ? 15 : 4)) {
      return jump(scope);
    }
    if (draw.has(Feature.BULK_COPIES) && draw.oneIn(5)) {
      return bulkCopy(scope);
    }
    if (draw.has(Feature.ALIASES) && draw.oneIn(10)) {
      return swap(scope);
    }
    Sort type = draw.pick(types());
    return switch (draw.below(10)) {
      case 0 -> declare(scope, type, draw.any(type, scope));
      case 1 ->
          scope.names(type, true).isEmpty()
              ? update(scope)
              : Syntax.of(Form.ASSIGN, draw.pick(scope.names(type, true)), draw.any(type, scope));
      case 2 ->
          Syntax.of(
              Form.ASSIGN,
              draw.pick(List.of("", "+", "+", "-")),
              draw.wholePlace(scope, true),
              draw.whole(scope, draw.below(3)));
      default -> update(scope);
    };
  }

  private Syntax update(RandomScope scope) {
    Syntax target = draw.place(scope, true, 1);
    Syntax value = draw.oneIn(10) ? draw.constant() : draw.real(scope, draw.below(3));
    String operator = draw.pick(List.of("", "", "+", "+", "-", "*"));
    // Small steps keep long loops from overflowing, and from turning chaotic.
    if (operator.equals("*")) {
      value = binary(real(0.95), "+", binary(real(0.1), "*", math("sin", value)));
    } else if (!operator.isEmpty() && scope.runs > 8) {
      value = binary(value, "*", real(2.0 / scope.runs));
    }
    return Syntax.of(Form.ASSIGN, operator, target, value);
  }

  private Syntax swap(RandomScope scope) {
    List<Syntax> arrays = new ArrayList<>(scope.names(Sort.ARRAY, true));
    for (Syntax matrix : scope.names(Sort.MATRIX, true)) {
      arrays.add(Syntax.of(Form.ENTRY, matrix, draw.subscript(scope, RandomExpressions.ROWS, 1)));
    }
    Syntax a = draw.pick(arrays);
    Syntax b = draw.pick(arrays);
    Syntax held = declare(scope, Sort.ARRAY, a);
    return Syntax.of(
        Form.BLOCK, held, Syntax.of(Form.ASSIGN, a, b), Syntax.of(Form.ASSIGN, b, held.part(0)));
  }

  private Syntax bulkCopy(RandomScope scope) {
    if (draw.oneIn(3)) {
      return Syntax.of(Form.FILL, draw.array(scope, true), draw.any(Sort.REAL, scope));
    }
    int count = draw.oneIn(2) ? draw.length - draw.below(2) : draw.below(draw.length);
    int room = draw.length - count + 1;
    return Syntax.of(
        Form.COPY,
        draw.array(scope, false),
        room > 1 ? draw.subscript(scope, room, 1) : whole(0),
        draw.array(scope, true),
        whole(draw.below(room)),
        whole(count));
  }

  private Syntax branch(RandomScope scope) {
    if (draw.oneIn(6)) {
      List<Syntax> parts = new ArrayList<>(List.of(binary(draw.whole(scope, 1), "%", whole(4))));
      for (int arm = 0; arm < 4; arm++) {
        parts.add(block(scope.inner(1), 1));
      }
      return new Syntax(Form.SWITCH, "", parts);
    }
    Syntax otherwise = draw.oneIn(2) ? nested(scope.inner(1)) : Syntax.of(Form.BLOCK);
    return Syntax.of(Form.IF, draw.condition(scope, 1), nested(scope.inner(1)), otherwise);
  }

  private Syntax jump(RandomScope scope) {
    Syntax jump;
    if (draw.has(Feature.THROWS) && draw.oneIn(4)) {
      jump = Syntax.of(Form.THROW);
    } else if (scope.labels.isEmpty() || draw.oneIn(5)) {
      jump = Syntax.of(Form.RETURN, draw.real(scope, 2));
    } else {
      jump = Syntax.of(draw.oneIn(2) ? Form.BREAK : Form.CONTINUE, draw.pick(scope.labels));
    }
    Syntax before = draw.oneIn(2) ? update(scope) : Syntax.of(Form.BLOCK);
    return Syntax.of(
        Form.IF,
        draw.condition(scope, 1),
        Syntax.of(Form.BLOCK, before, jump),
        Syntax.of(Form.BLOCK));
  }

  private RandomScope loopScope(RandomScope scope, int trips, String label) {
    RandomScope inner = scope.inner(trips);
    inner.labels.add(label);
    return inner;
  }

  private Syntax countedLoop(RandomScope scope) {
    String label = "loop" + names;
    Syntax i = name("i" + names++);
    int end = draw.oneIn(3) ? draw.pick(List.of(0, 1, 2, 3, 5, 17, 60, 300)) : draw.length;
    if (scope.runs * end > MOST_RUNS) {
      end = 2;
    }
    RandomScope inner = loopScope(scope, end, label);
    if (end == draw.length && draw.oneIn(8)) {
      inner.add(i, Sort.REAL, false);
      return Syntax.of(Form.EACH, label, i, draw.array(scope, false), nested(inner));
    }
    int least = draw.oneIn(3) ? 1 : 0;
    int most = end - (draw.oneIn(4) ? 2 : 1);
    Syntax from = whole(least);
    Syntax to = whole(most + 1);
    if (!scope.counters.isEmpty() && draw.oneIn(2)) {
      Counter outer = draw.pick(scope.counters);
      if (draw.oneIn(2)) {
        from = binary(outer.name(), "+", from);
      } else if (outer.most() <= end) {
        to = outer.name();
        most = outer.most() - 1;
      }
    } else if (draw.oneIn(6) && most >= 0) {
      to = math("floorMod", draw.whole(scope, 1), whole(most + 2));
    } else if (most + 1 == draw.length && draw.oneIn(2)) {
      to = Syntax.of(Form.LENGTH, draw.array(scope, false));
    }
    inner.counters.add(new Counter(i, least, most));
    inner.add(i, Sort.WHOLE, false);
    int stride = draw.oneIn(5) ? 2 + draw.below(2) : 1;
    if (draw.oneIn(4)) {
      Syntax last = binary(to, "-", whole(1));
      return Syntax.of(
          Form.FOR, label, i, last, binary(i, ">=", from), whole(-stride), nested(inner));
    }
    Syntax test = binary(i, "<", to);
    if (draw.has(Feature.JUMPS) && draw.oneIn(8)) {
      test = binary(test, "&&", draw.condition(inner, 0));
    }
    return Syntax.of(Form.FOR, label, i, from, test, whole(stride), nested(inner));
  }

  /** The gap shrinks first in each step, so that no {@code continue} can make the loop endless. */
  private Syntax whileLoop(RandomScope scope) {
    String label = "loop" + names;
    Syntax gap = name("gap" + names++);
    Syntax start = binary(real(1.1), "+", math("sin", draw.real(scope, 0)));
    scope.add(gap, Sort.REAL, false);
    RandomScope inner = loopScope(scope, 6, label);
    Syntax rate = binary(real(0.6), "+", binary(real(0.2), "*", math("sin", draw.real(inner, 0))));
    Syntax test = binary(gap, ">", real(draw.pick(List.of(0.05, 0.3, 1.0))));
    if (draw.oneIn(4)) {
      test = binary(test, "&&", draw.condition(inner, 0));
    }
    Form form = draw.oneIn(4) ? Form.DO : Form.WHILE;
    Syntax loop =
        Syntax.of(form, label, test, Syntax.of(Form.ASSIGN, "*", gap, rate), nested(inner));
    return Syntax.of(Form.BLOCK, Syntax.of(Form.DECLARE, "double", gap, start), loop);
  }
}
