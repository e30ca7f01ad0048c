package io.github.dualjit.runtime;

import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.math.Reals;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Runs a batch's programs over blocks of rows, on the caller's thread or on an executor. */
public final class Batch implements BatchKernel {
  private static final Object[] NO_PARTIALS = {};

  private final @Nullable BatchPlan known;
  private final BatchPlan.@Nullable Maker planner;
  private final BoundInputs inputs;
  private final @Nullable Executor executor;

  /** A structured model has a planner, and no plan until its arrays are bound. */
  public Batch(@Nullable BatchPlan plan, BatchPlan.@Nullable Maker planner, BoundInputs inputs) {
    known = plan;
    this.planner = planner;
    this.inputs = inputs;
    executor = inputs.executor;
  }

  private BatchPlan plan() {
    if (known == null) {
      inputs.require();
    }
    return Objects.requireNonNull(known);
  }

  private RowTotals.Kind squares() {
    return plan().masked() ? RowTotals.Kind.MASKED_SQUARES : RowTotals.Kind.SQUARES;
  }

  @Override
  public BatchKernel withExecutor(Executor chosen) {
    return new Batch(known, planner, inputs.with(chosen));
  }

  @Override
  public BatchKernel withParameters(double... values) {
    return new Batch(known, planner, inputs.with(values));
  }

  @Override
  public BatchKernel withData(Map<String, ?> data) {
    BoundInputs next = inputs.with(data);
    return new Batch(
        planner == null || inputs.hasSameArrays(next) ? known : planner.plan(next.binding),
        planner,
        next);
  }

  @Override
  public int variableCount() {
    return inputs.binding.variableCount();
  }

  @Override
  public int outputCount() {
    return inputs.binding.outputCount();
  }

  @Override
  public void evaluate(double[] shared, double[][] columns, double[] values) {
    evaluate(shared, columns, values, 0, plan().rowsOf(columns));
  }

  @Override
  public void evaluate(
      double[] shared, double[][] columns, double[] values, int fromRow, int toRow) {
    store(plan().values(), shared, columns, values, NO_PARTIALS, fromRow, toRow);
  }

  @Override
  public void evaluate(double[] shared, double[][] columns, double[] values, double[][] partials) {
    evaluate(shared, columns, values, partials, 0, plan().rowsOf(columns));
  }

  @Override
  public void evaluate(
      double[] shared,
      double[][] columns,
      double[] values,
      double[][] partials,
      int fromRow,
      int toRow) {
    store(plan().partials(), shared, columns, values, partials, fromRow, toRow);
  }

  @Override
  public double sum(double[] shared, double[][] columns, double[] gradient) {
    return sum(shared, columns, gradient, 0, plan().rowsOf(columns));
  }

  @Override
  public double sum(
      double[] shared, double[][] columns, double[] gradient, int fromRow, int toRow) {
    return total(RowTotals.Kind.SUM, shared, columns, gradient, KernelBase.UNUSED, fromRow, toRow);
  }

  @Override
  public double leastSquares(double[] shared, double[][] columns, double[] jtr, double[] jtj) {
    return leastSquares(shared, columns, jtr, jtj, 0, plan().rowsOf(columns));
  }

  @Override
  public double leastSquares(
      double[] shared, double[][] columns, double[] jtr, double[] jtj, int fromRow, int toRow) {
    return total(squares(), shared, columns, jtr, jtj, fromRow, toRow);
  }

  @Override
  public void evaluate(float[] shared, float[][] columns, float[] values) {
    evaluate(shared, columns, values, 0, plan().rowsOf(columns));
  }

  @Override
  public void evaluate(float[] shared, float[][] columns, float[] values, int fromRow, int toRow) {
    store(plan().values(), shared, columns, values, NO_PARTIALS, fromRow, toRow);
  }

  @Override
  public void evaluate(float[] shared, float[][] columns, float[] values, float[][] partials) {
    evaluate(shared, columns, values, partials, 0, plan().rowsOf(columns));
  }

  @Override
  public void evaluate(
      float[] shared,
      float[][] columns,
      float[] values,
      float[][] partials,
      int fromRow,
      int toRow) {
    store(plan().partials(), shared, columns, values, partials, fromRow, toRow);
  }

  @Override
  public float sum(float[] shared, float[][] columns, float[] gradient) {
    return sum(shared, columns, gradient, 0, plan().rowsOf(columns));
  }

  @Override
  public float sum(float[] shared, float[][] columns, float[] gradient, int fromRow, int toRow) {
    return (float)
        total(RowTotals.Kind.SUM, shared, columns, gradient, KernelBase.UNUSED, fromRow, toRow);
  }

  @Override
  public float leastSquares(float[] shared, float[][] columns, float[] jtr, float[] jtj) {
    return leastSquares(shared, columns, jtr, jtj, 0, plan().rowsOf(columns));
  }

  @Override
  public float leastSquares(
      float[] shared, float[][] columns, float[] jtr, float[] jtj, int fromRow, int toRow) {
    return (float) total(squares(), shared, columns, jtr, jtj, fromRow, toRow);
  }

  private void store(
      RowWorkers program,
      Object shared,
      Object[] columns,
      Object values,
      Object[] partials,
      int from,
      int to) {
    int rows = plan().checkInputs(shared, columns, from, to);
    BatchPlan.checkOutput(
        "values", values, plan().resultLength(rows), plan().resultMeaning(), shared, columns);
    if (partials != NO_PARTIALS) {
      plan().checkPartials(partials, values, shared, columns);
    }
    Object bound = inputs.require();
    if (executor != null && Chunks.areWorthwhile(program, to - from)) {
      new Chunks(program, shared, bound, from, to)
          .runOn(
              executor,
              (worker, chunk, start, end) -> worker.store(columns, values, partials, start, end));
      return;
    }
    Pool.Lease<RowWorker> lease = program.lease();
    try {
      lease.item().begin(shared, bound);
      lease.item().store(columns, values, partials, from, to);
    } finally {
      lease.release();
    }
  }

  private double total(
      RowTotals.Kind kind,
      Object shared,
      Object[] columns,
      Object vector,
      Object matrix,
      int from,
      int to) {
    int count = plan().sharedCount();
    boolean isSum = kind == RowTotals.Kind.SUM;
    plan().checkInputs(shared, columns, from, to);
    BatchPlan.checkOutput(
        isSum ? "gradient" : "jtr", vector, count, "shared variable", shared, columns);
    if (!isSum) {
      int entries = (int) Math.min(Integer.MAX_VALUE, (long) count * count);
      BatchPlan.checkOutput("jtj", matrix, entries, "pair of shared variables", shared, columns);
      Argument.checkDistinct("jtr", vector, "jtj", matrix);
    }
    Object bound = inputs.require();
    RowWorkers program = plan().sharedPartials();
    if (executor != null && Chunks.areWorthwhile(program, to - from)) {
      Chunks chunks = new Chunks(program, shared, bound, from, to);
      return unpack(totalOn(executor, chunks, kind, columns), isSum, vector, matrix);
    }
    Pool.Lease<RowWorker> lease = program.lease();
    try {
      lease.item().begin(shared, bound);
      return unpack(lease.item().total(columns, kind, from, to), isSum, vector, matrix);
    } finally {
      lease.release();
    }
  }

  private double[] totalOn(Executor threads, Chunks chunks, RowTotals.Kind kind, Object[] columns) {
    int width = kind.width(plan().sharedCount());
    double[][] ofChunks = new double[chunks.count()][];
    chunks.runOn(
        threads,
        (worker, chunk, start, end) ->
            ofChunks[chunk] = Arrays.copyOf(worker.total(columns, kind, start, end), width));
    RowTotals totals = new RowTotals();
    totals.begin(width);
    for (double[] ofChunk : ofChunks) {
      System.arraycopy(ofChunk, 0, totals.next(), 0, width);
      totals.addToBlock(true);
      totals.endBlock();
    }
    return totals.finish();
  }

  private double unpack(double[] totals, boolean isSum, Object vector, Object matrix) {
    int count = plan().sharedCount();
    for (int i = 0, at = 1; i < count; i++) {
      Reals.set(vector, i, derivative(totals[at++]));
      for (int j = 0; !isSum && j <= i; j++, at++) {
        Reals.set(matrix, i * count + j, derivative(totals[at]));
        Reals.set(matrix, j * count + i, derivative(totals[at]));
      }
    }
    return plan().arithmetic().round(totals[0]);
  }

  // A tiny negative total can round to -0.0.
  private double derivative(double total) {
    return total == 0 ? 0 : plan().arithmetic().round(total) + 0.0;
  }
}
