package io.github.dualjit.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.ChildJvm;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;

/** Mutates sound inputs, in a JVM of its own so that memory is capped and a hang can be ended. */
class FuzzTest {
  private static final int MILLISECONDS_FOR_AN_INPUT = 20_000;
  private static final Set<String> FAULTS = new HashSet<>();

  @Test
  void everyInputEndsInAResultOrAClearError() throws Exception {
    String findings =
        ChildJvm.run(
            FuzzTest.class,
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-Dfuzz.targets=" + System.getProperty("fuzz.targets", ""),
            "-Dfuzz.seed=" + Long.getLong("fuzz.seed", 1),
            "-Dfuzz.scale=" + Integer.getInteger("fuzz.scale", 1));
    assertEquals("", findings);
  }

  /** Prints the first input that shows each fault. */
  public static void main(String[] arguments) throws IOException {
    String names = System.getProperty("fuzz.targets");
    List<Target> targets =
        names.isEmpty()
            ? List.of(Target.values())
            : Arrays.stream(names.split(",")).map(Target::valueOf).toList();
    Timer timer = new Timer(true);
    for (Target target : targets) {
      List<byte[]> seeds = target.seeds();
      for (List<byte[]> inputs : List.of(seeds, target.corpus())) {
        for (byte[] input : inputs) {
          run(target, input, timer);
        }
      }
      Random random = new Random(Long.getLong("fuzz.seed"));
      for (int left = target.mutants * Integer.getInteger("fuzz.scale"); left > 0; left--) {
        run(target, target.mutate(seeds, random), timer);
      }
    }
  }

  private static void run(Target target, byte[] input, Timer timer) {
    Thread worker = Thread.currentThread();
    TimerTask alarm =
        new TimerTask() {
          @Override
          public void run() {
            Exception late = new TimeoutException();
            late.setStackTrace(worker.getStackTrace());
            report(target, input, late);
            System.exit(1);
          }
        };
    timer.schedule(alarm, MILLISECONDS_FOR_AN_INPUT);
    try {
      target.check(input);
    } catch (Exception | Error failure) {
      if (FAULTS.add(faultOf(failure))) {
        report(target, input, failure);
      }
    }
    alarm.cancel();
    timer.purge();
  }

  private static String faultOf(Throwable failure) {
    if (failure.getCause() != null) {
      return faultOf(failure.getCause());
    }
    // The command line's failures are all caught at one place, so their words tell them apart.
    return failure instanceof AssertionFailedError
        ? String.format("%.120s", failure.toString().replaceAll("\\d+", ""))
        : failure.getClass() + " " + Arrays.stream(failure.getStackTrace()).limit(3).toList();
  }

  private static void report(Target target, byte[] input, Throwable failure) {
    System.out.println("== input to " + target + "\n" + target.show(input));
    failure.printStackTrace(System.out);
  }
}
