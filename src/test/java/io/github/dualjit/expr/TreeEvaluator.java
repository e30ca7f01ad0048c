package io.github.dualjit.expr;

import io.github.dualjit.tree.Flat;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Trees;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Evaluates and measures trees without the compiler. */
public final class TreeEvaluator {
  private TreeEvaluator() {}

  public static double evaluate(Expr expression, Map<String, Double> point) {
    Flat flat = Flat.of(List.of(Trees.node(expression)));
    double[] values = new double[flat.size()];
    for (int id = 0; id < values.length; id++) {
      Node node = flat.node(id);
      double[] arguments = new double[node.arity()];
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = values[flat.operand(id, i)];
      }
      if (node.arity() > 0) {
        values[id] = node.op().evaluate(arguments);
      } else {
        values[id] = node.isInput() ? point.get(node.name()) : node.value();
      }
    }
    return values[flat.root(0)];
  }

  public static double at(Expr expression, double x) {
    return evaluate(expression, Map.of("x", x));
  }

  public static int distinctNodes(Expr expression) {
    return Flat.of(List.of(Trees.node(expression))).size();
  }

  /** Runs the work on a thread with a 256 KB stack. */
  public static <T> T onSmallStack(Callable<T> work) throws Exception {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(null, task, "small stack", 256 * 1024).start();
    return task.get();
  }
}
