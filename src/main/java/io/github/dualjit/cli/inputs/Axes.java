package io.github.dualjit.cli.inputs;

import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Statement;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the axes of a model's arrays that go in step: they share a size, or the same loops run
 * along them. In doubt it says that they do.
 */
final class Axes {
  private record Axis(String array, int position) {}

  /** What a name stands for: the loops, sizes and index data that decide it. */
  private record Scope(Map<String, Set<Object>> numbers, Map<String, Callee> functions) {
    Scope inner() {
      return new Scope(new HashMap<>(numbers), new HashMap<>(functions));
    }
  }

  private record Callee(Statement.Function function, Scope home) {}

  private final Map<String, Declare> indexArrays = new HashMap<>();
  private final Map<Object, Object> parents = new HashMap<>();
  private final Map<Axis, String> pointers = new LinkedHashMap<>();

  Axes(List<Statement> statements) {
    walk(statements, new Scope(new HashMap<>(), new HashMap<>()));
  }

  /** Whether the rows of one array go with this axis of another. */
  boolean areInStep(String rows, String other, int position) {
    return root(new Axis(rows, 0)).equals(root(new Axis(other, position)));
  }

  /** The index data, if any, that picks out rows of this array by their numbers. */
  Optional<String> pointerInto(String rows) {
    return pointers.entrySet().stream()
        .filter(entry -> areInStep(rows, entry.getKey().array, entry.getKey().position))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private Object root(Object key) {
    Object root = key;
    for (Object up = parents.get(root); up != null; up = parents.get(root)) {
      root = up;
    }
    return root;
  }

  private void join(Object a, Object b) {
    if (!root(a).equals(root(b))) {
      parents.put(root(a), root(b));
    }
  }

  /** Returns what decides the outputs. */
  private Set<Object> walk(List<Statement> body, Scope scope) {
    Set<Object> results = new HashSet<>();
    for (Statement statement : body) {
      if (statement instanceof Declare input) {
        declare(input, scope);
      } else if (statement instanceof Statement.Define define) {
        Set<Object> sources = scan(define.value(), scope);
        for (Node target : define.targets()) {
          if (target.arity() == 0) {
            scope.numbers.put(target.name(), sources);
          } else {
            scan(target, scope);
          }
        }
      } else if (statement instanceof Statement.AddTo add) {
        scan(add.target(), scope);
        scan(add.value(), scope);
      } else if (statement instanceof Statement.For loop) {
        walk(loop.body(), enter(loop.index(), loop.first(), loop.last(), scope));
      } else if (statement instanceof Statement.Function function) {
        scope.functions.put(function.name(), new Callee(function, scope.inner()));
      } else if (statement instanceof Statement.Output output) {
        results.addAll(scan(output.value(), scope));
      }
    }
    return results;
  }

  private void declare(Declare input, Scope scope) {
    for (int i = 0; i < input.dimensions().size(); i++) {
      Axis axis = new Axis(input.name(), i);
      join(axis, input.dimensions().get(i));
      scan(input.dimensions().get(i), scope).forEach(size -> join(axis, size));
    }
    if (input.role() == Role.INDEX && !input.dimensions().isEmpty()) {
      indexArrays.put(input.name(), input);
    } else if (input.role() == Role.INDEX || input.role() == Role.SIZE) {
      scope.numbers.put(input.name(), Set.of(input));
    }
  }

  private Scope enter(String index, Node first, Node last, Scope scope) {
    Set<Object> sources = scan(first, scope);
    sources.addAll(scan(last, scope));
    sources.removeIf(source -> !isIndexArray(source));
    sources.add(new Object());
    Scope inner = scope.inner();
    inner.numbers.put(index, sources);
    return inner;
  }

  private static boolean isIndexArray(Object source) {
    return source instanceof Declare input && !input.dimensions().isEmpty();
  }

  private Set<Object> scan(Node root, Scope scope) {
    Set<Object> sources = new HashSet<>();
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Node> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      if (!seen.add(node)) {
        continue;
      }
      if (node.isName()) {
        sources.addAll(scope.numbers.getOrDefault(node.name(), Set.of()));
      } else if (node.isRange()) {
        Scope inner = enter(node.name(), node.operand(0), node.operand(1), scope);
        scan(node.operand(2), inner).stream().filter(Axes::isIndexArray).forEach(sources::add);
      } else if (node.isRoot()) {
        Scope inner = scope.inner();
        inner.numbers.remove(node.name());
        for (int i = 0; i < node.arity(); i++) {
          sources.addAll(scan(node.operand(i), node.bindsIn(i) ? inner : scope));
        }
      } else if (node.op().equals(ScriptOps.INVOKE)) {
        sources.addAll(call(node, scope));
      } else if (node.isNamed()) {
        for (int i = 0; i < node.arity(); i++) {
          subscript(new Axis(node.name(), i), scan(node.operand(i), scope));
        }
        Optional.ofNullable(indexArrays.get(node.name())).ifPresent(sources::add);
      } else {
        Collections.addAll(pending, node.operands());
      }
    }
    return sources;
  }

  private Set<Object> call(Node call, Scope scope) {
    Callee callee = Objects.requireNonNull(scope.functions.get(call.name()));
    Scope inner = callee.home.inner();
    for (int i = 0; i < call.arity(); i++) {
      inner.numbers.put(callee.function.parameters().get(i), scan(call.operand(i), scope));
    }
    return walk(callee.function.body(), inner);
  }

  private void subscript(Axis axis, Set<Object> sources) {
    Set<Object> loops = new HashSet<>(sources);
    loops.removeIf(Declare.class::isInstance);
    if (!loops.isEmpty()) {
      join(axis, loops);
    }
    for (Object source : sources) {
      // Beside a loop's index, one number is a lag rather than the number of a row.
      if (source instanceof Declare input
          && input.role() == Role.INDEX
          && (loops.isEmpty() || isIndexArray(input))) {
        pointers.merge(axis, input.name(), (a, b) -> Names.compare(a, b) <= 0 ? a : b);
      }
    }
  }
}
