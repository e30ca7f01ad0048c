package io.github.dualjit.syntax;

import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Flat;
import io.github.dualjit.tree.Interrupts;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes a script of plain text whose long ranges stay loops. */
final class KeptRanges {
  /** With more nodes than this outside its loops, a model compiles better written out. */
  private static final int MOST_OTHER_NODES = 2000;

  /** The text must be read again with all its ranges written out. */
  static final class Irregular extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final List<Statement.Define> definitions = new ArrayList<>();
  private long nodes;
  private boolean dropsTerms;

  /** Takes note of a range. Names that stand only in a range without terms are not variables. */
  void countRange(long nodesWrittenOut, boolean holdsEmptyRange) {
    Interrupts.check();
    nodes += nodesWrittenOut;
    dropsTerms |= holdsEmptyRange;
  }

  /** Returns a reference that no text can spell. */
  Node define(Node value, Place place) {
    if (value.op().equals(ScriptOps.REFERENCE)) {
      return value;
    }
    String name = "#".concat(Integer.toString(definitions.size()));
    Node reference = Node.named(ScriptOps.REFERENCE, name, place);
    definitions.add(new Statement.Define(place, List.of(reference), value));
    return reference;
  }

  /**
   * Ends the text.
   *
   * @param named the definitions of the text
   * @param inputs receives the names that the script uses, other than through its entries
   * @throws Irregular if only the written-out form has the right meaning
   */
  Script script(List<Node> outputs, List<Usage> named, long allNodes, Set<String> inputs) {
    if (dropsTerms || allNodes - nodes > MOST_OTHER_NODES) {
      throw new Irregular();
    }
    List<Statement> statements = new ArrayList<>(definitions);
    List<Node> values = new ArrayList<>();
    for (Statement.Define definition : definitions) {
      values.add(definition.value());
    }
    for (Node output : outputs) {
      statements.add(new Statement.Output(Place.NOWHERE, output));
      values.add(output);
    }
    Set<String> used = new HashSet<>();
    Flat flat = Flat.of(values);
    for (int id = 0; id < flat.size(); id++) {
      Node node = flat.node(id);
      if (node.isInput()) {
        inputs.add(node.name());
      } else if (node.op().equals(ScriptOps.ENTRY) && node.arity() > 1) {
        throw new Irregular();
      } else if (node.isNamed()) {
        used.add(node.name());
      }
    }
    // If each is used by a later one or an output, then outputs reach them all.
    for (Statement.Define definition : definitions) {
      if (!used.contains(definition.targets().get(0).name())) {
        throw new Irregular();
      }
    }
    for (Usage definition : named) {
      if (definition.name.endsWith("]") && used.contains(Names.stem(definition.name))) {
        throw new Irregular();
      }
    }
    return new Script(statements, true);
  }
}
