package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;

/**
 * Runs a batch of a structured model one row at a time, each as a call of the model's own loops.
 */
public final class PointWorkers extends RowWorkers {
  private static final int BLOCK_ROWS = 32;

  /**
   * Where a row's inputs go.
   *
   * @param columns for each, the position of its variable, or the complement of its parameter's
   * @param shared the positions of the other variables
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Inputs(int[] columns, int[] shared, int variables, int parameters) {}

  private final Evaluator evaluator;
  private final Inputs inputs;
  private final int[] differentiated;

  /**
   * Takes what writes a point's values to the first port, and its dense Jacobian to the second if
   * any variables are {@code differentiated}.
   */
  public PointWorkers(
      Evaluator evaluator, Inputs inputs, int[] differentiated, int outputs, boolean single) {
    super(BLOCK_ROWS, outputs, differentiated.length, single);
    this.evaluator = evaluator;
    this.inputs = inputs;
    this.differentiated = differentiated;
  }

  @Override
  protected RowWorker create() {
    return new Worker();
  }

  private final class Worker extends RowWorker {
    private final Object x = Reals.newArray(single, inputs.variables);
    private final Object parameters = Reals.newArray(single, inputs.parameters);
    private final Object values = Reals.newArray(single, outputs);
    private final Object jacobian =
        Reals.newArray(single, partials == 0 ? 0 : outputs * inputs.variables);
    private final Object[] results = new Object[results()];

    Worker() {
      super(PointWorkers.this);
      for (int k = 0; k < results.length; k++) {
        results[k] = Reals.newArray(single, BLOCK_ROWS);
      }
    }

    @Override
    void begin(Object shared, Object bound) {
      for (int i = 0; i < inputs.shared.length; i++) {
        Reals.set(x, inputs.shared[i], Reals.get(shared, i));
      }
      Reals.copy(bound, 0, parameters, 0, inputs.parameters);
    }

    @Override
    Object result(int k) {
      return results[k];
    }

    @Override
    void compute(Object[] columns, int start, int count) {
      for (int row = 0; row < count; row++) {
        for (int c = 0; c < columns.length; c++) {
          int position = inputs.columns[c];
          Reals.set(
              position < 0 ? parameters : x,
              Math.max(position, ~position),
              Reals.get(columns[c], start + row));
        }
        evaluator.run(x, KernelBase.UNUSED, values, jacobian, parameters);
        for (int output = 0, k = 0; output < outputs; output++) {
          Reals.set(results[k++], row, Reals.get(values, output));
          for (int variable : differentiated) {
            Reals.set(results[k++], row, Reals.get(jacobian, output * inputs.variables + variable));
          }
        }
      }
    }
  }
}
