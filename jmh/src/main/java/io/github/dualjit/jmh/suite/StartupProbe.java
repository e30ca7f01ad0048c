package io.github.dualjit.jmh.suite;

import io.github.dualjit.jmh.fork.FirstCalls;
import io.github.dualjit.jmh.fork.FirstGradient;
import io.github.dualjit.jmh.result.Configuration;
import io.github.dualjit.jmh.result.Metric;
import io.github.dualjit.jmh.result.Section;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;

/** A plain JVM, without JMH, whose own start-up would warm much of the JDK. */
record StartupProbe(int compileMillis) implements Probe {
  @Override
  public double seconds() {
    return compileMillis == 0 ? 0.3 : 0.8 + compileMillis / 1000.0;
  }

  @Override
  public Map<String, Double> measure(Configuration configuration, boolean firstRound)
      throws IOException, InterruptedException {
    if (configuration.workload().equals(Section.FIRST_GRADIENT)) {
      long start = System.nanoTime();
      Jvm.current().run(FirstGradient.class);
      return Map.of(Metric.TIME, (double) (System.nanoTime() - start));
    }
    String contestant = configuration.contestant().id();
    return Jvm.current()
        .run(FirstCalls.class, configuration.workload(), contestant, String.valueOf(compileMillis))
        .lines()
        .map(line -> line.split("\t", 2))
        .collect(Collectors.toMap(cells -> cells[0], cells -> Double.valueOf(cells[1])));
  }
}
