package io.github.dualjit.expr;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.text.Formula;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Binding looks at the ends of a long loop before it walks the steps. */
class LongWalkTest {
  private static void assertRefused(String subscript, String expected) {
    Model model =
        Formula.parser()
            .with(Limits.standard().withMemory(8000))
            .parse("var a; index n; for i = 0..n; h[" + subscript + "] = a; end; h[0]");
    String message =
        assertThrows(IllegalArgumentException.class, () -> model.withData(Map.of("n", 200_000_000)))
            .getMessage();
    assertTrue(message.contains(expected), message);
  }

  @Test
  void anArrayThatCannotFitIsRefusedWithoutAWalk() {
    // A walk would stop at h[-1], in its sixth step.
    assertRefused("abs(i - 5) - 1", "the memory limit is 8000");
  }

  @Test
  void aFaultInTheLastStepDoesNotHideTheFirst() {
    assertRefused("5 - i", "at i = 6, h[-1]");
  }
}
