package io.github.dualjit.tree;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.op.UserOps;
import io.github.dualjit.tree.Statement.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes trees and statements as text that parses back to the same meaning. */
public final class ScriptPrinter {
  private final StringBuilder text = new StringBuilder();
  private final Set<String> hidden = new HashSet<>();
  private final Set<String> wholeNames = new HashSet<>();
  private final Set<String> usersNames = new HashSet<>();
  private final Printer printer = new Printer(text, hidden, usersNames);
  private final FreshNames names;
  private final SharedSubtrees shared;
  private final boolean onOneLine;
  private boolean afterExpression;
  private int indent;

  private ScriptPrinter(Set<String> reserved, boolean isPlain, boolean onOneLine) {
    names = new FreshNames(reserved);
    shared = new SharedSubtrees(names, wholeNames, isPlain);
    this.onOneLine = onOneLine;
  }

  /** One line with a statement for each root, after definitions that avoid the reserved names. */
  public static String print(List<Node> roots, Set<String> reserved) {
    ScriptPrinter printer = new ScriptPrinter(reserved, !Node.anyStructured(roots), true);
    Flat flat = Flat.of(roots);
    printer.names.avoid(flat);
    printer.survey(flat);
    List<Statement> statements = new ArrayList<>();
    printer.addOutputs(flat, roots.size(), statements);
    printer.write(statements);
    return printer.text.toString();
  }

  /** A line for each statement. A name in them may be an input, whatever it means. */
  public static String print(List<Statement> statements) {
    ScriptPrinter printer = new ScriptPrinter(Set.of(), false, false);
    ScriptParts parts = new ScriptParts(statements);
    printer.names.avoid(parts);
    printer.survey(Flat.of(parts.trees()));
    for (Statement statement : parts.statements()) {
      printer.survey(statement);
    }
    printer.write(printer.hoist(statements));
    return printer.text.toString();
  }

  private void survey(Flat flat) {
    for (int id = 0; id < flat.size(); id++) {
      Node node = flat.node(id);
      Op op = node.op();
      if (node.isRange()) {
        wholeNames.add(node.name());
      } else if (op.key() instanceof UserOps.Key && ScriptOps.isBuiltIn(op.name())) {
        // A user's logsumexp has always been printed with the prefix.
        (op.name().equals(ScriptOps.LOGSUMEXP.name()) ? hidden : usersNames).add(op.name());
      }
    }
  }

  private void survey(Statement statement) {
    if (statement instanceof Statement.Declare declare) {
      if (declare.role() == Role.INDEX || declare.role() == Role.SIZE) {
        wholeNames.add(declare.name());
      }
      Flat dimensions = Flat.of(declare.dimensions());
      for (int id = 0; id < dimensions.size(); id++) {
        if (dimensions.node(id).isInput()) {
          wholeNames.add(dimensions.node(id).name());
        }
      }
    } else if (statement instanceof Statement.Define define) {
      for (Node target : define.targets()) {
        if (target.arity() == 0) {
          wholeNames.add(target.name());
        }
      }
    } else if (statement instanceof Statement.For loop) {
      wholeNames.add(loop.index());
    } else if (statement instanceof Statement.Function function) {
      hidden.add(function.name());
      wholeNames.add(function.name());
      wholeNames.addAll(function.parameters());
    }
  }

  private List<Statement> hoist(List<Statement> body) {
    List<Statement> into = new ArrayList<>();
    List<Node> outputs = new ArrayList<>();
    for (Statement statement : body) {
      if (statement instanceof Statement.Output output) {
        outputs.add(output.value());
      } else {
        addOutputs(Flat.of(outputs), outputs.size(), into);
        outputs.clear();
        into.add(hoist(statement, into));
      }
    }
    addOutputs(Flat.of(outputs), outputs.size(), into);
    return into;
  }

  // Neighbouring outputs share their definitions.
  private void addOutputs(Flat outputs, int count, List<Statement> into) {
    for (Node output : shared.apply(outputs, count, into)) {
      into.add(new Statement.Output(Place.NOWHERE, output));
    }
  }

  private Statement hoist(Statement statement, List<Statement> before) {
    Place place = statement.place();
    if (statement instanceof Statement.Define define) {
      List<Node> targets = new ArrayList<>();
      for (Node target : define.targets()) {
        targets.add(hoist(target, before));
      }
      return new Statement.Define(place, targets, hoist(define.value(), before));
    } else if (statement instanceof Statement.AddTo add) {
      return new Statement.AddTo(place, hoist(add.target(), before), hoist(add.value(), before));
    } else if (statement instanceof Statement.For loop) {
      Node first = hoist(loop.first(), before);
      Node last = hoist(loop.last(), before);
      return new Statement.For(place, loop.index(), first, last, hoist(loop.body()));
    } else if (statement instanceof Statement.Function f) {
      return new Statement.Function(place, f.name(), f.parameters(), hoist(f.body()));
    }
    return statement;
  }

  private Node hoist(Node value, List<Statement> before) {
    return shared.apply(Flat.of(List.of(value)), 1, before).get(0);
  }

  private void write(List<Statement> body) {
    for (Statement statement : body) {
      if (statement instanceof Statement.Declare declare) {
        writeDeclaration(declare);
      } else if (statement instanceof Statement.Define define) {
        beginLine();
        writeList(define.targets());
        writeValue(" = ", define.value());
      } else if (statement instanceof Statement.AddTo add) {
        beginLine();
        printer.write(add.target());
        writeValue(" += ", add.value());
      } else if (statement instanceof Statement.For loop) {
        beginLine().append("for ").append(loop.index()).append(" = ");
        printer.write(loop.first());
        text.append("..");
        printer.write(loop.last());
        writeBlock(loop.body());
      } else if (statement instanceof Statement.Function function) {
        writeFunction(function);
      } else if (statement instanceof Statement.Output output) {
        writeOutput(output.value());
      }
    }
  }

  private void writeDeclaration(Statement.Declare declare) {
    if (declare.role() != Role.SIZE) {
      beginLine().append(declare.role().name().toLowerCase(Locale.ROOT));
      text.append(' ').append(declare.name());
      if (!declare.dimensions().isEmpty()) {
        text.append('[');
        writeList(declare.dimensions());
        text.append(']');
      }
    }
  }

  private void writeFunction(Statement.Function function) {
    String header = function.name() + "(" + String.join(", ", function.parameters()) + ")";
    if (function.body().size() == 1 && function.body().get(0) instanceof Statement.Output only) {
      beginLine().append(header);
      writeValue(" = ", only.value());
    } else {
      beginLine().append("function ").append(header);
      writeBlock(function.body());
    }
  }

  private void writeOutput(Node value) {
    int above = afterExpression && !onOneLine ? text.length() : -1;
    int start = beginLine().length();
    boolean endsBlock = indent > 0 && value.arity() == 0 && Printer.inline(value).equals("end");
    writeValue(endsBlock ? "(" : "", value);
    text.append(endsBlock ? ")" : "");
    if (above >= 0 && text.charAt(start) == '-') {
      text.insert(above, ';');
    }
  }

  private void writeValue(String lead, Node value) {
    text.append(lead);
    printer.write(value);
    afterExpression = true;
  }

  private void writeList(List<Node> items) {
    for (int i = 0; i < items.size(); i++) {
      text.append(i == 0 ? "" : ", ");
      printer.write(items.get(i));
    }
  }

  private void writeBlock(List<Statement> body) {
    indent++;
    write(body);
    indent--;
    beginLine().append("end");
  }

  private StringBuilder beginLine() {
    afterExpression = false;
    return text.isEmpty() ? text : text.append(onOneLine ? "; " : "\n" + "  ".repeat(indent));
  }
}
