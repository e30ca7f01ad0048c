package io.github.dualjit.code;

import io.github.dualjit.code.Syntax.Form;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Runs a random method's syntax on jets. Arrays and boxes are arrays of objects. */
final class JetOracle {
  /** Rounding errors grow with the numbers, and these leave room below the test's tolerance. */
  private static final double LARGEST = 1e4;

  private static final double NEAREST_TIE = 1e-9;
  private static final int MOST_STEPS = 1_000_000;

  /** How a statement ends. */
  private record Ending(Form form, String label, Object result) {}

  private static final Ending NORMAL = new Ending(Form.BLOCK, "", "");

  /** The contract lets sums and library functions round otherwise, which would show here. */
  private static final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final RandomMethod method;
  private final Map<String, Object> fields = new HashMap<>();
  private Map<String, Object> locals = new HashMap<>();
  private int steps;

  private JetOracle(RandomMethod method) {
    this.method = method;
    fields.put("data", Arrays.stream(method.data()).mapToObj(this::constant).toArray());
    fields.put("picks", Arrays.stream(method.picks()).boxed().toArray());
    fields.put("scratch", filled(method.length(), constant(0)));
  }

  /** All NaN if the method throws, and empty if the point is ill-conditioned or takes too long. */
  static Optional<Jet> at(RandomMethod method, double[] x) {
    JetOracle oracle = new JetOracle(method);
    Object[] point = new Object[x.length];
    for (int i = 0; i < x.length; i++) {
      Jet variable = oracle.constant(x[i]);
      variable.gradient[i] = 1;
      point[i] = variable;
    }
    oracle.locals.put("x", point);
    try {
      return Optional.of((Jet) oracle.run(method.body()).result());
    } catch (Unfit e) {
      return Optional.empty();
    } catch (ArithmeticException | IndexOutOfBoundsException | IllegalStateException e) {
      Jet nan = oracle.constant(Double.NaN);
      return Optional.of(nan.apply("*", nan));
    }
  }

  private Jet constant(double value) {
    return new Jet(value, method.variables());
  }

  private static Object[] filled(int length, Object entry) {
    Object[] array = new Object[length];
    Arrays.fill(array, entry);
    return array;
  }

  private Ending run(Syntax s) {
    switch (s.form()) {
      case BLOCK -> {
        for (Syntax part : s.parts()) {
          Ending ending = run(part);
          if (ending.form() != Form.BLOCK) {
            return ending;
          }
        }
      }
      case DECLARE -> locals.put(s.part(0).text(), value(s.part(1)));
      case ASSIGN -> assign(s.part(0), s.text(), s.part(1));
      case FILL -> Arrays.fill(array(s.part(0)), value(s.part(1)));
      case COPY ->
          System.arraycopy(
              array(s.part(0)),
              whole(s.part(1)),
              array(s.part(2)),
              whole(s.part(3)),
              whole(s.part(4)));
      case THROW -> throw new IllegalStateException();
      default -> {
        return steer(s);
      }
    }
    return NORMAL;
  }

  private Ending steer(Syntax s) {
    return switch (s.form()) {
      case IF -> run(s.part(holds(s.part(0)) ? 1 : 2));
      case SWITCH ->
          switch (whole(s.part(0))) {
            case 0 -> run(s.part(1));
            case 1 -> run(Syntax.block(s.parts().subList(2, 4)));
            case 2 -> run(s.part(3));
            default -> run(s.part(4));
          };
      case RETURN -> new Ending(Form.RETURN, "", value(s.part(0)));
      case BREAK, CONTINUE -> new Ending(s.form(), s.text(), "");
      default -> loop(s);
    };
  }

  private Ending loop(Syntax s) {
    Object[] each = s.form() == Form.EACH ? array(s.part(1)) : new Object[0];
    Syntax body =
        switch (s.form()) {
          case FOR -> s.part(4);
          case EACH -> s.part(2);
          default -> Syntax.block(s.parts().subList(1, 3));
        };
    for (int step = 0; enters(s, step, each); step++) {
      Ending ending = run(body);
      boolean isOwn = ending.label().equals(s.text());
      if (isOwn && ending.form() == Form.BREAK) {
        break;
      } else if (!isOwn && ending.form() != Form.BLOCK) {
        return ending;
      }
    }
    return NORMAL;
  }

  private boolean enters(Syntax loop, int step, Object[] each) {
    Syntax first = loop.part(0);
    if (loop.form() == Form.FOR) {
      assign(first, step == 0 ? "" : "+", loop.part(step == 0 ? 1 : 3));
      return holds(loop.part(2));
    } else if (loop.form() != Form.EACH) {
      return (loop.form() == Form.DO && step == 0) || holds(first);
    } else if (step < each.length) {
      locals.put(first.text(), each[step]);
    }
    return step < each.length;
  }

  private void assign(Syntax target, String operator, Syntax source) {
    if (target.form() == Form.NAME) {
      locals.put(
          target.text(),
          operator.isEmpty() ? value(source) : combine(value(target), operator, value(source)));
    } else {
      Object[] array = array(target.part(0));
      int at = target.form() == Form.FIELD ? 0 : whole(target.part(1));
      array[at] = operator.isEmpty() ? value(source) : combine(array[at], operator, value(source));
    }
  }

  private Object[] array(Syntax s) {
    return (Object[]) value(s);
  }

  private int whole(Syntax s) {
    return (Integer) value(s);
  }

  private boolean holds(Syntax s) {
    return (Boolean) value(s);
  }

  private Object value(Syntax s) {
    if (++steps > MOST_STEPS) {
      throw new Unfit();
    }
    return switch (s.form()) {
      case REAL -> constant(Double.parseDouble(s.text()));
      case WHOLE -> Integer.valueOf(s.text());
      case NAME -> locals.getOrDefault(s.text(), fields.get(s.text()));
      case ENTRY -> array(s.part(0))[whole(s.part(1))];
      case FIELD -> array(s.part(0))[0];
      case LENGTH -> array(s.part(0)).length;
      case SAME -> array(s.part(0)) == array(s.part(1));
      case NOT -> !holds(s.part(0));
      case CHOICE -> value(s.part(holds(s.part(0)) ? 1 : 2));
      case CAST -> cast(s.text(), value(s.part(0)));
      case CALL -> call(s);
      case NEW_ARRAY -> filled(whole(s.part(0)), cast(s.text(), 0));
      case NEW_MATRIX -> {
        Object[] rows = new Object[whole(s.part(0))];
        Arrays.setAll(rows, i -> filled(whole(s.part(1)), constant(0)));
        yield rows;
      }
      case LISTED, NEW_BOX -> s.parts().stream().map(this::value).toArray();
      case CLONE -> array(s.part(0)).clone();
      default -> operation(s);
    };
  }

  private Object cast(String type, Object value) {
    if (type.equals("double")) {
      return value instanceof Integer whole ? constant(whole) : value;
    } else if (value instanceof Jet real) {
      requireClear(real.value, Math.rint(real.value));
      return (int) real.value;
    }
    return value;
  }

  private Object call(Syntax s) {
    Map<String, Object> callee = new HashMap<>();
    for (int i = 0; i < s.parts().size(); i++) {
      callee.put(RandomMethod.HELPER_PARAMETERS.get(i), value(s.part(i)));
    }
    Map<String, Object> caller = locals;
    locals = callee;
    int helper = Integer.parseInt(s.text().substring("helper".length()));
    Object result = run(method.helpers().get(helper)).result();
    locals = caller;
    return result;
  }

  private Object operation(Syntax s) {
    Object a = value(s.part(0));
    if (a instanceof Boolean left) {
      return left == s.text().equals("||") ? left : value(s.part(1));
    } else if (s.parts().size() == 2) {
      return combine(a, s.text(), value(s.part(1)));
    } else if (a instanceof Jet real) {
      if (s.text().equals("abs")) {
        requireClear(real.value, 0);
      }
      return real.apply(s.text());
    }
    return Math.abs((Integer) a);
  }

  private static Object combine(Object left, String operator, Object right) {
    if (left instanceof Integer whole) {
      return combineWholes(whole, operator, (Integer) right);
    }
    Jet a = (Jet) left;
    Jet b = (Jet) right;
    if (!"+-*/".contains(operator)) {
      requireClear(a.value, b.value);
    }
    if (operator.startsWith("<") || operator.startsWith(">")) {
      return combineWholes((int) Math.signum(a.value - b.value), operator, 0);
    }
    Jet result = a.apply(operator, b);
    if (result.magnitude() > LARGEST) {
      throw new Unfit();
    }
    return result;
  }

  private static void requireClear(double a, double b) {
    if (a != b && Math.abs(a - b) < NEAREST_TIE) {
      throw new Unfit();
    }
  }

  private static Object combineWholes(int a, String operator, int b) {
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      case "%" -> a % b;
      case "<<" -> a << b;
      case ">>" -> a >> b;
      case ">>>" -> a >>> b;
      case "^" -> a ^ b;
      case "|" -> a | b;
      case "&" -> a & b;
      case "min" -> Math.min(a, b);
      case "max" -> Math.max(a, b);
      case "floorMod" -> Math.floorMod(a, b);
      case "<" -> a < b;
      case "<=" -> a <= b;
      case ">" -> a > b;
      case ">=" -> a >= b;
      case "==" -> a == b;
      case "!=" -> a != b;
      default -> throw new AssertionError(operator);
    };
  }
}
