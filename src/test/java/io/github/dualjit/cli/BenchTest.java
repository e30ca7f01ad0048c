package io.github.dualjit.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.cli.Contestant.Progress;
import io.github.dualjit.cli.common.Runner;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class BenchTest {
  private static Run bench(String... arguments) {
    return Run.capture(
        new byte[0],
        false,
        terminal ->
            Runner.run(new BenchCommand(Duration.ofMillis(5)), List.of(arguments), terminal));
  }

  @Test
  void timesFourContestantsOnEachKindOfKernel() {
    for (Run run :
        List.of(
            bench("k*x*y", "--at", "x=1,y=2", "--param", "k=3"),
            bench("x*y", "--at", "x=1,y=2", "--hessian"),
            bench("x*y; x", "--at", "x=1,y=2"))) {
      assertEquals(new Run(0, run.out(), ""), run);
      String times = ", (un)?masked( +[0-9.]+ [num]?s){2}";
      assertEquals(
          2,
          run.out()
              .lines()
              .filter(line -> line.matches("bytecode" + times + " +\\S+x +(never|[0-9,]+ calls?)"))
              .count(),
          run.out());
      assertEquals(
          2,
          run.out().lines().filter(line -> line.matches("interpreter" + times)).count(),
          run.out());
    }
  }

  @Test
  void saysWhenThePointIsNotOrdinary() {
    assertTrue(bench("sqrt(x)", "--at", "x=-1").err().contains("not typical, because sqrt(x)"));
    Run.of("bench", "x").assertRefused("--at x=1");
    Run.of("bench", "x; x", "--at", "x=1", "--hessian").assertRefused("1 output");
  }

  @Test
  void breakEvenCountsCompilationAndWarmUp() {
    // 1,000 ns of compilation, and 10 calls that lose 500 more; then each call gains 40.
    List<Progress> slowStart = List.of(new Progress(10, 1000));
    assertEquals(10 + 38, Contestant.breakEven(1000, slowStart, 10, 50));
    assertEquals(
        10 + 38,
        Contestant.breakEven(1000, List.of(slowStart.get(0), new Progress(110, 2000)), 10, 50));
    assertEquals(1, Contestant.breakEven(-5, List.of(new Progress(1, 10)), 10, 50));
    assertEquals(Double.POSITIVE_INFINITY, Contestant.breakEven(1000, slowStart, 50, 50));
  }
}
