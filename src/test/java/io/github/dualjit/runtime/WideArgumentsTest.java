package io.github.dualjit.runtime;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.graph.Arithmetic;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class WideArgumentsTest {
  private static final int WIDTH = 20_000;

  private final RowWorkers workers =
      new RowWorkers(1, 1, WIDTH, false) {
        @Override
        protected RowWorker create() {
          throw new AssertionError("nothing is computed");
        }
      };
  private final BatchPlan plan =
      new BatchPlan(
          workers,
          workers,
          workers,
          Collections.nCopies(WIDTH, "c"),
          true,
          Arithmetic.of(false, null));
  private final double[][] columns = new double[WIDTH][1];
  private final double[][] partials = new double[WIDTH][1];
  private final double[] values = new double[1];
  private final double[] shared = new double[1];

  @Test
  void theComparisonsAreLinearInTheColumns() {
    columns[1] = columns[0];
    plan.checkPartials(partials, values, shared, columns);
    long comparisons = plan.arraySets().lease().item().comparisons;
    assertTrue(comparisons >= 2 * WIDTH && comparisons < 6 * WIDTH, comparisons + " comparisons");
  }

  @Test
  void eachKindOfAliasIsRefusedAndThenForgotten() {
    double[] own = partials[WIDTH - 1];
    for (double[] alias : new double[][] {columns[77], partials[77], values, shared}) {
      partials[WIDTH - 1] = alias;
      String message =
          assertThrows(
                  IllegalArgumentException.class,
                  () -> plan.checkPartials(partials, values, shared, columns))
              .getMessage();
      assertTrue(String.valueOf(message).contains("different arrays"), message);
      partials[WIDTH - 1] = own;
      plan.checkPartials(partials, values, shared, columns);
    }
  }
}
