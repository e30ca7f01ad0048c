package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One back end in one NaN mode, and the times measured for it, in nanoseconds. */
final class Contestant {
  /** Short enough to interleave many, and long enough to dwarf the clock's own cost. */
  private static final long BURST = 1_000_000;

  private static final long MOST_CALLS_IN_A_BURST = 1 << 24;

  /** The time that the first calls of a new kernel took in all. */
  record Progress(long calls, long nanos) {}

  final Jit jit;

  private final List<Double> callTimes = new ArrayList<>();
  private final List<Progress> warmUp = new ArrayList<>();
  private @Nullable Object kernel;
  private LongUnaryOperator loop = calls -> 0;
  private long callsInABurst = 1;
  private double compileTime = Double.POSITIVE_INFINITY;

  Contestant(Jit jit) {
    this.jit = jit;
  }

  /** Compiles the kernel once more, and returns the time taken. */
  long compile(Function<Jit, Object> compiler) {
    long start = System.nanoTime();
    kernel = compiler.apply(jit);
    long taken = System.nanoTime() - start;
    compileTime = Math.min(compileTime, (double) taken);
    return taken;
  }

  /** Makes the last kernel's first calls, while HotSpot compiles it. */
  void warmUp(double[] x, long duration) {
    loop = privateLoop(Objects.requireNonNull(kernel), x);
    Progress total = new Progress(0, 0);
    do {
      long calls = callsInABurst;
      total = new Progress(total.calls() + calls, total.nanos() + burst());
      warmUp.add(total);
    } while (total.nanos() < duration);
  }

  void measure() {
    long calls = callsInABurst;
    callTimes.add((double) burst() / calls);
  }

  private long burst() {
    long taken = Math.max(1, loop.applyAsLong(callsInABurst));
    long fitting = callsInABurst * BURST / taken;
    callsInABurst =
        Math.max(1, Math.min(fitting, Math.min(2 * callsInABurst, MOST_CALLS_IN_A_BURST)));
    return taken;
  }

  /** The best time, since a large model leaves too few samples for a median. */
  double compileTime() {
    return compileTime;
  }

  /** The median of the later half, since the earlier may precede HotSpot's last compilation. */
  double callTime() {
    List<Double> later = callTimes.stream().skip(callTimes.size() / 2).sorted().toList();
    return later.get((later.size() - 1) / 2);
  }

  /** The calls after which this has repaid its compilation and warm-up; infinite for never. */
  double breakEven(Contestant rival) {
    // Bytecode takes all the stages that the interpreter does, so a negative difference is noise.
    return breakEven(
        Math.max(0, compileTime - rival.compileTime), warmUp, callTime(), rival.callTime());
  }

  static double breakEven(
      double extraCompileTime, List<Progress> warmUp, double callTime, double rivalCallTime) {
    if (callTime >= rivalCallTime) {
      return Double.POSITIVE_INFINITY;
    }
    long calls = 0;
    double debt = extraCompileTime;
    for (Progress progress : warmUp) {
      double next = extraCompileTime + progress.nanos() - progress.calls() * rivalCallTime;
      if (next <= 0) {
        return calls
            + Math.max(
                1, Math.ceil((progress.calls() - calls) * (debt <= 0 ? 0 : debt / (debt - next))));
      }
      calls = progress.calls();
      debt = next;
    }
    return calls + Math.ceil(debt / (rivalCallTime - callTime));
  }

  private static LongUnaryOperator privateLoop(Object kernel, double[] x) {
    try (InputStream classFile = TimingLoop.class.getResourceAsStream("TimingLoop.class")) {
      byte[] bytes = Objects.requireNonNull(classFile).readAllBytes();
      Class<?> copy = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      return (LongUnaryOperator)
          copy.getDeclaredConstructor(Object.class, double[].class).newInstance(kernel, x);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("cannot copy the timing loop", e);
    }
  }
}
