package io.github.dualjit.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.rounding.Rounder;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PrecisionTest {
  private static Rounder rounder(RoundMode mode) {
    return FloatFormat.BINARY32.rounder(mode, false);
  }

  @Test
  void emulationsAreEqualByRounder() {
    Precision emulated = Precision.emulating(rounder(RoundMode.TIES_TO_EVEN));
    Precision same = Precision.emulating(rounder(RoundMode.TIES_TO_EVEN));
    assertEquals(emulated, same);
    assertEquals(emulated.hashCode(), same.hashCode());
    assertNotEquals(emulated, Precision.emulating(rounder(RoundMode.TOWARD_ZERO)));
    assertNotEquals(Precision.FLOAT32, emulated);
    assertNotEquals(Precision.FLOAT32, Precision.FLOAT64);
    assertEquals(Optional.of(rounder(RoundMode.TIES_TO_EVEN)), emulated.rounder());
    assertEquals(Optional.empty(), Precision.FLOAT32.rounder());
    assertEquals("emulating(binary32, TIES_TO_EVEN)", emulated.toString());
  }

  @Test
  void stochasticRounderIsRefused() {
    Rounder stochastic = rounder(RoundMode.STOCHASTIC_FAST);
    Exception e =
        assertThrows(IllegalArgumentException.class, () -> Precision.emulating(stochastic));
    assertTrue(String.valueOf(e.getMessage()).contains("STOCHASTIC_FAST"), e::toString);
  }
}
