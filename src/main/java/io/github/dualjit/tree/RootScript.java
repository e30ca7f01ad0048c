package io.github.dualjit.tree;

import io.github.dualjit.op.ScriptOps;
import java.util.ArrayList;
import java.util.List;

/** Makes a script of written-out trees that hold roots, which only a routine can solve. */
public final class RootScript {
  private RootScript() {}

  public static boolean holdsRoot(List<Node> trees) {
    Flat flat = Flat.of(Node.anyStructured(trees) ? trees : List.of());
    for (int id = 0; id < flat.size(); id++) {
      if (flat.node(id).isRoot()) {
        return true;
      }
    }
    return false;
  }

  /** No unknown may have the name of an input. */
  public static Script of(List<Node> outputs) {
    Flat flat = Flat.of(outputs);
    FreeIndices unknowns = new FreeIndices(flat);
    List<Statement> statements = new ArrayList<>();
    Node[] rebuilt = new Node[flat.size()];
    for (int id = 0; id < rebuilt.length; id++) {
      Node node = flat.node(id);
      Node[] operands = new Node[node.arity()];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = rebuilt[flat.operand(id, i)];
      }
      boolean isClosed = unknowns.of(id).isEmpty();
      rebuilt[id] =
          node.isInput() && !isClosed ? reference(node.name()) : node.withOperands(operands);
      if (isClosed && node.isStructured()) {
        // Defined once, it is not loaded again with each copy of an equation that uses it.
        Node name = reference("#" + id);
        statements.add(new Statement.Define(Place.NOWHERE, List.of(name), rebuilt[id]));
        rebuilt[id] = name;
      }
    }
    for (int i = 0; i < outputs.size(); i++) {
      statements.add(new Statement.Output(Place.NOWHERE, rebuilt[flat.root(i)]));
    }
    return new Script(statements, false);
  }

  private static Node reference(String name) {
    return Node.named(ScriptOps.REFERENCE, name, Place.NOWHERE);
  }
}
