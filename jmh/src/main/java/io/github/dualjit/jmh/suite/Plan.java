package io.github.dualjit.jmh.suite;

import io.github.dualjit.jmh.model.Example;
import io.github.dualjit.jmh.result.Configuration;
import io.github.dualjit.jmh.result.Section;
import io.github.dualjit.jmh.workload.Contestant;
import io.github.dualjit.jmh.workload.DualOp;
import io.github.dualjit.jmh.workload.Fit;
import io.github.dualjit.jmh.workload.FusedPass;
import io.github.dualjit.jmh.workload.Program;
import io.github.dualjit.jmh.workload.Rounding;
import io.github.dualjit.jmh.workload.Workload;
import io.github.dualjit.jmh.workload.Workloads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What is measured, for how long and how often. */
final class Plan {
  /** A configuration, and the workload on which its contestant is checked first. */
  record Job(Configuration configuration, Probe probe, int rounds, String checkedOn) {}

  private static final List<Contestant> MAIN =
      List.of(Contestant.MASKED, Contestant.UNMASKED, Contestant.HAND);

  private static final Set<Contestant> ON_OBJECTS =
      Set.of(Contestant.WALKER, Contestant.HIPPARCHUS);

  /** With points either side of where a method or a block fills up. */
  private static final List<Integer> SIZES =
      List.of(2, 5, 10, 30, 64, 80, 250, 260, 1020, 1030, 10_000, 100_000, 1_000_000);

  private static final List<Integer> QUICK_SIZES = List.of(2, 30, 260, 10_000);

  private static final Probe STEADY = JmhProbe.steady(Jvm.current(), 210, 45);
  private static final Probe MANY_LOOPS = JmhProbe.steady(Jvm.current(), 700, 60);
  private static final Probe WITH_VECTORS =
      JmhProbe.steady(Jvm.current(), 1400, 60, "--add-modules=jdk.incubator.vector");
  private static final Probe SMALL_LOOP = JmhProbe.steady(Jvm.current(), 70, 25);

  /** A heap that kept growing would charge these contestants for the first touch of each page. */
  private static final Probe ALLOCATING =
      JmhProbe.steady(Jvm.current(), 490, 60, "-Xms512m", "-Xmx512m");

  private final boolean quick;
  private final List<Job> jobs = new ArrayList<>();

  Plan(boolean quick, Optional<Jvm> otherJdk, Optional<PeerProbe> peers) {
    this.quick = quick;
    for (String id : Example.ids()) {
      Workload model = Workloads.named(id);
      add(
          Section.MODELS,
          model,
          List.of(Contestant.MASKED, Contestant.FROM_CODE, Contestant.HAND),
          MANY_LOOPS,
          3);
      add(Section.MODELS, model, List.of(Contestant.VECTOR), WITH_VECTORS, 3);
      peers.ifPresent(probe -> add(Section.MODELS, model, Contestant.PEERS, probe, 3));
    }
    for (Program program : Workloads.programs()) {
      add(Section.PROGRAMS, program, MAIN, STEADY, 10);
      add(Section.RIVALS, program, List.of(Contestant.INTERPRETER), STEADY, 2);
      add(Section.RIVALS, program, List.of(Contestant.VECTOR), WITH_VECTORS, 2);
      var allocating = program.contestants().stream().filter(ON_OBJECTS::contains).toList();
      add(Section.RIVALS, program, allocating, ALLOCATING, 2);
      if (otherJdk.isPresent()) {
        Probe probe = JmhProbe.steady(otherJdk.get(), 210, 45);
        add(Section.JDK, program, List.of(Contestant.MASKED, Contestant.HAND), probe, 1);
      }
    }
    for (DualOp op : Workloads.dualOps()) {
      if (!quick || op.partials() == 4) {
        add(Section.DUAL, op, MAIN, SMALL_LOOP, 3);
      }
    }
    for (int n : quick ? QUICK_SIZES : SIZES) {
      var contestants = new ArrayList<>(List.of(Contestant.MASKED, Contestant.HAND));
      if (n <= 100_000) { // each compilation of the largest takes seconds
        contestants.add(Contestant.INTERPRETER);
      }
      add(Section.SCALE, Workloads.rosenbrock(n), contestants, STEADY, 1);
    }
    for (Rounding rounding : Workloads.roundings()) {
      add(Section.ROUNDING, rounding, rounding.contestants(), STEADY, 3);
    }
    addStartup();
    addSingleCalls();
  }

  private void addStartup() {
    var first = new Configuration(Section.STARTUP, Section.FIRST_GRADIENT, Contestant.MASKED);
    jobs.add(new Job(first, new StartupProbe(0), quick ? 3 : 10, "rosenbrock-grad-2"));
    var backends = List.of(Contestant.MASKED, Contestant.INTERPRETER);
    for (String id : List.of("rosenbrock-grad-10", "rosenbrock-grad-1000")) {
      add(Section.STARTUP, Workloads.named(id), backends, new StartupProbe(6000), 3);
    }
    for (String id : List.of("rosenbrock-hess-20", "gauss-batch", "lennard-jones-grad-192")) {
      add(Section.STARTUP, Workloads.named(id), backends, new StartupProbe(500), 2);
    }
  }

  /** These take seconds a call, so their contestants are checked on fewer rows. */
  private void addSingleCalls() {
    FusedPass pass = new FusedPass(100_000_000);
    long megabytes = (pass.columnBytes() >> 20) + 64;
    // In a heap that grows, small objects end up in the middle and leave no room for a column.
    Probe tightHeap = JmhProbe.singleCall("-Xms" + megabytes + "m", "-Xmx" + megabytes + "m");
    add(Section.THREADS, pass, pass.contestants(), tightHeap, 2, new FusedPass(1_000_000));
    Fit small = new Fit(250);
    add(Section.FIT, small, small.contestants(), JmhProbe.singleCall(), 3);
    Fit large = new Fit(1_000_000);
    add(Section.FIT, large, large.contestants(), JmhProbe.singleCall(), 2, new Fit(10_000));
  }

  private void add(Section section, Workload of, List<Contestant> who, Probe probe, int rounds) {
    add(section, of, who, probe, rounds, of);
  }

  private void add(
      Section section, Workload of, List<Contestant> who, Probe probe, int rounds, Workload check) {
    for (Contestant contestant : who) {
      var configuration = new Configuration(section, of.id(), contestant);
      jobs.add(new Job(configuration, probe, quick ? 1 : rounds, check.id()));
    }
  }

  List<Job> jobs() {
    return List.copyOf(jobs);
  }

  /** Lists each job once for each round, with every job's rounds spread over the whole run. */
  static List<Job> interleave(List<Job> jobs) {
    record Turn(Job job, double when) {}
    List<Turn> turns = new ArrayList<>();
    for (Job job : jobs) {
      for (int round = 0; round < job.rounds(); round++) {
        turns.add(new Turn(job, (round + 0.5) / job.rounds()));
      }
    }
    return turns.stream().sorted(Comparator.comparingDouble(Turn::when)).map(Turn::job).toList();
  }
}
