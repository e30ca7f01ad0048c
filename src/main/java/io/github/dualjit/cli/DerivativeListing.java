package io.github.dualjit.cli;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.tree.Flat;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.ScriptPrinter;
import io.github.dualjit.tree.Trees;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Prints the derivatives that are not structurally zero as formulas, after the parts they share.
 */
final class DerivativeListing {
  private static final int MOST_LINES = 60;

  /** Each derivative walks its whole output, so a huge model gets only its first few. */
  private static final int MOST_NODES_WALKED = 1_000_000;

  private final Model model;
  private final List<String> labels = new ArrayList<>();
  private final List<Node> formulas = new ArrayList<>();
  private long nodesWalked;

  private DerivativeListing(Model model) {
    this.model = model;
  }

  static void print(Model model, Sparsity first, @Nullable Sparsity second, PrintWriter out) {
    DerivativeListing listing = new DerivativeListing(model);
    for (int entry = 0; entry < first.size() && listing.hasRoom(); entry++) {
      Expr derivative =
          listing.derivative(model.outputs().get(first.row(entry)), first.column(entry));
      listing.add(Labels.first(model, first.row(entry), first.column(entry)), derivative);
    }
    for (int entry = 0; second != null && entry < second.size() && listing.hasRoom(); entry++) {
      Expr slope = listing.derivative(model.outputs().get(0), second.column(entry));
      listing.add(
          Labels.second(model, 0, second.row(entry), second.column(entry)),
          listing.derivative(slope, second.row(entry)));
    }
    if (listing.formulas.isEmpty()) {
      out.println("Every derivative is structurally zero.");
    } else {
      listing.printFormulas(out);
      Excerpts.printOmission(
          (long) first.size() + (second == null ? 0 : second.size()) - listing.formulas.size(),
          "more derivative",
          out);
    }
  }

  private boolean hasRoom() {
    return formulas.size() < MOST_LINES && nodesWalked < MOST_NODES_WALKED;
  }

  private Expr derivative(Expr of, int variable) {
    nodesWalked += Flat.of(List.of(Trees.node(of))).size();
    return of.derivative(model.variables().get(variable));
  }

  private void add(String label, Expr formula) {
    labels.add(label);
    formulas.add(Trees.node(formula));
  }

  private void printFormulas(PrintWriter out) {
    Set<String> inputs = new HashSet<>(Problem.names(model.variables()));
    inputs.addAll(Problem.names(model.parameters()));
    String[] statements = ScriptPrinter.print(formulas, inputs).split("; ", -1);
    int definitions = statements.length - formulas.size();
    for (int i = 0; i < Math.min(definitions, MOST_LINES); i++) {
      out.println(Excerpts.cut(statements[i]));
    }
    Excerpts.printOmission(definitions - MOST_LINES, "more definition", out);
    for (int i = 0; i < formulas.size(); i++) {
      out.println(Excerpts.cut(labels.get(i) + " = " + statements[definitions + i]));
    }
  }
}
