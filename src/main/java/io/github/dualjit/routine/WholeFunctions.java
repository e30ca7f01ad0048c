package io.github.dualjit.routine;

import io.github.dualjit.op.WholeFunction;
import io.github.dualjit.tree.NumberText;
import org.jspecify.annotations.Nullable;

/** The functions of whole numbers that subscripts and bounds need. */
final class WholeFunctions {
  static final WholeFunction MIN =
      new WholeFunction("min", 2) {
        @Override
        public long apply(long a, long b, long c) {
          return a < b ? a : b;
        }
      };

  static final WholeFunction MAX =
      new WholeFunction("max", 2) {
        @Override
        public long apply(long a, long b, long c) {
          return a > b ? a : b;
        }
      };

  static final WholeFunction FLOOR_DIVIDE = new Division("floorDiv");

  /** A division that must leave no remainder. */
  static final WholeFunction QUOTIENT =
      new Division("quotient") {
        @Override
        public @Nullable String fault(long a, long b, long c) {
          return b != 0 && a % b == 0 ? null : notWhole((double) a / (double) b);
        }
      };

  static final WholeFunction MOD =
      new WholeFunction("mod", 2) {
        @Override
        public long apply(long a, long b, long c) {
          // A periodic boundary rarely wraps, and a division is slow.
          return a >= 0 && a < b ? a : b == 0 ? 0 : Math.floorMod(a, b);
        }

        @Override
        public @Nullable String fault(long a, long b, long c) {
          return b == 0 ? notWhole(Double.NaN) : null;
        }
      };

  private WholeFunctions() {}

  static String notWhole(double value) {
    return "expected a whole number, but this is "
        + NumberText.text(value)
        + (Double.isFinite(value) ? "; to round down, write floor(...)" : "");
  }

  private static class Division extends WholeFunction {
    Division(String name) {
      super(name, 2);
    }

    @Override
    public final long apply(long a, long b, long c) {
      return b == 0 ? 0 : Math.floorDiv(a, b);
    }

    @Override
    public @Nullable String fault(long a, long b, long c) {
      return b == 0 ? notWhole((double) a / 0.0) : null;
    }
  }
}
