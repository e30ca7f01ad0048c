package io.github.dualjit.math.block;

import static io.github.dualjit.math.block.Blocks.mulAdd;

/**
 * {@code exp(n*STEP + r)} for a whole {@code n} and {@code |r| <= STEP/2}, where a step is {@code
 * ln(2)/64}. Before its last rounding the result is within 0.05 ulp.
 */
final class Steps {
  static final double PER_UNIT = 0x1.71547652b82fep6;

  // The high part is short enough for an exact product with any n.
  static final double STEP_HIGH = 0x1.62e42fefap-7;
  static final double STEP_LOW = 0x1.cf79abc9e3b3ap-46;

  static final int PER_DOUBLING = 64;

  /** Up to this many steps either way, a result is a normal number. */
  static final int MOST = 1021 * PER_DOUBLING;

  /** The bits of {@code 2^(j/64)}, less what {@link #power} adds for j itself. */
  private static final long[] POWERS = new long[PER_DOUBLING];

  /** The relative amounts by which those powers fall short. */
  private static final double[] SHORTFALLS = {
    0x0.0p0,
    -0x1.16013ap-56,
    0x1.cd2524p-55,
    0x1.0f74e6p-57,
    0x1.79aa66p-54,
    0x1.ebe3d8p-60,
    -0x1.556522p-54,
    -0x1.1c923cp-54,
    -0x1.01b15ep-55,
    0x1.b898c4p-55,
    0x1.aecf74p-54,
    0x1.a6f414p-55,
    0x1.68efdep-54,
    0x1.0472bap-55,
    0x1.2f7e16p-55,
    0x1.b37828p-55,
    0x1.34d754p-55,
    0x1.fdd396p-55,
    -0x1.24aedcp-54,
    -0x1.1d1e84p-56,
    0x1.59f48ap-55,
    -0x1.8a78f4p-58,
    0x1.363ed6p-59,
    0x1.ecce1ep-57,
    0x1.690cecp-56,
    -0x1.f9434p-55,
    -0x1.8dec6cp-56,
    0x1.335052p-54,
    0x1.063e1ep-54,
    0x1.432e62p-54,
    -0x1.c33c54p-55,
    -0x1.3cedd8p-54,
    -0x1.3b3efcp-54,
    -0x1.367efcp-57,
    -0x1.81f648p-56,
    -0x1.619322p-55,
    -0x1.b32dccp-56,
    0x1.5ebe1ap-57,
    -0x1.369b7p-54,
    -0x1.4d450ep-54,
    0x1.db72fcp-55,
    0x1.bf6836p-56,
    -0x1.da9b88p-58,
    -0x1.243432p-54,
    0x1.1affc2p-56,
    -0x1.7c5042p-55,
    -0x1.1bbd1ep-54,
    0x1.469846p-55,
    0x1.c1a77ap-55,
    -0x1.5c3d96p-58,
    -0x1.8d6f44p-57,
    0x1.4ffd7p-56,
    0x1.36eae4p-56,
    0x1.4e08fep-55,
    0x1.76b2c6p-57,
    -0x1.fad5d4p-55,
    0x1.4a385ap-56,
    0x1.e5a50ep-55,
    -0x1.2d521p-55,
    0x1.4b6046p-56,
    -0x1.ff7128p-55,
    0x1.ec3bc4p-55,
    0x1.a64a94p-55,
    0x1.7893b4p-56
  };

  static {
    // Both tables were rounded from 60 digits.
    double[] powers = {
      0x1.0p0,
      0x1.02c9a3e778061p0,
      0x1.059b0d3158574p0,
      0x1.0874518759bc8p0,
      0x1.0b5586cf9890fp0,
      0x1.0e3ec32d3d1a2p0,
      0x1.11301d0125b51p0,
      0x1.1429aaea92dep0,
      0x1.172b83c7d517bp0,
      0x1.1a35beb6fcb75p0,
      0x1.1d4873168b9aap0,
      0x1.2063b88628cd6p0,
      0x1.2387a6e756238p0,
      0x1.26b4565e27cddp0,
      0x1.29e9df51fdee1p0,
      0x1.2d285a6e4030bp0,
      0x1.306fe0a31b715p0,
      0x1.33c08b26416ffp0,
      0x1.371a7373aa9cbp0,
      0x1.3a7db34e59ff7p0,
      0x1.3dea64c123422p0,
      0x1.4160a21f72e2ap0,
      0x1.44e086061892dp0,
      0x1.486a2b5c13cdp0,
      0x1.4bfdad5362a27p0,
      0x1.4f9b2769d2ca7p0,
      0x1.5342b569d4f82p0,
      0x1.56f4736b527dap0,
      0x1.5ab07dd485429p0,
      0x1.5e76f15ad2148p0,
      0x1.6247eb03a5585p0,
      0x1.6623882552225p0,
      0x1.6a09e667f3bcdp0,
      0x1.6dfb23c651a2fp0,
      0x1.71f75e8ec5f74p0,
      0x1.75feb564267c9p0,
      0x1.7a11473eb0187p0,
      0x1.7e2f336cf4e62p0,
      0x1.82589994cce13p0,
      0x1.868d99b4492edp0,
      0x1.8ace5422aa0dbp0,
      0x1.8f1ae99157736p0,
      0x1.93737b0cdc5e5p0,
      0x1.97d829fde4e5p0,
      0x1.9c49182a3f09p0,
      0x1.a0c667b5de565p0,
      0x1.a5503b23e255dp0,
      0x1.a9e6b5579fdbfp0,
      0x1.ae89f995ad3adp0,
      0x1.b33a2b84f15fbp0,
      0x1.b7f76f2fb5e47p0,
      0x1.bcc1e904bc1d2p0,
      0x1.c199bdd85529cp0,
      0x1.c67f12e57d14bp0,
      0x1.cb720dcef9069p0,
      0x1.d072d4a07897cp0,
      0x1.d5818dcfba487p0,
      0x1.da9e603db3285p0,
      0x1.dfc97337b9b5fp0,
      0x1.e502ee78b3ff6p0,
      0x1.ea4afa2a490dap0,
      0x1.efa1bee615a27p0,
      0x1.f50765b6e454p0,
      0x1.fa7c1819e90d8p0
    };
    for (int j = 0; j < PER_DOUBLING; j++) {
      POWERS[j] = Double.doubleToRawLongBits(powers[j]) - ((long) j << 46);
    }
  }

  private Steps() {}

  static boolean isInRange(long n) {
    // One unsigned comparison.
    return n + (MOST + Long.MIN_VALUE) <= 2 * MOST + Long.MIN_VALUE;
  }

  /** {@code exp(r) - 1}, off by 2^-59.4. */
  static double growth(double r) {
    double square = r * r;
    double lower = mulAdd(r, 0x1.5555555554678p-3, 0x1.fffffffffdba6p-2);
    double upper = mulAdd(0x1.111125285e6b3p-7, r, 0x1.555573d6bf9d2p-5);
    return mulAdd(square, mulAdd(square, upper, lower), r);
  }

  /** {@code 2^(n/64)*(1 + growth)}, for n in range. */
  static double scaled(long n, double growth) {
    double power = power(n);
    return mulAdd(power, growth + SHORTFALLS[(int) n & (PER_DOUBLING - 1)], power);
  }

  /** {@code 2^(n/64)}, for n in range. */
  static double power(long n) {
    return Double.longBitsToDouble(POWERS[(int) n & (PER_DOUBLING - 1)] + (n << 46));
  }
}
