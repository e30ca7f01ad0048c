package io.github.dualjit.jmh.suite;

import io.github.dualjit.jmh.model.Example;
import io.github.dualjit.jmh.result.Configuration;
import io.github.dualjit.jmh.result.Metric;
import io.github.dualjit.jmh.workload.Contestant;
import io.github.dualjit.jmh.workload.Structured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Times JAX or CasADi in a Python process. It hands over the model's data, and the hand-written
 * results that the peer has to match first.
 *
 * @param home the suite's folder
 */
record PeerProbe(String python, Path home) implements Probe {
  @Override
  public double seconds() {
    return 4;
  }

  @Override
  public Map<String, Double> measure(Configuration configuration, boolean firstRound)
      throws IOException, InterruptedException {
    Example example = Example.named(configuration.workload());
    Map<String, Object> arrays = new TreeMap<>(example.data());
    double[] results = new Structured(example).prepare(Contestant.HAND).results();
    arrays.put("expected", Arrays.copyOf(results, results.length / 2));
    arrays.put("point", example.point());
    if (example instanceof Example.Sparse sparse) {
      arrays.put("weights", sparse.weights());
    }
    Path file =
        Files.createDirectories(home.resolve("target/peers")).resolve(example.id() + ".json");
    Files.writeString(
        file,
        arrays.entrySet().stream()
            .map(array -> '"' + array.getKey() + "\": " + listed(array.getValue()))
            .collect(Collectors.joining(",\n", "{", "}")));
    String script = home.resolve("peers/time_model.py").toString();
    String time =
        Jvm.output(List.of(python, script, configuration.contestant().id(), file.toString()));
    return Map.of(Metric.TIME, Double.valueOf(time.strip()));
  }

  /** Java lists a number, or an array of them, as JSON does. */
  private static String listed(Object numbers) {
    String wrapped = Arrays.deepToString(new Object[] {numbers});
    return wrapped.substring(1, wrapped.length() - 1);
  }
}
