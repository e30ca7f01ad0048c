package io.github.dualjit.jmh.suite;

import io.github.dualjit.jmh.report.Figures;
import io.github.dualjit.jmh.result.Configuration;
import io.github.dualjit.jmh.result.Metric;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.workload.Agreement;
import io.github.dualjit.jmh.workload.Contestant;
import io.github.dualjit.jmh.workload.Workloads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Checks and then times a list of jobs. One that fails is reported, and the rest go on. */
final class Execution {
  private final Results results;
  private final Map<Configuration, Double> secondsTaken = new HashMap<>();
  private final Set<String> failures = new LinkedHashSet<>();

  Execution(Results results) {
    this.results = results;
  }

  /** Returns what failed. */
  Set<String> run(List<Plan.Job> jobs) throws IOException, InterruptedException {
    List<Plan.Job> turns = Plan.interleave(checked(jobs));
    System.gc(); // the checks' garbage must not be collected beside a measurement
    for (int i = 0; i < turns.size(); i++) {
      String outcome = measure(turns.get(i));
      results.save();
      long left = Math.round(secondsFor(turns.subList(i + 1, turns.size())));
      System.err.printf(
          Locale.ROOT,
          "[%d/%d, %d:%02d left] %s: %s%n",
          i + 1,
          turns.size(),
          left / 60,
          left % 60,
          turns.get(i).configuration(),
          outcome);
    }
    results.save();
    return failures;
  }

  private List<Plan.Job> checked(List<Plan.Job> jobs) {
    Map<String, Set<Contestant>> checks = new LinkedHashMap<>();
    for (Plan.Job job : jobs) {
      checks
          .computeIfAbsent(job.checkedOn(), id -> EnumSet.noneOf(Contestant.class))
          .add(job.configuration().contestant());
    }
    checks.values().forEach(contestants -> contestants.removeAll(Contestant.PEERS));
    System.err.println("Checking the contestants' results on " + checks.size() + " workloads");
    List<Plan.Job> sound = new ArrayList<>(jobs);
    checks.forEach(
        (id, contestants) -> {
          try {
            Agreement.check(Workloads.named(id), contestants);
          } catch (RuntimeException e) {
            System.err.println("Not timing " + id + ": " + e);
            failures.add(id + ": " + e);
            sound.removeIf(job -> job.checkedOn().equals(id));
            jobs.stream()
                .filter(job -> job.checkedOn().equals(id))
                .forEach(job -> results.forget(job.configuration()::equals));
          }
        });
    return sound;
  }

  private String measure(Plan.Job job) throws InterruptedException {
    Configuration configuration = job.configuration();
    boolean firstRound = !secondsTaken.containsKey(configuration);
    if (firstRound) {
      results.forget(configuration::equals);
    }
    long start = System.nanoTime();
    String outcome;
    try {
      Map<String, Double> numbers = job.probe().measure(configuration, firstRound);
      numbers.forEach((metric, value) -> results.add(configuration, metric, value));
      outcome =
          numbers.containsKey(Metric.TIME)
              ? Figures.duration(numbers.get(Metric.TIME))
              : Figures.duration(1e6 * numbers.get(Metric.WARM_COMPILE)) + " to compile";
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception e) {
      outcome = "failed: " + rootCause(e);
      failures.add(configuration + " " + outcome);
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    secondsTaken.put(configuration, seconds);
    return String.format(Locale.ROOT, "%s (fork %.1f s)", outcome, seconds);
  }

  /** JMH hangs a fork's exception on its own as a suppressed one. */
  private static Throwable rootCause(Throwable thrown) {
    Throwable cause = thrown;
    while (cause.getCause() != null || cause.getSuppressed().length > 0) {
      cause = cause.getCause() != null ? cause.getCause() : cause.getSuppressed()[0];
    }
    return cause;
  }

  private double secondsFor(List<Plan.Job> turns) {
    return turns.stream()
        .mapToDouble(job -> secondsTaken.getOrDefault(job.configuration(), job.probe().seconds()))
        .sum();
  }
}
