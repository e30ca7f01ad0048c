package io.github.dualjit.text;

import static io.github.dualjit.expr.TreeEvaluator.at;
import static io.github.dualjit.expr.TreeEvaluator.onSmallStack;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "( | ) | 100000 | 1",
        "- | '' | 20001 | -1",
        "x^ | '' | 20000 | 1",
        "where(x < 0, 0, 1 + | ) | 5000 | 5001",
        "x < 0 ? 0 : | '' | 5000 | 1",
        "sum(i = 1..1, i + | ) | 5000 | 5001"
      })
  void deepNestingNeedsNoStack(String open, String close, int depth, double value)
      throws Exception {
    String text = open.repeat(depth) + "x" + close.repeat(depth);
    assertEquals(value, at(onSmallStack(() -> Formula.parse(text)).outputs().get(0), 1));
    assertPast("nesting limit is 100", Limits.standard().withNesting(100), text);
  }

  private static void assertPast(String limit, Limits limits, String text) {
    FormulaParser parser = Formula.parser().with(limits);
    String message = assertThrows(FormulaException.class, () -> parser.parse(text)).getMessage();
    assertTrue(message.contains(limit), message);
  }

  @Test
  void eachLimitAdmitsExactlyItsValue() {
    String text = "((x + 1)) + sum(i = 1..2, sum(j = 1..3, x))";
    Limits enough =
        Limits.standard().withTextLength(text.length()).withNesting(2).withRangeTerms(8);
    assertEquals(Formula.parse(text), Formula.parser().with(enough).parse(text));
    assertPast("textLength limit", enough.withTextLength(text.length() - 1), text);
    assertPast("nesting limit is 1", enough.withNesting(1), text);
    assertPast("rangeTerms limit is 7", enough.withRangeTerms(7), text);
    assertEquals(Formula.parse("x + 1"), Formula.parser().with(enough.withNodes(3)).parse("x + 1"));
    assertPast("nodes limit is 2", enough.withNodes(2), "x + 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sum(i = 0..2000000000, sum(j = 0..2000000000, x*i*j)) | rangeTerms",
        "sum(i = 0..99999, sum(j = 0..i, x*i*j)) | rangeTerms",
        "sum(i = 0..999, sum(j = 0..999, sum(k = 0..999, x[k]))) | rangeTerms",
        "sum(i = 0..9999, sum(j = 0..9999, sum(k = 1..0, x))) | rangeTerms",
        "sum(i = -2^52..2^52, x) | rangeTerms",
        "sum(i = 1..9000000, i*i*i*i*i*x) | nodes"
      })
  void tooLargeARangeIsRefusedBeforeAnyOfItIsBuilt(String text, String limit)
      throws ReflectiveOperationException {
    long before = allocatedBytes();
    assertPast(limit + " limit", Limits.standard(), text);
    assertTrue(allocatedBytes() - before < 8_000_000);
  }

  // By reflection, because the module under test does not read the management modules.
  private static long allocatedBytes() throws ReflectiveOperationException {
    Object threads =
        Class.forName("java.lang.management.ManagementFactory")
            .getMethod("getThreadMXBean")
            .invoke(null);
    return (Long)
        Class.forName("com.sun.management.ThreadMXBean")
            .getMethod("getCurrentThreadAllocatedBytes")
            .invoke(threads);
  }

  @Test
  void aLongNameCannotBeMultipliedPastTheLimit() {
    String text = "sum(i = 0..999999, " + "x".repeat(100_000) + "[i])";
    assertPast("nodes limit", Limits.standard(), text);
  }

  @Test
  void aLongRangeExpands() {
    Model model = Formula.parse("sum(i = 0..19998, 100*(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)");
    assertEquals(20_000, model.variables().size());
    assertEquals("x[19999]", model.variables().get(19_999).name());
  }

  @Test
  void aLongParseCanBeInterrupted() {
    Thread.currentThread().interrupt();
    try {
      assertThrows(CancellationException.class, () -> Formula.parse("sum(i = 0..999999, x[i])"));
      assertThrows(CancellationException.class, () -> Formula.parse("x" + "+x".repeat(9999)));
    } finally {
      assertTrue(Thread.interrupted());
    }
  }
}
