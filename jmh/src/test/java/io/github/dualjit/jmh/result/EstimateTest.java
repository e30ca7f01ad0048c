package io.github.dualjit.jmh.result;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EstimateTest {
  @Test
  void ratiosAreOfMedians() {
    assertEquals(2, Estimate.medianOf(4, 900, 5, 7).over(Estimate.medianOf(3, 1, 8)).value());
  }

  @Test
  void meansLeaveOutWhatWasNotMeasured() {
    var all = List.of(Estimate.medianOf(2, 2), Estimate.MISSING, Estimate.medianOf(8));
    assertEquals(4, Estimate.geometricMean(all).value(), 1e-14);
    assertFalse(Estimate.geometricMean(all).hasInterval());
    assertFalse(Estimate.geometricMean(List.of()).isKnown());
  }

  @Test
  void intervalsCoverTheTrueRatioAboutAsOftenAsTheyClaim() {
    Random random = new Random(1);
    int covered = 0;
    for (int trial = 0; trial < 300; trial++) {
      Estimate slow = Estimate.medianOf(random.doubles(10, 3, 6).toArray());
      Estimate ratio = slow.over(Estimate.medianOf(random.doubles(10, 1, 2).toArray()));
      covered += ratio.low() <= 3 && 3 <= ratio.high() ? 1 : 0;
    }
    assertTrue(covered > 265 && covered < 298, covered + " of 300");
  }
}
