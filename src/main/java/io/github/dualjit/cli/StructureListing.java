package io.github.dualjit.cli;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.DataArray;
import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.binding.Models;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.TextTable;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.syntax.Reprint;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.ScriptPrinter;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import io.github.dualjit.tree.Trees;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints a structured model's declarations, and its derivatives as text with the same loops. */
final class StructureListing {
  private static final int MOST_DECLARATIONS = 60;
  private static final int MOST_VARIABLES = 6;
  private static final int MOST_VARIABLES_TWICE = 3;
  private static final int MOST_LINES = 60;

  private StructureListing() {}

  static void printDeclarations(Model model, PrintWriter out) {
    Binding binding = Models.binding(model);
    if (!binding.isDeclared()) {
      return;
    }
    Map<String, Object> data = binding.data();
    TextTable table = TextTable.leftAligned();
    for (Declare input :
        binding.declarations().values().stream().limit(MOST_DECLARATIONS).toList()) {
      table.row(CompilerOptions.word(input.role()), spell(input), state(model, input, data));
    }
    table.print(out);
    Excerpts.printOmission(
        binding.declarations().size() - MOST_DECLARATIONS, "more declaration", out);
    out.println();
  }

  private static String spell(Declare input) {
    List<String> dimensions =
        input.dimensions().stream().map(node -> Trees.wrap(node, Expr.class).toString()).toList();
    return Names.shorten(input.name() + (dimensions.isEmpty() ? "" : dimensions));
  }

  private static String state(Model model, Declare input, Map<String, Object> data) {
    Object value = data.get(input.name());
    if (value instanceof Number number) {
      return Digits.of(number.doubleValue());
    }
    if (value == null && input.role() != Role.VAR) {
      return "not given";
    }
    if (input.dimensions().isEmpty() || (value == null && !Models.binding(model).hasShape())) {
      return "";
    }
    int[] dimensions = model.dimensionsOf(input.name());
    return DataArray.describe(dimensions)
        + (DataArray.entries(dimensions) == 1 ? " entry" : " entries");
  }

  /** An array's entries all have the same text but for a subscript, so its first stands for it. */
  static void printDerivatives(Model bound, boolean withSecond, PrintWriter out) {
    // Each derivative would check all the data again.
    Binding binding = Models.binding(bound).withoutData();
    Model model = (Model) Models.model(binding);
    List<String> variables = representatives(binding);
    if (variables.isEmpty()) {
      out.println("There is no variable to differentiate by.");
      out.println();
    }
    List<Model> firsts = new ArrayList<>();
    for (String name : variables.subList(0, Math.min(variables.size(), MOST_VARIABLES))) {
      firsts.add(print("Derivative by " + name, model, name, out));
    }
    printOmission(variables.size() - MOST_VARIABLES, "more derivative", out);
    if (!withSecond) {
      return;
    }
    int shown = Math.min(variables.size(), MOST_VARIABLES_TWICE);
    for (int row = 0; row < shown; row++) {
      for (int column = 0; column <= row; column++) {
        String title = "Second derivative by " + variables.get(column) + " and ";
        print(title + variables.get(row), firsts.get(column), variables.get(row), out);
      }
    }
    printOmission(pairs(variables.size()) - pairs(shown), "more second derivative", out);
  }

  private static long pairs(long count) {
    return count * (count + 1) / 2;
  }

  private static void printOmission(long count, String noun, PrintWriter out) {
    if (count > 0) {
      Excerpts.printOmission(count, noun, out);
      out.println();
    }
  }

  private static List<String> representatives(Binding binding) {
    Map<String, String> firstEntries = new LinkedHashMap<>();
    if (!binding.isDeclared()) {
      binding.variableNames().forEach(name -> firstEntries.putIfAbsent(Names.stem(name), name));
    }
    for (Declare input : binding.declarations().values()) {
      String first = Names.entry(input.name(), new int[input.dimensions().size()]);
      if (input.role() == Role.VAR && binding.hasReal(first)) {
        firstEntries.put(input.name(), first);
      }
    }
    return List.copyOf(firstEntries.values());
  }

  private static Model print(String title, Model model, String variable, PrintWriter out) {
    Model derivative = model.derivative(Functions.variable(variable));
    out.println(title + ":");
    Excerpts.printIndented(textOf(Models.binding(derivative)), MOST_LINES, out);
    out.println();
    return derivative;
  }

  /** A derivative that has lost all structure is kept as trees, without its text. */
  private static String textOf(Binding model) {
    ModelSource source = model.source();
    return source != null
        ? source.text()
        : ScriptPrinter.print(Reprint.outputs(model.writeOut(model.caps()).outputs()));
  }
}
