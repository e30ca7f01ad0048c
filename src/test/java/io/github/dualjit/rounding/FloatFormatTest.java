package io.github.dualjit.rounding;

import static io.github.dualjit.rounding.FloatFormat.Feature.INFINITIES;
import static io.github.dualjit.rounding.FloatFormat.Feature.NEGATIVE_ZERO;
import static io.github.dualjit.rounding.FloatFormat.Feature.SIGNED;
import static io.github.dualjit.rounding.FloatFormat.Feature.SUBNORMALS;
import static io.github.dualjit.rounding.FloatFormat.custom;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.rounding.FloatFormat.Feature;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatFormatTest {
  private static final Set<Feature> FINITE = Set.of(NEGATIVE_ZERO, SIGNED, SUBNORMALS);

  @ParameterizedTest
  @CsvSource({
    "binary32, -149, 0x1.fffffep127",
    "binary16, -24, 65504",
    "bfloat16, -133, 0x1.fep127",
    "tf32, -136, 0x1.ffcp127",
    "e5m2, -16, 57344",
    "e4m3, -9, 448",
    "e3m2, -4, 28",
    "e2m3, -3, 7.5",
    "e2m1, -1, 6",
    "e8m0, -127, 0x1p127",
    "e5m2fnuz, -17, 57344",
    "e4m3fnuz, -10, 240",
    "binary8p1, -63, 0x1p62",
    "binary8p2, -32, 0x1p31",
    "binary8p3, -17, 49152",
    "binary8p4, -10, 224",
    "binary8p5, -7, 15",
    "binary8p6, -6, 3.875",
    "binary8p7, -6, 1.96875"
  })
  void namedFormatHasItsRange(String name, int minExponent, double max) {
    FloatFormat format = FloatFormat.named(name);
    assertEquals(Math.scalb(1.0, minExponent), format.min());
    assertEquals(max, format.max());
    assertSame(
        format,
        custom(
            format.bits(),
            format.precision(),
            format.bias(),
            format.nanCodes(),
            format.features()));
  }

  @Test
  void everyCodeSurvivesDecodeAndEncode() {
    for (FloatFormat format : FloatFormat.namedFormats()) {
      if (format.bits() > 19) {
        continue;
      }
      long nans = 0;
      for (long code = 0; code < 1L << format.bits(); code++) {
        double value = format.decode(code);
        nans += Double.isNaN(value) ? 1 : 0;
        if (Double.isNaN(value) && format.nanCodes() > 1) {
          long quietBit = 1L << (format.precision() - 2);
          assertEquals((code & -quietBit) | quietBit, format.encode(value), format::name);
        } else {
          assertEquals(code, format.encode(value), format::name);
        }
      }
      boolean signed = format.features().contains(SIGNED);
      boolean signBitIsNaN = signed && !format.features().contains(NEGATIVE_ZERO);
      assertEquals(format.nanCodes() * (signed ? 2 : 1) + (signBitIsNaN ? 1 : 0), nans);
      assertEquals(nans > 0, format.hasNaN());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "binary32, 0x7FC00000, 0xFFC00000",
    "binary16, 0x7E00, 0xFE00",
    "bfloat16, 0x7FC0, 0xFFC0",
    "tf32, 0x3FE00, 0x7FE00",
    "e5m2, 0x7E, 0xFE",
    "e4m3, 0x7F, 0xFF",
    "e8m0, 0xFF, 0xFF",
    "e4m3fnuz, 0x80, 0x80",
    "binary8p3, 0x80, 0x80",
    "k8p5b3n2_zsu, 0x7F, 0xFF"
  })
  void nanKeepsItsSignAndLosesItsPayload(String name, long positive, long negative) {
    FloatFormat format = FloatFormat.named(name);
    for (long bits : new long[] {0x7FF8L << 48, 0x7FF0_0000_0000_0001L, Long.MAX_VALUE}) {
      assertEquals(positive, format.encode(Double.longBitsToDouble(bits)));
      assertEquals(negative, format.encode(Double.longBitsToDouble(bits | Long.MIN_VALUE)));
    }
  }

  @Test
  void widestFormatHasTheCodesOfDouble() {
    FloatFormat binary64 = FloatFormat.ieee(11, 52);
    for (double x : new double[] {-0.0, Double.MIN_VALUE, -Math.PI, Double.MAX_VALUE, -1 / 0.0}) {
      assertEquals(Double.doubleToLongBits(x), binary64.encode(x));
      assertEquals(x, binary64.decode(Double.doubleToLongBits(x)));
    }
  }

  @Test
  void customFormatsAreEqualByLayoutAndFoundByName() {
    assertSame(FloatFormat.BINARY16, FloatFormat.ieee(5, 10));
    assertSame(FloatFormat.E4M3, FloatFormat.named("E4M3"));
    assertEquals("k12p5b63n15_izsu", FloatFormat.ieee(7, 4).name());
    FloatFormat format = custom(8, 4, -3, 1, FINITE);
    assertEquals(format, FloatFormat.named("k8p4bm3n1_zsu"));
    assertEquals(format.hashCode(), custom(8, 4, -3, 1, FINITE).hashCode());
    assertNotEquals(format, custom(8, 4, 3, 1, FINITE));
  }

  @Test
  void unknownNameListsTheKnownOnes() {
    for (FloatFormat format : FloatFormat.namedFormats()) {
      refuses(format.name(), () -> FloatFormat.named("fp8"));
    }
    refuses("unknown format 'k8p4b7n1_'", () -> FloatFormat.named("k8p4b7n1_"));
  }

  @Test
  void impossibleFormatsAreRefused() {
    refuses("1 to 64 bits, but got 65", () -> custom(65, 4, 7, 1, FINITE));
    refuses("precision of 1 to 53, but got 0", () -> custom(8, 0, 7, 1, FINITE));
    refuses("precision of 1 to 53, but got 54", () -> custom(60, 54, 7, 1, FINITE));
    refuses("exponent bits, but 8 bits with a precision of 8", () -> custom(8, 8, 7, 1, FINITE));
    refuses("leave 28", () -> custom(32, 4, 7, 1, FINITE));
    refuses("at most 63 bits", () -> custom(64, 53, 1022, 0, Set.of()));
    refuses("0 to 126 NaN codes", () -> custom(8, 4, 7, 127, FINITE));
    refuses("but got -1", () -> custom(8, 4, 7, -1, FINITE));
    refuses("no code for a positive", () -> custom(1, 1, 0, 0, Set.of(INFINITIES, SUBNORMALS)));
    refuses("steps of 2^-1075", () -> custom(8, 4, 1073, 1, FINITE));
    refuses("exponent 1024", () -> custom(8, 4, -1009, 1, FINITE));
    refuses("bias", () -> custom(8, 4, Integer.MIN_VALUE, 1, FINITE));
    refuses("negative zero", () -> custom(8, 4, 7, 1, Set.of(NEGATIVE_ZERO, SUBNORMALS)));
    refuses("needs subnormals", () -> custom(8, 4, 7, 1, Set.of(SIGNED)));
    refuses("but got 12 and 3", () -> FloatFormat.ieee(12, 3));
  }

  @Test
  void codeOutOfRangeIsRefused() {
    refuses("from 0 to 15, but got 16", () -> FloatFormat.E2M1.decode(16));
    refuses("from 0 to 255, but got -1", () -> FloatFormat.E4M3.decode(-1));
    assertThrows(ArithmeticException.class, () -> FloatFormat.E2M1.encode(7));
  }

  private static void refuses(String words, Executable call) {
    String message =
        String.valueOf(assertThrows(IllegalArgumentException.class, call).getMessage());
    assertTrue(message.contains(words), message);
  }
}
