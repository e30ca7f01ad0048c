package io.github.dualjit.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.github.dualjit.Jit;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class InliningLimitTest {
  private static final String START = "var x; f0(a) = a*a;";

  /** Functions that each call the one before twice. In the second argument, k is its number. */
  private static String levels(int from, int to, String argument) {
    StringBuilder text = new StringBuilder();
    for (int k = from; k < to; k++) {
      String second = argument.replace("k", Integer.toString(k));
      text.append("f" + (k + 1) + "(a) = f" + k + "(a) + f" + k + "(" + second + ");");
    }
    return text.toString();
  }

  @Test
  void callsThatDoubleAreRefusedLongBeforeTheyReachTheLimit() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    String text = START + levels(0, 70, "2*a + k") + "f70(x)";
    String message = assertThrows(FormulaException.class, () -> Formula.parse(text)).getMessage();
    assertTrue(message.contains("the nodes limit is 50000000"), message);
    assertTrue(threads.getCurrentThreadAllocatedBytes() - before < 500_000_000);
  }

  @Test
  void callsWithTheSameArgumentsAreShared() {
    assertEquals(9 * 0x1p50, valueAtThree(START + levels(0, 50, "a") + "f50(x)"));
    assertEquals(9 * Math.pow(5, 20), valueAtThree(START + levels(0, 20, "2*a") + "f20(x)"));
    assertEquals(1, Formula.parse(START + levels(0, 50, "2*a") + "f50(x)").variableCount());
  }

  @Test
  void aLargeFunctionMayBeCalledTwiceAlikeAtEachLevel() {
    String text = START + levels(0, 16, "2*a + k") + levels(16, 50, "a") + "f50(x)";
    assertEquals(1, Formula.parse(text).variableCount());
  }

  private static double valueAtThree(String text) {
    return Jit.standard().gradient(Formula.parse(text)).evaluate(new double[] {3}, new double[1]);
  }
}
