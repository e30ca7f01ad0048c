package io.github.dualjit.math.block;

import static io.github.dualjit.math.block.Blocks.FLOAT_ROUNDER;
import static io.github.dualjit.math.block.Blocks.ROUNDER;
import static io.github.dualjit.math.block.Blocks.mulAdd;
import static io.github.dualjit.math.block.Blocks.whole;

/**
 * {@code tanh}, in the forms that {@link Blocks} describes.
 *
 * <p>With {@code x = k/8 + r} and {@code |r| <= 1/16}, the addition theorem joins a tabulated
 * {@code tanh(k/8)} to a polynomial for {@code tanh(r)}, which is off by 2^-66.9, or 2^-32.9 for
 * floats.
 */
public final class Tanh {
  private static final double TO_EIGHTHS = ROUNDER / 8;
  private static final float FLOAT_TO_EIGHTHS = FLOAT_ROUNDER / 8;

  /** From this k on, the result rounds to 1. */
  private static final int LAST = 153;

  private static final double[] NODES = new double[2 * LAST + 1];
  private static final float[] FLOAT_NODES = new float[2 * LAST + 1];

  static {
    // tanh(k/8), rounded from 60 digits. Entry 0 ends up as -0.0, which keeps the sign of a zero.
    double[] values = {
      0x0.0p0,
      0x1.fd5992bc4b835p-4,
      0x1.f597ea69a1c86p-3,
      0x1.6ef53de8c8fbp-2,
      0x1.d9353d7568af3p-2,
      0x1.1bf47eabb8f95p-1,
      0x1.45323e552f228p-1,
      0x1.686650b8c2015p-1,
      0x1.85efab514f394p-1,
      0x1.9e5cb5ba44d69p-1,
      0x1.b2523bb6b2deep-1,
      0x1.c278a52a4e478p-1,
      0x1.cf6f9786df577p-1,
      0x1.d9c6fafe61c78p-1,
      0x1.e1fbf97e33527p-1,
      0x1.e8789ecec0ddap-1,
      0x1.ed9505e1bc3d4p-1,
      0x1.f1994df724fc8p-1,
      0x1.f4bfd6c2dfd1ep-1,
      0x1.f73776b2aa2dbp-1,
      0x1.f9258260a71c2p-1,
      0x1.faa7934b75ebdp-1,
      0x1.fbd509ae7ae3ep-1,
      0x1.fcc04cdbcdc4cp-1,
      0x1.fd77d111a0bp-1,
      0x1.fe06eb0688212p-1,
      0x1.fe76795d353ap-1,
      0x1.fecd6b7ea3128p-1,
      0x1.ff112c63a9077p-1,
      0x1.ff45f6d36133bp-1,
      0x1.ff6f17a754772p-1,
      0x1.ff8f21cdaaa63p-1,
      0x1.ffa81708a0b42p-1,
      0x1.ffbb87d07c5dfp-1,
      0x1.ffcaac3f20e66p-1,
      0x1.ffd677867b57fp-1,
      0x1.ffdfa72153983p-1,
      0x1.ffe6cead12cddp-1,
      0x1.ffec61279a3a4p-1,
      0x1.fff0b823ae6e6p-1,
      0x1.fff419668df11p-1,
      0x1.fff6bb483cc79p-1,
      0x1.fff8c81c6dc34p-1,
      0x1.fffa60da976aap-1,
      0x1.fffb9f2fc1e91p-1,
      0x1.fffc971b3c075p-1,
      0x1.fffd583014825p-1,
      0x1.fffdee8f80351p-1,
      0x1.fffe63abe253cp-1,
      0x1.fffebee0b3dap-1,
      0x1.ffff05e8d3192p-1,
      0x1.ffff3d3aa8e64p-1,
      0x1.ffff684fec9b9p-1,
      0x1.ffff89dd88ac1p-1,
      0x1.ffffa3ff22708p-1,
      0x1.ffffb859011e1p-1,
      0x1.ffffc832750f2p-1,
      0x1.ffffd48a67f5p-1,
      0x1.ffffde2760a41p-1,
      0x1.ffffe5a3fc05bp-1,
      0x1.ffffeb78a3c73p-1,
      0x1.fffff0031efd4p-1,
      0x1.fffff38c76668p-1,
      0x1.fffff64d8b0f1p-1,
      0x1.fffff872a91f8p-1,
      0x1.fffffa1e50522p-1,
      0x1.fffffb6b5ecf3p-1,
      0x1.fffffc6ec14dfp-1,
      0x1.fffffd38c39fp-1,
      0x1.fffffdd616c5bp-1,
      0x1.fffffe509d179p-1,
      0x1.fffffeb00934fp-1,
      0x1.fffffefa59d78p-1,
      0x1.ffffff343a3e1p-1,
      0x1.ffffff614d446p-1,
      0x1.ffffff8467de6p-1,
      0x1.ffffff9fbea41p-1,
      0x1.ffffffb5094a4p-1,
      0x1.ffffffc59e429p-1,
      0x1.ffffffd2883fp-1,
      0x1.ffffffdc96f35p-1,
      0x1.ffffffe46c21ep-1,
      0x1.ffffffea85c5p-1,
      0x1.ffffffef45f95p-1,
      0x1.fffffff2f9279p-1,
      0x1.fffffff5dad1ep-1,
      0x1.fffffff819506p-1,
      0x1.fffffff9d8bb1p-1,
      0x1.fffffffb352ddp-1,
      0x1.fffffffc448dp-1,
      0x1.fffffffd17e54p-1,
      0x1.fffffffdbc7dap-1,
      0x1.fffffffe3cad8p-1,
      0x1.fffffffea0828p-1,
      0x1.fffffffeee426p-1,
      0x1.ffffffff2acf8p-1,
      0x1.ffffffff59f7cp-1,
      0x1.ffffffff7eb1bp-1,
      0x1.ffffffff9b4bep-1,
      0x1.ffffffffb1927p-1,
      0x1.ffffffffc2eb9p-1,
      0x1.ffffffffd06e5p-1,
      0x1.ffffffffdaf4p-1,
      0x1.ffffffffe325ep-1,
      0x1.ffffffffe987bp-1,
      0x1.ffffffffee801p-1,
      0x1.fffffffff25f1p-1,
      0x1.fffffffff562dp-1,
      0x1.fffffffff7bbdp-1,
      0x1.fffffffff98ffp-1,
      0x1.fffffffffafc8p-1,
      0x1.fffffffffc186p-1,
      0x1.fffffffffcf58p-1,
      0x1.fffffffffda1bp-1,
      0x1.fffffffffe27dp-1,
      0x1.fffffffffe904p-1,
      0x1.fffffffffee1ap-1,
      0x1.ffffffffff20fp-1,
      0x1.ffffffffff525p-1,
      0x1.ffffffffff78bp-1,
      0x1.ffffffffff96ap-1,
      0x1.ffffffffffadfp-1,
      0x1.ffffffffffc02p-1,
      0x1.ffffffffffce4p-1,
      0x1.ffffffffffd94p-1,
      0x1.ffffffffffe1dp-1,
      0x1.ffffffffffe88p-1,
      0x1.ffffffffffedbp-1,
      0x1.fffffffffff1cp-1,
      0x1.fffffffffff4ep-1,
      0x1.fffffffffff76p-1,
      0x1.fffffffffff94p-1,
      0x1.fffffffffffacp-1,
      0x1.fffffffffffbfp-1,
      0x1.fffffffffffcdp-1,
      0x1.fffffffffffd8p-1,
      0x1.fffffffffffe1p-1,
      0x1.fffffffffffe8p-1,
      0x1.fffffffffffedp-1,
      0x1.ffffffffffff1p-1,
      0x1.ffffffffffff5p-1,
      0x1.ffffffffffff7p-1,
      0x1.ffffffffffff9p-1,
      0x1.ffffffffffffbp-1,
      0x1.ffffffffffffcp-1,
      0x1.ffffffffffffdp-1,
      0x1.ffffffffffffdp-1,
      0x1.ffffffffffffep-1,
      0x1.ffffffffffffep-1,
      0x1.fffffffffffffp-1,
      0x1.fffffffffffffp-1,
      0x1.fffffffffffffp-1,
      0x1.fffffffffffffp-1,
      0x1.0p0
    };
    for (int k = 0; k <= LAST; k++) {
      NODES[LAST + k] = values[k];
      NODES[LAST - k] = -values[k];
      FLOAT_NODES[LAST + k] = (float) values[k];
      FLOAT_NODES[LAST - k] = (float) -values[k];
    }
  }

  private Tanh() {}

  public static double scalar(double x) {
    return Math.abs(x) < LAST / 8.0 ? combine(x, NODES[LAST + (int) eighths(x)]) : Math.signum(x);
  }

  public static double single(double x) {
    return narrow((float) x);
  }

  public static void block(double[] x, double[] result, double[][] work, int count) {
    if (count < Blocks.SHORT || !lookUp(x, result, count)) {
      for (int i = 0; i < count; i++) {
        result[i] = scalar(x[i]);
      }
      return;
    }
    combineAll(x, result, count);
  }

  public static void block(float[] x, float[] result, float[][] work, int count) {
    if (count < Blocks.FLOAT_SHORT || !lookUp(x, result, count)) {
      for (int i = 0; i < count; i++) {
        result[i] = narrow(x[i]);
      }
      return;
    }
    combineAll(x, result, count);
  }

  private static float narrow(float x) {
    return Math.abs(x) < LAST / 8f ? combine(x, FLOAT_NODES[LAST + eighths(x)]) : Math.signum(x);
  }

  /** Returns false if an argument is NaN, or too large to be rounded to eighths by an addition. */
  private static boolean lookUp(double[] x, double[] nodes, int count) {
    long spread = 0;
    for (int i = 0; i < count; i++) {
      long k = eighths(x[i]);
      spread |= k + (1 << 30);
      nodes[i] = NODES[LAST + Math.min(Math.max((int) k, -LAST), LAST)];
    }
    return spread >>> 31 == 0;
  }

  private static boolean lookUp(float[] x, float[] nodes, int count) {
    int spread = 0;
    for (int i = 0; i < count; i++) {
      int k = eighths(x[i]);
      spread |= k + (1 << 21);
      nodes[i] = FLOAT_NODES[LAST + Math.min(Math.max(k, -LAST), LAST)];
    }
    return spread >>> 22 == 0;
  }

  private static void combineAll(double[] x, double[] result, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = combine(x[i], result[i]);
    }
  }

  private static void combineAll(float[] x, float[] result, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = combine(x[i], result[i]);
    }
  }

  private static long eighths(double x) {
    return whole(mulAdd(x, 8, ROUNDER));
  }

  private static int eighths(float x) {
    return whole(mulAdd(x, 8, FLOAT_ROUNDER));
  }

  // The theorem's quotient q equals node + t*(1 - node*q), and that form damps its rounding errors.
  private static double combine(double x, double node) {
    double r = x - ((x + TO_EIGHTHS) - TO_EIGHTHS);
    double z = r * r;
    double series = mulAdd(z, -0x1.211613da3e059p-7, 0x1.664e8d688113bp-6);
    series = mulAdd(z, series, -0x1.ba1ba18c1526ap-5);
    series = mulAdd(z, series, 0x1.111111110e9d4p-3);
    series = mulAdd(z, series, -0x1.5555555555554p-2);
    // Adding 0 turns the product's -0.0 into +0.0, so that t has the sign of a zero r.
    double t = mulAdd(r, mulAdd(z, series, 0), r);
    double quotient = (node + t) / mulAdd(node, t, 1);
    return mulAdd(t, 1 - node * quotient, node);
  }

  private static float combine(float x, float node) {
    float r = x - ((x + FLOAT_TO_EIGHTHS) - FLOAT_TO_EIGHTHS);
    float z = r * r;
    float series = mulAdd(z, 0x1.107864p-3f, -0x1.55553ep-2f);
    float t = mulAdd(r, mulAdd(z, series, 0), r);
    float quotient = (node + t) / mulAdd(node, t, 1);
    return mulAdd(t, 1 - node * quotient, node);
  }
}
