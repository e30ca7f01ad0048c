package io.github.dualjit.solver.shared;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Models;
import io.github.dualjit.expr.Model;
import io.github.dualjit.syntax.Reprint;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Statement;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Rearranges a model's inputs or outputs. Its loops and its data stay, wherever they can. */
final class Variants {
  private Variants() {}

  /** Makes an unbound parameter a variable. The other inputs keep their order. */
  static Model withVariable(Model model, String parameter) {
    Binding binding = Models.binding(model);
    if (!binding.isDeclared()) {
      List<String> variables = new ArrayList<>(binding.variableNames());
      List<String> parameters = new ArrayList<>(binding.parameterNames());
      parameters.remove(parameter);
      variables.add(parameter);
      return (Model) Models.model(binding.withInputs(variables, parameters));
    }
    List<Statement> statements = new ArrayList<>(statements(binding));
    statements.replaceAll(
        statement ->
            statement instanceof Declare input && input.name().equals(parameter)
                ? new Declare(input.place(), Role.VAR, parameter, List.of())
                : statement);
    return withStatements(binding, statements);
  }

  /** Makes variables parameters, after those that the model has. */
  static Model withParameters(Model model, List<String> variables) {
    // Text cannot declare part of an array a parameter.
    boolean splitsArray =
        Models.binding(model).isDeclared() && !variables.stream().allMatch(Names::isPlain);
    return (splitsArray ? writtenOut(model, 0, model.outputCount()) : model)
        .parameterize(variables.toArray(String[]::new));
  }

  /** Keeps the first output, and every input. */
  static Model firstOutput(Model model) {
    Binding binding = Models.binding(model);
    if (!binding.isPlain() && binding.code() == null) {
      List<Statement> statements = statements(binding);
      for (int i = 0; i < statements.size() && !isLoopWithOutput(statements.get(i)); i++) {
        if (statements.get(i) instanceof Statement.Output) {
          // Nothing below can change this output, but an input may still be declared there.
          List<Statement> kept = new ArrayList<>(statements.subList(0, i + 1));
          kept.addAll(withoutOutputs(statements.subList(i + 1, statements.size())));
          return withStatements(binding, kept);
        }
      }
    }
    return writtenOut(model, 0, 1);
  }

  /** Keeps a range of the outputs, and every input. */
  static Model writtenOut(Model model, int from, int to) {
    if (Models.binding(model).code() != null) {
      return (Model) Models.model(Models.binding(model).withOutputs(from, to));
    }
    return Model.of(model.outputs().subList(from, to), model.variables(), model.parameters());
  }

  private static boolean isLoopWithOutput(Statement statement) {
    return statement instanceof Statement.For loop
        && loop.body().stream().anyMatch(s -> s instanceof Statement.Output || isLoopWithOutput(s));
  }

  private static List<Statement> withoutOutputs(List<Statement> statements) {
    List<Statement> kept = new ArrayList<>();
    for (Statement statement : statements) {
      if (statement instanceof Statement.For loop) {
        List<Statement> body = withoutOutputs(loop.body());
        if (!body.isEmpty()) {
          kept.add(new Statement.For(loop.place(), loop.index(), loop.first(), loop.last(), body));
        }
      } else if (!(statement instanceof Statement.Output)) {
        kept.add(statement);
      }
    }
    return kept;
  }

  private static List<Statement> statements(Binding binding) {
    return Objects.requireNonNull(binding.script()).statements();
  }

  private static Model withStatements(Binding origin, List<Statement> statements) {
    Binding made =
        origin.isDeclared()
            ? Reprint.model(statements, origin.caps())
            : Reprint.model(
                statements, origin.variableNames(), origin.parameterNames(), origin.caps());
    return (Model) Models.model(made.with(origin.data(), origin.caps()));
  }
}
