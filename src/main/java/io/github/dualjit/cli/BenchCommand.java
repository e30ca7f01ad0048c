package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Subcommand;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.common.TextTable;
import io.github.dualjit.cli.inputs.InputOptions;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dualjit bench}. */
@Command(
    name = "bench",
    description = "Time a formula on both back ends, in both NaN modes.",
    footer = "%nExample: dualjit bench '(1 - x)^2 + 100*(y - x^2)^2' --at x=-1.2,y=1")
final class BenchCommand implements Subcommand {
  @Mixin FormulaSource formula = new FormulaSource();

  @Option(
      names = "--at",
      paramLabel = "NAME=VALUE,...",
      description = "The variables, in order; w=0 sets a whole array.")
  List<String> at = new ArrayList<>();

  @Mixin InputOptions inputs = new InputOptions();

  @Option(names = "--hessian", description = "Time the second derivatives too.")
  boolean hessian;

  @Mixin CompilerOptions compiler = new CompilerOptions();

  /** The nanoseconds for each of compiling, warming up and measuring. */
  private final long phase;

  BenchCommand() {
    this(Duration.ofMillis(1200));
  }

  BenchCommand(Duration phase) {
    this.phase = phase.toNanos();
  }

  @Override
  public int run(Terminal terminal) {
    Jit jit = compiler.jit();
    Problem problem = new Problem(formula, "--at", at, inputs, terminal);
    if (hessian) {
      problem.requireOneOutput("bench --hessian");
    }
    List<Contestant> contestants = new ArrayList<>();
    for (Backend backend : List.of(Backend.BYTECODE, Backend.INTERPRETER)) {
      for (NanMode nanMode : List.of(NanMode.MASKED, NanMode.UNMASKED)) {
        contestants.add(new Contestant(jit.with(backend).with(nanMode)));
      }
    }
    long cold = contestants.get(0).compile(options -> kernel(options, problem));
    repeat(() -> contestants.forEach(each -> each.compile(options -> kernel(options, problem))));
    contestants.forEach(each -> each.warmUp(problem.x, phase / contestants.size()));
    repeat(() -> contestants.forEach(Contestant::measure));
    print(problem, contestants, cold, terminal.out());
    Evaluation.of(problem, jit, hessian)
        .fault(problem, jit)
        .ifPresent(cause -> terminal.warn("these times are not typical, because " + cause));
    return SUCCESS;
  }

  /** Rounds interleave the contestants, so that a busy moment slows them all alike. */
  private void repeat(Runnable round) {
    long start = System.nanoTime();
    do {
      round.run();
    } while (System.nanoTime() - start < phase);
  }

  private Object kernel(Jit jit, Problem problem) {
    if (problem.model.outputCount() > 1) {
      return MatrixKernels.jacobian(jit, problem.model, problem.parameters);
    }
    return hessian
        ? MatrixKernels.hessian(jit, problem.model, problem.parameters)
        : jit.gradient(problem.model).withParameters(problem.parameters);
  }

  private void print(Problem problem, List<Contestant> contestants, long cold, PrintWriter out) {
    String work =
        problem.model.outputCount() > 1
            ? "Values and Jacobian"
            : hessian ? "Value, gradient and Hessian" : "Value and gradient";
    out.println(
        work
            + " by "
            + Digits.count(problem.x.length, "variable")
            + ", in "
            + compiler.precisionName());
    out.println();
    TextTable table = new TextTable().row("", "per call", "compile", "speed-up", "break-even");
    int modes = contestants.size() / 2;
    for (int i = 0; i < contestants.size(); i++) {
      Contestant each = contestants.get(i);
      String name =
          CompilerOptions.word(each.jit.backend())
              + ", "
              + CompilerOptions.word(each.jit.nanMode());
      List<String> cells =
          new ArrayList<>(List.of(name, time(each.callTime()), time(each.compileTime())));
      if (i < modes) {
        Contestant interpreter = contestants.get(i + modes);
        double calls = each.breakEven(interpreter);
        cells.add(Digits.of(interpreter.callTime() / each.callTime(), 3) + "x");
        cells.add(
            Double.isFinite(calls)
                ? Digits.count((long) Double.parseDouble(Digits.of(calls, 2)), "call")
                : "never");
      }
      table.row(cells);
    }
    table.print(out);
    out.println();
    out.println("Break-even is when bytecode has repaid its compilation and HotSpot's warm-up,");
    out.println(
        "against the interpreter. The first compilation, in a cold JVM, took "
            + time((double) cold)
            + ".");
  }

  private static String time(double nanos) {
    List<String> units = List.of("ns", "us", "ms", "s");
    int unit = 0;
    double scaled = nanos;
    for (; scaled >= 999.5 && unit < units.size() - 1; unit++) {
      scaled /= 1000;
    }
    return Digits.of(scaled, 3) + " " + units.get(unit);
  }
}
