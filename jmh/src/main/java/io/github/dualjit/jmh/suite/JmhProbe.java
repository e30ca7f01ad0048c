package io.github.dualjit.jmh.suite;

import io.github.dualjit.jmh.fork.CallBenchmark;
import io.github.dualjit.jmh.result.Configuration;
import io.github.dualjit.jmh.result.Estimate;
import io.github.dualjit.jmh.result.Metric;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One JMH fork, whose result is the median of its measured iterations. */
record JmhProbe(Jvm jvm, int warmUpMillis, int iterationMillis, List<String> flags)
    implements Probe {
  /** JMH's own bookkeeping allocates less than this in an iteration. */
  private static final int HARNESS_BYTES = 16_384;

  private static final int ITERATIONS = 3;

  /** These follow the fork's own warm-up. C2 compiles JMH's loop again after it first exits. */
  private static final int WARM_UP_ITERATIONS = 3;

  private static final int WARM_UP_ITERATION_MILLIS = 25;

  static JmhProbe steady(Jvm jvm, int warmUpMillis, int iterationMillis, String... flags) {
    return new JmhProbe(jvm, warmUpMillis, iterationMillis, List.of(flags));
  }

  static JmhProbe singleCall(String... flags) {
    return new JmhProbe(Jvm.current(), 0, 0, List.of(flags));
  }

  private boolean isSingleCall() {
    return iterationMillis == 0;
  }

  @Override
  public double seconds() {
    return isSingleCall() ? 3 : 0.6 + (warmUpMillis + ITERATIONS * iterationMillis) / 1000.0;
  }

  @Override
  public Map<String, Double> measure(Configuration configuration, boolean firstRound)
      throws RunnerException {
    boolean countBytes = firstRound && !isSingleCall();
    ChainedOptionsBuilder options = options(configuration);
    RunResult run =
        new Runner((countBytes ? options.addProfiler(GCProfiler.class) : options).build())
            .runSingle();
    Collection<IterationResult> measured = run.getAggregatedResult().getIterationResults();
    Map<String, Double> numbers = new LinkedHashMap<>();
    numbers.put(Metric.TIME, median(measured, one -> one.getPrimaryResult().getScore()));
    numbers.put(Metric.COLD_COMPILE, median(measured, one -> secondary(one, "prepareMillis")));
    if (countBytes) {
      numbers.put(Metric.BYTES, median(measured, JmhProbe::bytesPerCall));
    }
    return numbers;
  }

  private ChainedOptionsBuilder options(Configuration configuration) {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(CallBenchmark.class.getName())
            .param("workload", configuration.workload())
            .param("contestant", configuration.contestant().id())
            .param("warmUpMillis", String.valueOf(warmUpMillis))
            .mode(isSingleCall() ? Mode.SingleShotTime : Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(1)
            .jvmArgs(flags.toArray(String[]::new))
            .warmupIterations(isSingleCall() ? 0 : WARM_UP_ITERATIONS)
            .warmupTime(TimeValue.milliseconds(WARM_UP_ITERATION_MILLIS))
            .measurementIterations(isSingleCall() ? 1 : ITERATIONS)
            .measurementTime(TimeValue.milliseconds(iterationMillis))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    // Naming a JVM makes JMH launch it once more, to read its properties.
    return jvm.equals(Jvm.current()) ? options : options.jvm(jvm.launcher().toString());
  }

  private static double bytesPerCall(IterationResult iteration) {
    double bytes = secondary(iteration, "gc.alloc.rate.norm");
    return bytes * iteration.getMetadata().getAllOps() < HARNESS_BYTES ? 0 : bytes;
  }

  private static double secondary(IterationResult iteration, String name) {
    return iteration.getSecondaryResults().get(name).getScore();
  }

  private static double median(
      Collection<IterationResult> iterations, ToDoubleFunction<IterationResult> number) {
    return Estimate.median(iterations.stream().mapToDouble(number).toArray());
  }
}
