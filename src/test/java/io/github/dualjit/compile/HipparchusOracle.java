package io.github.dualjit.compile;

import io.github.dualjit.expr.Model;
import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Flat;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.hipparchus.analysis.differentiation.DSFactory;
import org.hipparchus.analysis.differentiation.DerivativeStructure;

/** Differentiates with Hipparchus, which shares no rule with this library. */
final class HipparchusOracle {
  static final List<Op> OPS =
      RandomModels.named(
          "+ + + - - * * * / / negate square sum prod sqrt cbrt hypot fma pow exp expm1 log log10"
              + " log1p sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh");

  private HipparchusOracle() {}

  /** Every subexpression of the first output, to second order. The output itself is last. */
  static List<DerivativeStructure> evaluate(Model model, Point point) {
    DSFactory factory = new DSFactory(point.x().length, 2);
    Map<String, DerivativeStructure> inputs = new HashMap<>();
    for (int i = 0; i < point.x().length; i++) {
      inputs.put(model.variables().get(i).name(), factory.variable(i, point.x()[i]));
    }
    for (int i = 0; i < point.parameters().length; i++) {
      inputs.put(model.parameters().get(i).name(), factory.constant(point.parameters()[i]));
    }
    Flat flat = Flat.of(List.of(Trees.node(model.outputs().get(0))));
    List<DerivativeStructure> results = new ArrayList<>();
    for (int id = 0; id < flat.size(); id++) {
      Node node = flat.node(id);
      List<DerivativeStructure> operands = new ArrayList<>();
      for (int k = 0; k < node.arity(); k++) {
        operands.add(results.get(flat.operand(id, k)));
      }
      results.add(
          node.isConstant()
              ? factory.constant(node.value())
              : node.isInput() ? inputs.get(node.name()) : apply(node.op().name(), operands));
    }
    return results;
  }

  private static DerivativeStructure apply(String name, List<DerivativeStructure> operands) {
    DerivativeStructure u = operands.get(0);
    DerivativeStructure v = operands.get(Math.min(1, operands.size() - 1));
    return switch (name) {
      case "+", "sum" -> operands.stream().reduce(DerivativeStructure::add).orElseThrow();
      case "*", "prod" -> operands.stream().reduce(DerivativeStructure::multiply).orElseThrow();
      case "-" -> u.subtract(v);
      case "/" -> u.divide(v);
      case "negate" -> u.negate();
      case "square" -> u.multiply(u);
      case "sqrt" -> u.sqrt();
      case "cbrt" -> u.cbrt();
      case "hypot" -> u.multiply(u).add(v.multiply(v)).sqrt();
      case "fma" -> u.multiply(v).add(operands.get(2));
      case "pow" -> u.pow(v);
      case "exp" -> u.exp();
      case "expm1" -> u.expm1();
      case "log" -> u.log();
      case "log10" -> u.log10();
      case "log1p" -> u.log1p();
      case "sin" -> u.sin();
      case "cos" -> u.cos();
      case "tan" -> u.tan();
      case "asin" -> u.asin();
      case "acos" -> u.acos();
      case "atan" -> u.atan();
      case "atan2" -> u.atan2(v);
      case "sinh" -> u.sinh();
      case "cosh" -> u.cosh();
      case "tanh" -> u.tanh();
      case "asinh" -> u.asinh();
      case "acosh" -> u.acosh();
      case "atanh" -> u.atanh();
      default -> throw new IllegalArgumentException(name);
    };
  }
}
