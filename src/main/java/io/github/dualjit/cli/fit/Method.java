package io.github.dualjit.cli.fit;

import io.github.dualjit.solver.Loss;
import io.github.dualjit.solver.Solver;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for how a fit is solved and judged. */
final class Method {
  @Option(
      names = "--loss",
      paramLabel = "KIND",
      description = "Resist outliers with huber, soft_l1 or cauchy. Default: linear.")
  private Loss loss = Loss.LINEAR;

  @Option(
      names = "--loss-scale",
      paramLabel = "SIZE",
      description = "The residual from which --loss sets in. Default: 1.")
  private @Nullable Double lossScale;

  @Option(
      names = "--confidence",
      paramLabel = "LEVEL",
      description = "The level of the intervals. Default: ${DEFAULT-VALUE}.")
  private double confidence = 0.95;

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description = "Give up after this many steps. Default: 5000.")
  private @Nullable Integer mostIterations;

  void check() {
    if (mostIterations != null && mostIterations < 1) {
      throw new IllegalArgumentException(
          "--max-iterations: expected 1 or more, but got " + mostIterations);
    }
    if (lossScale != null && !(lossScale > 0 && Double.isFinite(lossScale))) {
      throw new IllegalArgumentException(
          "--loss-scale: expected a finite number above 0, but got " + lossScale);
    }
    if (!(confidence > 0 && confidence < 1)) {
      throw new IllegalArgumentException(
          "--confidence: expected a level between 0 and 1, such as 0.95, but got " + confidence);
    }
  }

  Solver apply(Solver solver) {
    return solver.withLoss(loss, lossScale == null ? 1 : lossScale);
  }

  boolean isRobust() {
    return loss != Loss.LINEAR;
  }

  String lossName() {
    return loss.name().toLowerCase(Locale.ROOT);
  }

  double confidence() {
    return confidence;
  }

  boolean limitsIterations() {
    return mostIterations != null;
  }

  int mostIterations(int standard) {
    return mostIterations == null ? standard : mostIterations;
  }
}
