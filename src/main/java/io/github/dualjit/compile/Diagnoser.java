package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Models;
import io.github.dualjit.binding.WrittenOut;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Diagnosis;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Traces a NaN, an infinity or a value lost to the range back to its origin. It interprets a model
 * whose outputs are all the subexpressions, so it sees the very numbers that a kernel does.
 */
public final class Diagnoser {
  private final Settings settings;
  private final Compiler compiler;
  private final Binding source;
  private final WrittenOut inputs;
  private final Model model;
  private final double[] x;
  private final double[] parameters;

  private Diagnoser(Settings settings, Binding source, double[] x) {
    this.settings = settings;
    compiler = new Compiler(settings, Tuning.STANDARD, null);
    Binding trees = source.writtenOut(settings.caps());
    this.source = source;
    this.x = x;
    parameters = trees.parameterValues();
    inputs = trees.writeOut(trees.caps());
    model =
        (Model) Models.model(Binding.of(inputs.outputs(), inputs.variables(), inputs.parameters()));
  }

  public static Optional<Diagnosis> diagnose(
      Settings settings, Model model, double[] x, double[] parameters) {
    Compiler compiler = new Compiler(settings.interpreting(), Tuning.STANDARD, null);
    ValueKernel values = compiler.value(model).withParameters(parameters);
    double[] outputs = new double[values.outputCount()];
    values.evaluate(x, outputs);
    Binding binding = ((KernelBase) values).binding();
    Optional<RangeLoss> loss =
        RangeLoss.find(settings.interpreting(), model, x, parameters, outputs);
    if (!binding.isPlain()
        && loss.isEmpty()
        && firstNotFinite(outputs) < 0
        && hasFinitePartials(compiler, binding, x)) {
      return Optional.empty();
    }
    return new Diagnoser(settings.interpreting(), binding.at(x), x).find(loss);
  }

  /** Spares a sound model its writing out: a partial that is not finite spoils its column's sum. */
  private static boolean hasFinitePartials(Compiler compiler, Binding binding, double[] x) {
    double[] ones = new double[binding.outputCount()];
    double[] sums = new double[x.length];
    Arrays.fill(ones, 1);
    ((ProductKernel) compiler.kernel((Model) Models.model(binding), Goal.VECTOR_TIMES_JACOBIAN))
        .evaluate(x, ones, new double[ones.length], sums);
    return firstNotFinite(sums) < 0;
  }

  private Optional<Diagnosis> find(Optional<RangeLoss> loss) {
    double[] outputs = new double[model.outputCount()];
    compiler.value(model).withParameters(parameters).evaluate(x, outputs);
    int output = firstNotFinite(outputs);
    if (output >= 0) {
      Subexpressions parts = partsOf(output);
      Node origin = descend(parts, parts.root(), parts.values(), false);
      Optional<String> cause =
          loss.filter(lost -> lost.output() == output)
              .flatMap(
                  lost -> escaped(parts, origin).map(node -> explain(parts, origin, node, lost)));
      return Optional.of(describe(parts, origin, Optional.empty(), cause));
    }
    if (loss.isPresent()) {
      Subexpressions parts = partsOf(loss.get().output());
      Optional<Node> origin = escaped(parts, parts.root());
      if (origin.isPresent()) {
        String cause = explain(parts, origin.get(), origin.get(), loss.get());
        return Optional.of(describe(parts, origin.get(), Optional.empty(), Optional.of(cause)));
      }
    }
    return findInPartials();
  }

  private Optional<Diagnosis> findInPartials() {
    JacobianKernel jacobian = (JacobianKernel) compiler.kernel(model, Goal.SPARSE_JACOBIAN);
    double[] entries = new double[jacobian.layout().size()];
    jacobian.withParameters(parameters).evaluate(x, new double[model.outputCount()], entries);
    int entry = firstNotFinite(entries);
    if (entry < 0) {
      return Optional.empty();
    }
    int variable = jacobian.layout().column(entry);
    Subexpressions parts = partsOf(jacobian.layout().row(entry));
    Node origin = descend(parts, parts.root(), parts.partialsBy(variable), true);
    // An infinite value can leave the outputs finite, and still spoil a partial.
    return Optional.of(
        Double.isFinite(parts.valueOf(origin))
            ? describe(
                parts, origin, Optional.of(model.variables().get(variable)), Optional.empty())
            : describe(
                parts,
                descend(parts, origin, parts.values(), false),
                Optional.empty(),
                Optional.empty()));
  }

  private static int firstNotFinite(double[] numbers) {
    for (int i = 0; i < numbers.length; i++) {
      if (!Double.isFinite(numbers[i])) {
        return i;
      }
    }
    return -1;
  }

  private Subexpressions partsOf(int output) {
    return new Subexpressions(compiler, inputs, output, x, parameters);
  }

  /** Follows operands whose number is not finite and reaches the node, as far as they go. */
  private static Node descend(
      Subexpressions parts, Node from, double[] followed, boolean arePartials) {
    Node node = from;
    for (int k = 0; k < Subexpressions.arity(node); k++) {
      if (!Double.isFinite(followed[parts.numberOf(node.operand(k))])
          && (!arePartials || Subexpressions.hasSlope(node.op(), k))
          && parts.isChosen(node, k)) {
        node = node.operand(k);
        k = -1;
      }
    }
    return node;
  }

  /**
   * The deepest node that left the range, along nodes that are wrong. There is none where only
   * rounding sets the precisions apart.
   */
  private Optional<Node> escaped(Subexpressions parts, Node from) {
    Compiler wide = new Compiler(settings.widened(), Tuning.STANDARD, null);
    double[] right = parts.evaluate(wide);
    double[] logSizes = parts.evaluate(wide, "abs", "log");
    boolean single = settings.isSingle();
    List<Node> wrong = new ArrayList<>(List.of(from));
    BitSet seen = new BitSet();
    Node found = null;
    for (int i = 0; i < wrong.size(); i++) {
      Node node = wrong.get(i);
      if (RangeLoss.isOutOfRange(logSizes[parts.numberOf(node)], single)) {
        found = node;
        wrong.subList(i + 1, wrong.size()).clear();
      }
      for (int k = 0; k < Subexpressions.arity(node); k++) {
        int number = parts.numberOf(node.operand(k));
        boolean isWrong =
            RangeLoss.isOutOfRange(logSizes[number], single)
                || RangeLoss.differ(parts.values()[number], right[number], single);
        if (isWrong && !seen.get(number) && parts.isChosen(node, k)) {
          seen.set(number);
          wrong.add(node.operand(k));
        }
      }
    }
    return Optional.ofNullable(found);
  }

  private String explain(Subexpressions parts, Node origin, Node escaped, RangeLoss loss) {
    String subject =
        parts.numberOf(origin) == parts.numberOf(escaped)
            ? ""
            : " in " + Origin.name(Trees.wrap(escaped, Expr.class), source.locate(escaped));
    return ("the value is lost to "
            + (Math.abs(parts.valueOf(escaped)) < 1 ? "underflow" : "overflow"))
        + (subject + ", and " + loss.advice());
  }

  private Diagnosis describe(
      Subexpressions parts, Node node, Optional<Variable> variable, Optional<String> loss) {
    return new Origin(
        Trees.wrap(Subexpressions.asNumber(node), Expr.class),
        parts.argumentsOf(node),
        parts.valueOf(node),
        variable,
        source.locate(node),
        loss);
  }
}
