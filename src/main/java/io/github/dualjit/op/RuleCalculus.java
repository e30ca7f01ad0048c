package io.github.dualjit.op;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates and differentiates rules. They are a few nodes deep, so recursion is safe here. */
public final class RuleCalculus {
  private RuleCalculus() {}

  /** The value of a rule, with 1 as the incoming partial. */
  public static double evaluate(Rule rule, double[] arguments, double result) {
    return switch (rule.kind()) {
      case ARGUMENT -> arguments[rule.index()];
      case RESULT -> result;
      case PARTIAL -> 1;
      case NUMBER -> rule.value();
      case CALL -> {
        double[] operands = new double[rule.operands().size()];
        for (int i = 0; i < operands.length; i++) {
          operands[i] = evaluate(rule.operands().get(i), arguments, result);
        }
        yield rule.op().evaluate(operands);
      }
    };
  }

  /** The value of an operation of up to three operands, found without allocating. */
  public static double evaluate(Op op, double a, double b, double c) {
    Rule expansion = op.expansion();
    if (expansion != null) {
      return evaluate(expansion, a, b, c);
    }
    return op.instruction() == Instruction.CALL
        ? op.code().apply(a, b, c)
        : op.instruction().apply(a, b, c);
  }

  private static double evaluate(Rule rule, double a, double b, double c) {
    if (rule.kind() != Rule.Kind.CALL) {
      int index = rule.index();
      return rule.kind() == Rule.Kind.NUMBER ? rule.value() : index == 0 ? a : index == 1 ? b : c;
    }
    List<Rule> operands = rule.operands();
    return evaluate(
        rule.op(),
        evaluate(operands.get(0), a, b, c),
        operands.size() > 1 ? evaluate(operands.get(1), a, b, c) : 0,
        operands.size() > 2 ? evaluate(operands.get(2), a, b, c) : 0);
  }

  /** The derivative of one of {@code owner}'s rules by an argument, or null if it has none. */
  static @Nullable Rule derivative(Op owner, Rule rule, int argument) {
    return switch (rule.kind()) {
      case ARGUMENT -> rule.index() == argument ? Rule.ONE : null;
      case RESULT -> owner.carefulSlope(argument);
      case PARTIAL, NUMBER -> null;
      case CALL -> chain(owner, rule, argument);
    };
  }

  private static @Nullable Rule chain(Op owner, Rule call, int argument) {
    Rule total = null;
    for (int k = 0; k < call.operands().size(); k++) {
      Rule inner = derivative(owner, call.operands().get(k), argument);
      Rule outer = inner == null ? null : call.op().carefulSlope(k);
      if (inner != null && outer != null) {
        Rule term = substitute(outer, call).times(inner);
        Rule taken = call.op().taken(k);
        if (taken != null) {
          term = Rule.call(Ops.WHERE, substitute(taken, call), term, Rule.number(0));
        }
        total = total == null ? term : total.plus(term);
      }
    }
    return total;
  }

  private static Rule substitute(Rule rule, Rule call) {
    List<Rule> operands = rule.operands();
    return switch (rule.kind()) {
      case ARGUMENT -> call.operands().get(rule.index());
      case RESULT -> call;
      case PARTIAL, NUMBER -> rule;
      case CALL ->
          Rule.call(
              rule.op(), operands.stream().map(r -> substitute(r, call)).toArray(Rule[]::new));
    };
  }
}
