package io.github.dualjit.jmh.result;

import io.github.dualjit.jmh.workload.Contestant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The raw results in a folder: a line for each number from each fresh JVM, and a few facts. */
public final class Results {
  private static final String FACT = "#";

  private record Sample(Configuration configuration, String metric, double value) {}

  private final Path folder;
  private final List<Sample> samples = new ArrayList<>();
  private final Map<String, String> facts = new TreeMap<>();

  /** Reads what earlier runs left in the folder, if anything. */
  public Results(Path folder) throws IOException {
    this.folder = folder;
    for (String line : linesOf(samplesFile())) {
      String[] cells = line.split("\t", -1);
      try {
        if (cells[0].equals(FACT)) {
          facts.put(cells[1], cells[2]);
        } else {
          var configuration =
              new Configuration(Section.valueOf(cells[0]), cells[1], Contestant.named(cells[2]));
          add(configuration, cells[3], Double.parseDouble(cells[4]));
        }
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new IOException(samplesFile() + " has a line that is not a result: " + line, e);
      }
    }
  }

  public void add(Configuration configuration, String metric, double value) {
    samples.add(new Sample(configuration, metric, value));
  }

  public void forget(Predicate<Configuration> stale) {
    samples.removeIf(sample -> stale.test(sample.configuration));
  }

  public void note(String name, String fact) {
    facts.put(name, fact.replaceAll("\\s+", " ").strip());
  }

  public String fact(String name) {
    return facts.getOrDefault(name, "unknown");
  }

  /** Lists a section's workloads, in the order in which they were first measured. */
  public List<String> workloads(Section section) {
    return samples.stream()
        .map(Sample::configuration)
        .filter(configuration -> configuration.section() == section)
        .map(Configuration::workload)
        .distinct()
        .toList();
  }

  /** Counts the rounds of each of a section's configurations. */
  public IntSummaryStatistics rounds(Section section) {
    String metric = section == Section.STARTUP ? Metric.COLD_COMPILE : Metric.TIME;
    return samples.stream()
        .filter(sample -> sample.configuration.section() == section && sample.metric.equals(metric))
        .collect(Collectors.groupingBy(Sample::configuration, Collectors.counting()))
        .values()
        .stream()
        .mapToInt(Long::intValue)
        .summaryStatistics();
  }

  public Estimate median(Section section, String workload, Contestant contestant, String metric) {
    Configuration wanted = new Configuration(section, workload, contestant);
    return Estimate.medianOf(
        samples.stream()
            .filter(sample -> sample.configuration.equals(wanted) && sample.metric.equals(metric))
            .mapToDouble(Sample::value)
            .toArray());
  }

  /** Returns the nanoseconds of a call. */
  public Estimate time(Section section, String workload, Contestant contestant) {
    return median(section, workload, contestant, Metric.TIME);
  }

  public void save() throws IOException {
    StringBuilder text = new StringBuilder();
    facts.forEach((name, fact) -> text.append(String.join("\t", FACT, name, fact)).append('\n'));
    for (Sample sample : samples) {
      Configuration of = sample.configuration;
      text.append(String.join("\t", of.section().name(), of.workload(), of.contestant().id()));
      text.append('\t').append(sample.metric).append('\t').append(sample.value).append('\n');
    }
    write(samplesFile(), text.toString());
  }

  public Path folder() {
    return folder;
  }

  /** Returns where CasADi's table is kept. */
  public Path casadiFile() {
    return folder.resolve("casadi.tsv");
  }

  private Path samplesFile() {
    return folder.resolve("samples.tsv");
  }

  /** Replaces a file in one step, so that an interrupted run leaves the old one whole. */
  public static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    Files.writeString(partial, text);
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static List<String> linesOf(Path file) throws IOException {
    return Files.exists(file) ? Files.readAllLines(file) : List.of();
  }
}
