package io.github.dualjit.jmh.workload;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.jmh.rival.HandDuals;
import io.github.dualjit.jmh.rival.Operation;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;

/** One operation on each of 1,024 dual numbers, into results that are allocated beforehand. */
public record DualOp(Operation operation, int partials, boolean halfZero) implements Workload {
  private static final int ROWS = 1024;
  private static final double FACTOR = 1.7;

  @Override
  public String id() {
    String name = operation.name().toLowerCase(Locale.ROOT);
    return "dual-op-" + name + "-" + partials + (halfZero ? "-zeros" : "-dense");
  }

  @Override
  public List<Contestant> contestants() {
    return List.of(Contestant.MASKED, Contestant.UNMASKED, Contestant.HAND);
  }

  /** Here the target is for the unmasked kernel, as the hand-written class has no mask. */
  @Override
  public OptionalDouble target() {
    return OptionalDouble.of(1.25);
  }

  @Override
  public int size() {
    return partials;
  }

  @Override
  public int items() {
    return ROWS;
  }

  @Override
  public Call prepare(Contestant contestant) {
    return contestant == Contestant.HAND ? new ByHand(this) : new Generated(this, contestant.jit());
  }

  /** Zeros fall at random, so that a branch on them could not be predicted. */
  private double[] seeds(Random random) {
    double[] seeds = new double[partials];
    Arrays.setAll(seeds, i -> halfZero && random.nextBoolean() ? 0 : 0.5 + random.nextDouble());
    return seeds;
  }

  private static final class Generated extends Call {
    private final Dual[][] operands = new Dual[ROWS][];
    private final Dual[] results = new Dual[ROWS];
    private final double[] firstSeeds;

    Generated(DualOp workload, Jit jit) {
      super(Inputs.wave(1));
      Model model = Formula.parse(workload.operation.formula());
      boolean scaled = workload.operation == Operation.SCALE;
      Dual dual = jit.dual(scaled ? model.parameterize("a") : model, workload.partials);
      dual = scaled ? dual.withParameters(FACTOR) : dual;
      int arity = scaled ? 1 : model.variables().size();
      Random random = new Random(1);
      firstSeeds = workload.seeds(random);
      for (int i = 0; i < ROWS; i++) {
        operands[i] = new Dual[arity];
      }
      for (int operand = 0; operand < arity; operand++) {
        for (Dual[] row : operands) {
          row[operand] = dual.copy();
        }
      }
      for (int i = 0; i < ROWS; i++) {
        results[i] = dual.copy();
      }
      for (int operand = 0; operand < arity; operand++) {
        for (Dual[] row : operands) {
          row[operand].set(0.5 + random.nextDouble(), workload.seeds(random));
        }
      }
    }

    @Override
    double at(double[] x) {
      Dual[][] in = operands;
      Dual[] out = results;
      in[0][0].set(x[0], firstSeeds);
      for (int i = 0; i < out.length; i++) {
        out[i].evaluate(in[i]);
      }
      return out[0].value();
    }

    @Override
    List<double[]> outputs() {
      return Arrays.stream(results).map(Generated::fields).toList();
    }

    private static double[] fields(Dual dual) {
      double[] fields = new double[dual.size() + 1];
      Arrays.setAll(fields, i -> i == 0 ? dual.value() : dual.partial(i - 1));
      return fields;
    }
  }

  private static final class ByHand extends Call {
    private final Operation operation;
    private final HandDuals duals;
    private final double[] firstSeeds;

    ByHand(DualOp workload) {
      super(Inputs.wave(1));
      operation = workload.operation;
      duals = HandDuals.of(workload.partials, ROWS);
      Random random = new Random(1);
      firstSeeds = workload.seeds(random);
      for (int i = 0; i < ROWS; i++) {
        duals.setX(i, 0.5 + random.nextDouble(), workload.seeds(random));
      }
      for (int i = 0; i < ROWS; i++) {
        duals.setY(i, 0.5 + random.nextDouble(), workload.seeds(random));
      }
    }

    @Override
    double at(double[] x) {
      duals.setX(0, x[0], firstSeeds);
      return duals.apply(operation, FACTOR);
    }

    @Override
    List<double[]> outputs() {
      return IntStream.range(0, ROWS).mapToObj(duals::result).toList();
    }
  }
}
