package io.github.dualjit.compile;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.derive.Derivatives;
import io.github.dualjit.derive.Differentiator;
import io.github.dualjit.derive.FinitenessCheck;
import io.github.dualjit.derive.MagnitudeCheck;
import io.github.dualjit.derive.Matrix;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.LogSumExp;
import io.github.dualjit.graph.Walk;
import io.github.dualjit.interpreter.RowTableWriter;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.Step;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.RowWorkers;
import io.github.dualjit.runtime.StreamWorkers;
import io.github.dualjit.runtime.StripWorkers;
import io.github.dualjit.schedule.Scheduler;
import io.github.dualjit.schedule.Targets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One try at a {@link Compilation}, from the tree to the point where a back end can run it. */
final class GraphCompilation {
  private static final int[] NOTHING = {};

  /** A check with fewer witnesses than this costs next to nothing. */
  private static final int FEWEST_REPLACED = 6;

  private final Settings settings;
  private final Backends backends;
  private final ModelLoader loader;
  private final @Nullable Derivatives derivatives;
  private final Signature signature;
  private final Results results;
  private final int[] checked;
  private final Definition definition;

  /** The limit was passed only after the derivatives were built. */
  static final class LateExcess extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  GraphCompilation(Backends backends, ModelLoader loader, Goal goal, Strategy strategy) {
    this.backends = backends;
    this.loader = loader;
    settings = backends.settings();
    Tuning tuning = backends.tuning();
    int outputs = loader.model().outputs().size();
    Budget budget = new Budget(settings.limits().nodes(), true);
    LogSumExp.Form form = LogSumExp.Form.of(goal.second() == null ? 1 : 2, settings.arithmetic());
    ModelLoader.Loaded loaded = loader.load(settings.arithmetic(), form, budget);
    long work = budget.work();
    int[] roots = loaded.roots(goal, false);
    derivatives = differentiate(settings, strategy, loaded, roots, goal);
    signature = Signature.of(goal, loaded.variables().length, outputs, derivatives);
    try {
      results =
          new Results(
              loaded.builder(),
              loaded.values(),
              roots,
              derivatives,
              tuning,
              !loader.perRow().isEmpty());
      if (settings.isMasked()) {
        results.makeZerosPositive();
      }
      int[] witnesses =
          derivatives == null
              ? NOTHING
              : chooseChecked(results, derivatives, settings, tuning, goal);
      int magnitudes = checkOfMagnitudes(witnesses.length);
      checked = magnitudes == NONE ? witnesses : new int[] {magnitudes};
    } catch (Budget.TooLarge e) {
      throw new LateExcess();
    }
    definition =
        derivatives == null || checked.length == 0
            ? Definition.NEVER_NEEDED
            : new SlowPath(
                backends, loader, signature, work + derivatives.work(), isFiniteRight(derivatives));
  }

  /** A check that is cheaper than one with this many witnesses, or none. */
  private int checkOfMagnitudes(int witnesses) {
    return witnesses < FEWEST_REPLACED
            || settings.isSingle()
            || !isFiniteRight(Objects.requireNonNull(derivatives))
        ? NONE
        : MagnitudeCheck.of(
            results.graph,
            results.roots,
            IntList.joined(results.first, results.second),
            witnesses / 4,
            results.fewestLanes != Scheduler.NO_LOOPS);
  }

  /** Whether the fast path leaves derivatives in the ports that are right if they are finite. */
  private boolean isFiniteRight(Derivatives fast) {
    return !fast.reliesOnValue()
        && fast.guards().length == 0
        && loader.perRow().isEmpty()
        && !backends.tuning().slowPath().isAlways();
  }

  private static @Nullable Derivatives differentiate(
      Settings settings, Strategy strategy, ModelLoader.Loaded loaded, int[] roots, Goal goal) {
    return goal.first() == null
        ? null
        : new Differentiator(
                loaded.builder(), roots, loaded.variables(), goal.first(), goal.second())
            .unmasked(strategy, settings.isMasked());
  }

  private static int[] chooseChecked(
      Results results, Derivatives derivatives, Settings settings, Tuning tuning, Goal goal) {
    if (tuning.slowPath().isAlways()) {
      return new int[] {results.graph.constant(Double.NaN)};
    }
    int[] values = settings.isMasked() && derivatives.reliesOnValue() ? results.roots : NOTHING;
    if (!settings.isMasked()) {
      return FinitenessCheck.choose(results.graph, results.guards, NOTHING, NOTHING, values);
    }
    int[] partials = IntList.joined(results.first, results.second);
    int[] factors = goal.weighted() ? Weights.checkableFactors() : results.factors;
    return FinitenessCheck.choose(results.graph, results.guards, partials, factors, values);
  }

  /** Unless it is made {@code withValues}, the kernel writes only derivatives. */
  Assembler.Assembled kernel(BoundInputs inputs, boolean withValues) {
    try {
      Targets targets = signature.targets(results, derivatives, checked, withValues);
      return new Assembler(backends, results, targets).kernel(signature, inputs, definition);
    } catch (Budget.TooLarge e) {
      throw new LateExcess();
    }
  }

  /** A batch's program, whose results are each output's value and then its partials. */
  RowWorkers rows() {
    try {
      return stripWorkers();
    } catch (Budget.TooLarge e) {
      throw new LateExcess();
    }
  }

  private RowWorkers stripWorkers() {
    int width = 1 + signature.first.columnCount();
    int[] nodes = IntList.filled(signature.outputs * width, results.graph.constant(0));
    for (int output = 0; output < signature.outputs; output++) {
      nodes[output * width] = results.values[output];
      Matrix first = derivatives == null ? null : derivatives.first();
      for (int entry = first == null ? 0 : first.start(output);
          first != null && entry < first.end(output);
          entry++) {
        nodes[output * width + 1 + first.column(entry)] = results.first[entry];
      }
    }
    boolean single = settings.isSingle();
    Graph graph = results.graph;
    int columns = loader.perRow().size();
    int blockRows = RowLoop.blockRows(graph, nodes, single);
    int check = FinitenessCheck.total(graph, checked, single);
    int shared = loader.shared(loader.model().variables()).size();
    if (columns > backends.tuning().mostColumns()) {
      StreamWorkers.Code code = new RowTableWriter(graph, single).write(nodes, check, blockRows);
      return new StreamWorkers(
          code, definition, shared, columns, blockRows, signature.outputs, single);
    }
    StripWorkers.Code code =
        new RowLoop(new Builder(graph, settings.arithmetic()), blockRows, columns)
            .compile(backends, nodes, check);
    return new StripWorkers(code, definition, shared, blockRows, signature.outputs, single);
  }

  Report report(Program program, List<byte[]> classFiles) {
    int loops = 0;
    for (Step step : program.steps()) {
      loops += goesThroughArrays(step) ? 1 : 0;
    }
    return new Report(
        derivatives == null ? Strategy.FORWARD : derivatives.strategy(),
        new Walk(results.graph).from(results.values).operations(),
        results.operations(),
        derivatives == null || !settings.isMasked() ? 0 : derivatives.masks(),
        checked.length,
        loops,
        classFiles,
        "");
  }

  private static boolean goesThroughArrays(Step step) {
    for (Line line : step.lines()) {
      if (line instanceof Line.Loop
          || line instanceof Line.Block
          || line instanceof Line.Copy
          || line instanceof Line.Reduce) {
        return true;
      }
    }
    return false;
  }
}
