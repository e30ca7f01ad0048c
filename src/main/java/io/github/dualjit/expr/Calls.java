package io.github.dualjit.expr;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Node;
import java.util.Arrays;
import java.util.List;

/** Applies entries of the table of operations to terms. */
final class Calls {
  private Calls() {}

  static Expr call(String name, Term... arguments) {
    return call(Ops.named(name), Arrays.asList(arguments));
  }

  static Expr call(Op op, List<? extends Term> arguments) {
    Node[] operands = new Node[arguments.size()];
    int index = 0;
    for (Term argument : arguments) {
      operands[index++] = argument.node;
    }
    return new Expr(Node.call(op, operands));
  }

  static Expr fold(String name, Expr first, Expr[] more) {
    Expr result = first;
    for (Expr next : more) {
      result = call(name, result, next);
    }
    return result;
  }
}
