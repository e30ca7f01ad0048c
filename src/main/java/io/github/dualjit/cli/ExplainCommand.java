package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.binding.Models;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Subcommand;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.common.TextTable;
import io.github.dualjit.cli.inputs.InputOptions;
import io.github.dualjit.cli.inputs.Inputs;
import io.github.dualjit.compile.Compiler;
import io.github.dualjit.compile.Goal;
import io.github.dualjit.compile.Report;
import io.github.dualjit.compile.Settings;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.tree.Names;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.util.TraceClassVisitor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dualjit explain}. Its output is bounded, however large the model. */
@Command(
    name = "explain",
    description = "Show a formula's derivatives, their cost and their sparsity.",
    footer = "%nExample: dualjit explain 'sqrt(x)*y' --at x=0,y=1")
final class ExplainCommand implements Subcommand {
  private static final int MOST_BYTECODE_LINES = 20_000;
  private static final int MOST_ROUTINE_LINES = 300;

  /** The most that is spent on a Hessian's pattern when nobody asked for it. */
  private static final int NODES_FOR_A_GLANCE = 1_000_000;

  @Mixin FormulaSource formula = new FormulaSource();

  @Option(
      names = "--at",
      paramLabel = "NAME=VALUE,...",
      description = "Also say where a NaN or an infinity arises at this point.")
  List<String> at = new ArrayList<>();

  @Mixin InputOptions inputs = new InputOptions();

  @Option(names = "--hessian", description = "Explain the second derivatives too.")
  boolean hessian;

  @Option(names = "--bytecode", description = "List the generated classes.")
  boolean bytecode;

  @Mixin CompilerOptions compiler = new CompilerOptions();

  @Option(names = "--nan-mode", paramLabel = "NAME", description = "masked (default) or unmasked.")
  NanMode nanMode = NanMode.MASKED;

  @Override
  public int run(Terminal terminal) {
    Jit jit = compiler.jit().with(nanMode);
    Problem problem = at.isEmpty() ? null : new Problem(formula, "--at", at, inputs, terminal);
    Model model =
        problem == null ? Inputs.withoutPoint(formula, inputs, terminal).model : problem.model;
    if (hessian && canCountOutputs(model)) {
      Problem.requireOneOutput(model, "explain --hessian");
    }
    PrintWriter out = terminal.out();
    boolean isStructured = Problem.isStructured(model);
    Report report = isStructured ? explainLoops(jit, model, out) : explainFormulas(jit, model, out);
    if (problem != null) {
      // Loops over much data repay their compilation in one call.
      Jit once = isStructured ? jit : jit.with(Backend.INTERPRETER);
      String finite = "every value and " + (hessian ? "" : "first ") + "derivative is finite";
      out.println();
      out.println(
          "At this point, "
              + Evaluation.of(problem, once, hessian).fault(problem, jit).orElse(finite));
    }
    if (bytecode) {
      printBytecode(report.classFiles(), out);
    }
    return SUCCESS;
  }

  private static boolean canCountOutputs(Model model) {
    return Models.binding(model).hasFixedOutputs() || Models.binding(model).hasShape();
  }

  /** Outputs in a loop count as several, unless the data says otherwise. */
  private boolean hasJacobian(Model model) {
    return !hessian && (!canCountOutputs(model) || model.outputCount() != 1);
  }

  private Report report(Jit jit, Model model, Goal goal) {
    Settings settings =
        new Settings(nanMode, jit.precision(), jit.strategy(), jit.backend(), jit.limits());
    return Compiler.report(settings, model, goal);
  }

  private Report explainLoops(Jit jit, Model model, PrintWriter out) {
    Goal goal = hasJacobian(model) ? Goal.JACOBIAN : hessian ? Goal.HESSIAN : Goal.GRADIENT;
    Report report = report(jit, model, goal);
    StructureListing.printDeclarations(model, out);
    StructureListing.printDerivatives(model, hessian, out);
    printCounts(model, report, out);
    if (!report.routine().isEmpty()) {
      out.println();
      out.println("The compiled loops, in which each body is counted once above:");
      Excerpts.printIndented(report.routine(), MOST_ROUTINE_LINES, out);
    }
    return report;
  }

  private Report explainFormulas(Jit jit, Model model, PrintWriter out) {
    boolean several = hasJacobian(model);
    Goal goal = several ? Goal.SPARSE_JACOBIAN : hessian ? Goal.SPARSE_HESSIAN : Goal.GRADIENT;
    Report report = report(jit, model, goal);
    Jit interpreter = jit.with(Backend.INTERPRETER);
    Sparsity first = interpreter.sparseJacobian(model).layout();
    Sparsity second = several ? null : hessianPattern(interpreter, model, report);
    DerivativeListing.print(model, first, hessian ? second : null, out);
    out.println();
    printCounts(model, report, out);
    if (!model.variables().isEmpty()) {
      printPatterns(model, first, second, out);
    }
    return report;
  }

  private @Nullable Sparsity hessianPattern(Jit jit, Model model, Report report) {
    if (hessian) {
      return jit.sparseHessian(model).layout();
    }
    if (report.operations() > NODES_FOR_A_GLANCE / 2) {
      return null;
    }
    try {
      return jit.with(jit.limits().withNodes(NODES_FOR_A_GLANCE)).sparseHessian(model).layout();
    } catch (IllegalArgumentException pastTheLimit) {
      return null;
    }
  }

  private void printCounts(Model model, Report report, PrintWriter out) {
    TextTable table = TextTable.leftAligned();
    if (Models.binding(model).hasShape()) {
      table.row("variables", listed(model.variables()));
    }
    if (!Models.binding(model).isDeclared() && !model.parameters().isEmpty()) {
      table.row("parameters", listed(model.parameters()));
    }
    String reason =
        compiler.strategy == Strategy.AUTO && !Problem.isStructured(model)
            ? ", chosen by operation count"
            : "";
    table.row("strategy", CompilerOptions.word(report.strategy()) + reason);
    String derivatives =
        hasJacobian(model) ? "Jacobian" : hessian ? "gradient and Hessian" : "gradient";
    table.row(
        "operations",
        Digits.grouped(report.valueOperations())
            + " for the value, "
            + Digits.grouped(report.operations())
            + " with the "
            + derivatives);
    table.row(
        "masks",
        Digits.grouped(report.masks())
            + (report.masks() > 0 && report.checks() > 0
                ? ", run only when a result is not finite"
                : ""));
    table.row("checks", Digits.grouped(report.checks()));
    table.row("loops", Digits.grouped(report.loops()));
    long bytes = report.classFiles().stream().mapToLong(file -> file.length).sum();
    table.row("classes", report.classFiles().size() + ", of " + Digits.count(bytes, "byte"));
    table.print(out);
  }

  private static String listed(List<?> inputs) {
    String some = Names.list(inputs);
    return some.contains("...") ? some + " (" + Digits.grouped(inputs.size()) + " in all)" : some;
  }

  private static void printPatterns(
      Model model, Sparsity first, @Nullable Sparsity second, PrintWriter out) {
    boolean several = model.outputCount() > 1;
    out.println();
    new SparsityPicture(first, false)
        .print(several ? "Jacobian" : "Gradient", row -> Labels.output(model, row), out);
    if (second != null) {
      out.println();
      new SparsityPicture(second, true).print("Hessian", row -> Labels.variable(model, row), out);
    } else if (!several) {
      out.println();
      out.println("The Hessian is large; --hessian works out its sparsity.");
    }
  }

  private static void printBytecode(List<byte[]> classFiles, PrintWriter out) {
    int printed = 0;
    for (byte[] classFile : classFiles) {
      StringWriter listing = new StringWriter();
      new ClassReader(classFile)
          .accept(new TraceClassVisitor(new PrintWriter(listing)), ClassReader.SKIP_FRAMES);
      out.println();
      for (String line : listing.toString().lines().toList()) {
        if (printed++ == MOST_BYTECODE_LINES) {
          out.println("... cut after " + Digits.count(MOST_BYTECODE_LINES, "line"));
          return;
        }
        out.println(line);
      }
    }
  }
}
