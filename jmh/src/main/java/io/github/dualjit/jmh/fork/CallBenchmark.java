package io.github.dualjit.jmh.fork;

import io.github.dualjit.jmh.workload.Call;
import io.github.dualjit.jmh.workload.Contestant;
import io.github.dualjit.jmh.workload.Workload;
import io.github.dualjit.jmh.workload.Workloads;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The suite's one JMH benchmark. Every contestant goes through it, so all pay the same for the
 * harness.
 */
public class CallBenchmark {
  /** One contestant on one workload. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Subject {
    @Param("rosenbrock-grad-10")
    String workload;

    @Param("masked")
    String contestant;

    /** The least warm-up before JMH's own; 0 for none. */
    @Param("210")
    int warmUpMillis;

    private Call call;
    private long prepareNanos;

    @Setup
    public void prepare() {
      Workload chosen = Workloads.named(workload);
      long start = System.nanoTime();
      call = chosen.prepare(Contestant.named(contestant));
      prepareNanos = System.nanoTime() - start;
      if (warmUpMillis > 0) {
        new WarmUp(call).run(warmUpMillis);
      }
    }

    /** Reports the time from text to kernel in this fresh JVM. */
    public double prepareMillis() {
      return prepareNanos / 1e6;
    }
  }

  @Benchmark
  public double call(Subject subject) {
    return subject.call.run();
  }
}
