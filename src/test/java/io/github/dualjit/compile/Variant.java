package io.github.dualjit.compile;

import io.github.dualjit.expr.Limits;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.schedule.Scheduler;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** One way to compile: a user's options, and the tuning that reaches the paths of large models. */
public record Variant(Settings settings, Tuning tuning) {
  /** In a JVM that has the Vector API, the tests of generated code are of the code that uses it. */
  private static final Backend GENERATED =
      ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
          ? Backend.VECTOR
          : Backend.BYTECODE;

  public static final Variant STANDARD =
      new Variant(Settings.STANDARD, Tuning.STANDARD).with(GENERATED);

  /** Any mode and strategy, mostly in double precision. */
  static Variant random(Random random) {
    return STANDARD
        .with(random.nextInt(3) == 0 ? NanMode.UNMASKED : NanMode.MASKED)
        .with(anyPrecision(random))
        .with(List.of(Strategy.values()).get(random.nextInt(Strategy.values().length)));
  }

  private static Precision anyPrecision(Random random) {
    if (random.nextInt(10) > 0) {
      return random.nextInt(4) == 0 ? Precision.FLOAT32 : Precision.FLOAT64;
    }
    List<FloatFormat> formats = FloatFormat.namedFormats();
    List<RoundMode> modes = Stream.of(RoundMode.values()).filter(m -> !m.isStochastic()).toList();
    return Precision.emulating(
        formats
            .get(random.nextInt(formats.size()))
            .rounder(modes.get(random.nextInt(modes.size())), random.nextBoolean()));
  }

  static Backend anyBackend(Random random) {
    return random.nextBoolean() ? GENERATED : Backend.INTERPRETER;
  }

  public Variant with(NanMode mode) {
    return with(mode, settings.precision(), settings.strategy(), settings.backend());
  }

  public Variant with(Precision precision) {
    return with(settings.nanMode(), precision, settings.strategy(), settings.backend());
  }

  public Variant with(Strategy strategy) {
    return with(settings.nanMode(), settings.precision(), strategy, settings.backend());
  }

  public Variant with(Backend backend) {
    return with(settings.nanMode(), settings.precision(), settings.strategy(), backend);
  }

  private Variant with(NanMode mode, Precision precision, Strategy strategy, Backend backend) {
    return new Variant(new Settings(mode, precision, strategy, backend, settings.limits()), tuning);
  }

  public Variant with(Tuning.SlowPath slowPath) {
    return tuned(tuning.methodBytes(), tuning.largestUnrolled(), tuning.fewestLanes(), slowPath);
  }

  /** With methods so short that a few operations fill one. */
  public Variant split() {
    return tuned(300, tuning.largestUnrolled(), tuning.fewestLanes(), tuning.slowPath());
  }

  /** With a loop wherever two nodes are alike. */
  public Variant looped() {
    return tuned(tuning.methodBytes(), 0, 2, tuning.slowPath());
  }

  public Variant unrolled() {
    return tuned(tuning.methodBytes(), Integer.MAX_VALUE, Scheduler.NO_LOOPS, tuning.slowPath());
  }

  private Variant tuned(int methodBytes, int unrolled, int lanes, Tuning.SlowPath slowPath) {
    return new Variant(
        settings,
        new Tuning(methodBytes, unrolled, lanes, tuning.mostColumns(), tuning.colours(), slowPath));
  }

  /** With a routine's sparse matrix from a sweep for each colour. */
  public Variant coloured() {
    return withChoices(tuning.mostColumns(), true);
  }

  /** With a batch of more columns than this run from a table. */
  Variant withMostColumns(int columns) {
    return withChoices(columns, tuning.colours());
  }

  private Variant withChoices(int columns, boolean colours) {
    return new Variant(
        settings,
        new Tuning(
            tuning.methodBytes(),
            tuning.largestUnrolled(),
            tuning.fewestLanes(),
            columns,
            colours,
            tuning.slowPath()));
  }

  Variant with(Limits limits) {
    return new Variant(
        new Settings(
            settings.nanMode(),
            settings.precision(),
            settings.strategy(),
            settings.backend(),
            limits),
        tuning);
  }

  public Compiler compiler() {
    return new Compiler(settings, tuning, null);
  }
}
