package io.github.dualjit.jmh.suite;

import io.github.dualjit.jmh.report.Report;
import io.github.dualjit.jmh.result.Casadi;
import io.github.dualjit.jmh.result.Configuration;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.result.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code jmh/run}. */
@Command(
    name = "jmh/run",
    sortOptions = false,
    description = {
      "Checks and times the workloads, then writes the performance page's tables and charts.",
      "What is measured replaces the saved results for it, and the others are kept."
    })
public final class Suite implements Callable<Integer> {
  private final Path home = Path.of(System.getProperty("dualjit.jmh", "jmh")).toAbsolutePath();

  @Option(names = "--quick", description = "One round of fewer cases, in jmh/results/quick.")
  boolean quick;

  @Option(
      names = "--section",
      split = ",",
      paramLabel = "NAME",
      description = "Only these: ${COMPLETION-CANDIDATES}.")
  Set<Section> sections = EnumSet.allOf(Section.class);

  @Option(
      names = "--workload",
      paramLabel = "REGEX",
      description = "Only the workloads whose whole id matches, as in 'dual-op.*|gauss-batch'.")
  Pattern workloads = Pattern.compile(".*");

  @Option(names = "--rounds", paramLabel = "N", description = "This many rounds of everything.")
  Optional<Integer> rounds = Optional.empty();

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      description = "A second JDK to run beside this one.")
  Optional<Path> jdk = Optional.empty();

  @Option(
      names = "--peers",
      paramLabel = "PYTHON",
      description =
          "Also time the structured models in JAX and CasADi, with a Python that has both.")
  Optional<String> peers = Optional.empty();

  @Option(
      names = "--casadi",
      paramLabel = "PYTHON",
      description =
          "Also time the written-out programs in CasADi, with a Python that has it. That needs gcc, and minutes.")
  Optional<String> python = Optional.empty();

  @Option(
      names = "--casadi-results",
      paramLabel = "TSV",
      description = "Take CasADi's times from the saved output of casadi_peer.py.")
  Optional<Path> casadiResults = Optional.empty();

  @Option(names = "--report", description = "Time no Java: redraw from the saved results.")
  boolean reportOnly;

  @Option(names = "--list", description = "Print what would be timed, and stop.")
  boolean list;

  @Option(names = "--results", paramLabel = "DIR", description = "Default: jmh/results.")
  Optional<Path> resultsFolder = Optional.empty();

  @Option(
      names = "--docs",
      paramLabel = "DIR",
      description =
          "Where the page goes. Default: docs, or beside results that are kept elsewhere.")
  Optional<Path> docsFolder = Optional.empty();

  @Option(names = "--help", usageHelp = true, description = "Print this.")
  boolean help;

  private Suite() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Suite())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (e, line, parsed) -> {
                  line.getErr().println("jmh/run: " + e.getMessage());
                  return 2;
                })
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Plan.Job> jobs = reportOnly ? List.of() : chosenJobs();
    if (list) {
      jobs.forEach(job -> System.out.println(job.configuration() + ", rounds: " + job.rounds()));
      return 0;
    }
    Path folder = resultsFolder.orElse(home.resolve(quick ? "results/quick" : "results"));
    Path published = home.resolveSibling("docs");
    Path docs = docsFolder.orElse(quick || resultsFolder.isPresent() ? folder : published);
    Results results = new Results(folder);
    takeCasadi(results);
    Set<String> failures = Set.of();
    if (!reportOnly) {
      noteSetting(results);
      failures = new Execution(results).run(jobs);
    }
    failures.forEach(failure -> System.err.println("FAILED " + failure));
    System.out.print(Report.write(results, published, docs));
    System.err.println("Wrote " + docs.resolve(Report.PAGE));
    return failures.isEmpty() ? 0 : 1;
  }

  private List<Plan.Job> chosenJobs() {
    if (rounds.orElse(1) < 1) {
      throw new IllegalArgumentException("--rounds must be at least 1, not " + rounds.get());
    }
    Optional<Jvm> other = jdk.map(Jvm::new);
    if (other.isPresent() && !Files.isExecutable(other.get().launcher())) {
      throw new IllegalArgumentException("--jdk: there is no " + other.get().launcher());
    }
    List<Plan.Job> jobs = new ArrayList<>();
    for (Plan.Job job :
        new Plan(quick, other, peers.map(command -> new PeerProbe(command, home))).jobs()) {
      Configuration what = job.configuration();
      if (sections.contains(what.section()) && workloads.matcher(what.workload()).matches()) {
        jobs.add(new Plan.Job(what, job.probe(), rounds.orElse(job.rounds()), job.checkedOn()));
      }
    }
    if (jobs.isEmpty()) {
      throw new IllegalArgumentException(
          "nothing matches; --list shows the workloads, and section JDK needs --jdk");
    }
    return jobs;
  }

  private void takeCasadi(Results results) throws IOException, InterruptedException {
    if (casadiResults.isPresent()) {
      Path file = casadiResults.get();
      if (!Files.isRegularFile(file) || new Casadi(file).isEmpty()) {
        throw new IOException("--casadi-results: no times in " + file);
      }
      Results.write(results.casadiFile(), Files.readString(file));
    }
    if (python.isPresent()) {
      String script = home.resolve("casadi_peer.py").toString();
      Results.write(results.casadiFile(), Jvm.output(List.of(python.get(), script)));
    }
  }

  private void noteSetting(Results results) throws IOException, InterruptedException {
    results.note("hardware", Hardware.describe());
    results.note("java", Jvm.current().describe());
    results.note("command", quick ? "jmh/run --quick" : "jmh/run");
    if (jdk.isPresent()) {
      results.note("second java", new Jvm(jdk.get()).describe());
    }
  }
}
