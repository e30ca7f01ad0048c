package io.github.dualjit.routine;

import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Statement;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Works out how many nodes a function inlines to, without inlining it. Calls that one body spells
 * alike count once. It cannot see calls whose arguments only turn out to be the same.
 */
final class InlinedSizes {
  /** Far above any limit, and safe to add to itself. */
  private static final long MOST = 1L << 60;

  private final IdentityHashMap<Statement.Function, Long> sizes = new IdentityHashMap<>();

  /** Calls more than {@code depth} deep count for nothing. */
  long of(Scope.Closure closure, int depth) {
    Long size = sizes.get(closure.function());
    if (size == null) {
      size = depth == 0 ? 0 : new Body(depth - 1).of(closure.function().body(), closure.scope());
      sizes.put(closure.function(), size);
    }
    return size;
  }

  /** The count for one function. */
  private final class Body {
    private final Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Node> calls = new HashSet<>();
    private final int depth;
    private long size;

    Body(int depth) {
      this.depth = depth;
    }

    long of(List<Statement> statements, Scope outer) {
      Scope scope = new Scope(outer);
      for (Statement statement : statements) {
        if (statement instanceof Statement.Function function) {
          scope.define(function);
        } else if (statement instanceof Statement.For loop) {
          of(loop.body(), scope);
        } else if (statement instanceof Statement.Define define) {
          add(define.value(), scope);
        } else if (statement instanceof Statement.AddTo addition) {
          add(addition.value(), scope);
        } else if (statement instanceof Statement.Output output) {
          add(output.value(), scope);
        }
      }
      return size;
    }

    private void add(Node root, Scope scope) {
      Deque<Node> stack = new ArrayDeque<>(List.of(root));
      while (!stack.isEmpty()) {
        Node tree = stack.pop();
        if (!seen.add(tree)) {
          continue;
        }
        boolean isNewCall = tree.isNamed() && tree.op().equals(ScriptOps.INVOKE) && calls.add(tree);
        long inlined = isNewCall ? InlinedSizes.this.of(scope.function(tree.name()), depth) : 0;
        size = Math.min(MOST, size + 1 + inlined);
        for (int i = 0; i < tree.arity(); i++) {
          stack.push(tree.operand(i));
        }
      }
    }
  }
}
