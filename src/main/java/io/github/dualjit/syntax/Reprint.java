package io.github.dualjit.syntax;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.UserOps;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Derivative;
import io.github.dualjit.tree.Flat;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.ScriptDerivative;
import io.github.dualjit.tree.ScriptParts;
import io.github.dualjit.tree.ScriptPrinter;
import io.github.dualjit.tree.Statement;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Makes a model of statements by printing and reading them, so that one validator serves all. */
public final class Reprint {
  private Reprint() {}

  /**
   * Makes the model whose free names, if it declares none, are variables in natural order.
   *
   * @throws IllegalArgumentException with the printed line, if the statements are not sound
   */
  public static Binding model(List<Statement> statements, Caps caps) {
    Flat flat = Flat.of(new ScriptParts(statements).trees());
    // These would be read as constants, or refused, if they were not given.
    List<String> known = new ArrayList<>();
    for (int id = 0; id < flat.size(); id++) {
      Node node = flat.node(id);
      if (node.isInput() && (Scope.constant(node.name()) != null || node.name().contains(","))) {
        known.add(node.name());
      }
    }
    Binding model = read(statements, flat, known, List.of(), false, caps);
    if (known.isEmpty() || model.isDeclared()) {
      return model;
    }
    // Given names come first, so all must be given to keep the natural order.
    Set<String> sorted = new TreeSet<>(Names::compare);
    sorted.addAll(model.variableNames());
    sorted.addAll(known);
    return read(statements, flat, List.copyOf(sorted), List.of(), false, caps);
  }

  /** The same, for statements without declarations whose inputs are these. */
  public static Binding model(
      List<Statement> statements, List<String> variables, List<String> parameters, Caps caps) {
    Flat flat = Flat.of(new ScriptParts(statements).trees());
    return read(statements, flat, variables, parameters, true, caps);
  }

  private static Binding read(
      List<Statement> statements,
      Flat flat,
      List<String> variables,
      List<String> parameters,
      boolean isClosed,
      Caps caps) {
    String text = ScriptPrinter.print(statements);
    Caps roomy =
        new Caps(
            Math.max(caps.textLength(), text.length()),
            Math.max(caps.nesting(), Caps.STANDARD.nesting()),
            caps.rangeTerms(),
            caps.nodes(),
            caps.steps(),
            caps.memory(),
            caps.iterations(),
            caps.tape());
    try {
      return ModelText.read(
          new ModelSource(text, variables, parameters, isClosed, userFunctions(flat), roomy), null);
    } catch (SyntaxError e) {
      throw new IllegalArgumentException("in the model's text, " + e.getMessage(), e);
    }
  }

  private static Map<String, Op> userFunctions(Flat flat) {
    Map<String, Op> functions = new HashMap<>();
    for (int id = 0; id < flat.size(); id++) {
      Op op = flat.node(id).op();
      Op earlier = op.key() instanceof UserOps.Key ? functions.put(op.name(), op) : null;
      if (earlier != null && !earlier.equals(op)) {
        throw new IllegalArgumentException(
            "a structured model cannot have two functions named " + Names.quote(op.name()));
      }
    }
    return functions;
  }

  /** A model with declarations, in which these variables follow its scalar parameters. */
  public static Binding parameterize(Binding model, List<String> names) {
    Set<String> moved = new LinkedHashSet<>(model.parameterNames());
    for (String name : names) {
      requireScalarVariable(model, name);
      if (!moved.add(name)) {
        throw new IllegalArgumentException(
            Names.quote(name) + " is made a parameter twice: expected a variable");
      }
    }
    List<Statement> statements = new ArrayList<>();
    for (String name : moved) {
      Declare input = Objects.requireNonNull(model.declarations().get(name));
      statements.add(new Declare(input.place(), Role.PARAM, name, List.of()));
    }
    for (Statement statement : Objects.requireNonNull(model.script()).statements()) {
      if (!(statement instanceof Declare input && moved.contains(input.name()))) {
        statements.add(statement);
      }
    }
    return withDataOf(model, model(statements, model.caps()));
  }

  /** A bare expression for each tree. */
  public static List<Statement> outputs(List<Node> trees) {
    List<Statement> statements = new ArrayList<>();
    for (Node tree : trees) {
      statements.add(new Statement.Output(Place.NOWHERE, tree));
    }
    return statements;
  }

  /** The model of the outputs' derivatives by one of its real inputs, with the same inputs. */
  public static Binding derivative(Binding model, String name) {
    Caps caps = model.caps();
    if (model.isPlain() || model.code() != null) {
      List<Node> partials = Derivative.of(model.writeOut(caps).outputs(), name);
      return withDataOf(model, Binding.of(partials, model.variableNames(), model.parameterNames()));
    }
    List<Statement> statements = ScriptDerivative.of(Objects.requireNonNull(model.script()), name);
    return withDataOf(
        model,
        model.isDeclared()
            ? model(statements, caps)
            : model(statements, model.variableNames(), model.parameterNames(), caps));
  }

  /** Binds to a new model all that is bound to the one that it was made from. */
  private static Binding withDataOf(Binding origin, Binding made) {
    return origin.data().isEmpty() ? made : made.with(origin.data(), origin.caps());
  }

  private static void requireScalarVariable(Binding model, String name) {
    Declare input = model.declarations().get(Names.stem(name));
    if (input == null || (input.role() != Role.VAR && !model.parameterNames().contains(name))) {
      List<String> variables = new ArrayList<>();
      for (Declare other : model.declarations().values()) {
        if (other.role() == Role.VAR) {
          variables.add(other.name());
        }
      }
      throw new IllegalArgumentException(
          (Names.quote(name) + " is not a variable" + Names.suggestion(name, variables))
              + ("; variables: " + Names.list(variables)));
    }
    if (!input.dimensions().isEmpty() || !input.name().equals(name)) {
      throw new IllegalArgumentException(
          Names.quote(name) + " is not a variable declared as one number; declare it with param");
    }
  }
}
