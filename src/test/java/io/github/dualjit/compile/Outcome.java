package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.dualjit.kernel.Sparsity;
import java.util.Arrays;
import java.util.function.Supplier;

/** What one call wrote. The layout, if there is one, is that of the last derivative. */
@SuppressWarnings("ArrayRecordComponent") // compared by its own methods
public record Outcome(double[] values, double[] first, double[] second, Sparsity layout) {
  public void assertSameBits(Outcome actual, Supplier<String> what) {
    assertArrayEquals(values, actual.values, () -> "values of " + what.get());
    assertArrayEquals(first, actual.first, () -> "first derivatives of " + what.get());
    assertArrayEquals(second, actual.second, () -> "second derivatives of " + what.get());
  }

  /** The same but for the signs of zero derivatives, which an unmasked kernel is free to choose. */
  Outcome withPositiveZeros() {
    return new Outcome(values, plusZero(first), plusZero(second), layout);
  }

  private static double[] plusZero(double[] numbers) {
    return Arrays.stream(numbers).map(number -> number + 0.0).toArray();
  }
}
