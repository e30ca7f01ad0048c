package io.github.dualjit.compile;

import io.github.dualjit.bytecode.Emission;
import io.github.dualjit.derive.Derivatives;
import io.github.dualjit.derive.Differentiator;
import io.github.dualjit.derive.Matrix;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.Parameters;
import io.github.dualjit.runtime.RowProgram;
import io.github.dualjit.schedule.Program;
import io.github.dualjit.schedule.Step;
import io.github.dualjit.schedule.Targets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One model and one goal, taken from the tree to the point where a back end can run it. */
final class Compilation {
  private final Settings settings;
  private final Emission emission;
  private final Source source;
  private final @Nullable Derivatives derivatives;
  private final Signature signature;
  private final Results results;
  private final int[] checked;
  private final Definition definition;

  Compilation(Settings settings, Tuning tuning, Emission emission, Source source, Goal goal) {
    this.settings = settings;
    this.emission = emission;
    this.source = source;
    int outputs = source.model().outputs().size();
    Signature.checkPossible(goal, source.variableCount(), outputs);
    Budget budget = new Budget(settings.limits().nodes(), true);
    Source.Loaded loaded = source.load(settings.arithmetic(), budget, Port.COLUMN);
    long work = budget.work();
    int[] roots = loaded.roots(goal, false);
    derivatives =
        goal.first() == null
            ? null
            : new Differentiator(
                    loaded.builder(), roots, loaded.variables(), goal.first(), goal.second())
                .unmasked(settings.strategy(), settings.isMasked());
    signature = new Signature(goal, loaded.variables().length, outputs, derivatives);
    results =
        new Results(
            loaded.builder(),
            loaded.values(),
            roots,
            derivatives,
            tuning,
            !source.perRow().isEmpty());
    if (settings.isMasked()) {
      results.makeZerosPositive();
    }
    checked =
        tuning.slowPath() == Tuning.SlowPath.ALWAYS && derivatives != null
            ? new int[] {results.graph.constant(Double.NaN)}
            : results.checked(settings.isMasked(), goal);
    definition =
        derivatives == null || checked.length == 0
            ? Definition.NEVER_NEEDED
            : new SlowPath(
                settings, tuning, emission, source, signature, work + derivatives.work());
  }

  Parameters parameters() {
    return new Parameters(source.shared(source.model().parameters()), settings.isSingle());
  }

  Assembler.Assembled kernel() {
    Targets targets = signature.targets(results, derivatives, checked, true);
    return new Assembler(settings, emission, results, targets)
        .kernel(signature, parameters(), definition);
  }

  /** A batch's program, whose outputs are the value and then each partial. */
  RowProgram rows() {
    int[] outputs = IntList.filled(1 + signature.first.size(), results.graph.constant(0));
    outputs[0] = results.values[0];
    if (derivatives != null) {
      Matrix first = derivatives.first();
      for (int entry = 0; entry < first.size(); entry++) {
        outputs[1 + first.column(entry)] = results.first[entry];
      }
    }
    Targets targets =
        new Targets(
            results.values, Graph.NONE, List.of(), checked, outputs, source.perRow().size());
    return new Assembler(settings, emission, results, targets)
        .rows(definition, source.shared(source.model().variables()).size());
  }

  Report report(Program program, List<byte[]> classFiles) {
    int loops = 0;
    for (Step step : program.steps()) {
      loops += step instanceof Step.Straight ? 0 : 1;
    }
    return new Report(
        derivatives == null ? Strategy.FORWARD : derivatives.strategy(),
        new Walk(results.graph).from(results.values).operations(),
        results.operations(),
        derivatives == null || !settings.isMasked() ? 0 : derivatives.masks(),
        checked.length,
        loops,
        classFiles);
  }
}
